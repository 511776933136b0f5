"""A list is the one that was meant, or an error that shows both readings."""

import pytest

from flowerrules import InvalidRecordError, Match, load_match, to_transcript
from flowerrules import bella_bluemchen as bella
from flowerrules.typed_input.transcript.players import read_players
from tests.cli.helpers import run, unwrapped
from tests.helpers import played_on, raises

START = "Game: bella\nPlayers: {}\nBella: rose\nFace up: violet, poppy\n"
BOX = "Game: bella\nPlayers: A, B\nMeadow: {}\nBella: Mohn\nFace up: {}\n"
THREE = [("Tulpe", 2), ("Rose", 2), ("Mohn", 3)]


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("Ana and Oma Erna", "Ana|Oma Erna"),
        ("Ana -> Ben", "Ana|Ben"),
        ("Ana \u2192 Ben \u2192 Cleo", "Ana|Ben|Cleo"),
        ("Ana, Ben and Cleo", "Ana|Ben|Cleo"),
        ("Ana, Ben, and Cleo", "Ana|Ben|Cleo"),
        ("Ana, Ben, Cleo.", "Ana|Ben|Cleo"),
        ("Ana, Ben und Oma Erna.", "Ana|Ben|Oma Erna"),
        ("Ana Ben Cleo", "Ana|Ben|Cleo"),
        ("Ana\tOma Erna", "Ana|Oma Erna"),
        ("Ana V Ben", "Ana|V|Ben"),
        ("Ana, Dan Brown", "Ana|Dan Brown"),
        ('Ana, "Ben and Cleo"', "Ana|Ben and Cleo"),
        ("\u201eOma Erna\u201c und Ana", "Oma Erna|Ana"),
    ],
    ids=ascii,
)
def test_the_players_in_a_header_alone(typed, names):
    assert load_match(START.format(typed)).names == tuple(names.split("|"))


@pytest.mark.parametrize(
    ("typed", "one", "other"),
    [
        ("Ana Ben and Cleo", "'Ana Ben' + 'Cleo'", "'Ana' + 'Ben' + 'Cleo'"),
        ("U V W", "'U' + 'V' + 'W'", "'U' + 'W'"),
        ("Ana & Tom, Ben", "'Ana & Tom'", "'Ana' + 'Tom'"),
    ],
)
def test_where_two_readings_fit_the_error_shows_both(typed, one, other):
    with raises(f"line 2: this may be {one}, or {other}.", InvalidRecordError):
        load_match(START.format(typed))


def test_players_who_may_be_two_or_three_are_told_so():
    with raises("may be 'ana ben' + 'cleo', or 'ana' + 'ben' + 'cleo'", InvalidRecordError):
        read_players("ana ben and cleo", lambda name: False)


@pytest.mark.parametrize(
    ("typed", "first", "names"),
    [
        ("Oma Erna and Ana", "Oma Erna", ("Oma Erna", "Ana")),
        ("Ana & Tom, Ben", "Ana & Tom", ("Ana & Tom", "Ben")),
        ("Ana & Tom, Ben", "Ana", ("Ana", "Tom", "Ben")),
        ("Ana, Ben and Cleo", "Ben and Cleo", ("Ana", "Ben and Cleo")),
        ("Ana, Cleo.", "Cleo.", ("Ana", "Cleo.")),
    ],
)
def test_a_name_that_a_later_line_uses_wins(typed, first, names):
    assert load_match(START.format(typed) + f"{first}: roll 1").names == names


@pytest.mark.parametrize(
    "typed",
    [
        "Tulpe 2, Rose 2 and Mohn 3",
        "Tulpe 2, Rose 2, and Mohn 3",
        "Tulpe 2, Rose 2 und Mohn 3.",
        "Tulpe 2 Rose 2 Mohn 3",
        "Tulpe 2. Rose 2. Mohn 3.",
        "Tulpe x 2; Rose - 2; Mohn = 3",
        "Tulpe 2 -> Rose 2 -> Mohn 3",
    ],
)
def test_a_meadow_is_the_box_that_was_meant(typed):
    assert list(load_match(BOX.format(typed, "Mohn and Mohn.")).rules.meadow) == THREE
    assert bella.parse_meadow(typed) == THREE


def test_a_missed_comma_is_settled_by_the_moves_or_refused_at_its_place():
    typed = "Tulpe 2 Rose 2, Mohn 3"
    assert list(load_match(BOX.format(typed, "Tulpe, Rose")).rules.meadow) == THREE
    assert load_match(BOX.format(typed, "Tulpe 2 Rose, Mohn")).rules.meadow[0][0] == "Tulpe 2 Rose"
    doubt = "this may be 'Tulpe 2 Rose 2', or 'Tulpe 2' + 'Rose 2'"
    with raises(f"line 3: {doubt}", InvalidRecordError):
        load_match(BOX.format(typed, "Mohn, Mohn"))
    assert doubt in unwrapped(run("demo", "bella", "--meadow", typed).stderr)


def test_a_flower_may_have_a_link_or_a_number_in_its_name():
    assert bella.parse_meadow('lords and ladies 3, "no 7" 2, "Rose 2 rot" 1') == [
        ("lords and ladies", 3),
        ("no 7", 2),
        ("Rose 2 rot", 1),
    ]


def test_a_die_is_a_list_too():
    for typed in ("1, 2 and bella", "1 2 und Bella.", "1; 2; & bella"):
        assert load_match(START.format("A, B") + f"Die: {typed}").rules.die == (1, 2, bella.BELLA)
    with raises("expected a number of dots or bella, not '-'", InvalidRecordError):
        bella.parse_die("1 - 5, bella")


@pytest.mark.parametrize("moves", [0, 1, 300])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_what_we_saved_keeps_its_odd_names_even_where_no_line_uses_them(moves, line_end):
    meadow = [("Mohn", 9), ("Tulpe 2 Rose", 0), ("Klee -", 0), ("and tulip", 0)]
    names = ["A", "B & C", "->", "and Cleo."]
    match = played_on(Match.start(bella.Rules(4, meadow=meadow), seed=1, names=names), moves=moves)
    assert load_match(to_transcript(match).replace("\n", line_end)).with_seed(1) == match
