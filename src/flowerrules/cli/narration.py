"""Telling a game in the terminal."""

from textwrap import indent

from flowerrules import render
from flowerrules._games import State, View
from flowerrules.cli.terminal import echo
from flowerrules.core.citations import Violation
from flowerrules.render.by_game import tell
from flowerrules.render.words import Words
from flowerrules.scoresheet import Kept, Scoresheet


def tell_steps(kept: Kept, words: Words, start: int = 0) -> None:
    """A line for each step of the history, from that one on."""
    for step in kept.history[start:]:
        echo(" ".join(tell(event, words, kept.rules) for event in step.events))


def show_table(table: View | State, words: Words, *, is_first: bool = False) -> None:
    labels = {} if is_first else {"assumed": "", "house": ""}  # said once is enough
    text = render.text(table, names=words.names, labels=labels, language=words.language)
    echo(f"\n{indent(text, '    ')}\n")


def refusal(violation: Violation, words: Words) -> str:
    return f"{render.explain(violation, language=words.language)} [{violation.clause.id}]"


def unchecked(sheet: Scoresheet) -> str:
    """The names of those whose hands are not known."""
    return ", ".join(name for seat, name in enumerate(sheet.names) if seat != sheet.view.seat)
