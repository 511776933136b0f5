"""Named bots, tournaments and comparisons."""

import json
import pickle
import re
from functools import partial
from itertools import combinations, permutations

import pytest
from attrs import astuple, evolve

from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules.bots import greedy_bot, random_bot
from flowerrules.playtest import compare, run
from flowerrules.playtest.estimates import difference, wilson
from flowerrules.playtest.seating import seating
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
    assert json.loads(report.to_json())["format"] == 3
    assert pickle.loads(pickle.dumps(report)) == report


def test_eight_bots_in_112_games_meet_four_times_each():
    report = played(kota.Rules(2, hand_size=3), dict.fromkeys("abcdefgh", random_bot), 112)
    for one, other in permutations("abcdefgh", 2):
        there, back = report.cross_table[one][other], report.cross_table[other][one]
        assert (there.games, there.wins + back.wins) == (4, 4)
    wins = sum(met.wins for met in report.cross_table["a"].values())
    assert wins == pytest.approx(28 * report.by_bot["a"].value)
    assert re.search(r"\n  1 a +-( +\d/4){7}\n", str(report))
    assert "was not played to its end" not in str(report)
    assert json.loads(report.to_json())["cross_table"]["a"]["b"]["games"] == 4


@pytest.mark.parametrize(("bots", "seats"), [(3, 2), (6, 3), (8, 4), (9, 8)])
def test_each_round_seats_every_choice_of_bots_once(bots, seats):
    tables = list(map(list, combinations(range(bots), seats)))
    for start in (0, len(tables)):
        deals = range(start, start + len(tables))
        assert sorted(sorted(seating(bots, seats, 5, deal)) for deal in deals) == tables


def test_bots_that_differ_play_each_deal_from_every_seat():
    hands = []

    def watched(view, rng):
        if len(view.hand) == 12:
            hands.append(view.hand)
        return greedy_bot(view, rng)

    played(kota.Rules(3), [watched, random_bot, random_bot], games=6)
    seen = list(dict.fromkeys(hands))
    decks = [sorted(card for hand in seen[at : at + 3] for card in hand) for at in (0, 3)]
    assert (len(seen), decks) == (6, [list(kota.deck(kota.Rules(3)))] * 2)


def test_a_report_leads_with_its_answer():
    strong = str(played(kota.Rules(2), [greedy_bot, random_bot])).splitlines()
    assert strong[0].startswith("greedy_bot is the stronger")
    assert strong[1].startswith("It is fair as far as these games can tell")
    twins = played(kota.Rules(2), {"a": greedy_bot, "b": greedy_bot})
    assert str(twins).startswith("No bot is stronger as far as these games can tell.")
    first_wins = bella.Rules(3, meadow=[("a", 2), ("b", 0)], die=[bella.BELLA])
    assert str(played(first_wins, greedy_bot)).startswith("It is not fair: place 1 wins 100.0%")
    one_of_four = played(kota.Rules(4), [random_bot, *[partial(random_bot)] * 3], games=200)
    assert str(one_of_four).startswith("No bot is stronger")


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
    found = difference(wilson(48 / 80, 80, 1.96), wilson(56 / 70, 70, 1.96))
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
    assert str(found).startswith("B differs from A: a game takes")
    assert str(compare(a, a)).startswith("B does not differ from A")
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
def test_rules_differ_from_themselves_in_one_report_of_twenty_at_most():
    rules = kota.Rules(8, hand_size=2)
    reports = [played(rules, games=100, seed=seed) for seed in range(100)]
    shown = ["differs\n" in str(compare(a, b)) for a, b in combinations(reports, 2)]
    assert 0.005 < sum(shown) / len(shown) < 0.06
