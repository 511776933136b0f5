"""``host_machine`` passes engines that have their own rules code, and finds the bugs in them."""

from unittest.mock import patch

import pytest
from hypothesis import settings
from hypothesis.stateful import run_state_machine_as_test

from .planted_hosts.catalogue import BUGS, RIGHT, machine_for

pytestmark = [pytest.mark.machine, pytest.mark.slow]


def run(engine, games):
    machine = machine_for(engine)
    fixed = settings(machine.TestCase.settings, max_examples=games, derandomize=True, database=None)
    with patch("flowerrules.testing.hosts.machine.shrink", lambda _start, failure, *_: failure):
        run_state_machine_as_test(machine, settings=fixed)


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_host_passes(name):
    run(RIGHT[name], games=100)


@pytest.mark.parametrize("name", BUGS)
def test_a_planted_bug_is_found(name):
    with pytest.raises(AssertionError, match="The position:"):
        # The run stops at the bug. There is room to spare, since what Hypothesis draws also depends
        # on the constants of whatever modules are loaded.
        run(BUGS[name], games=400)
