"""Named bots, tournaments and comparisons."""

import json
import pickle
from collections import Counter
from itertools import combinations
from random import Random

import pytest
from attrs import astuple, evolve

from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules.bots import greedy_bot, random_bot
from flowerrules.playtest import compare, run
from flowerrules.playtest.estimates import difference, wilson
from flowerrules.playtest.lineup import seating
from tests.helpers import raises

SMALL = kota.Rules(3, hand_size=3)


def played(rules, bots=random_bot, games=60, seed=0):
    return run(rules, bots, games=games, seed=seed, workers=1)


def test_named_bots_play_the_same_games_as_a_list():
    named = played(kota.Rules(2), {"Zoë": greedy_bot, "<b>": random_bot})
    listed = played(kota.Rules(2), [greedy_bot, random_bot])
    assert list(named.by_bot.items()) == list(
        zip(("Zoë", "<b>"), listed.by_bot.values(), strict=True)
    )
    assert json.loads(named.to_json()).keys() == json.loads(listed.to_json()).keys()
    assert played(SMALL, {"all": random_bot}).bots == ("all",) * 3


def test_a_tournament_counts_each_bot_in_the_games_in_which_it_sat():
    report = played(kota.Rules(2), {"a": random_bot, "best": greedy_bot, "c": random_bot}, 90)
    assert report.games_by_bot == {"a": 60, "best": 60, "c": 60}
    assert sum(share.value * 60 for share in report.by_bot.values()) == pytest.approx(90)
    assert report.by_bot["best"].value > 0.9
    assert len(report.by_place) == 2
    assert "best (sat in 60 games)" in str(report)
    assert json.loads(report.to_json())["format"] == 2
    assert pickle.loads(pickle.dumps(report)) == report


def test_in_a_tournament_all_meet_about_equally_often():
    meetings = Counter(frozenset(seating(6, 0, number)[:2]) for number in range(6_000))
    assert set(meetings) == set(map(frozenset, combinations(range(6), 2)))
    assert max(meetings.values()) < 1.3 * min(meetings.values())


@pytest.mark.parametrize(
    ("bots", "cause"),
    [
        ({"a": random_bot, "b": random_bot}, "2 named bots can't fill 3 seats"),
        ({}, "0 named bots"),
        ({"a\x1b": random_bot}, "a bot's name must be one line"),
        ({"a": 1}, "a bot is a function"),
        (dict.fromkeys(map(str, range(65)), random_bot), "too many bots"),
    ],
)
def test_wrong_bots_are_refused(bots, cause):
    with raises(cause):
        played(SMALL, bots)


def test_the_interval_of_a_difference_is_newcombes():
    # Newcombe (1998), Statistics in Medicine 17, table II, method 10: 56/70 less 48/80.
    found = difference(wilson(48, 80), wilson(56, 70))
    assert astuple(found) == pytest.approx((0.2, 0.0524, 0.3339), abs=5e-5)


def test_a_comparison_is_b_less_a_and_calls_only_a_clear_change_a_difference():
    a, b = played(SMALL), played(evolve(SMALL, play_on=True), seed=1)
    found = compare(a, b)
    assert found.mean_length.value == b.mean_length.value - a.mean_length.value
    assert found.by_turn_order[1].value == b.by_place[1].value - a.by_place[1].value
    assert found.mean_length.low > 0
    rows = [line for line in str(found).splitlines() if line.startswith("  ")][-4:]
    assert [row.endswith("differs") for row in rows] == [
        not each.low <= 0 <= each.high for each in (*found.by_turn_order, found.mean_length)
    ]
    assert "B: play_on=true, 60 games, seed 1" in str(found)
    assert json.loads(found.to_json())["a"] == json.loads(a.to_json())
    assert "one seed" in str(compare(a, a))
    assert compare(a, played(SMALL, games=5)).mean_length is None


@pytest.mark.parametrize("other", [kota.Rules(2), bella.Rules(3)])
def test_both_sides_need_one_game_and_number_of_players(other):
    with raises("one game and number of players, not Kota Bunga with 3 players and"):
        compare(played(SMALL, games=1), played(other, games=1))


def test_only_the_greedy_bot_is_said_to_be_no_judge_of_passing():
    free = evolve(SMALL, binding_passes=False)
    assert "can't judge a rule about passing" in str(played(free, {"mine": greedy_bot}, 1))
    assert played(free, random_bot, 1).warnings == played(SMALL, greedy_bot, 1).warnings == ()


@pytest.mark.slow
def test_rules_differ_from_themselves_about_one_time_in_twenty():
    reports = [played(SMALL, games=100, seed=seed) for seed in range(200)]
    pairs, shown = [Random(n).sample(reports, 2) for n in range(4_000)], Counter()
    for a, b in pairs:
        found = compare(a, b)
        figures = enumerate((found.mean_length, *found.by_turn_order))
        shown.update(place for place, each in figures if not each.low <= 0 <= each.high)
    assert [0.025 < shown[place] / len(pairs) < 0.085 for place in range(4)] == [True] * 4
