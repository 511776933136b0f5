from collections import Counter
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import run_state_machine_as_test

from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules import testing
from flowerrules._games import game_of
from flowerrules.testing import BellaMachine, KotaMachine


def run_and_watch(machine, facts):
    """Run a machine, and count what it reached."""
    seen = Counter()

    class Watched(machine):
        def on_step(self, before, action, after):
            seen.update(facts(after))
            seen["steps"] += self._run.steps <= 500  # or one endless game would outweigh the rest

        def on_refusal(self, state, action, error):
            seen.update([error.clause.id, "refusals"])
            seen["refusals after the end"] += bool(self.game.winners(state))

        def teardown(self):
            earlier = seen["steps"]
            super().teardown()
            seen["steps in teardown"] += seen["steps"] - earlier

        def on_state(self, state):
            seen["started"] += self._run.steps == 0
            seen["finished"] += bool(self.game.winners(state))

    run_state_machine_as_test(Watched, settings=settings(max_examples=2 * settings().max_examples))
    assert seen["finished"] >= 0.9 * seen["started"] > 20
    assert seen["steps in teardown"] < 0.5 * seen["steps"]
    assert 0 < seen["refusals after the end"] < 0.15 * seen["refusals"]
    return set(+seen)


@pytest.mark.machine
def test_kota_bunga_keeps_its_invariants():
    def facts(state):
        longest = max((len(played.cards) for played in state.trick), default=0)
        return [state.rules.players, f"alone={state.rules.opening_alone}", f"{longest} cards"]

    reached = run_and_watch(KotaMachine, facts)
    assert reached >= {2, 3, 4, 5, "alone=True", "alone=False", "4 cards", "6 cards"}
    assert reached >= {"kota.turn.order", "kota.set.adjacent", "kota.beat.more-cards"}


@pytest.mark.machine
def test_the_house_rules_keep_the_invariants():
    class HouseMachine(KotaMachine):
        game_rules = testing.kota_rules(house_rules=True)

    def facts(state):
        rules = state.rules
        return [
            rules.players > 5,
            (rules.binding_passes, rules.play_on),
            f"{len(state.finished)} out",
        ]

    reached = run_and_watch(HouseMachine, facts)
    assert reached >= {True, False, "4 out", *product((True, False), repeat=2)}


@given(testing.kota_rules())
def test_house_rules_are_drawn_only_on_request(rules):
    assert rules == kota.Rules(rules.players, rules.opening_alone)


@pytest.mark.machine
def test_bella_bluemchen_keeps_its_invariants():
    switches = ("either_direction", "may_stay", "reveal_after_miss")

    def facts(state):
        board = "default" if state.rules.meadow == bella.Rules(2).meadow else "own"
        tie = ["tie"] * (len(bella.winners(state)) > 1)
        return [board, *tie, *((name, getattr(state.rules, name)) for name in switches)]

    reached = run_and_watch(BellaMachine, facts)
    assert reached >= {(name, value) for name in switches for value in (True, False)}
    assert reached >= {"default", "own", "tie", "bella.turn.steps", "bella.die.faces"}


@given(testing.states(testing.kota_rules(house_rules=True) | testing.bella_rules()), st.data())
def test_the_strategies_give_sound_states_and_actions_of_their_game(state, data):
    game_of(state).validate(state)
    assert game_of(data.draw(testing.actions(state))) is game_of(state)
