"""What a set is worth, and which set beats which."""

from collections.abc import Iterable
from functools import lru_cache

from flowerrules.core.inputs import instance
from flowerrules.kota_bunga.cards import Card
from flowerrules.kota_bunga.model import CardSet, sorted_cards


def worth(cards: Iterable[Card]) -> int | None:
    """The number that ``cards`` count as together, or ``None`` if they are no set.

    It does not ask where in a hand they lie.
    """
    named = sorted_cards(cards)
    return number_of(named) if named and len(set(named)) == len(named) else None


def number_of(cards: tuple[Card, ...]) -> int | None:
    """What one or more different cards are worth together.

    :rule:`kota.set.lone-card` (General Rule, bullet 7)
        A card played alone is worth the higher of its two numbers.
    :rule:`kota.hand.either-number` (General Rule, bullet 1; Overview, paragraph 3)
        A card may be turned where it stands, so either of its numbers can join a set.
    :rule:`kota.set.worth` (ruling kota.ruling.worth)
        A set of two or more cards is worth the number that they share, even if it is the lower
        number of each.
    """
    first = cards[0]
    if len(cards) == 1:
        return first.high
    shared = {first.low, first.high}
    for card in cards:
        shared &= {card.low, card.high}
    return shared.pop() if shared else None


@lru_cache(maxsize=4096)  # the same few sets are played over and over
def card_set(seat: int, cards: tuple[Card, ...]) -> CardSet | None:
    """Different, sorted cards as a set on the table, if they are worth a number."""
    number = number_of(cards)
    return None if number is None else CardSet(seat, cards, number)


def beats(challenger: CardSet, incumbent: CardSet) -> bool:
    """Whether ``challenger`` may be played on top of ``incumbent``.

    :rule:`kota.beat.more-cards` (General Rule, bullet 5)
        A set beats any set of fewer cards, whatever their numbers.
    :rule:`kota.beat.higher-number` (General Rule, bullet 6)
        Between sets of equal size, only a strictly higher number wins.
    """
    instance(challenger, CardSet, "a CardSet as the challenger")
    instance(incumbent, CardSet, "a CardSet as the incumbent")
    extra = len(challenger.cards) - len(incumbent.cards)
    return extra > 0 or (extra == 0 and challenger.number > incumbent.number)
