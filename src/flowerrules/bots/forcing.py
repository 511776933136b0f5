"""Whether a seat of Kota Bunga can force a win against all the others together.

With open hands the answer is exact. From a view, each other seat may play any unseen cards that
share a number, as many as it holds. No real hand allows more, so a win that is found is certain.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias, TypeVar, cast

from flowerrules import kota_bunga as kota
from flowerrules._games import Action
from flowerrules.bots.sets import (
    best_in,
    pool_of,
    run_from,
    sets_from,
    sets_in,
    split,
    strength,
    strongest,
)
from flowerrules.core.actors import NOBODY
from flowerrules.core.tuples import replaced
from flowerrules.kota_bunga.model import Hand
from flowerrules.kota_bunga.turn import next_in_trick

A = TypeVar("A", bound=Action)
Holding: TypeAlias = Hand | int  # a seat's cards or, if they are hidden, how many


class Node(NamedTuple):
    """A moment before anyone is out. ``top`` is the strength of the latest set, or 0."""

    hands: tuple[Holding, ...]
    pool: int
    seat: int
    top: int
    owner: int
    passed: frozenset[int]


def node_of(table: kota.State | kota.View, *, is_open: bool = False) -> Node:
    """What the seat to act knows, or with ``is_open`` all of a state."""
    seat, trick = table.to_act or 0, table.trick
    hands: tuple[Holding, ...]
    if isinstance(table, kota.View):
        seen = pool_of(table.hand) + pool_of(table.out_of_play)
        pool = _deck(table.rules) - seen - sum([pool_of(played.cards) for played in trick])
        hands = replaced(table.hand_sizes, seat, table.hand)
    elif is_open:
        hands, pool = table.hands, 0
    else:
        pool = sum(map(pool_of, table.hands)) - pool_of(table.hands[seat])
        hands = replaced(tuple(map(len, table.hands)), seat, table.hands[seat])
    if not trick:
        return Node(hands, pool, seat, 0, seat, NOBODY)
    return Node(hands, pool, seat, strength(trick[-1].cards), trick[-1].seat, table.passed)


@lru_cache
def _deck(rules: kota.Rules) -> int:
    return pool_of(kota.deck(rules))


class _OutOfBudget(Exception):
    pass


class Search:
    """It remembers what it has found. The budget is how many more moves it may try."""

    def __init__(self, rules: kota.Rules, root: Node) -> None:
        self.root, self.passes_bind, self.budget = root, rules.binding_passes, 0
        self.known: dict[Node, bool] = {}

    def wins_by(self, action: Action, budget: int) -> bool | None:
        """Whether this legal action forces the win, or ``None`` if the budget runs out first."""
        root, self.budget = self.root, budget
        after: Node | None
        if isinstance(action, kota.Play):
            after = self._played(
                root, *sets_in(cast(Hand, root.hands[root.seat]))[action.cards], root.pool
            )
        else:
            after = self._passed(root)
        try:
            return after is None or self._wins(after)
        except _OutOfBudget:
            return None

    def judge(self, actions: Sequence[A], budget: int) -> dict[A, bool | None]:
        """Each action gets its share of the budget, and then those undecided get what is left."""
        found: dict[A, bool | None] = dict.fromkeys(actions)
        for shares in (len(actions), 1):
            for action in [each for each in actions if found[each] is None]:
                found[action] = self.wins_by(action, share := budget // shares)
                budget, shares = budget - share + max(0, self.budget), max(1, shares - 1)
        return found

    def first_win(self, actions: Sequence[Action], budget: int) -> Action | None:
        """One of the legal actions that is found to force the win."""
        if cards := self._run(self.root):
            return kota.Play(cards)
        self.budget = budget
        return next((x for x in actions if self.budget > 0 and self.wins_by(x, self.budget)), None)

    def _wins(self, node: Node) -> bool:
        if (result := self.known.get(node)) is None:
            is_ours = node.seat == self.root.seat
            result = not is_ours
            for after in [None] if self._run(node) else self._moves(node):
                self.budget -= 1
                if self.budget < 0:
                    raise _OutOfBudget
                if after is None or self._wins(after) == is_ours:
                    result = is_ours
                    break
            self.known[node] = result
        return result

    def _run(self, node: Node) -> Hand:
        """The first of some sets that empty the hand to act, and that no rival can beat."""
        hand, ours = node.hands[node.seat], self.root.seat
        if isinstance(hand, int):
            return ()
        rivals = [
            held for seat, held in enumerate(node.hands) if (seat == ours) != (node.seat == ours)
        ]
        return run_from(hand, node.top, max([_best(held, node.pool) for held in rivals]))

    def _moves(self, node: Node) -> Iterator[Node | None]:
        held = node.hands[node.seat]
        if isinstance(held, int):
            for made, size, bits in sets_from(node.pool, held, node.top):
                yield self._played(node, made, held - size, node.pool - bits)
        else:
            for made, rest in _best_first(held):
                if made > node.top:
                    yield self._played(node, made, rest, node.pool)
        if node.top:
            yield self._passed(node)

    def _played(self, node: Node, made: int, rest: Holding, pool: int) -> Node | None:
        """The node after a set, or ``None`` if its player is out."""
        if not rest:
            return None
        hands, seat = replaced(node.hands, node.seat, rest), node.seat
        passed = node.passed if self.passes_bind else NOBODY
        return Node(hands, pool, next_in_trick(hands, passed, seat, seat), made, seat, passed)

    def _passed(self, node: Node) -> Node:
        hands, pool, seat, top, owner, passed = node
        passed |= {seat}
        if (following := next_in_trick(hands, passed, seat, owner)) == owner:
            return Node(hands, pool, owner, 0, owner, NOBODY)
        return Node(hands, pool, following, top, owner, passed)


@lru_cache(maxsize=1 << 15)
def _best_first(hand: Hand) -> list[tuple[int, Hand]]:
    return sorted(sets_in(hand).values(), key=lambda each: (len(split(each[1])), each[0]))


@lru_cache(maxsize=1 << 15)
def _best(held: Holding, pool: int) -> int:
    return strongest(pool, held) if isinstance(held, int) else best_in(held)
