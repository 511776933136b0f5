"""What a person at the keyboard is told on request: help, a hint, and the unseen cards."""

from random import Random

from flowerrules import kota_bunga as kota
from flowerrules._games import Action, View
from flowerrules.analysis import rate
from flowerrules.bella_bluemchen.refusals import BOX_PARTS
from flowerrules.cli.terminal import echo, wrap_to_terminal
from flowerrules.core.citations import Violation
from flowerrules.core.options import changed_options
from flowerrules.kota_bunga.cards import spell
from flowerrules.match import Match
from flowerrules.render.advice import describe_move, describe_rating
from flowerrules.render.words import Words
from flowerrules.scoresheet import MatchOrSheet, Scoresheet


def known_legal_actions(kept: MatchOrSheet) -> tuple[Action, ...]:
    """A scoresheet knows only its keeper's."""
    return kept.legal_actions if isinstance(kept, Match) else kept.view.legal_actions


def show_help(kept: MatchOrSheet, words: Words) -> None:
    if legal := known_legal_actions(kept):
        moves = ", ".join(describe_move(each, kept.rules, words) for each in legal)
        echo(wrap_to_terminal(words.say("Legal: {moves}", moves=moves)))
    if isinstance(kept.rules, kota.Rules):
        echo(
            wrap_to_terminal(
                words.say("Type cards as 3/7 7/8 or 37 78, two 7s as 77, and p to pass.")
            )
        )
    show_how_to_correct(kept, words)
    show_unseen(kept, words)


def show_how_to_correct(kept: MatchOrSheet, words: Words) -> None:
    if isinstance(kept, Scoresheet) and kept.view.seat is not None:
        echo(wrap_to_terminal(words.say("To correct one of your cards or its place, type hand.")))


def show_unseen(kept: MatchOrSheet, words: Words) -> None:
    if isinstance(kept, Scoresheet):
        echo(wrap_to_terminal(words.say("Unseen: {cards}", cards=spell(kept.unseen))))


def show_hint(view: View, rng: Random, words: Words) -> None:
    if not view.legal_actions:
        echo(words.say("This is not your choice: type what happened at your table."))
        return
    best = describe_rating(rate(view, rng)[0], view, words)
    echo(wrap_to_terminal(words.say("Try: {advice}", advice=best)))


def show_assumption(kept: MatchOrSheet, violation: Violation, words: Words) -> None:
    """With real dice, a refusal may be due to our guess at the box."""
    part = BOX_PARTS.get(violation.clause.id)
    own_parts = [option.name for option in changed_options(kept.rules)]
    if not (isinstance(kept, Match) and kept.real_dice) or part in own_parts:
        return
    if part == "die":
        echo(
            wrap_to_terminal(
                words.say("This die is our assumption. For yours, start anew with --die.")
            )
        )
    elif part == "meadow":
        advice = words.say("This meadow is our assumption. For yours, start anew with --meadow.")
        echo(wrap_to_terminal(advice))
