"""The deck and the deal."""

from __future__ import annotations

from typing import TYPE_CHECKING

from flowerrules.core.draws import require_rng, shuffled
from flowerrules.core.errors import InvalidSetupError
from flowerrules.core.inputs import exactly, in_order, instance
from flowerrules.kota_bunga.cards import ALL_CARDS, OPENING_CARD, Card, only_cards
from flowerrules.kota_bunga.model import Hand, Rules, State

if TYPE_CHECKING:
    from collections.abc import Iterable
    from random import Random


def deck(rules: Rules) -> tuple[Card, ...]:
    """The cards for this number of players, in ascending order.

    :rule:`kota.setup.deck` (Setup, paragraph 2; Setup, bullets 1-4)
        Two players leave out every card with a 9 or a 10 (28 remain), three every card with a 10
        (36), and four the one card 9/10 (44). Five play with all 45.
    """
    match instance(rules, Rules, "the Rules of Kota Bunga").players:
        case 2:
            return tuple([card for card in ALL_CARDS if card.high < 9])
        case 3:
            return tuple([card for card in ALL_CARDS if card.high < 10])
        case 4:
            return tuple([card for card in ALL_CARDS if card.low < 9])  # all but 9/10
        case _:
            return ALL_CARDS


def hand_size(rules: Rules) -> int:
    """How many cards each player is dealt.

    :rule:`kota.setup.deal` (Setup, paragraph 1)
        The whole deck is dealt, and every player gets as many cards as the others.
    """
    return len(deck(rules)) // rules.players


def new_game(rules: Rules, rng: Random) -> State:
    """Shuffle and deal.

    :rule:`kota.setup.shuffle` (ruling kota.ruling.shuffle)
        The deck is shuffled before the deal, and a hand starts in the order in which it was dealt.
    """
    require_rng(rng)
    cards = tuple(shuffled(deck(rules), rng))
    size = len(cards) // rules.players
    return _start(rules, tuple(cards[at : at + size] for at in range(0, len(cards), size)))


def from_hands(rules: Rules, hands: Iterable[Iterable[Card]]) -> State:
    """Start from a known deal: one hand for each seat, each in its order.

    :rule:`kota.setup.deal` (Setup, paragraph 1)
        The whole deck is dealt, and every player gets as many cards as the others.
    """
    size, dealt = hand_size(rules), read_hands(rules, hands)
    cards_left(rules, [card for hand in dealt for card in hand])
    for seat, hand in enumerate(dealt):
        if len(hand) != size:
            raise InvalidSetupError(
                f"uneven deal: with {rules.players} players each hand has {size} cards, "
                f"but seat {seat} has {len(hand)}"
            )
    return _start(rules, dealt)


def _start(rules: Rules, hands: tuple[Hand, ...]) -> State:
    """The state before the first play.

    :rule:`kota.opening.holder` (Gameplay, paragraph 1)
        Whoever was dealt 1/2 leads the first trick.
    """
    holder = next(seat for seat, hand in enumerate(hands) if OPENING_CARD in set(hand))
    return State(rules, hands, holder, (), frozenset(), frozenset(), True)


def read_hands(rules: Rules, hands: Iterable[Iterable[Card]]) -> tuple[Hand, ...]:
    """``hands`` as one tuple of cards for each seat."""
    return tuple(
        only_cards(in_order(hand, "cards in a hand", len(ALL_CARDS)))
        for hand in exactly(rules.players, hands, "hands")
    )


def cards_left(rules: Rules, taken: Iterable[Card]) -> list[Card]:
    """The deck without ``taken``, each of which must be in it once."""
    cards = deck(rules)
    left = set(cards)
    for card in taken:
        if card not in left:
            fault = (
                "appears twice" if card in cards else f"is not in the {rules.players}-player deck"
            )
            raise InvalidSetupError(f"the card {card} {fault}")
        left.remove(card)
    return [card for card in cards if card in left]
