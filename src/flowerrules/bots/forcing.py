"""Whether a seat of Kota Bunga can force a win against all the others together.

With open hands the answer is exact. From a view, the search assumes the worst: another seat can
play any set that the unseen cards can form, up to the size of its hand. No real hand allows more,
so a win that is found is certain. ``sets`` defines the terms *pool*, *strength* and *run*.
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
    """A position in the search. Every seat still has cards."""

    hands: tuple[Holding, ...]
    unseen: int  # the pool of the hidden hands' cards
    turn: Turn
    to_beat: int  # the strength of the set on the table


def node_of(position: kota.State | kota.View) -> Node:
    """The node for a state, with every hand open, or for the view of the seat to act."""
    turn = turn_at(position)
    to_beat = sets_under(position.rules).strength(position.trick[-1].cards) if position.trick else 0
    if isinstance(position, kota.State):
        return Node(tuple(map(pack, position.hands)), 0, turn, to_beat)
    hands: tuple[Holding, ...] = replaced(position.hand_sizes, turn.seat, pack(position.hand))
    return Node(hands, unseen_pool(position), turn, to_beat)


def unseen_pool(view: kota.View) -> int:
    on_table = [card for played in view.trick for card in played.cards]
    return _deck_pool(view.rules) - pool_of(pack([*view.hand, *on_table, *view.out_of_play]))


@lru_cache
def _deck_pool(rules: kota.Rules) -> int:
    return pool_of(pack(kota.deck(rules)))


class _OutOfBudget(Exception):
    pass


class Search:
    """A search from one node for *our seat*, which is the seat to act there.

    It remembers the result of each node. A budget is the number of moves that it may try.
    """

    def __init__(self, rules: kota.Rules, root: Node) -> None:
        self._sets = sets_under(rules)
        self._root = root
        self._seat = root.turn.seat
        self._hand = cast(Hand, root.hands[self._seat])
        self._budget_left = 0
        self._known: dict[Node, bool] = {}

    def judge(self, actions: Sequence[A], budget: int) -> dict[A, bool | None]:
        """Whether each legal action forces the win, or ``None`` where the budget runs out."""
        wins: dict[A, bool | None] = {}
        # First each action gets its share, so that a hard one can't starve the others.
        for done, action in enumerate(actions):
            share = budget // (len(actions) - done)
            self._budget_left = share
            wins[action] = self._wins_by(action)
            moves_tried = share - self._budget_left
            budget -= moves_tried
        # Then the undecided actions are tried again, with the moves that the others did not need.
        self._budget_left = budget
        for action in actions:
            if wins[action] is None:
                wins[action] = self._wins_by(action)
        return wins

    def first_win(self, actions: Sequence[Action], budget: int) -> Action | None:
        """The first set of a run, or else the first of ``actions`` that is found to force the win.

        A run is looked for in the whole hand, so its first set need not be among ``actions``.
        """
        if move := self._start_of_run(self._root):
            _, rest = move
            played = without(self._hand, rest)
            return kota.Play(unpack(played))
        self._budget_left = budget
        for action in actions:
            if self._budget_left and self._wins_by(action):
                return action
        return None

    def _wins_by(self, action: Action) -> bool | None:
        """Whether this action forces the win, or ``None`` if the budget runs out first."""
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
        if self._start_of_run(node):
            self._spend_move()
            return True
        for after in self._next_nodes(node):
            self._spend_move()
            if after is None:  # the mover has gone out
                return True
            we_win = self._wins(after)
            mover_wins = we_win if is_our_turn else not we_win
            if mover_wins:
                return True
        return False

    def _spend_move(self) -> None:
        if not self._budget_left:
            raise _OutOfBudget
        self._budget_left -= 1

    def _start_of_run(self, node: Node) -> Move | None:
        """The mover's first set, if it can go out by a run of sets that no rival can beat."""
        seat = node.turn.seat
        hand = node.hands[seat]
        if isinstance(hand, int):
            return None
        if seat == self._seat:
            rivals = node.hands[:seat] + node.hands[seat + 1 :]
        else:  # the others play together, so only our seat would beat them
            rivals = (node.hands[self._seat],)
        rivals_best = max([_strongest_held(self._sets, held, node.unseen) for held in rivals])
        return self._sets.run_from(hand, node.to_beat, rivals_best)

    def _next_nodes(self, node: Node) -> Iterator[Node | None]:
        """The node after each possible move, or ``None`` where the mover goes out."""
        held = node.hands[node.turn.seat]
        if isinstance(held, int):
            for strength, played_pool in self._sets.sets_from(node.unseen, held, node.to_beat):
                cards_left = held - played_pool.bit_count()
                yield _after_set(node, strength, cards_left, node.unseen - played_pool)
        else:
            for strength, rest in _most_promising_first(self._sets, held):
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
def _most_promising_first(sets: Sets, hand: Hand) -> list[Move]:
    """The moves that leave the fewest sets come first, and among those the weakest."""

    def sets_left_and_strength(move: Move) -> tuple[int, int]:
        strength, rest = move
        return sets.set_count(rest), strength

    return sorted(sets.moves(hand), key=sets_left_and_strength)


@lru_cache(maxsize=1 << 14)
def _strongest_held(sets: Sets, held: Holding, unseen: int) -> int:
    """The strength of the best set that a seat holds or, if its cards are hidden, may hold."""
    if isinstance(held, int):
        return sets.strongest_in_pool(unseen, held)
    return sets.strongest_in_hand(held)
