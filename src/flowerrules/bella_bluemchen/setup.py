"""Laying out a new game."""

from random import Random

from flowerrules.core.draws import below, holder_of
from flowerrules.core.tuples import replaced

from .model import ROLL, Counts, Rules, State


def all_flowers(rules: Rules) -> Counts:
    """How many flowers belong to each square."""
    return tuple([copies for _, copies in rules.meadow])


def new_game(rules: Rules, rng: Random) -> State:
    """Draw Bella's square, the first player and the two flowers that start face up.

    Each flower is drawn as in a raffle, in which a square holds one ticket for each of its flowers.
    """
    flowers = all_flowers(rules)
    square = below(len(flowers), rng)
    first = below(rules.players, rng)
    one = holder_of(below(sum(flowers), rng), flowers)
    flowers_left = replaced(flowers, one, flowers[one] - 1)
    another = holder_of(below(sum(flowers) - 1, rng), flowers_left)
    return lay_out(rules, square, first, revealed=(one, another))


def lay_out(rules: Rules, square: int, first: int, revealed: tuple[int, ...]) -> State:
    """Bella on ``square``, seat ``first`` to roll, and a flower turned for each of ``revealed``.

    :rule:`bella.setup.square` (Preparation of the Game, paragraph 1)
        Bella may begin on any square of the meadow.
    :rule:`bella.setup.flowers` (Preparation of the Game, paragraph 1)
        All flowers start mixed and face down. Two are then turned and laid by their own squares,
        where flowers of one kind make one pile.
    :rule:`bella.setup.first` (How to Play, paragraph 1)
        The last player to have picked real flowers begins, or else the youngest. So any seat may
        have the first turn.
    """
    flowers = all_flowers(rules)
    no_tower = tuple([0 for _ in flowers])
    return State(
        rules=rules,
        square=square,
        turn=first,
        step=ROLL,
        face=None,
        face_up=tuple([revealed.count(at) for at in range(len(flowers))]),
        face_down=tuple([copies - revealed.count(at) for at, copies in enumerate(flowers)]),
        collected=tuple([no_tower for _ in range(rules.players)]),
    )
