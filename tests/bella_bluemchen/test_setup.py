from collections import Counter
from random import Random

import numpy as np
import pytest

from flowerrules import CHANCE
from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules.bella_bluemchen import BELLA, Rules
from tests.helpers import after, legal, meadow, raises


@pytest.mark.clause("bella.setup.players")
@pytest.mark.ruling("bella.ruling.players")
def test_2_to_24_players():
    assert [len(meadow(players=count).collected) for count in (2, np.int64(24))] == [2, 24]
    for count in (1, 25, True, 2.5):
        with raises("the number of players must be a whole number from 2 to 24"):
            Rules(count)


@pytest.mark.clause("bella.setup.box")
def test_the_default_game_has_the_24_flowers_of_the_box():
    assert sum(meadow().face_up) + sum(meadow().face_down) == 24


@pytest.mark.ruling("bella.ruling.meadow", "bella.ruling.die")
def test_the_defaults():
    kinds = ["daisy", "poppy", "tulip", "rose", "violet", "sunflower", "bluebell", "clover"]
    assert Rules(2) == Rules(2, False, [(k, 3) for k in kinds], [1, 2, 3, 4, 5, BELLA], True, True)
    assert (repr(BELLA), str(BELLA)) == ("BELLA", "bella")


@pytest.mark.clause("bella.setup.meadow")
@pytest.mark.parametrize(
    ("squares", "cause"),
    [
        ([("rose", 3)], "the number of squares must be a whole number from 2 to 64, not 1"),
        ([("rose", 1), ("stone", 0)], "the number of flowers must be a whole number from 2 to"),
        ([("rose", 1), ("ROSE", 1)], "the flower 'ROSE' is named twice"),
        ([("Zo\xeb", 1), ("Zoe\u0308", 1)], "is named twice"),
        ([("rose", 3), ("iris", -1)], "the copies of iris must be a whole number from 0"),
        (
            [("rose", 3), ("iris", True)],
            "the copies of iris must be a whole number from 0 to 1,000",
        ),
        ([("rose", 1000), ("iris", 1)], "from 2 to 1,000, not 1001"),
        ([(f"f{n}", 1) for n in range(65)], "too many squares: the limit is 64"),
        ([("rose", 3), ("Square 12", 1)], "'Square 12' would read as part of an action"),
        ([("rose", 3), ("we Move on", 1)], "'we Move on' would read as part of an action"),
        (np.array(3), "squares must be a list"),
        ([("rose", 3), ("iris",)], "expected 2 parts of a (name, copies) pair"),
        ({("rose", 3), ("iris", 3)}, "squares must come in order"),
        ({"rose": 3, "iris": 3}, "squares must be a list"),
    ],
)
def test_an_impossible_meadow_is_refused_by_its_cause(squares, cause):
    with raises(cause):
        Rules(2, meadow=squares)


@pytest.mark.clause("bella.setup.meadow", "bella.setup.die")
def test_the_smallest_and_the_largest_board():
    assert Rules(2, meadow=[["rose", 2], ["stone", 0]]).meadow == (("rose", 2), ("stone", 0))
    large = [(f"f{n}", 937 if n == 0 else 1) for n in range(64)]
    state = meadow(meadow=large, die=range(1, 65))
    assert bella.legal_actions(state)[-1] == bella.Roll(64)
    assert legal(after(state, "roll 63")) == ["move f63"]
    assert legal(after(state, "roll 63", "move f63"))[-1] == "reveal f63"


@pytest.mark.clause("bella.setup.die")
@pytest.mark.ruling("bella.ruling.die")
def test_the_die_must_reach_every_square():
    for die in ([2, 4, BELLA], [2, 3], [3], [BELLA], [1]):
        assert Rules(2, die=die).die == tuple(die)
    for die, cause in [
        ([2, 4, 6], "can't reach every square: it has no Bella face, and 2 divides both the 8"),
        ([8], "8 divides"),
        ([], "the die has no faces"),
        ([0, 1], "a die face other than BELLA must be a whole number from 1 to 64, not 0"),
        ([65], "not 65"),
        (["bella"], "not 'bella'"),
        ([1] * 65, "too many die faces: the limit is 64"),
    ]:
        with raises(cause):
            Rules(2, die=die)


@pytest.mark.parametrize("switch", ["either_direction", "may_stay", "reveal_after_miss"])
def test_switches_are_booleans(switch):
    with raises(f"{switch} must be True or False"):
        Rules(2, **{switch: 1})


@pytest.mark.clause("bella.setup.square", "bella.setup.flowers", "bella.setup.first")
@pytest.mark.ruling("bella.ruling.own-square")
def test_two_flowers_start_face_up_even_under_bella():
    state = meadow(square=7, up=(7, 7), players=3, first=2)
    assert (state.square, state.turn, state.step, state.face) == (7, 2, "roll", None)
    assert (state.face_up, state.face_down) == ((0,) * 7 + (2,), (3,) * 7 + (1,))
    assert state.collected == ((0,) * 8,) * 3
    assert bella.to_act(state) is CHANCE


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"square": 8}, "Bella's square must be a whole number from 0 to 7"),
        ({"first": 2}, "the first player's seat must be a whole number from 0 to 1"),
        ({"up": (1,)}, "expected 2 revealed flowers, not 1"),
        ({"up": (1, 8)}, "a revealed flower's square must be"),
        ({"up": (0, 0), "meadow": [("a", 1), ("b", 1)]}, "no a is left to turn: the meadow has 1"),
    ],
)
def test_an_impossible_set_up_is_refused_by_its_cause(options, cause):
    with raises(cause):
        meadow(**options)


@pytest.mark.clause("bella.setup.square", "bella.setup.flowers", "bella.setup.first")
@pytest.mark.ruling("bella.ruling.start")
def test_a_new_game_draws_the_square_the_player_and_two_tiles():
    rules = Rules(2, meadow=[("a", 3), ("b", 0), ("c", 1)])
    rng = Random(2)
    games = [bella.new_game(rules, rng) for _ in range(1200)]
    starts = Counter((state.square, state.turn) for state in games)
    assert all(150 < starts[square, turn] < 250 for square in range(3) for turn in range(2))
    # Of the six pairs among four tiles, three hold the c.
    piles = Counter(state.face_up for state in games)
    assert set(piles) == {(2, 0, 0), (1, 0, 1)}
    assert 540 < piles[1, 0, 1] < 660


def test_the_other_games_rules_are_refused():
    with raises("expected the Rules of Bella Blümchen"):
        bella.new_game(kota.Rules(2), Random(0))
