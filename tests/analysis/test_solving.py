from random import Random

import pytest

from flowerrules import kota_bunga as kota
from flowerrules.analysis import solve
from tests.analysis.endgames import HOUSES, endgames, forces_first_place
from tests.helpers import meadow, raises, table


@pytest.mark.parametrize("house", HOUSES, ids=str)
@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_it_agrees_with_brute_force(players, house):
    answers = []
    for state in endgames(kota.Rules(players, **house), cards=10, count=200):
        legal, seat = kota.legal_actions(state), state.to_act
        right = {each: forces_first_place(kota.apply(state, each), seat) for each in legal}
        assert solve(state) == right
        answers += right.values()
    forces_first_place.cache_clear()
    assert set(answers) == {True, False}


def test_a_small_budget_leaves_actions_open_and_never_guesses():
    state = kota.new_game(kota.Rules(2, hand_size=9), Random(3))
    state = kota.apply(state, kota.legal_actions(state)[0])
    whole, partial = solve(state), [solve(state, budget=budget) for budget in (1, 30, 300, 3000)]
    assert None in partial[0].values()
    assert None not in whole.values()
    assert all(found in (None, whole[action]) for each in partial for action, found in each.items())


def test_it_takes_only_a_state_of_kota_bunga():
    with raises("a State of Kota Bunga, not a View"):
        solve(kota.view(table("1/2", "3/4"), 0))
    with raises("a State of Kota Bunga"):
        solve(meadow())
    with raises("the budget"):
        solve(table("1/2", "3/4"), budget=0)
