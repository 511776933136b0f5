import numpy as np
import pytest
from attrs import evolve

from flowerrules import kota_bunga as kota
from tests.helpers import after, ascending_hands, cards, meadow, raises, table

HANDS = ("1/2 3/4", "5/6", "7/8", "2/9")


def test_a_position_is_the_state_that_play_would_reach():
    played = after(table("1/3 1/2 3/4", "5/6", "1/4 7/8", "2/9"), "1/3", "pass", "1/4")
    assert table(*HANDS, to_act=3, trick=[(0, "1/3"), (2, "1/4")], passed=[1]) == played
    assert len(played.out_of_play) == 44 - 7


def test_the_early_sets_of_a_trick_may_be_left_out():
    assert after(table(*HANDS, to_act=1, trick=[(0, "1/3")], passed=[2]), "pass").to_act == 3


def test_a_finished_game_is_a_position():
    assert kota.winners(table("3/4", "", to_act=None, trick=[(0, "1/2"), (1, "1/3")])) == {1}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"to_act": 4}, "to_act must be a whole number from 0 to 3"),
        ({"passed": [4]}, "a passed seat must be"),
        ({"passed": [1] * 5}, "too many passes"),
        ({"opening": 1}, "opening must be True or False"),
        ({"passed": [1]}, "nobody can have passed before the lead"),
        ({"to_act": 1, "opening": True}, "the seat to act must hold 1/2"),
        ({"to_act": None, "opening": True}, "the seat to act must hold 1/2"),
        ({"trick": [(3, "1/3")], "opening": True}, "the trick must be empty before the opening"),
        ({"trick": [(4, "1/3")]}, "the seat of a set must be"),
        ({"trick": [(3, "1/2")]}, "the card 1/2 appears twice"),
        ({"trick": [(3, "9/10")]}, "the card 9/10 is not in the 4-player deck"),
        ({"trick": [(3, "1/3 2/4")]}, "[1/3 2/4] in the trick is not a set"),
        ({"trick": [(2, "1/4"), (3, "2/4")]}, "2/4 does not beat 1/4"),
        ({"trick": [(0, "1/3")]}, "seat 0 can't follow its own set"),
        ({"trick": [(3, "1/3"), (3, "1/4")]}, "seat 3 can't follow its own set"),
        ({"trick": [(2, "1/3")]}, "seat 3 comes after seat 2 and had not passed"),
        ({"trick": [(1, "1/3"), (3, "1/4")]}, "seat 2 comes after seat 1"),
        ({"trick": [(3, "1/3")], "passed": [0]}, "seat 0 has passed"),
        ({"trick": [(2, "1/3"), (3, "1/4")], "passed": [3]}, "latest set can't have passed"),
        ({"trick": [(3, "1/3")], "passed": [0, 1, 2]}, "the trick would be over"),
        (
            {"trick": [(0, "1/3"), (2, "1/4"), (1, "1/5"), (2, "1/6")], "passed": [1, 3]},
            "seat 1 comes after seat 0",
        ),
        ({"to_act": None}, "exactly one hand is empty"),
        ({"to_act": None, "trick": [(3, "1/3")]}, "exactly one hand is empty"),
    ],
)
def test_an_impossible_position_is_refused_by_its_cause(options, cause):
    with raises(cause):
        table(*HANDS, **options)


def test_hands_are_neither_empty_in_play_nor_larger_than_dealt():
    with raises("a hand is empty, so the game is over"):
        table("1/2", "")
    with raises("exactly one hand is empty"):
        table("", "", to_act=None, trick=[(0, "1/2")])
    one, other = ascending_hands(2)
    assert kota.position(kota.Rules(2), [one, other[1:]], to_act=0, trick=[(1, other[:1])]).trick
    with raises("seat 0 has 15 cards in hand and trick, but is dealt only 14"):
        kota.position(kota.Rules(2), [one, other[1:]], to_act=1, trick=[(0, other[:1])])
    with raises("no card has been played, so opening must be true"):
        kota.position(kota.Rules(2), [one, other], to_act=1)
    with raises("expected 2 parts of a (seat, cards) pair"):
        kota.position(kota.Rules(2), [one, other], to_act=1, trick=[(0,)])


def test_validate_catches_a_state_that_was_tampered_with():
    state = table(*HANDS, trick=[(3, "1/3")])
    kota.validate(state)
    for change, cause in [
        ({"out_of_play": frozenset()}, "must hold each card of the deck once"),
        ({"trick": (kota.CardSet(3, cards("1/3"), 1),)}, "has the wrong number"),
        ({"trick": ((3, cards("1/3")),)}, "expected a CardSet"),
        ({"trick": (kota.CardSet(np.int64(3), cards("1/3"), 3),)}, "a set in the trick"),
        ({"passed": set()}, "passed is of the wrong type"),
        ({"passed": frozenset({0})}, "seat 0 has passed"),
        ({"opening": True}, "before the opening"),
    ]:
        with raises(cause):
            kota.validate(evolve(state, **change))
    with raises("expected a State of Kota Bunga"):
        kota.validate(meadow())


def test_no_opening_is_due_where_nobody_holds_the_card():
    with raises("the seat to act must hold 1/2"):
        table("3/4", "5/6", opening=True)
