"""A typed box with a slip in it is refused, and one that we wrote stands."""

from pathlib import Path

import pytest

from flowerrules import InvalidRecordError, Match, load_match, to_transcript
from flowerrules import bella_bluemchen as bella
from tests.cli.helpers import run, unwrapped
from tests.helpers import played_on, raises

STORED = Path(__file__).parents[1] / "records"
BOX = "Game: bella\nPlayers: A, B\nMeadow: {}\nBella: Iris\nFace up: Iris, Iris\n"
POSITION = (STORED / "format-3/bella-position.txt").read_text(encoding="utf-8")
SLIPS = [
    ("Tulpe 2.Rose 3", "'Tulpe 2.Rose' has a digit"),
    ("Sonnenblume 4m Klee 2", "'Sonnenblume 4m Klee' has a digit"),
    ("Tulpe2 Rose 3", "'Tulpe2 Rose' has a digit"),
    ("Tulpe 2 2", "'Tulpe 2' has a digit"),
    ("Rose 3 Mohn Klee 2", "'Mohn Klee' has several words"),
    ("Rose 3 Mohn Klee 2,\n", "'Mohn Klee' has several words"),
]


@pytest.mark.parametrize(("typed", "cause"), SLIPS)
def test_squares_that_may_have_run_together_are_refused(typed, cause):
    with raises(cause, InvalidRecordError):
        bella.parse_meadow(typed)
    assert cause in unwrapped(run("demo", "bella", "--meadow", f"Iris 2 {typed}").stderr)
    with raises(f"line 3: the flower name {cause}", InvalidRecordError):
        load_match(BOX.format(f"Iris 2 {typed}"))


def test_commas_do_not_excuse_a_digit():
    with raises("'Tulpe 2.Rose' has a digit", InvalidRecordError):
        bella.parse_meadow("Iris 2, Tulpe 2.Rose 3")


@pytest.mark.parametrize("name", ["Mohn Klee", "Tulpe 2.Rose", "no 7", "Rose x", "Klee -"])
@pytest.mark.parametrize("form", ['Iris 2 "{}" 3', "Iris 2, \u201e{}\u201c 3."])
def test_a_name_in_quotation_marks_stands(name, form):
    meadow = [("Iris", 2), (name, 3)]
    assert bella.parse_meadow(form.format(name)) == meadow
    assert list(load_match(BOX.format(form.format(name))).rules.meadow) == meadow


@pytest.mark.parametrize("name", ["Mohn Klee", "no 7", "B52", "Sonnenblume 4m Klee"])
@pytest.mark.parametrize("form", ["Iris 2, {} 3", "Iris 2; {} 3. # ours"])
def test_in_a_transcript_a_square_between_commas_stands(name, form):
    assert load_match(BOX.format(form.format(name))).rules.meadow == (("Iris", 2), (name, 3))


def test_in_a_transcript_a_name_that_is_used_stands():
    text = BOX.format("Iris 2 Mohn Klee 3") + "A: roll 1, move Mohn Klee"
    assert load_match(text).rules.meadow == (("Iris", 2), ("Mohn Klee", 3))


def test_a_face_of_two_digits_needs_commas():
    for typed in ("1 2 34 5 bella", "1, 2 34, 5, bella"):
        with raises("'34' may be one face or several", InvalidRecordError):
            bella.parse_die(typed)
    assert bella.parse_die("1 2, 34, 5 bella") == [1, 2, 34, 5, bella.BELLA]
    stored = BOX.format("Iris 2, Mohn 1") + "Die: 8 9 10"
    assert load_match(stored).rules.die == (8, 9, 10)


@pytest.mark.parametrize("moves", [0, 1, 300])
def test_what_we_saved_may_be_given_comments(moves):
    meadow = [("Mohn", 9), ("Tulpe 2 Rose", 0), ("Klee 2 Iris", 0), ("no 7", 0)]
    rules = bella.Rules(3, meadow=meadow, die=[1, 34])
    match = played_on(Match.start(rules, seed=1, names=["A", "B & C", "D"]), moves=moves)
    commented = "# Sunday\n\n" + to_transcript(match).replace("\nBella:", " # ours\nBella:")
    assert load_match(commented).with_seed(1) == match


@pytest.mark.parametrize(
    ("line", "label"), [("Wiese: Rose 3 Mohn Klee 2", "Meadow"), ("Würfel: 1 2 34 5 6", "Die")]
)
def test_a_box_with_a_slip_is_no_title(line, label):
    with raises(f"did you mean '{label}:'", InvalidRecordError):
        load_match(f"{line}\nGame: bella\nPlayers: A, B\nBella: rose\nFace up: rose, rose")


@pytest.mark.parametrize(
    ("line", "label"),
    [
        *((f"Wurf: {roll}", "Rolled") for roll in ("3", "Bella", "drei", "3 Augen", "a 3.")),
        ("Face down: none", "Face up"),
        ("Verdeckt: keine", "Face up"),
        ("Verdeckt: Mohn", "Face up"),
        ("Face down: poppy 1", "Face up"),
        ("Left: 2 rose and clover", "Face up"),
    ],
)
@pytest.mark.parametrize("before", ["Game:", "To act:"])
def test_a_position_drops_no_roll_and_no_flowers(line, label, before):
    text = POSITION.partition("Rolled:")[0].replace(before, f"{line}\n{before}")
    with raises(f"{line.partition(':')[0]!r} is no player or header", InvalidRecordError):
        load_match(text)
    if before == "Game:":
        with raises(f"did you mean '{label}:'", InvalidRecordError):
            load_match(text)


def test_a_position_may_still_have_a_title_and_notes():
    plain = load_match(POSITION)
    assert load_match(f"Puzzle 3\nNote: poppy is best\nTime: 3\n{POSITION}") == plain
    with pytest.warns(UserWarning, match="'Weather: fine' is no header"):
        assert load_match(f"Weather: fine\n{POSITION}") == plain


def test_openspiel_loads_any_box_that_it_saved():
    pyspiel = pytest.importorskip("pyspiel")
    openspiel = pytest.importorskip("flowerrules.adapters.openspiel")
    box = {"meadow": "no 7 2;Tränendes Herz 3", "die": "1 2 10"}
    game = pyspiel.load_game("flowerrules_bella_bluemchen", box)
    state = game.new_initial_state()
    for _ in range(4):
        state.apply_action(0)
    loaded, _ = pyspiel.deserialize_game_and_state(pyspiel.serialize_game_and_state(game, state))
    fresh = loaded.new_initial_state()
    for action in state.history():
        fresh.apply_action(action)
    meadow = [("no 7", 2), ("Tränendes Herz", 3)]
    assert openspiel.view_of(fresh, 0).rules == bella.Rules(2, meadow=meadow, die=[1, 2, 10])
