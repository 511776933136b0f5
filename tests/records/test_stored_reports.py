"""Pickles of reports and errors, each stored with the text and the JSON that it gave then."""

import gzip
import json
import pickle
from pathlib import Path

import pytest
from attrs import astuple, evolve

from flowerrules.playtest import Estimate

FILE = Path(__file__).with_name("format-3") / "reports.pickle.gz"
PLAYTESTS = ["playtest", "unfinished", "tournament", "comparison", "bot error"]
CONFORMANCE = ["conforms", "wrong", "broken", "unstarted", "interrupted"]
# Fixed sentences of the stored texts that are worded differently today. They hold no data.
REWORDED = {
    "What follows is of the shorter rest.": "The figures cover only the shorter games.",
    " Equal rules show that in 5% of reports at most.": (
        "\nWith equal rules on both sides, at most 5% of reports would show a difference."
    ),
}


@pytest.fixture(scope="module")
def stored():
    return pickle.loads(gzip.decompress(FILE.read_bytes()))


@pytest.mark.parametrize("kind", PLAYTESTS + CONFORMANCE)
def test_a_pickle_of_format_3_opens_whole_and_can_be_pickled_again(stored, kind):
    value, text, document = stored[kind]
    for old, new in REWORDED.items():
        text = text.replace(old, new)
    for loaded in (value, pickle.loads(pickle.dumps(value))):
        assert str(loaded) == text
        if document:
            assert json.loads(loaded.to_json()) == json.loads(document)


def test_shares_that_counted_unfinished_games_are_converted_once(stored):
    # As in formats 1 and 2: of 100 games, 20 were unfinished, and 60 and 20 were won.
    shares = (Estimate(0.6, 0.4, 0.9), Estimate(0.2, 0.08, 0.4))
    old = evolve(
        stored["unfinished"][0],
        games=100,
        unfinished=20,
        by_place=shares,
        by_bot=dict(zip(("greedy_bot", "random_bot"), shares, strict=True)),
        intervals=1,
    )
    loaded = pickle.loads(pickle.dumps(old))
    assert astuple(loaded.by_place[0]) == pytest.approx((0.75, 0.5, 1))
    assert astuple(loaded.by_place[1]) == pytest.approx((0.25, 0.1, 0.5))
    assert tuple(loaded.by_bot.values()) == loaded.by_place
    assert pickle.loads(pickle.dumps(loaded)) == loaded
