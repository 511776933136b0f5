"""Telling a game in the terminal."""

from textwrap import indent

from flowerrules import bella_bluemchen as bella
from flowerrules import render
from flowerrules._games import Rules, State, View
from flowerrules.cli.terminal import echo, wrap_to_terminal
from flowerrules.core.citations import Violation
from flowerrules.render.by_game import tell
from flowerrules.render.words import Words
from flowerrules.scoresheet import MatchOrSheet, Scoresheet


def tell_steps(kept: MatchOrSheet, words: Words, start: int = 0) -> None:
    """A line for each step of the history, from that one on."""
    for step in kept.history[start:]:
        echo(" ".join(tell(event, words, kept.rules) for event in step.events))


def show_table(
    table: View | State, words: Words, *, is_first: bool = False, is_box_known: bool = False
) -> None:
    labels = {} if is_first else {"assumed": "", "house": ""}  # said once is enough
    if is_box_known:
        labels["assumed"] = ""
    text = render.text(table, names=words.names, labels=labels, language=words.language)
    echo(f"\n{indent(text, '    ')}\n")


def show_box(rules: Rules, words: Words) -> None:
    """Read a box of Bella Blümchen back, so that a misread is seen before it is played on."""
    if isinstance(rules, bella.Rules):
        show_meadow(rules, words)
        show_die(rules, words)


def show_meadow(rules: bella.Rules, words: Words) -> None:
    # The brackets show where each name ends, whatever digits or spaces it has.
    squares = ", ".join(f"{words.flower(name)} ({copies})" for name, copies in rules.meadow)
    sentence = words.say(
        "The meadow has {count} squares and {flowers} flowers: {squares}.",
        count=len(rules.meadow),
        flowers=sum(copies for _, copies in rules.meadow),
        squares=squares,
    )
    echo(wrap_to_terminal(sentence))


def show_die(rules: bella.Rules, words: Words) -> None:
    faces = ", ".join(words["bella"] if face is bella.BELLA else str(face) for face in rules.die)
    sentence = words.say_count(
        "The die has {count} face: {faces}.",
        "The die has {count} faces: {faces}.",
        len(rules.die),
        faces=faces,
    )
    echo(wrap_to_terminal(sentence))


def refusal(violation: Violation, words: Words) -> str:
    return f"{render.explain(violation, language=words.language)} [{violation.clause.id}]"


def unchecked(sheet: Scoresheet) -> str:
    """The names of those whose hands are not known."""
    return ", ".join(name for seat, name in enumerate(sheet.names) if seat != sheet.view.seat)
