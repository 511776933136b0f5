"""Telling a game in the terminal."""

from textwrap import indent

from flowerrules import bella_bluemchen as bella
from flowerrules import render
from flowerrules._games import Rules, State, View
from flowerrules.cli.terminal import echo, echo_wrapped
from flowerrules.core.citations import Violation
from flowerrules.render.bella_text import face_name
from flowerrules.render.by_game import tell
from flowerrules.render.words import Words
from flowerrules.scoresheet import MatchOrSheet, Scoresheet


def tell_steps(record: MatchOrSheet, words: Words, start: int = 0) -> None:
    """A line for each step of the history, from the index ``start`` on."""
    for step in record.history[start:]:
        echo(" ".join(tell(event, words, record.rules) for event in step.events))


def show_table(
    table: View | State, words: Words, *, is_first: bool = False, is_box_confirmed: bool = False
) -> None:
    """Print the table.

    Only the first table of a game has the note on our house rules. It also notes that the default
    box is our assumption, unless the players have just confirmed their box.
    """
    if not is_first:
        omitted_notes = ["house", "assumed"]
    elif is_box_confirmed:
        omitted_notes = ["assumed"]
    else:
        omitted_notes = []
    labels = dict.fromkeys(omitted_notes, "")  # an empty label leaves its note out
    text = render.text(table, names=words.names, labels=labels, language=words.language)
    echo(f"\n{indent(text, '    ')}\n")


def show_box(rules: Rules, words: Words) -> None:
    """Print Bella Blümchen's meadow and die, so that players notice a misread one before play."""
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
    echo_wrapped(sentence)


def show_die(rules: bella.Rules, words: Words) -> None:
    faces = ", ".join(face_name(face, words) for face in rules.die)
    sentence = words.say_count(
        "The die has {count} face: {faces}.",
        "The die has {count} faces: {faces}.",
        len(rules.die),
        faces=faces,
    )
    echo_wrapped(sentence)


def describe_refusal(violation: Violation, words: Words) -> str:
    return f"{render.explain(violation, language=words.language)} [{violation.clause.id}]"


def names_with_unknown_hands(sheet: Scoresheet) -> str:
    return ", ".join(name for seat, name in enumerate(sheet.names) if seat != sheet.view.seat)
