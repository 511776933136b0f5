import copy
import gzip
import pickle
from random import Random

import numpy as np
import pytest
from attrs import evolve
from hypothesis import assume, given
from hypothesis import strategies as st
from pettingzoo.test import api_test, render_test, seed_test

from flowerrules import FlowerRulesError, testing
from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules.adapters import encode
from flowerrules.adapters.pettingzoo import env
from flowerrules.testing.kota_invariants import lookalike
from tests.helpers import HOUSE_TABLES, after, meadow, raises, table
from tests.records.test_stored import FIRST, SECOND

# PettingZoo's checks advise against dict observations, except in its own games with masks.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo.test")


def at(state):
    environment = env(state.rules)
    environment.reset(options={"state": state})
    return environment


@pytest.mark.parametrize(
    "rules", [*(game.Rules(n) for game in (kota, bella) for n in (2, 3, 5)), *HOUSE_TABLES]
)
def test_pettingzoos_own_checks(rules):
    api_test(env(rules), num_cycles=500)
    seed_test(lambda: env(rules))
    (environment := env(rules)).reset(seed=1)
    while not environment.terminations["player_0"]:  # its own state_test ignores the masks
        environment.step(environment.last()[0]["action_mask"].argmax())
        assert environment.state_space.contains(environment.state())
    render_test(lambda **options: env(rules, **options))


def test_agents_who_are_out_stay_and_are_paid_by_place_at_the_end():
    environment = at(table("1/5", "1/7", "1/2", to_act=2, house={"play_on": True}))
    environment.step(1)
    assert not any([*environment.terminations.values(), *environment.rewards.values()])
    environment.step(1)
    assert environment.rewards == {"player_0": 0, "player_1": -0.5, "player_2": 0.5}


def test_kota_bungas_numbers_and_layout_stay_as_published():
    environment = at(table("1/3", "2/7 3/7 4/5", "5/6", to_act=1, trick=[(0, "1/6")]))
    seen = environment.observe("player_1")
    assert np.flatnonzero(seen["action_mask"]).tolist() == [0, 1, 2, 10]
    hand, sizes, rest = np.split(seen["observation"], [120, 123])
    assert np.flatnonzero(hand).tolist() == [1, 6, 12, 16, 23, 24]
    assert (sizes * 12).round().tolist() == [3, 1, 1]
    # To act, the top set's seat, size and number, and 1/6 in the trick.
    assert np.flatnonzero(rest[:73]).tolist() == [0, 8, 9, 23, 32]
    assert (len(rest), rest[73:118].sum(), rest[118]) == (119, 30, 0)


def test_bella_bluemchens_numbers_and_layout_stay_as_published():
    start = meadow(square=1, up=(0, 2), meadow=[("a", 2), ("b", 0), ("c", 1)], die=[1, bella.BELLA])
    environment = at(after(start, "roll 1", "move c", "reveal a", "roll 1"))
    seen = environment.observe("player_1")
    assert seen["action_mask"].tolist() == [1, 0, 0]
    pieces = [[1, 0], [0, 1, 0], [1, 0], [0, 0, 1], [1, 0, 0], [0, 0, 0], [0, 0, 0, 0, 0, 0.5]]
    assert seen["observation"].tolist() == [value for piece in pieces for value in piece]
    environment.step(0)
    assert environment.rewards == {"player_0": -0.5, "player_1": 0.5}


@given(testing.states(testing.kota_rules()), st.integers(0, 1), st.integers())
def test_an_observation_does_not_depend_on_what_the_seat_cannot_know(state, seat, seed):
    assume(state.to_act is not None)
    one, other = (
        at(s).observe(f"player_{seat}") for s in (state, lookalike(state, seat, Random(seed)))
    )
    assert all(np.array_equal(one[key], other[key]) for key in one)


def test_the_cap_truncates_and_an_illegal_action_changes_nothing():
    environment = env(rules=bella.Rules(2), max_moves=3, render_mode=None)
    environment.reset(seed=1)
    for _ in range(3):
        assert not any(environment.truncations.values())
        mask = environment.last()[0]["action_mask"]
        for wrong in [8, -1, *np.flatnonzero(mask == 0)]:
            with pytest.raises(FlowerRulesError):
                environment.step(wrong)
        environment.step(mask.argmax())
    assert (all(environment.truncations.values()), any(environment.rewards.values())) == (
        True,
        False,
    )
    for twin in (copy.deepcopy(environment), pickle.loads(pickle.dumps(environment.unwrapped))):
        assert np.array_equal(twin.last()[0]["observation"], environment.last()[0]["observation"])


@pytest.mark.parametrize("has_played", [False, True])
@pytest.mark.parametrize("seed", [None, 1])
def test_copies_deal_alike_only_after_a_seed(seed, has_played):
    original = env(kota.Rules(2)).unwrapped
    if has_played or seed:
        original.reset(seed=seed)
    copies = [pickle.loads(pickle.dumps(original)) for _ in range(4)]
    for each in copies:
        each.reset()
    assert len({each.table for each in copies}) == (1 if seed else 4)


@pytest.mark.parametrize("method", ["observe", "observation_space", "action_space"])
@pytest.mark.parametrize("agent", ["1", 1, None, "player_2", ["player_0"]])
def test_an_unknown_agent_gets_our_error(method, agent):
    with raises("the agent must be one of player_0, player_1"):
        getattr(at(meadow()), method)(agent)


def test_an_environment_that_the_first_release_pickled_goes_on():
    stored, fresh = pickle.loads((FIRST / "pettingzoo.pickle").read_bytes()), env(kota.Rules(3))
    fresh.reset(seed=1)
    for _ in range(2):
        assert np.array_equal(stored.last()[0]["observation"], fresh.last()[0]["observation"])
        for each in (stored, fresh):
            each.step(each.last()[0]["action_mask"].argmax())
            each.reset()


def test_a_state_and_an_environment_of_format_2_go_on():
    import pyspiel

    import flowerrules.adapters.openspiel  # noqa: F401 (registers the games)

    path = SECOND / "frameworks.pickle.gz"
    text, state, environment = pickle.loads(gzip.decompress(path.read_bytes()))
    _, again = pyspiel.deserialize_game_and_state(text)
    assert (str(again), again.legal_actions()) == (str(state), state.legal_actions())
    while not environment.last()[2]:
        environment.step(environment.last()[0]["action_mask"].argmax())
    assert all(environment.terminations.values())


def test_a_chosen_start_gives_views_and_a_state_with_every_hand():
    start = table("", "1/7", "1/2 3/4", to_act=2, finished=[0], house={"play_on": True})
    environment, views = at(start), [kota.view(start, seat) for seat in range(3)]
    assert environment.agent_selection == "player_2"
    assert [environment.unwrapped.view(agent) for agent in environment.agents] == views
    assert tuple(environment.last()[0]["observation"].tolist()) == encode(views[2])
    whole = [value for view in views for value in encode(view)]
    assert environment.state().tolist() == pytest.approx([*whole, 1 / 3, 0, 0])
    assert environment.state_space.contains(environment.state())


@pytest.mark.parametrize(
    ("start", "cause"),
    [
        (table("1/2", "3/4", "5/6"), "the state has Rules(players=3"),
        (table("1/2", "3/4", house={"play_on": True}), "play_on=True), but the environment"),
        (meadow(), "expected a State of Kota Bunga"),
        (after(table("1/2", "3/4"), "1/2"), "the state's game is over"),
        (evolve(table("1/2", "3/4"), passed=frozenset({1})), "impossible position"),
    ],
)
def test_a_start_that_does_not_fit_is_refused_and_changes_nothing(start, cause):
    environment = at(table("1/3", "2/4"))
    with raises(cause):
        environment.reset(options={"state": start})
    assert environment.unwrapped.view("player_0").hand == kota.parse_cards("1/3")
