"""Every action that is open to whoever is to act, and the odds of each roll and reveal.

This module does not use the checks in :mod:`.turn`, so that the two can be compared as a test.
"""

from fractions import Fraction
from random import Random

from flowerrules.core.draws import below, holder_of, pick

from .model import MOVE, REVEAL, ROLL, Action, Move, State
from .prebuilt import MOVES, REVEALS, ROLLS


def legal_actions(state: State) -> tuple[Action, ...]:
    """Every action that is allowed now.

    Rolls come in the die's order. After a roll of dots, the clockwise move comes before the
    backward one. Moves on the Bella face, and reveals, come in the order of the squares.
    """
    if state.step is ROLL:
        return tuple([ROLLS[face] for face in dict.fromkeys(state.rules.die)])
    if state.step is MOVE:
        return _walks(state, state.face) if isinstance(state.face, int) else _free_moves(state)
    # A reveal is due, or the game is over. In a finished game no flower is left to reveal.
    return tuple([REVEALS[square] for square, count in enumerate(state.face_down) if count])


def _walks(state: State, dots: int) -> tuple[Move, ...]:
    """The moves after a roll of ``dots``."""
    squares = len(state.rules.meadow)
    ahead, behind = (state.square + dots) % squares, (state.square - dots) % squares
    if state.rules.either_direction and behind != ahead:
        return MOVES[ahead], MOVES[behind]
    return (MOVES[ahead],)


def _free_moves(state: State) -> tuple[Move, ...]:
    """The moves after a roll of the Bella face."""
    moves = MOVES[: len(state.rules.meadow)]
    if state.rules.may_stay:
        return moves
    return tuple([move for move in moves if move.square != state.square])


def chance_outcomes(state: State) -> tuple[tuple[Action, Fraction], ...]:
    """Each face is as likely as any other, and so is each face-down flower.

    Those are :ruling:`bella.ruling.fair-die` and :ruling:`bella.ruling.random-tile`.
    """
    die = state.rules.die
    face_down = state.face_down
    if state.step is ROLL:
        faces = tuple(dict.fromkeys(die))  # each once, in the order of the die
        return tuple([(ROLLS[face], Fraction(die.count(face), len(die))) for face in faces])
    if state.step is REVEAL:
        supply = sum(face_down)
        return tuple(
            [
                (REVEALS[square], Fraction(count, supply))
                for square, count in enumerate(face_down)
                if count
            ]
        )
    return ()


def sample_chance(state: State, rng: Random) -> Action:
    """A random roll or reveal, whichever is due. Chance must be to act."""
    if state.step is ROLL:
        return ROLLS[pick(state.rules.die, rng)]
    # A raffle, in which each square holds one ticket for each of its face-down flowers.
    return REVEALS[holder_of(below(sum(state.face_down), rng), state.face_down)]
