"""A review as text: a bar chart for each player, and then each mistake with its table."""

from collections.abc import Sequence

from flowerrules._games import Action
from flowerrules._games.payoffs import is_for_places
from flowerrules.analysis import Verdict
from flowerrules.cli.narration import names_with_unknown_hands, show_table
from flowerrules.cli.terminal import echo, echo_wrapped
from flowerrules.render.advice import describe_move, describe_rating, percent
from flowerrules.render.standing import describe_standing
from flowerrules.render.words import Words
from flowerrules.scoresheet import MatchOrSheet, Scoresheet, fullest_view

_FULL_BAR = 20  # characters for a certain win


def show_review(record: MatchOrSheet, verdicts: Sequence[Verdict[Action]], words: Words) -> None:
    for seat in sorted({verdict.seat for verdict in verdicts}):
        echo(words.say("{name}'s chance after each choice", name=record.names[seat]), bold=True)
        for verdict in verdicts:
            if verdict.seat == seat:
                echo(_chart_line(record, verdict, words))
        echo()
    mistakes = [verdict for verdict in verdicts if verdict.mistake]
    for mistake in mistakes:
        _show_mistake(record, mistake, words)
    if verdicts:
        if not mistakes:
            echo(words.say("No choice was clearly a mistake."))
        echo_wrapped(words.say("A chance assumes that everyone then plays as our greedy bot does."))
    if is_for_places(record.rules):
        echo(words.say("Only the play for first place is reviewed."))
    if isinstance(record, Scoresheet):
        names = names_with_unknown_hands(record)
        echo_wrapped(
            words.say("Not reviewed, since their hands are not known: {names}.", names=names)
        )
    echo(describe_standing(fullest_view(record), words), bold=True)


def _chart_line(record: MatchOrSheet, verdict: Verdict[Action], words: Words) -> str:
    """A bar for the chance after a choice. Dots show what a mistake gave away."""
    bar = "#" * round(_FULL_BAR * verdict.played.chance.value)
    move = describe_move(verdict.played.action, record.rules, words)
    if verdict.mistake:
        bar = bar.ljust(round(_FULL_BAR * verdict.best.chance.value), ".")
        move += " ?"
    return f"{verdict.index + 1:>4} |{bar:<{_FULL_BAR}}| {percent(verdict.played):>3}%  {move}"


def _show_mistake(record: MatchOrSheet, verdict: Verdict[Action], words: Words) -> None:
    name = record.names[verdict.seat]
    heading = words.say("Step {step}: a mistake by {name}", step=verdict.index + 1, name=name)
    echo(heading, bold=True)
    view = fullest_view(record, verdict.index)
    # Every hand is shown only if all are known, and the game is over and can't be spoilt.
    if not isinstance(record, Scoresheet) and record.winners:
        show_table(record.state_at(verdict.index), words)
    else:
        show_table(view, words)
    echo_wrapped(words.say("Played: {advice}", advice=describe_rating(verdict.played, view, words)))
    better = describe_rating(verdict.best, view, words, instead_of=verdict.played)
    echo_wrapped(words.say("Better: {advice}", advice=better))
    echo()
