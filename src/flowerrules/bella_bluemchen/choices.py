"""Who is to act, every action that is open to them, and the odds of chance's.

The legal actions are worked out apart from :mod:`.legality`, so that each tests the other.
"""

from __future__ import annotations

from fractions import Fraction
from functools import lru_cache
from itertools import compress
from typing import TYPE_CHECKING

from flowerrules.bella_bluemchen.board import BELLA, Die, Face
from flowerrules.bella_bluemchen.model import (
    MOVE,
    OVER,
    REVEAL,
    ROLL,
    Action,
    Move,
    Reveal,
    Roll,
    State,
    not_a_state,
)
from flowerrules.core.actors import CHANCE, Chance
from flowerrules.core.draws import pick, require_rng, weighted
from flowerrules.core.errors import InvalidSetupError
from flowerrules.core.limits import MAX_DOTS, MAX_SQUARES

if TYPE_CHECKING:
    from random import Random

# Actions are shared rather than rebuilt.
_FACES: tuple[Face, ...] = (BELLA, *range(1, MAX_DOTS + 1))
_ROLLS = {face: Roll(face) for face in _FACES}
_MOVES = tuple(map(Move, range(MAX_SQUARES)))
_REVEALS = tuple(map(Reveal, range(MAX_SQUARES)))


def to_act(state: State) -> int | Chance | None:
    """The seat that must move, ``CHANCE`` for a roll or a reveal, or ``None`` after the end.

    :rule:`bella.turn.order` (How to Play, paragraph 1; How to Play, paragraph 5)
        Players take whole turns one after another, clockwise. Only the player whose turn it is
        moves Bella.
    """
    if not isinstance(state, State):
        raise not_a_state(state)
    if state.step is MOVE:
        return state.turn
    return None if state.step is OVER else CHANCE


def legal_actions(state: State) -> tuple[Action, ...]:
    """Rolls in the order of the die, moves by the dots clockwise first, and all else by square.

    :rule:`bella.turn.steps` (How to Play, paragraphs 2-4; Game Idea, paragraph 1)
        A turn is a roll, then a move with whatever it takes, then the turning of a flower where one
        is due.
    """
    if not isinstance(state, State):
        raise not_a_state(state)
    if state.step is ROLL:
        return _rolls(state.rules.die)
    if state.step is MOVE:
        return _walks(state, state.face) if isinstance(state.face, int) else _free_moves(state)
    return tuple(compress(_REVEALS, state.face_down))  # after the end, none is face down


@lru_cache
def _rolls(die: Die) -> tuple[Roll, ...]:
    return tuple(_ROLLS[face] for face in dict.fromkeys(die))


def _walks(state: State, dots: int) -> tuple[Move, ...]:
    """Where the dots lead.

    :rule:`bella.move.dots` (How to Play, bullet 1)
        On a roll of dots, Bella walks one square for each dot.
    :rule:`bella.variation.direction` (Variation for Experienced Flower Sheep, paragraph 1)
        In the variation, the player sees the dots and then chooses which way round the meadow Bella
        walks them.
    """
    squares = len(state.face_up)
    ahead, behind = (state.square + dots) % squares, (state.square - dots) % squares
    if state.rules.either_direction and behind != ahead:
        return _MOVES[ahead], _MOVES[behind]
    return (_MOVES[ahead],)


def _free_moves(state: State) -> tuple[Move, ...]:
    """Where the Bella face leads.

    :rule:`bella.move.free` (How to Play, bullet 2)
        When the die shows Bella, the player puts her on whichever square of the meadow they like.
    """
    moves = _MOVES[: len(state.face_up)]
    return moves if state.rules.may_stay else moves[: state.square] + moves[state.square + 1 :]


def chance_outcomes(state: State) -> tuple[tuple[Action, Fraction], ...]:
    """Chance's legal actions with their odds. Empty unless chance is to act.

    :rule:`bella.die.faces` (How to Play, paragraph 2; How to Play, bullets 1-2)
        A roll shows one face of the die: some dots, or Bella.
    :rule:`bella.reveal.face-down` (How to Play, paragraph 4)
        The flower that is turned is one of those still face down, and it joins the pile at its own
        square.
    """
    if not isinstance(state, State):
        raise not_a_state(state)
    if state.step is ROLL:
        die = state.rules.die
        return tuple((roll, Fraction(die.count(roll.face), len(die))) for roll in _rolls(die))
    if state.step is REVEAL:
        supply = sum(state.face_down)
        return tuple(
            (_REVEALS[square], Fraction(count, supply))
            for square, count in enumerate(state.face_down)
            if count
        )
    return ()


def sample_chance(state: State, rng: Random) -> Action:
    """Roll the die or draw a tile, with the odds of :func:`chance_outcomes`."""
    if not isinstance(state, State):
        raise not_a_state(state)
    require_rng(rng)
    if state.step is ROLL:
        return _ROLLS[pick(state.rules.die, rng)]
    if state.step is REVEAL:
        return _REVEALS[weighted(state.face_down, rng)]
    raise InvalidSetupError("chance is not to act: no roll or reveal is due")
