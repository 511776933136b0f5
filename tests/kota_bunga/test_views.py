from collections import Counter
from random import Random

import numpy as np
import pytest
from attrs import evolve

from flowerrules import CHANCE
from flowerrules import kota_bunga as kota
from tests.helpers import after, cards, meadow, raises, table


@pytest.mark.clause("kota.view.public")
@pytest.mark.ruling("kota.ruling.public")
def test_a_seat_sees_its_own_hand_and_not_where_a_set_lay():
    left = after(table("1/2 3/4 5/6", "7/8 1/3", "2/4 2/5"), "1/2", "pass")
    right = after(table("3/4 5/6 1/2", "1/3 7/8", "2/4 2/5"), "1/2", "pass")
    assert (
        kota.view(left, 2)
        == kota.view(right, 2)
        == kota.View(
            rules=left.rules,
            seat=2,
            to_act=2,
            winners=frozenset(),
            legal_actions=kota.legal_actions(left),
            hand=cards("2/4 2/5"),
            hand_sizes=(2, 2, 2),
            trick=(kota.CardSet(0, cards("1/2"), 2),),
            passed=frozenset({1}),
            out_of_play=left.out_of_play,
            opening=False,
        )
    )
    assert kota.view(left, 1) != kota.view(right, 1)
    assert kota.view(left, 2).check(kota.Play(cards("2/4"))) is None
    assert kota.view(left, 1).legal_actions == ()


def test_chance_and_spectators_see_no_hand_and_may_not_act():
    state = table("1/2", "3/4")
    seen = kota.view(state, None)
    assert seen == kota.view(state, CHANCE)
    assert (seen.seat, seen.hand, seen.legal_actions) == (None, (), ())
    assert seen.check(kota.Play(cards("1/2"))).reason == "not-your-turn"
    assert kota.view(after(state, "1/2"), None).winners == {0}


def test_a_view_needs_a_seat_and_a_state():
    with raises("the seat must be a whole number from 0 to 1, not 2"):
        kota.view(table("1/2", "3/4"), 2)
    with raises("expected a State of Kota Bunga"):
        kota.view(meadow(), 0)
    with raises("expected a View of Kota Bunga"):
        kota.sample_state(table("1/2", "3/4"), Random(0))


@pytest.mark.parametrize(
    ("opening", "seat", "possible"),
    # Four unseen cards lie in 24 ways, and in half of those the opener holds 1/2.
    [(False, 2, 24), (True, 2, 12), (True, 0, 6), (True, None, 48)],
)
def test_sampled_states_are_uniform_among_those_with_the_view(opening, seat, possible):
    seen = kota.view(table("1/2 3/4", "5/6 7/8", "2/9", opening=opening), seat)
    rng = Random(5)
    drawn = Counter(kota.sample_state(seen, rng) for _ in range(possible * 100))
    assert len(drawn) == possible
    assert all(60 < count < 140 for count in drawn.values())
    for state in drawn:
        kota.validate(state)
        assert kota.view(state, seat) == seen


def test_every_seat_may_be_a_numpy_integer():
    state = kota.new_game(kota.Rules(5), Random(1))
    assert [kota.view(state, seat).seat for seat in np.arange(5)] == [0, 1, 2, 3, 4]


def test_a_view_that_leaves_the_opener_no_card_has_no_state():
    seen = kota.view(table("1/2", "3/4", opening=True), 1)
    with raises("hand_sizes leaves the opener no card"):
        kota.sample_state(evolve(seen, hand_sizes=(0, 1)), Random(0))
