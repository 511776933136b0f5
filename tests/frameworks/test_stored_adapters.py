"""Pickles of the adapters' objects, as they were written in format 3."""

import gzip
import pickle
from random import Random

import numpy as np
import pyspiel
import pytest

from flowerrules.adapters.pettingzoo import env
from tests.frameworks.test_openspiel import play, seen_by
from tests.records.test_format_3 import STORED


@pytest.fixture(params=["kota", "bella"])
def stored(request):
    pickled = gzip.decompress((STORED / "frameworks.pickle.gz").read_bytes())
    return pickle.loads(pickled)[request.param]


def test_a_game_its_states_and_its_observer_go_on(stored):
    _, deserialized = pyspiel.deserialize_game_and_state(stored["serialized"])
    for state in (stored["state"], deserialized):
        fresh = play(stored["game"].new_initial_state(), Random(1), steps=32)
        assert state.information_state_string(0) == stored["information"]
        assert stored["observer"].string_from(state, 0) == fresh.observation_string(0)
        assert seen_by(play(state, Random(2)), 0) == seen_by(play(fresh, Random(2)), 0)


def test_an_environment_goes_on_and_keeps_its_seed(stored):
    environment = stored["environment"]
    unstarted = stored["unstarted environment"]
    fresh = env(unstarted.rules)
    for twin in (fresh, unstarted):
        twin.reset(seed=1)
        twin.step(twin.last()[0]["action_mask"].argmax())
        assert np.array_equal(twin.last()[0]["observation"], environment.last()[0]["observation"])
    environment.reset()
    fresh.reset()
    assert np.array_equal(fresh.state(), environment.state())
