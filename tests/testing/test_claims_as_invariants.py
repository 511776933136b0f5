"""The state machines take plain claims beside their invariants."""

from itertools import pairwise

import pytest
from hypothesis import Phase, settings
from hypothesis.stateful import run_state_machine_as_test

from flowerrules import InvalidSetupError
from flowerrules.testing import BellaMachine, KotaMachine


def run(machine, *claims):
    class WithClaims(machine):
        game_invariants = (machine.game_invariants[0], *claims)

    once = settings(max_examples=1, deadline=None, derandomize=True, phases=[Phase.generate])
    run_state_machine_as_test(WithClaims, settings=once)


@pytest.mark.parametrize("machine", [KotaMachine, BellaMachine])
def test_claims_see_every_state_and_every_step(machine):
    states = []
    steps = []

    def on_a_state(state):
        states.append(state)
        return True

    def on_a_step(before, action, after):
        steps.append((before, after))
        return machine.game.apply(before, action) == after

    run(machine, on_a_state, on_a_step)
    assert steps
    assert steps == list(pairwise(states))


def test_a_false_claim_fails_with_its_name_and_the_position():
    def nobody_plays(before, action, after):
        return after.hands == before.hands

    with pytest.raises(AssertionError, match=r"(?s)nobody_plays is broken.*State\(.*Play\(.*State"):
        run(KotaMachine, nobody_plays)


def test_a_function_of_other_parameters_is_refused():
    with pytest.raises(InvalidSetupError, match=r"must take \(state\) or"):
        run(KotaMachine, lambda state, action: True)
