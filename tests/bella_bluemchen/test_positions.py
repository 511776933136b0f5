from random import Random

import numpy as np
import pytest
from attrs import evolve

from flowerrules import CHANCE
from flowerrules import bella_bluemchen as bella
from flowerrules.bella_bluemchen import NextStep
from tests.helpers import after, meadow, raises, table

RULES = bella.Rules(2, meadow=[("a", 2), ("b", 2)], die=[1, 2])
SOUND = {"square": 0, "turn": 1, "face_up": [1, 0], "collected": [[0, 1], [0, 0]]}


def test_a_position_is_the_state_that_play_would_reach():
    start = bella.set_up(RULES, square=0, first=0, revealed=(0, 1))
    played = after(start, "roll 1", "move b", "reveal b")
    assert bella.position(RULES, **SOUND | {"square": 1, "face_up": [1, 1]}) == played


def test_one_kind_face_down_is_enough_for_the_game_to_go_on():
    last_of_a_kind = SOUND | {"collected": [[1, 0], [0, 0]]}
    bella.validate(after(bella.position(RULES, **last_of_a_kind), "roll 2", "move a"))
    with raises("none is face up"):
        bella.position(RULES, **SOUND | {"face_up": [0, 0], "collected": [[2, 0], [0, 0]]})


def test_a_position_with_every_flower_collected_is_over():
    end = bella.position(RULES, **SOUND | {"face_up": [0, 0], "collected": [[0, 1], [2, 1]]})
    assert bella.winners(end) == bella.view(end, 0).winners == {1}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"square": 2}, "Bella's square must be"),
        ({"turn": 2}, "turn must be a whole number from 0 to 1"),
        ({"face_up": [1]}, "expected 2 counts in face_up, not 1"),
        ({"face_up": [-1, 1]}, "a count in face_up must be a whole number from 0 to 1,000"),
        ({"collected": [[0, 0]]}, "expected 2 rows of collected flowers"),
        ({"collected": [[0, 0], [0]]}, "expected 2 counts in collected"),
        ({"face_up": [1, 2]}, "it counts 3 of b, but the meadow has 2"),
        ({"face_up": [0, 0]}, "none is face up"),
    ],
)
def test_an_impossible_position_is_refused_by_its_cause(change, cause):
    with raises(cause):
        bella.position(RULES, **SOUND | change)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"face_down": (1, 0)}, "must add up to the meadow's flowers"),
        ({"face_up": [1, 0]}, "face_up is of the wrong type"),
        ({"step": "roll"}, "expected a NextStep"),
        ({"step": NextStep.OVER}, "over exactly when every flower is collected"),
        ({"step": NextStep.MOVE}, "shows a face before a move, and only then"),
        ({"face": 1}, "shows a face before a move, and only then"),
        ({"step": NextStep.MOVE, "face": 3}, "the die has no face 3"),
        ({"step": NextStep.MOVE, "face": True}, "the die has no face True"),
        ({"step": NextStep.MOVE, "face": np.int64(1)}, "the die has no face"),
        ({"face_up": (np.int64(1), 0)}, "face_up is of the wrong type"),
        (
            {"step": NextStep.MOVE, "face": 1, "face_up": (0, 0), "face_down": (2, 1)},
            "none is face",
        ),
        ({"step": NextStep.REVEAL}, "the pile at Bella's square was not taken"),
        (
            {"step": NextStep.REVEAL, "face_up": (2, 1), "face_down": (0, 0)},
            "no flower is face down",
        ),
    ],
)
def test_validate_catches_a_state_that_was_tampered_with(change, cause):
    with raises(cause):
        bella.validate(evolve(bella.position(RULES, **SOUND), **change))


def test_only_the_player_to_move_has_legal_actions_in_their_view():
    state = meadow()
    assert bella.view(state, CHANCE) == bella.view(state, None)
    assert [bella.view(state, seat).legal_actions for seat in (0, 1, None)] == [(), (), ()]
    assert bella.view(state, None).check(bella.Roll(1)).reason == "chance-to-act"
    rolled = after(state, "roll 1")
    assert [bella.view(rolled, seat).legal_actions for seat in (0, 1)] == [(bella.Move(1),), ()]
    mover = bella.view(rolled, 0)
    assert (mover.seat, mover.to_act, mover.check(bella.Move(1))) == (0, 0, None)
    assert bella.sample_state(bella.view(rolled, 1), Random(0)) == rolled


def test_the_other_games_values_are_refused():
    for call in (bella.validate, lambda state: bella.view(state, 0)):
        with raises("expected a State of Bella Blümchen"):
            call(table("1/2", "1/3"))
    with raises("expected a View of Bella Blümchen"):
        bella.sample_state(meadow(), Random(0))
