"""The 45 cards."""

from __future__ import annotations

from collections.abc import Iterable
from functools import total_ordering
from itertools import combinations
from typing import Final

from attrs import field, frozen

from flowerrules.core.arguments import as_tuple, require_int, wrong_type
from flowerrules.core.errors import InvalidSetupError

NUMBERS: Final = range(1, 11)
_instances: dict[tuple[int, int], Card] = {}


# Each card is made once and shared. So cards can be compared and hashed by identity (``eq=False``),
# which is far quicker than by value.
#
# The rules often write ``card in set(cards)``, even for a few cards. Searching a tuple is slower:
# it calls ``==`` on each item, and CPython has no fast ``==`` for a class that defines ``__lt__``
# in Python.
@total_ordering
@frozen(init=False, eq=False, repr=False)
class Card:
    """A card. ``Card(7, 3)`` and ``Card(3, 7)`` are the same one, written ``3/7``."""

    # ``attrs.evolve`` passes each field by its alias, so these match ``__new__``'s parameters.
    low: int = field(alias="a")
    """The lower number."""
    high: int = field(alias="b")
    """The higher number."""

    def __new__(cls, a: int, b: int) -> Card:
        numbers = card_numbers(a, b)
        if numbers not in _instances:
            card = object.__new__(cls)
            object.__setattr__(card, "low", numbers[0])
            object.__setattr__(card, "high", numbers[1])
            _instances[numbers] = card
        return _instances[numbers]

    def __reduce__(self) -> tuple[type[Card], tuple[int, int]]:
        return Card, (self.low, self.high)

    def __lt__(self, other: Card) -> bool:
        if not isinstance(other, Card):
            return NotImplemented
        return RANK[self] < RANK[other]

    def __repr__(self) -> str:
        return f"Card({self.low}, {self.high})"

    def __str__(self) -> str:
        return f"{self.low}/{self.high}"


def card_numbers(a: object, b: object) -> tuple[int, int]:
    """The numbers of a card that exists, the lower first.

    :rule:`kota.setup.cards` (Components, bullet 1)
        A card bears two different numbers between 1 and 10. Each such pair exists once, which makes
        45 cards.
    """
    low, high = sorted(
        require_int(number, "a card's number", NUMBERS[0], NUMBERS[-1]) for number in (a, b)
    )
    if low == high:
        raise InvalidSetupError(f"there is no card {low}/{high}: its two numbers must differ")
    return low, high


ALL_CARDS: Final = tuple(Card(a, b) for a, b in combinations(NUMBERS, 2))
# Each card's index in ``ALL_CARDS``. Cards sort by it: by the lower number, and then the higher.
RANK: Final = {card: rank for rank, card in enumerate(ALL_CARDS)}
LONGEST_SET: Final = len(NUMBERS) - 1  # the number of cards that bear any one number
OPENING_CARD: Final = Card(1, 2)


def only_cards(things: tuple[Card, ...]) -> tuple[Card, ...]:
    """``things``, if all of them are cards."""
    for thing in things:
        if not isinstance(thing, Card):
            raise wrong_type("a Card", thing)
    return things


def sorted_cards(cards: Iterable[Card]) -> tuple[Card, ...]:
    """``cards`` in ascending order, which hides the order that they had in a hand."""
    named = as_tuple(cards, "cards", len(ALL_CARDS))
    try:
        return tuple(sorted(named, key=RANK.__getitem__))
    except (KeyError, TypeError):
        return only_cards(named)  # raises, and names the item that is no card


def spell(cards: Iterable[Card]) -> str:
    """Cards in notation, in the order given."""
    return " ".join(map(str, cards))
