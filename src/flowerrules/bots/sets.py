"""Kota Bunga's sets in a form that is quick to search.

The bots and the analysis use these terms:

- A *hand* is ``bytes``, with each card as its index in ``ALL_CARDS``.
- A *pool* is a group of cards without an order, as the bits of an ``int``.
- A set's *strength* is its position in the order that the rules give. The weakest set has 1, and 0
  stands for an empty table.
- A ``Move`` is a pair: the strength of a set that is played, and the hand that is left.
- A set's *weight* estimates how hard the set is to get rid of.
- A hand's *burden* is the total weight of its sets, when the hand is cut into sets from the left
  and each set is as long as it can be.
- A *plan* is the sets that empty a hand. It allows for cards that become neighbours once the cards
  between them are gone.
- A *run* is a series of plays that empties a hand. Every set before the last must be unbeatable, so
  that the player keeps the lead.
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
Move: TypeAlias = tuple[int, Hand]
Plan: TypeAlias = tuple[int, ...]  # the strengths of some sets that empty a hand

_BIT = [1 << rank for rank in range(len(ALL_CARDS))]
_LONE_WORTH = [kota.worth([card]) or 0 for card in ALL_CARDS]
# For two cards, the number that they have in common, or 0.
_SHARED_NUMBER = [[SHARED[card][other] for other in ALL_CARDS] for card in ALL_CARDS]
_NOTHING_SHARED = [0] * len(ALL_CARDS)

# A set's weight is 1 minus these discounts. An extra card is any card after the first. A set's
# level ranks it among the sets of its size, and the strongest has the highest level.
_DISCOUNT_PER_EXTRA_CARD = 0.2
_MOST_DISCOUNTED_EXTRA_CARDS = 2
_DISCOUNT_PER_LEVEL_OF_LONE_CARD = 0.03
_DISCOUNT_PER_LEVEL_OF_LONGER_SET = 0.015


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
    """The ``Sets`` for these rules. Rules with the same order of sets share one, and its caches."""
    return _sets_for_order(kinds_in_order(rules))


@lru_cache
def _sets_for_order(kinds: tuple[Kind, ...]) -> "Sets":
    return Sets(kinds)


class Sets:
    """Finds the sets in hands and pools, for one order of sets. It caches its answers."""

    def __init__(self, kinds: tuple[Kind, ...]) -> None:
        empty_table = Kind(0, 0)
        self.kinds = (empty_table, *kinds)  # indexed by strength
        self.strengths = _by_size_and_number(zip(kinds, range(1, len(kinds) + 1), strict=True))
        self._lone_strengths = [self.strengths[1][number] for number in _LONE_WORTH]
        self._strongest_lone = max(self._lone_strengths)
        self._weights = _by_size_and_number((kind, _weight(kind, kinds)) for kind in kinds)
        self._lone_weights = [self._weights[1][number] for number in _LONE_WORTH]
        # For each kind of set: its strength, its size, and the pool of the cards that it can have.
        self._strongest_first = [
            (strength, kind.size, _eligible_cards(kind))
            for strength, kind in reversed(list(enumerate(kinds, 1)))
        ]
        # These are the cached forms of the methods below. They are made here so that each instance
        # has its own caches, which a decorator on the methods would not give.
        self.moves = lru_cache(1 << 13)(partial(self.moves_that_beat, to_beat=0))
        self._longer_sets = lru_cache(1 << 12)(self._find_longer_sets)
        self.burden_and_set_count = lru_cache(1 << 14)(self._burden_and_set_count)
        self.best_plan = lru_cache(1 << 12)(self._best_plan)
        self.run_from = lru_cache(1 << 12)(self._run_from)
        self.strongest_in_pool = lru_cache(1 << 13)(self._strongest_in_pool)

    def strength(self, cards: tuple[kota.Card, ...]) -> int:
        return self.strengths[len(cards)][kota.worth(cards) or 0]

    def move(self, hand: Hand, play: kota.Play) -> Move:
        return self.strength(play.cards), without(hand, pack(play.cards))

    def moves_that_beat(self, hand: Hand, to_beat: int) -> list[Move]:
        """The hand's moves that are stronger than ``to_beat``, ordered as in ``legal_actions``."""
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
            shared_with_first = _SHARED_NUMBER[first]
            if number := shared_with_first[second]:
                end = start + 1
                while end < len(hand) and shared_with_first[hand[end]] == number:
                    end += 1
                    found.append((start, end, self.strengths[end - start][number]))
        return found

    def _burden_and_set_count(self, hand: Hand) -> tuple[float, int]:
        """Cut the hand into sets from the left, and return their total weight and their count."""
        # ``weight``, ``size``, ``number`` and ``shared_with_first`` describe the latest set.
        total = weight = 0.0
        count = size = number = 0
        shared_with_first = _NOTHING_SHARED
        for card in hand:
            shared = shared_with_first[card]
            if shared and (size == 1 or shared == number):  # the card joins the latest set
                size += 1
                number = shared
                weight = self._weights[size][number]
            else:
                total += weight
                count += 1
                size = 1
                shared_with_first = _SHARED_NUMBER[card]
                weight = self._lone_weights[card]
        return total + weight, count

    def burden(self, hand: Hand) -> float:
        """How hard a hand is to empty."""
        return self.burden_and_set_count(hand)[0]

    def set_count(self, hand: Hand) -> int:
        """How many sets the hand has, when it is cut into sets from the left."""
        return self.burden_and_set_count(hand)[1]

    def strongest_in_hand(self, hand: Hand) -> int:
        """The strength of the hand's best set."""
        return max(self.moves(hand))[0]

    def _weight_of(self, plan: Plan) -> float:
        kinds = (self.kinds[strength] for strength in plan)
        return fsum(self._weights[kind.size][kind.number] for kind in kinds)

    def _best_plan(self, hand: Hand, size: int = 1, number: int = 0) -> Plan:
        """The plan with the fewest sets. Among several, it is the one with the least total weight.

        ``size`` and ``number`` are for the recursion. They describe the unfinished set that the
        hand's first card belongs to. It has ``size`` cards so far, the first card included. They
        share ``number``, which is 0 while there is only one card.
        """
        if not hand:
            return ()
        # Either the unfinished set ends with the first card...
        strength = self.strengths[size][number] if number else self._lone_strengths[hand[0]]
        plans = [(strength, *self.best_plan(hand[1:]))]
        # ...or it takes in a later card, once the cards between them have been played.
        for at in range(1, len(hand)):
            shared = _SHARED_NUMBER[hand[0]][hand[at]]
            if shared and number in (0, shared):
                plan_between = self.best_plan(hand[1:at])
                plan_onwards = self.best_plan(hand[at:], size + 1, shared)
                plans.append(plan_between + plan_onwards)
        return min(plans, key=lambda plan: (len(plan), self._weight_of(plan)))

    def fewest_plays(self, hand: Hand) -> int:
        return len(self.best_plan(hand))

    def _run_from(self, hand: Hand, to_beat: int, rivals_best: int) -> Move | None:
        """The first move of a run that empties the hand, or ``None`` if there is no run.

        ``rivals_best`` is the strength of the best set that a rival may hold. A set of that same
        strength is unbeatable, since no set beats its equal.
        """
        if self.set_count(hand) == 1:
            for strength, rest in self.moves_that_beat(hand, to_beat):
                if not rest:
                    return strength, rest
        strongest_beatable = rivals_best - 1
        for strength, rest in self.moves_that_beat(hand, max(to_beat, strongest_beatable)):
            if self.run_from(rest, 0, rivals_best):
                return strength, rest
        return None

    def _strongest_in_pool(self, pool: int, hand_size: int) -> int:
        """The strength of the best set that ``hand_size`` cards out of the pool could hold."""
        for strength, size, eligible_cards in self._strongest_first:
            if size <= hand_size and size <= (pool & eligible_cards).bit_count():
                return strength
        return 0

    def sets_from(self, pool: int, hand_size: int, to_beat: int) -> Iterator[tuple[int, int]]:
        """Every set of at most ``hand_size`` cards of the pool that is stronger than ``to_beat``.

        Each comes as its strength and the pool of its cards. The strongest come first.
        """
        kinds_out_of_reach = len(self._strongest_first) - self.strongest_in_pool(pool, hand_size)
        for strength, size, eligible_cards in self._strongest_first[kinds_out_of_reach:]:
            if strength <= to_beat:
                return
            if size <= hand_size:
                for chosen in combinations(_bits(pool & eligible_cards), size):
                    yield strength, sum(chosen)


def _by_size_and_number(values: Iterable[tuple[Kind, T]]) -> list[dict[int, T]]:
    table: list[dict[int, T]] = [{} for _ in range(LONGEST_SET + 1)]
    for kind, value in values:
        table[kind.size][kind.number] = value
    return table


def _weight(kind: Kind, kinds: tuple[Kind, ...]) -> float:
    """How hard a set is to get rid of. A long or strong set is easier, and may win a trick."""
    same_size = [other for other in kinds if other.size == kind.size]
    stronger_kinds = len(same_size) - 1 - same_size.index(kind)
    level = len(NUMBERS) - stronger_kinds  # 10 for the strongest of its size
    if kind.size == 1:
        return 1 - level * _DISCOUNT_PER_LEVEL_OF_LONE_CARD
    size_discount = _DISCOUNT_PER_EXTRA_CARD * min(kind.size - 1, _MOST_DISCOUNTED_EXTRA_CARDS)
    return 1 - size_discount - level * _DISCOUNT_PER_LEVEL_OF_LONGER_SET


def _eligible_cards(kind: Kind) -> int:
    """The pool of all the cards that a set of this kind can have."""
    if kind.size == 1:
        return pool_of(pack(card for card in ALL_CARDS if kota.worth([card]) == kind.number))
    return pool_of(pack(card for card in ALL_CARDS if kind.number in (card.low, card.high)))


@lru_cache(maxsize=1 << 12)
def _bits(pool: int) -> list[int]:
    return [bit for bit in _BIT if bit & pool]
