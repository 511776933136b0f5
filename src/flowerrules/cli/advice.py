"""Advice for a person at the keyboard, such as help, a hint or the unseen cards."""

from random import Random

from flowerrules import kota_bunga as kota
from flowerrules._games import Action, View
from flowerrules.analysis import rate
from flowerrules.bella_bluemchen.refusals import BOX_PARTS
from flowerrules.cli.terminal import echo, echo_wrapped
from flowerrules.core.citations import Violation
from flowerrules.core.options import changed_options
from flowerrules.kota_bunga.cards import spell
from flowerrules.match import Match
from flowerrules.render.advice import describe_hint, describe_move
from flowerrules.render.words import Words
from flowerrules.scoresheet import MatchOrSheet, Scoresheet


def known_legal_actions(record: MatchOrSheet) -> tuple[Action, ...]:
    """The actions that may be typed next.

    Unlike a view's ``legal_actions``, they include the rolls and reveals of chance. For a
    scoresheet, they are known only on the scorekeeper's turn.
    """
    return record.legal_actions if isinstance(record, Match) else record.view.legal_actions


def show_help(record: MatchOrSheet, words: Words) -> None:
    if legal := known_legal_actions(record):
        moves = ", ".join(describe_move(action, record.rules, words) for action in legal)
        echo_wrapped(words.say("Legal: {moves}", moves=moves))
    if isinstance(record.rules, kota.Rules):
        echo_wrapped(words.say("Type cards as 3/7 7/8 or 37 78, two 7s as 77, and p to pass."))
    show_how_to_correct(record, words)
    show_unseen(record, words)


def show_how_to_correct(record: MatchOrSheet, words: Words) -> None:
    if isinstance(record, Scoresheet) and record.view.seat is not None:
        echo_wrapped(words.say("To correct one of your cards or its place, type hand."))


def show_unseen(record: MatchOrSheet, words: Words) -> None:
    if isinstance(record, Scoresheet):
        echo_wrapped(words.say("Unseen: {cards}", cards=spell(record.unseen)))


def show_hint(view: View, rng: Random, words: Words) -> None:
    if not view.legal_actions:
        echo(words.say("This is not your choice: type what happened at your table."))
        return
    best = describe_hint(rate(view, rng), view, words)
    echo_wrapped(words.say("Try: {advice}", advice=best))


def show_box_assumption(record: MatchOrSheet, violation: Violation, words: Words) -> None:
    """With real dice, a refusal may be due to our guess at the box. If so, say how to change it."""
    if not isinstance(record, Match) or not record.real_dice:
        return
    box_part = BOX_PARTS.get(violation.clause.id)
    if box_part in [option.name for option in changed_options(record.rules)]:
        return  # the players gave this part themselves
    if box_part == "die":
        echo_wrapped(words.say("This die is our assumption. For yours, start anew with --die."))
    elif box_part == "meadow":
        echo_wrapped(
            words.say("This meadow is our assumption. For yours, start anew with --meadow.")
        )
