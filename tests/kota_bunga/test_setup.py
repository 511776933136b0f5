import copy
import pickle
from collections import Counter
from random import Random

import numpy as np
import pytest
from attrs import evolve

from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules.kota_bunga import Card, Rules
from tests.helpers import ascending_hands, cards, raises


@pytest.mark.clause("kota.setup.players")
@pytest.mark.parametrize("players", [1, 6, 0, -2, True, 2.0, 2.5, "3", None, 10**5000], ids=type)
def test_two_to_five_players(players):
    assert [Rules(count).players for count in (2, 3, 4, np.int8(5))] == [2, 3, 4, 5]
    with raises("the number of players must be a whole number from 2 to 5, not"):
        Rules(players)


def test_the_option_is_a_boolean_and_off_by_default():
    assert Rules(2).opening_alone is False
    with raises("opening_alone must be True or False, not 'no'"):
        Rules(2, "no")


@pytest.mark.clause("kota.setup.cards")
def test_a_card_has_two_different_numbers_from_1_to_10():
    assert len({Card(a, b) for a in range(1, 11) for b in range(1, 11) if a != b}) == 45
    with raises("there is no card 3/3: its two numbers must differ"):
        Card(3, 3)
    for a, b in [(0, 1), (1, 11), (True, 2), (1.0, 2), ("1", 2)]:
        with raises("a card's number must be a whole number from 1 to 10"):
            Card(a, b)


def test_a_card_is_a_value():
    card = Card(7, np.int64(3))
    assert (card.low, card.high, str(card), repr(card)) == (3, 7, "3/7", "Card(3, 7)")
    assert card == Card(3, 7) == pickle.loads(pickle.dumps(card)) == copy.deepcopy(card)
    assert evolve(card, b=8) == Card(3, 8)
    assert Card(2, 10) < card < Card(3, 8) <= Card(3, 8)
    assert not card < Card(3, 7)
    with pytest.raises(AttributeError):
        card.low = 1
    with pytest.raises(TypeError):
        sorted([card, 3])


@pytest.mark.clause("kota.setup.deck")
@pytest.mark.ruling("kota.ruling.four-player-deck")
@pytest.mark.parametrize(
    ("players", "size", "nines", "tens"),
    [(2, 28, 0, 0), (3, 36, 8, 0), (4, 44, 8, 8), (5, 45, 9, 9)],
)
def test_the_four_decks(players, size, nines, tens):
    deck = kota.deck(Rules(players))
    numbers = Counter(number for card in deck for number in (card.low, card.high))
    assert (len(set(deck)), numbers[9], numbers[10]) == (size, nines, tens)
    assert list(deck) == sorted(set(deck))
    assert (Card(9, 10) in deck) == (players == 5)


@pytest.mark.clause("kota.setup.deal", "kota.opening.holder")
@pytest.mark.parametrize(("players", "each"), [(2, 14), (3, 12), (4, 11), (5, 9)])
def test_the_deal_is_even_and_the_holder_of_1_2_begins(players, each):
    leaders = set()
    for seed in range(30):
        state = kota.new_game(Rules(players), Random(seed))
        assert [len(hand) for hand in state.hands] == [each] * players
        assert sorted(sum(state.hands, ())) == list(kota.deck(state.rules))
        assert Card(1, 2) in state.hands[kota.to_act(state)]
        assert (state.trick, state.passed, state.out_of_play) == ((), frozenset(), frozenset())
        assert state.opening is True
        assert kota.from_hands(state.rules, state.hands) == state
        leaders.add(state.to_act)
    assert leaders == set(range(players))


@pytest.mark.clause("kota.setup.shuffle")
@pytest.mark.ruling("kota.ruling.shuffle")
def test_a_card_is_as_likely_to_land_in_any_place():
    rng = Random(1)
    deals = [sum(kota.new_game(Rules(2), rng).hands, ()) for _ in range(2800)]
    for card in (Card(1, 2), Card(7, 8)):
        places = Counter(deal.index(card) for deal in deals)
        assert all(60 < places[place] < 140 for place in range(28))


@pytest.mark.clause("kota.setup.deal")
def test_an_impossible_deal_is_refused_by_its_cause():
    one, other = ascending_hands(2)
    for hands, cause in [
        ([one], "expected 2 hands, not 1"),
        ([one, other, []], "too many hands"),
        ([one[1:], [*other, one[0]]], "each hand has 14 cards, but seat 0 has 13"),
        ([[*one, other[0]], other[1:]], "seat 0 has 15"),
        ([one, [one[0], *other[1:]]], "the card 1/2 appears twice"),
        ([one, [Card(1, 9), *other[1:]]], "the card 1/9 is not in the 2-player deck"),
        ([one, ["7/8", *other[1:]]], "expected a Card, not '7/8'"),
        ([one, set(other)], "cards in a hand must come in order"),
        ([one, "7/8"], "cards in a hand must be a list"),
        (None, "hands must be a list"),
    ]:
        with raises(cause):
            kota.from_hands(Rules(2), hands)


def test_the_other_games_values_are_refused():
    with raises("expected the Rules of Kota Bunga"):
        kota.new_game(bella.Rules(2), Random(0))
    with raises("expected the Rules of Kota Bunga"):
        kota.position(bella.Rules(2), [cards("1/2"), cards("1/3")], to_act=0)
