"""What is legal in Bella Blümchen, read from the clauses a second time. It never asks the rules."""

from collections.abc import Iterator

from flowerrules.bella_bluemchen import Action, Move, NextStep, Reveal, Roll, State
from flowerrules.core.actors import CHANCE, Chance


def actor(state: State) -> int | Chance | None:
    """The player moves, chance rolls and reveals, and nobody acts once every flower is taken."""
    if not any(state.face_up) and not any(state.face_down):
        return None
    return state.turn if state.step is NextStep.MOVE else CHANCE


def candidates(state: State) -> Iterator[Action]:
    """A roll of each face, and a move to and a reveal at each square."""
    squares = range(len(state.rules.meadow))
    yield from map(Roll, state.rules.die)
    yield from map(Move, squares)
    yield from map(Reveal, squares)


def allows(state: State, action: Action) -> bool:
    if actor(state) is None:
        return False
    if isinstance(action, Roll):
        return state.step is NextStep.ROLL and action.face in state.rules.die
    if isinstance(action, Move):
        return state.step is NextStep.MOVE and action.square in _reached(state)
    hidden = [square for square, count in enumerate(state.face_down) if count]
    return state.step is NextStep.REVEAL and action.square in hidden


def _reached(state: State) -> list[int]:
    squares = range(len(state.rules.meadow))
    ring = [*squares[state.square :], *squares[: state.square]]  # clockwise, Bella's own first
    if not isinstance(state.face, int):
        return ring if state.rules.may_stay else ring[1:]
    walk = ring * (state.face // len(ring) + 1)  # laps enough for the dots, either way
    if state.rules.either_direction:
        return [walk[state.face], walk[-state.face]]
    return [walk[state.face]]
