"""Telling a match in the terminal."""

from textwrap import indent

from flowerrules import render
from flowerrules.cli.terminal import say
from flowerrules.core.actors import Chance
from flowerrules.match import EitherMatch
from flowerrules.render.by_game import tell
from flowerrules.render.words import Words


def tell_steps(match: EitherMatch, start: int = 0) -> None:
    """A line for each step of the history, from that one on."""
    words = Words(match.names, {})
    for step in match.history[start:]:
        say(" ".join(tell(event, words, match.rules) for event in step.events))


def show_table(match: EitherMatch, seat: int | Chance | None, *, is_first: bool = False) -> None:
    labels = {} if is_first else {"assumed": "", "house": ""}  # said once is enough
    table = render.text(match.view(seat), names=match.names, labels=labels)
    say(f"\n{indent(table, '    ')}\n")
