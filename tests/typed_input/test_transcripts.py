import csv
import io
import re
from pathlib import Path

import pytest

from flowerrules import (
    CHANCE,
    IllegalActionError,
    InvalidRecordError,
    load_match,
    to_transcript,
)
from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from tests.helpers import raises

GAMES = Path(__file__).with_name("games")
KOTA, BELLA = ((GAMES / f"{name}.txt").read_text() for name in ("kota-3-players", "bella-tie"))

# From an independent model of the rules: the winners and what each seat holds, or the refusal.
EXPECTED = {
    "kota-3-players": ({2}, [2, 2, 0]),
    "kota-not-higher": (15, "kota.beat.higher-number"),
    "kota-leader-passes": (14, "kota.lead.must-play"),
    "kota-plays-after-passing": (12, "kota.pass.binding"),
    "bella-tie": ({0, 1}, [12, 12]),
    "bella-variation": ({2}, [8, 7, 9]),
    "bella-miscounted": (7, "bella.move.dots"),
}


def outcome(data):
    try:
        match = load_match(data)
    except IllegalActionError as error:
        return int(error.where.removeprefix("line ")), error.clause.id
    if match.game is kota:
        return match.winners, [len(hand) for hand in match.state.hands]
    return match.winners, [sum(tower) for tower in match.state.collected]


def spreadsheet(text, split, **dialect):
    saved = io.StringIO()
    rows = [[*re.split(split, line), "", ""] for line in text.splitlines()]
    csv.writer(saved, **dialect).writerows(rows)
    return saved.getvalue()


def reversed_header(text):
    header, moves = text.split("\n\n")
    return "\n".join(reversed(header.splitlines())) + "\n\n" + moves


FORMS = {
    "as it is": lambda text: text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    **{
        encoding: lambda text, e=encoding: text.replace("\n", " # für Zoë\n").encode(e)
        for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
    },
    "lower": str.lower,
    "upper": str.upper,
    "tight": lambda text: text.replace(": ", ":").replace(", ", ","),
    "loose": lambda text: text.replace(" ", " \xa0\t").replace(":", " :").replace("\n", " \n  "),
    "dashes": lambda text: text.replace("/", "-"),
    "semicolons": lambda text: text.replace(",", ";"),
    "no commas": lambda text: text.replace(",", ""),
    "printed names": lambda text: text.replace("a-bun", "a Bun").replace("-bluem", " Blüm"),
    "and": lambda text: text.replace("A, B, C", "A & B & C").replace("A, B", "A and B"),
    "numbered": lambda text: re.sub(r"(?m)^(?=[ABC]:)", lambda at: f"{at.start()}. ", text),
    "bullets": lambda text: re.sub(r"(?m)^(?=.)", "- ", text),
    "full stops": lambda text: re.sub(r"(?m)(?<=.)$", ".", text),
    "line separators": lambda text: text.replace("\n", " # a note\u2028"),
    **{
        f"A {link} B": lambda text, link=link: re.sub(r"(?<=[AB]), (?=[BC])", f" {link} ", text)
        for link in ("dan", "v", "with", "|", "vs", "vs.", "+", "/", "-", "gegen")
    },
    "A, B and C": lambda text: text.replace("B, C", "B and C"),
    "A, B, and C": lambda text: text.replace("B, C", "B, and C"),
    "header reversed": reversed_header,
    "one column": lambda text: spreadsheet(text, "\n"),
    "two columns": lambda text: spreadsheet(text, "(?<=:) ", quoting=csv.QUOTE_ALL),
    "cells": lambda text: spreadsheet(text, ", ", delimiter=";"),
    "tabs": lambda text: spreadsheet(text, "(?<=:) ", delimiter="\t"),
}


@pytest.mark.parametrize("name", EXPECTED)
def test_the_sample_games_however_they_are_saved_or_typed(name):
    text = (GAMES / f"{name}.txt").read_text()
    assert {form: outcome(FORMS[form](text)) for form in FORMS} == dict.fromkeys(
        FORMS, EXPECTED[name]
    )


@pytest.mark.parametrize(
    "title",
    [
        "Sunday",
        "[Game night]",
        "First game of the day",
        "Die Revanche 2024",
        "sep=;",
    ],
)
def test_a_title_is_ignored(title):
    assert load_match(f"{title}\n {BELLA}") == load_match(BELLA)


def test_what_we_write_is_the_form_that_people_type():
    written = to_transcript(load_match(KOTA))  # a play's cards come out sorted
    assert written.startswith(KOTA[: KOTA.index("C: 3/9")] + "C: 3/4 3/5 3/9\n")
    assert [sorted(line.split()) for line in written.split("\n")] == [
        sorted(line.split()) for line in KOTA.split("\n")
    ]
    assert to_transcript(load_match(BELLA)) == BELLA.replace("violet, poppy", "poppy, violet")


def test_whoever_has_the_first_line_starts_unless_the_header_says():
    header = BELLA.split("\n\n")[0]
    assert load_match(f"{header}\nB: roll 1").state.turn == 1
    assert load_match(f"{header}\nfirst: b").state.turn == 1
    assert (load_match(header).state.turn, load_match(header).to_act) == (0, CHANCE)
    assert outcome(f"{header}\nFirst: B\nA: roll 1") == (6, "bella.turn.order")


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("B: roll 1, move poppy", "A: roll 1, move poppy", (7, "bella.turn.order")),
        ("roll 5, move daisy, reveal daisy", "roll 5, move daisy", (7, "bella.turn.steps")),
        ("roll 5, move daisy", "move daisy", (6, "bella.turn.steps")),
        ("roll 5, move daisy", "roll 6, move daisy", (6, "bella.die.faces")),
        ("roll 1, move clover\n", "roll 1, move clover\nA: roll 2\n", (32, "bella.end.all-taken")),
    ],
)
def test_a_wrong_turn_is_refused_at_its_line(old, new, expected):
    assert outcome(BELLA.replace(old, new, 1)) == expected


@pytest.mark.parametrize(
    ("text", "old", "new", "cause"),
    [
        (
            BELLA,
            "move daisy",
            "move dasy",
            "line 6: the meadow has no flower 'dasy'; did you mean 'daisy'?",
        ),
        (
            BELLA,
            "reveal daisy",
            "reveel daisy",
            "line 6: expected roll, move or reveal, not 'reveel'; did you mean 'reveal'?",
        ),
        (
            BELLA.replace("A", "Anna"),
            "Anna: roll 5",
            "Ana: roll 5",
            "line 6: 'Ana' is no player or header; did you mean 'Anna'?",
        ),
        (BELLA, "Game:", "Gmae:", "line 1: 'Gmae' is no player or header; did you mean 'Game:'?"),
        (BELLA, "Game", "Optoins: may_stay=false\nGame", "line 1: 'Optoins' is no player"),
        (BELLA, "Game", "Options may_stay=false\nGame", "did you mean 'Options:'?"),
        (
            BELLA,
            "Face up",
            "Face op",
            "line 4: 'Face op' is no player or header; did you mean 'Face up'?",
        ),
        (BELLA, "bluemchen", "blümhcen", "line 1: there is no game"),
        (BELLA, "\n\n", "\nOptions: may_sty=false\n", "did you mean 'may_stay'?"),
        (BELLA, "\n\n", "\nOptions: may_stay=flase\n", "line 5: expected may_stay=true or false"),
        (BELLA, "\n\n", "\nOptions: may_stay=no may_stay=yes\n", "may_stay is given twice"),
        (BELLA, "\n\n", "\nBella: rose\n", "line 5: line 3 is 'Bella:' already"),
        (BELLA, "\n\n", "\nFirst: C\n", "line 5: there is no player 'C'"),
        (BELLA, "\n\n", "\nDie: 2, 4\n", "line 5: the die can't reach every square"),
        (BELLA, "\n\n", "\nMeadow: rose 2, Rose 2\n", "line 5: the flower 'Rose' is named twice"),
        (BELLA, "Bella: rose\n", "", "the transcript has no line 'Bella: ...'"),
        (
            BELLA,
            "A: roll 5, move daisy, reveal daisy",
            "A:",
            "line 6: expected roll, move or reveal",
        ),
        (BELLA, "A: roll 5", "A roll 5", "line 6: expected a name and a colon"),
        (BELLA, "Game", "Die 1, 2, 3\nGame", "did you mean 'Die:'?"),
        (BELLA, "Game", "Meadow rose 3, poppy 3\nGame", "did you mean 'Meadow:'?"),
        (BELLA, "Game", "First player: B\nGame", "did you mean 'First:'?"),
        (BELLA, "Game", "either_direction: true\nGame", "did you mean 'Options:'?"),
        (BELLA, "Game", "A: rol 5\nGame", "line 1: expected roll, move or reveal"),
        (BELLA.replace("A", "Bella"), "roll 5", "rol 5", "did you mean 'roll'?"),
        (KOTA, "4/5 2/6", "4/7 2/6", "line 4: the card 4/7 appears twice"),
        (KOTA, "4/5 2/6", "2/6", "line 4: uneven deal: this hand has 11 cards, not 12"),
        (KOTA, "A, B, C", "A", "line 2: the number of players must be"),
        (KOTA, "A, B, C", "A, B, a", "line 2: the player 'a' is named twice"),
        (
            KOTA,
            "B: pass",
            "B: pas",
            "line 11: 'pas' is not a card such as 2/5; did you mean 'pass'?",
        ),
        ("", "", "", "the transcript has no line 'Game: ...'"),
    ],
    ids=lambda value: value[:24],
)
def test_a_slip_gets_its_line_and_cause(text, old, new, cause):
    with raises(cause, InvalidRecordError):
        load_match(text.replace(old, new, 1))


def test_a_record_of_the_wrong_game_or_in_no_known_encoding():
    assert load_match(KOTA, kota).winners == {2}
    with raises("expected a match of Bella Blümchen, not of Kota Bunga", InvalidRecordError):
        load_match(KOTA, bella)
    with raises("expected the module kota_bunga or bella_bluemchen"):
        load_match(KOTA, "kota-bunga")
    for data in (b"\x81\xff", KOTA.encode("utf-16")[:-1], f"# für Zoë\n{KOTA}".encode("cp1252")):
        with raises("Decode the bytes first", InvalidRecordError):
            load_match(data)
    with raises("expected a record's text or bytes", InvalidRecordError):
        load_match(GAMES / "bella-tie.txt")
