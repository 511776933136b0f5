"""Transcripts that start from a position."""

import pytest
from hypothesis import given

from flowerrules import InvalidRecordError, Match, load_match, testing, to_transcript
from flowerrules import bella_bluemchen as bella
from flowerrules._games import game_of
from tests.helpers import after, meadow, played_on, raises, table

KOTA = """Game: kota-bunga
Players: Ana, Ben, Cleo
Hand Ana: 3/4 5/8
Hand Ben: 5/6
Hand Cleo: 1/9
Trick: Ben 2/7
Passed: Cleo
To act: Ana

Ana: 5/8
"""
BELLA = """Game: bella-bluemchen
Players: Ana, Ben
Bella: rose
Face up: poppy 2, violet 1
Tower Ana: daisy 3
Tower Ben: none
To act: Ben
Rolled: 1

Ben: move violet
"""


@given(testing.states(testing.kota_rules(house_rules=True) | testing.bella_rules()))
def test_a_match_from_any_position_reads_back(state):
    match = played_on(Match.from_state(state, real_dice=True), moves=3)
    if game_of(state).winners(state) or getattr(state, "step", "") == "reveal":
        with raises("can't begin at a reveal or after the end", InvalidRecordError):
            to_transcript(match)
    else:
        assert load_match(to_transcript(match)) == match


def test_what_the_lines_mean():
    cards, dice = load_match(KOTA), load_match(BELLA)
    assert cards.state_at(0) == table("3/4 5/8", "5/6", "1/9", trick=[(1, "2/7")], passed=[2])
    towers = [(3, 0, 0, 0, 0, 0, 0, 0), (0,) * 8]
    start = bella.position(
        bella.Rules(2), square=3, turn=1, face_up=(0, 2, 0, 0, 1, 0, 0, 0), collected=towers
    )
    assert dice.state_at(0) == after(start, "roll 1")
    assert (to_transcript(cards), to_transcript(dice)) == (KOTA, BELLA)
    assert load_match(BELLA.replace("poppy 2, violet 1", "Poppy, violet, poppy.")) == dice


@pytest.mark.parametrize(
    ("text", "old", "new", "cause"),
    [
        (KOTA, "Ben 2/7", "Bne 2/7", "line 6: there is no player 'Bne'"),
        (KOTA, "Ben 2/7", "2/7", "line 6: expected a name and cards"),
        (KOTA, "Ben 2/7", "Ben 5/6", "line 8: the card 5/6 appears twice"),
        (KOTA, "Passed: Cleo\n", "", "had not passed, yet it was skipped"),
        (KOTA, "Trick:", "Table:", "did you mean 'Trick:'?"),
        (KOTA, "Passed:", "Pased:", "did you mean 'Passed'?"),
        (KOTA, "Hand Ben: 5/6\n", "", "no line 'Hand Ben: ...'"),
        (BELLA, "Tower Ben: none\n", "", "no line 'Tower Ben: ...'"),
        (BELLA, "daisy 3", "daisy 4", "it counts 4 of daisy"),
    ],
)
def test_a_wrong_position_names_its_cause(text, old, new, cause):
    with raises(cause, InvalidRecordError):
        load_match(text.replace(old, new))


def test_a_name_that_a_position_would_misread_is_refused():
    match = Match.from_state(table("1/2", "3/4", trick=[(1, "5/6")]), names=["A", "A 7/8"])
    with raises("a position with these names", InvalidRecordError):
        to_transcript(match)


def test_a_player_may_be_called_to_act():
    match = played_on(Match.from_state(meadow(), names=["To act", "B"], real_dice=True), moves=9)
    assert load_match(to_transcript(match)) == match
