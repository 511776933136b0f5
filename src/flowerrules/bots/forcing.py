"""Whether a seat of Kota Bunga can force a win against all the others together.

With open hands the answer is exact. From a view, each other seat may play any unseen cards that
share a number, as many as it holds. No real hand allows more, so a win that is found is certain.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias, TypeVar, cast

from flowerrules import kota_bunga as kota
from flowerrules._games import Action
from flowerrules.bots.sets import Hand, Move, Sets, pack, pool_of, sets_under, unpack, without
from flowerrules.bots.turn_order import Turn, turn_at
from flowerrules.core.tuples import replaced

A = TypeVar("A", bound=Action)
Holding: TypeAlias = Hand | int  # a seat's cards or, if they are hidden, how many


class Node(NamedTuple):
    """A moment before anyone is out."""

    hands: tuple[Holding, ...]
    unseen: int  # the pool of the hidden hands' cards
    turn: Turn
    to_beat: int  # the strength of the set on the table


def node_of(table: kota.State | kota.View) -> Node:
    """All of a state, with every hand open, or what the view of the seat to act knows."""
    turn = turn_at(table)
    to_beat = sets_under(table.rules).strength(table.trick[-1].cards) if table.trick else 0
    if isinstance(table, kota.State):
        return Node(tuple(map(pack, table.hands)), 0, turn, to_beat)
    hands: tuple[Holding, ...] = replaced(table.hand_sizes, turn.seat, pack(table.hand))
    return Node(hands, unseen_pool(table), turn, to_beat)


def unseen_pool(view: kota.View) -> int:
    on_table = [card for played in view.trick for card in played.cards]
    return _deck_pool(view.rules) - pool_of(pack([*view.hand, *on_table, *view.out_of_play]))


@lru_cache
def _deck_pool(rules: kota.Rules) -> int:
    return pool_of(pack(kota.deck(rules)))


class _OutOfBudget(Exception):
    pass


class Search:
    """A search from one node, for the seat that is to act there. It remembers what it has found.

    A budget is how many moves it may try.
    """

    def __init__(self, rules: kota.Rules, root: Node) -> None:
        self._sets = sets_under(rules)
        self._root = root
        self._seat = root.turn.seat
        self._hand = cast(Hand, root.hands[self._seat])
        self._budget = 0  # the moves left: ``_wins_by`` sets it, and it ends below 0 if it runs out
        self._known: dict[Node, bool] = {}

    def judge(self, actions: Sequence[A], budget: int) -> dict[A, bool | None]:
        """Whether each legal action forces the win, or ``None`` where the budget runs out."""
        wins: dict[A, bool | None] = {}
        # First each action gets its share, so that a hard one can't starve the others.
        for done, action in enumerate(actions):
            share = budget // (len(actions) - done)
            wins[action] = self._wins_by(action, share)
            moves_tried = share - max(0, self._budget)
            budget -= moves_tried
        for action in [action for action in actions if wins[action] is None]:
            wins[action] = self._wins_by(action, budget)
            budget = max(0, self._budget)
        return wins

    def first_win(self, actions: Sequence[Action], budget: int) -> Action | None:
        """One of the legal actions that is found to force the win."""
        if move := self._start_of_run(self._root):
            _, rest = move
            played = without(self._hand, rest)
            return kota.Play(unpack(played))
        self._budget = budget
        for action in actions:
            if self._budget > 0 and self._wins_by(action, self._budget):
                return action
        return None

    def _wins_by(self, action: Action, budget: int) -> bool | None:
        self._budget = budget
        after: Node | None
        if isinstance(action, kota.Play):
            strength, rest = self._sets.move(self._hand, action)
            after = _after_set(self._root, strength, rest, self._root.unseen)
        else:
            after = _after_pass(self._root)
        try:
            return after is None or self._wins(after)
        except _OutOfBudget:
            return None

    def _wins(self, node: Node) -> bool:
        """Whether our seat can force the win from here."""
        wins = self._known.get(node)
        if wins is None:
            is_our_turn = node.turn.seat == self._seat
            mover_wins = self._mover_wins(node, is_our_turn)
            wins = mover_wins if is_our_turn else not mover_wins
            self._known[node] = wins
        return wins

    def _mover_wins(self, node: Node, is_our_turn: bool) -> bool:
        """Whether the side that is to act wins: our seat, or all the others."""
        # ``None`` means that the mover has gone out. An unbeatable run is as good as that.
        next_nodes = [None] if self._start_of_run(node) else self._next_nodes(node)
        for after in next_nodes:
            self._budget -= 1
            if self._budget < 0:
                raise _OutOfBudget
            if after is None or self._wins(after) == is_our_turn:
                return True
        return False

    def _start_of_run(self, node: Node) -> Move | None:
        """The mover's first set, if it can go out by a *run* of sets that no rival can beat."""
        seat = node.turn.seat
        hand = node.hands[seat]
        if isinstance(hand, int):
            return None
        if seat == self._seat:
            rivals = node.hands[:seat] + node.hands[seat + 1 :]
        else:  # the others play together, so only our seat would beat them
            rivals = (node.hands[self._seat],)
        unbeatable = max([_best_held(self._sets, held, node.unseen) for held in rivals])
        return self._sets.run_from(hand, node.to_beat, unbeatable)

    def _next_nodes(self, node: Node) -> Iterator[Node | None]:
        held = node.hands[node.turn.seat]
        if isinstance(held, int):
            for strength, cards in self._sets.sets_from(node.unseen, held, node.to_beat):
                yield _after_set(node, strength, held - cards.bit_count(), node.unseen - cards)
        else:
            for strength, rest in _likeliest_first(self._sets, held):
                if strength > node.to_beat:
                    yield _after_set(node, strength, rest, node.unseen)
        if not node.turn.is_lead:
            yield _after_pass(node)


def _after_set(node: Node, strength: int, rest: Holding, unseen: int) -> Node | None:
    """The next node, or ``None`` if the set's player is out."""
    if not rest:
        return None
    return Node(replaced(node.hands, node.turn.seat, rest), unseen, node.turn.after_set, strength)


def _after_pass(node: Node) -> Node:
    turn = node.turn.after_pass
    return Node(node.hands, node.unseen, turn, 0 if turn.is_lead else node.to_beat)


@lru_cache(maxsize=1 << 14)
def _likeliest_first(sets: Sets, hand: Hand) -> list[Move]:
    """The moves that leave the fewest sets come first, and among those the weakest."""
    return sorted(sets.moves(hand), key=lambda move: (sets.set_count(move[1]), move[0]))


@lru_cache(maxsize=1 << 14)
def _best_held(sets: Sets, held: Holding, unseen: int) -> int:
    return sets.strongest(unseen, held) if isinstance(held, int) else sets.best_in(held)
