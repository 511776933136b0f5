"""Correcting a mistyped hand in ``follow``."""

from pathlib import Path

import pytest

from flowerrules import kota_bunga as kota
from flowerrules import load_scoresheet
from flowerrules.kota_bunga.cards import spell
from tests.cli.helpers import Terminal, run, typed, unwrapped

OFFER = "type hand to correct it"


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def saved(name="game.json"):
    """The hand as it was dealt, and the turns."""
    sheet = load_scoresheet(Path(name).read_bytes())
    turns = [kota.format_action(sheet.rules, step.action) for step in sheet.history]
    return spell(sheet.view_at(0).hand), turns


def follow(*lines, names="Ana, Ben", size=5):
    """Ana keeps the score. Two hands of five have the cards up to 4/5."""
    options = "--hand-size", size, "--save", "game.json"
    return unwrapped(run("follow", *options, input=typed(names, "ana", *lines)).output)


def test_a_whole_game_with_two_slips_noticed_late_and_then_a_second_game():
    # Ana holds 1/2 1/4 2/8 3/6 4/6 1/7 2/7 3/7 5/7. She types 2/9 for 2/8, and 4/6 too far right.
    with Terminal("follow", "--hand-size", 9, "--save", "game.json") as table:
        table.answer("clockwise:", "Ana, Ben, Cleo, Dora, Eva")
        table.answer("Enter:", "ana")
        table.answer("37 78:", "12 14 29 36 17 27 37 57 46")
        for name, turn in [("Ana", "12"), ("Ben", "13"), ("Cleo", "p"), ("Dora", "p")]:
            table.answer(f"{name}>", turn)
        for name, turn in [("Eva", "p"), ("Ana", "14"), ("Ben", "15"), ("Ana", "p")]:
            table.answer(f"{name}>", turn)
        for name, turn in [("Ben", "23"), ("Cleo", "24"), ("Dora", "p"), ("Eva", "p")]:
            table.answer(f"{name}>", turn)
        table.answer("Ana>", "p")

        table.answer("Ben>", "29")
        shown = table.answer("Ben>", "hand")
        assert "You hold 2/9 yourself." in shown
        assert OFFER in shown
        table.answer("nothing:", "29")
        table.answer("Enter:", "28")
        assert "Ben plays 2/9" in table.answer("Cleo>", "p")

        for name, turn in [("Ben", "25"), ("Cleo", "p"), ("Dora", "p"), ("Eva", "p")]:
            table.answer(f"{name}>", turn)
        table.answer("Ana>", "66")
        assert OFFER in table.answer("Ana>", "hand")
        table.answer("nothing:", "46")
        table.answer("Enter:", "")
        table.answer("Enter:", "36")
        assert "Ana plays 3/6 4/6" in table.answer("Ben>", "p")

        table.answer("Ana>", "7777")
        for name in ("Ben", "Cleo", "Dora", "Eva"):
            table.answer(f"{name}>", "p")
        table.answer("Ana [2/8]>", "")
        table.answer("type undo:", "")
        assert "Ana wins." in table.answer("to stop:", "yes")
        first_game = Path("game.json").read_bytes()

        shown = table.answer("37 78:", "13 14 15 16 17 18 19 23 24")
        assert "game-2.json" in shown
        assert "Who plays" not in shown
        table.answer("1/2?", "eva")
        table.answer("Eva>", "12")
        table.answer("Ana>", "quit")
        table.until("--resume game-2.json")
        assert table.child.wait() == 0
    hand, turns = saved()
    assert hand == "1/2 1/4 2/8 3/6 4/6 1/7 2/7 3/7 5/7"
    assert len(turns) == 27
    assert turns[13] == "2/9"
    assert turns[19] == "3/6 4/6"
    assert Path("game.json").read_bytes() == first_game
    assert saved("game-2.json")[1] == ["1/2"]


@pytest.mark.parametrize(
    ("given", "before", "refused", "correction", "last_turn"),
    [
        ("12 13 14 15 23", ["12"], "15", ["15", "25"], "1/5"),  # Ben plays a card that I gave
        ("12 13 14 15 23", ["12", "24"], "25", ["15", "25"], "2/5"),  # I play one that I did not
        ("12 13 14 24 23", ["12", "34"], "5", ["13", "35"], "3/5"),  # a short form finds nothing
        ("12 15 25 35 23", ["12"], "55", ["35", "34"], "3/5 4/5"),  # nor does it for Ben
        ("12 13 14 24 23", [], "12 23", ["23", "", "12"], "1/2 2/3"),  # not neighbours
        ("12 13 14 24 23", [], "12 23", ["23", "", ""], "1/2 2/3"),  # to the left end
        ("12 13 14 24 23", [], "12 25", ["25 12 13 14 24"], "1/2 2/5"),  # the whole hand
        ("23 24 13 14 12", [], "22", ["12", "", "24"], "1/2 2/4"),  # only a set without 1/2 fits
    ],
)
def test_a_refusal_that_rests_on_my_hand_is_mended_and_tried_again(
    given, before, refused, correction, last_turn
):
    assert OFFER in follow(given, *before, refused, "?", "hnad", "hand", *correction)
    turns = saved()[1]
    assert len(turns) == len(before) + 1
    assert turns[-1] == last_turn


def test_a_mistyped_card_that_i_have_played_is_replaced_in_that_turn():
    output = follow("12 13 14 15 23", "12", "24", "5", "p", "13", "15", "hand", "15", "25")
    assert "1/5 has been played already" in output
    assert "In step 3 you played 2/5." in output
    assert saved() == ("1/2 1/3 1/4 2/5 2/3", ["1/2", "2/4", "2/5", "pass", "1/3", "1/5"])


@pytest.mark.parametrize("lines", [["p"], ["nonsense"], ["99"], ["12", "34", "13"], ["12", "12x"]])
def test_no_correction_is_offered_where_none_could_help(lines):
    assert OFFER not in follow("12 13 14 15 23", *lines)


def test_an_onlooker_has_no_hand_to_correct():
    output = run("follow", input=typed("A, B", "", "a", "12", "12", "hand")).output
    assert "played already" in output
    assert "type hand" not in output


def test_a_hand_is_corrected_unprompted_and_a_turn_that_was_replaced_is_not_tried():
    follow("12 13 14 15 23", "12", "15", "24", "hand", "14", "undo", "15", "13", "25")
    assert saved() == ("1/2 1/3 1/4 2/5 2/3", ["1/2", "2/4"])


@pytest.mark.parametrize(
    ("correction", "said"),
    [
        (["15", "24"], "step 2 does not fit: You hold 2/4 yourself"),
        (["12", "25"], "step 1 does not fit: 1/2 is not in your hand"),
        ([""], "Your hand stays as it was"),
        (["undo"], "Your hand stays as it was"),
    ],
)
def test_a_correction_that_does_not_fit_or_is_left_changes_nothing(correction, said):
    assert said in follow("12 13 14 15 23", "12", "24", "hand", *correction)
    assert saved() == ("1/2 1/3 1/4 1/5 2/3", ["1/2", "2/4"])


def test_a_hand_that_loses_the_opening_card_asks_who_holds_it():
    output = follow("12 14", "12 13", "hand", "12", "24", "cleo", names="Ana, Ben, Cleo", size=2)
    assert "Cleo plays 1/2 1/3" in output


def test_naming_myself_as_the_opener_points_to_my_hand():
    output = follow("13 14", "ana", "undo", "12 14", names="Ana, Ben, Cleo", size=2)
    assert "The hand that you gave has no 1/2" in output
    assert saved() == ("1/2 1/4", [])


def test_going_back_to_the_questions_keeps_a_correction():
    follow("12 14", "hand", "12", "24", "cleo", "undo", "ben", names="Ana, Ben, Cleo", size=2)
    sheet = load_scoresheet(Path("game.json").read_bytes())
    assert spell(sheet.view.hand) == "2/4 1/4"
    assert sheet.view.to_act == 1
