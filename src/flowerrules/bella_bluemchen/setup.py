"""Laying out a new game."""

from __future__ import annotations

from typing import TYPE_CHECKING

from flowerrules.bella_bluemchen.model import ROLL, Counts, Rules, State, plus
from flowerrules.core.actors import seat_at
from flowerrules.core.draws import below, require_rng, weighted
from flowerrules.core.errors import InvalidSetupError
from flowerrules.core.inputs import exactly, instance, whole

if TYPE_CHECKING:
    from collections.abc import Iterable
    from random import Random


def all_flowers(rules: Rules) -> Counts:
    """How many flowers belong to each square."""
    meadow = instance(rules, Rules, "the Rules of Bella Blümchen").meadow
    return tuple(copies for _, copies in meadow)


def square_of(rules: Rules, value: object, what: str) -> int:
    """``value`` as a square of this meadow."""
    return whole(value, what, most=len(rules.meadow) - 1)


def new_game(rules: Rules, rng: Random) -> State:
    """Draw Bella's square, the first player and the two flowers that start face up."""
    supply = all_flowers(rules)
    require_rng(rng)
    square, first = below(len(supply), rng), below(rules.players, rng)
    one = weighted(supply, rng)
    another = weighted(plus(supply, one, -1), rng)
    return set_up(rules, square=square, first=first, revealed=(one, another))


def set_up(rules: Rules, *, square: int, first: int, revealed: Iterable[int]) -> State:
    """Start with Bella on ``square``, seat ``first`` to roll, and two squares' flowers turned.

    :rule:`bella.setup.square` (Preparation of the Game, paragraph 1)
        Bella may begin on any square of the meadow.
    :rule:`bella.setup.flowers` (Preparation of the Game, paragraph 1)
        All flowers start mixed and face down. Two are then turned and laid by their own squares,
        where flowers of one kind make one pile.
    :rule:`bella.setup.first` (How to Play, paragraph 1)
        The last player to have picked real flowers begins, or else the youngest. So any seat may
        have the first turn.
    """
    down = all_flowers(rules)
    up = nothing = (0,) * len(down)
    for given in exactly(2, revealed, "revealed flowers"):
        kind = square_of(rules, given, "a revealed flower's square")
        if not down[kind]:
            name, copies = rules.meadow[kind]
            raise InvalidSetupError(f"no {name} is left to turn: the meadow has {copies}")
        up, down = plus(up, kind, 1), plus(down, kind, -1)
    square = square_of(rules, square, "Bella's square")
    turn = seat_at(rules.players, first, "the first player's seat")
    return State(rules, square, turn, ROLL, None, up, down, (nothing,) * rules.players)
