"""The number of sequences of 1, 2, 3 ... legal actions, as an independent model counted them."""

from functools import cache
from itertools import product

import pytest

from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from tests.helpers import ascending_hands, meadow


def path_counts(game, start, depth):
    counts, states = [], [start]
    for level in range(1, depth + 1):
        moves = [(state, action) for state in states for action in game.legal_actions(state)]
        counts.append(len(moves))
        if level < depth:
            states = [game.apply(*move) for move in moves]
    return counts


@pytest.mark.parametrize(
    ("players", "expected"),
    [
        (2, [7, 64, 1_251, 10_003, 132_244]),
        (3, [8, 84, 660, 10_325, 72_242]),
        (4, [9, 100, 1_184, 6_918, 115_218]),
        (5, [9, 129, 1_050, 7_055, 29_329]),
    ],
)
def test_kota_bunga_from_the_sorted_deck(players, expected):
    start = kota.from_hands(kota.Rules(players), ascending_hands(players))
    assert path_counts(kota, start, 5) == expected


@pytest.mark.parametrize(
    ("variation", "expected"),
    [(False, [6, 13, 104, 624, 1_352, 10_816]), (True, [6, 17, 136, 816, 2_312, 18_496])],
)
def test_bella_bluemchen_on_the_default_board(variation, expected):
    assert path_counts(bella, meadow(either_direction=variation), 6) == expected


@pytest.mark.slow
@pytest.mark.parametrize(
    ("players", "size", "expected"),
    [
        (2, 3, [43, 43, 43, 43]),
        (3, 3, [289, 366, 1_939, 2_236]),
        (4, 2, [16, 33, 309, 412]),
        (4, 3, [4_692, 9_603, 251_205, 413_655]),
        (6, 2, [82, 244, 87_884, 177_018]),
    ],
)
def test_whole_games_under_the_house_rules(players, size, expected):
    @cache
    def games(state):
        return sum(games(kota.apply(state, action)) for action in kota.legal_actions(state)) or 1

    found = []
    for play_on, binding in product((False, True), (True, False)):
        rules = kota.Rules(players, hand_size=size, binding_passes=binding, play_on=play_on)
        deck = kota.deck(rules)
        found.append(
            games(
                kota.from_hands(rules, [deck[at : at + size] for at in range(0, len(deck), size)])
            )
        )
    assert found == expected
