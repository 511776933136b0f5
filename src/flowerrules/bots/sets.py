"""Kota Bunga's sets in a form that is quick to search.

A hand is ``bytes``, with each card as its index in ``ALL_CARDS``. A *pool* is some cards as the
bits of an ``int``. A set's *strength* is its place in the order that the rules give, counted from
1, so 0 stands for an empty table.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from itertools import combinations, pairwise
from math import fsum
from typing import TypeAlias, TypeVar

from flowerrules import kota_bunga as kota
from flowerrules.bots.ranking import Kind, kinds_in_order
from flowerrules.kota_bunga.cards import ALL_CARDS, LONGEST_SET, NUMBERS, RANK
from flowerrules.kota_bunga.prebuilt import SHARED

T = TypeVar("T")
Hand: TypeAlias = bytes
Move: TypeAlias = tuple[int, Hand]  # a set's strength, and the hand that it leaves
Plan: TypeAlias = tuple[int, ...]  # the strengths of some sets that empty a hand

_BIT = [1 << rank for rank in range(len(ALL_CARDS))]
_LONE_WORTH = [kota.worth([card]) or 0 for card in ALL_CARDS]
# For two cards, the number that they have in common, or 0.
_LINKS = [[SHARED[card][other] for other in ALL_CARDS] for card in ALL_CARDS]
_NO_LINKS = [0] * len(ALL_CARDS)


def pack(cards: Iterable[kota.Card]) -> Hand:
    return bytes(map(RANK.__getitem__, cards))


def unpack(hand: Hand) -> tuple[kota.Card, ...]:
    return tuple(map(ALL_CARDS.__getitem__, hand))


def without(hand: Hand, cards: Hand) -> Hand:
    return hand.translate(None, cards)  # with no table, this only deletes those bytes


def pool_of(hand: Hand) -> int:
    return sum(map(_BIT.__getitem__, hand))


@lru_cache
def sets_under(rules: kota.Rules) -> "Sets":
    """Rules that order sets alike share what has been worked out."""
    return _sets_in_order(kinds_in_order(rules))


class Sets:
    """What hands and pools hold, under one order of sets. It remembers its answers."""

    def __init__(self, kinds: tuple[Kind, ...]) -> None:
        self.kinds = (Kind(0, 0), *kinds)  # by strength
        self.strengths = _by_size_and_number(zip(kinds, range(1, len(kinds) + 1), strict=True))
        self._lone_strengths = [self.strengths[1][number] for number in _LONE_WORTH]
        self._strongest_lone = max(self._lone_strengths)
        self._weights = _by_size_and_number((kind, _weight(kind, kinds)) for kind in kinds)
        self._lone_weights = [self._weights[1][number] for number in _LONE_WORTH]
        self._strongest_first = [
            (strength, kind.size, _cards_for(kind))
            for strength, kind in reversed(list(enumerate(kinds, 1)))
        ]
        # Each order has caches of its own, which a decorator on the methods would not give.
        self.moves = lru_cache(1 << 13)(partial(self.moves_that_beat, to_beat=0))
        self._longer_sets = lru_cache(1 << 12)(self._find_longer_sets)
        self.split = lru_cache(1 << 14)(self._split)
        self.best_plan = lru_cache(1 << 12)(self._best_plan)
        self.run_from = lru_cache(1 << 12)(self._run_from)
        self.strongest = lru_cache(1 << 13)(self._strongest)

    def strength(self, cards: tuple[kota.Card, ...]) -> int:
        return self.strengths[len(cards)][kota.worth(cards) or 0]

    def move(self, hand: Hand, play: kota.Play) -> Move:
        return self.strength(play.cards), without(hand, pack(play.cards))

    def moves_that_beat(self, hand: Hand, to_beat: int) -> list[Move]:
        """The sets of the hand that are stronger, in the order of ``legal_actions``."""
        moves = []
        if to_beat < self._strongest_lone:
            for at, card in enumerate(hand):
                if (strength := self._lone_strengths[card]) > to_beat:
                    moves.append((strength, hand[:at] + hand[at + 1 :]))
        for start, end, strength in self._longer_sets(hand):
            if strength > to_beat:
                moves.append((strength, hand[:start] + hand[end:]))
        return moves

    def _find_longer_sets(self, hand: Hand) -> list[tuple[int, int, int]]:
        """The start, end and strength of each set of two or more cards."""
        found = []
        for start, (first, second) in enumerate(pairwise(hand)):
            links = _LINKS[first]
            if number := links[second]:
                end = start + 1
                while end < len(hand) and links[hand[end]] == number:
                    end += 1
                    found.append((start, end, self.strengths[end - start][number]))
        return found

    def _split(self, hand: Hand) -> tuple[float, int]:
        """Cut the hand into sets, from the left. Gives their total weight, and their count."""
        # ``weight``, ``size``, ``number`` and ``links`` describe the set that is being gathered.
        total = weight = 0.0
        count = size = number = 0
        links = _NO_LINKS
        for card in hand:
            link = links[card]
            if link and (size == 1 or link == number):  # the card joins the set before it
                size += 1
                number = link
                weight = self._weights[size][number]
            else:
                total += weight
                count += 1
                size = 1
                links = _LINKS[card]
                weight = self._lone_weights[card]
        return total + weight, count

    def burden(self, hand: Hand) -> float:
        """How hard a hand is to empty."""
        return self.split(hand)[0]

    def set_count(self, hand: Hand) -> int:
        """How many sets lie side by side in the hand."""
        return self.split(hand)[1]

    def best_in(self, hand: Hand) -> int:
        """The strength of the hand's best set."""
        return max(self.moves(hand))[0]

    def _weight_of(self, plan: Plan) -> float:
        kinds = (self.kinds[strength] for strength in plan)
        return fsum(self._weights[kind.size][kind.number] for kind in kinds)

    def _best_plan(self, hand: Hand, size: int = 1, number: int = 0) -> Plan:
        """The fewest sets that empty the hand as its gaps close, and of those the lightest.

        The hand's first card belongs to a set that is being built. That set has ``size`` cards so
        far, this one included, and they share ``number``, which is 0 while there is only one.
        Either the set ends here, or it takes in a later card once the cards between are gone.
        """
        if not hand:
            return ()
        ended = self.strengths[size][number] if number else self._lone_strengths[hand[0]]
        plans = [(ended, *self.best_plan(hand[1:]))]
        for at in range(1, len(hand)):
            link = _LINKS[hand[0]][hand[at]]
            if link and number in (0, link):
                plans.append(self.best_plan(hand[1:at]) + self.best_plan(hand[at:], size + 1, link))
        return min(plans, key=lambda plan: (len(plan), self._weight_of(plan)))

    def fewest_plays(self, hand: Hand) -> int:
        return len(self.best_plan(hand))

    def _run_from(self, hand: Hand, to_beat: int, unbeatable: int) -> Move | None:
        """Try to empty the hand with sets that nobody can beat; the last may be weak.

        Returns the first of them. A set of the strength ``unbeatable`` or more can't be beaten.
        """
        if self.set_count(hand) == 1:
            for strength, rest in self.moves_that_beat(hand, to_beat):
                if not rest:
                    return strength, rest
        for strength, rest in self.moves_that_beat(hand, max(to_beat, unbeatable - 1)):
            if self.run_from(rest, 0, unbeatable):
                return strength, rest
        return None

    def _strongest(self, pool: int, hand_size: int) -> int:
        """The strength of the best set that so many cards out of the pool could hold."""
        for strength, size, cards in self._strongest_first:
            if size <= hand_size and size <= (pool & cards).bit_count():
                return strength
        return 0

    def sets_from(self, pool: int, hand_size: int, to_beat: int) -> Iterator[tuple[int, int]]:
        """Every set of the pool's cards, the strongest first: its strength, and its cards."""
        too_strong = len(self._strongest_first) - self.strongest(pool, hand_size)
        for strength, size, cards in self._strongest_first[too_strong:]:
            if strength <= to_beat:
                return
            if size <= hand_size:
                for chosen in combinations(_bits(pool & cards), size):
                    yield strength, sum(chosen)


_sets_in_order = lru_cache(Sets)


def _by_size_and_number(values: Iterable[tuple[Kind, T]]) -> list[dict[int, T]]:
    table: list[dict[int, T]] = [{} for _ in range(LONGEST_SET + 1)]
    for kind, value in values:
        table[kind.size][kind.number] = value
    return table


def _weight(kind: Kind, kinds: tuple[Kind, ...]) -> float:
    """Each set needs a turn. A long or strong one is easier to shed, and may win a trick."""
    same_size = [other for other in kinds if other.size == kind.size]
    height = len(NUMBERS) - same_size[::-1].index(kind)  # 10 for the strongest of its size
    size_discount = 0.2 * (min(kind.size, 3) - 1)  # for a second card, and for a third
    height_discount = height * (0.03 if kind.size == 1 else 0.015)
    return 1 - size_discount - height_discount


def _cards_for(kind: Kind) -> int:
    """The pool of all the cards that a set of this kind can have."""
    if kind.size == 1:
        return pool_of(pack(card for card in ALL_CARDS if kota.worth([card]) == kind.number))
    return pool_of(pack(card for card in ALL_CARDS if kind.number in (card.low, card.high)))


@lru_cache(maxsize=1 << 12)
def _bits(pool: int) -> list[int]:
    return [bit for bit in _BIT if bit & pool]
