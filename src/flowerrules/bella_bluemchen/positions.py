"""Starting in the middle of a game, and refusing positions that contradict the rules."""

from collections.abc import Iterable

from attrs import fields

from flowerrules.bella_bluemchen.model import (
    MOVE,
    OVER,
    REVEAL,
    ROLL,
    Counts,
    NextStep,
    Rules,
    State,
)
from flowerrules.bella_bluemchen.setup import all_flowers, square_of
from flowerrules.bella_bluemchen.transitions import all_taken
from flowerrules.core.actors import seat_at
from flowerrules.core.errors import InvalidSetupError
from flowerrules.core.inputs import exactly, identical, instance, show, whole
from flowerrules.core.limits import MAX_FLOWERS


def position(
    rules: Rules,
    *,
    square: int,
    turn: int,
    face_up: Iterable[int],
    collected: Iterable[Iterable[int]],
) -> State:
    """The start of a later turn. The flowers that it doesn't count lie face down.

    ``face_up`` has one count for each square, and ``collected`` one such row for each seat. If
    every flower is collected, the game is over.
    """
    state = _lay_out(rules, square, turn, face_up, collected)
    _require_fitting_step(state)
    return state


def validate(state: State) -> None:
    """Raise :class:`~flowerrules.InvalidSetupError` if ``state`` contradicts the rules."""
    instance(state, State, "a State of Bella Blümchen")
    rebuilt = _lay_out(state.rules, state.square, state.turn, state.face_up, state.collected)
    causes = {"face_down": "face_up, face_down and collected must add up to the meadow's flowers"}
    for name in (field.name for field in fields(State) if field.name not in ("step", "face")):
        if not identical(getattr(state, name), getattr(rebuilt, name)):
            cause = causes.get(name, f"{name} is of the wrong type")
            raise InvalidSetupError(f"impossible position: {cause}")
    instance(state.step, NextStep, "a NextStep")
    _require_fitting_step(state)


def _lay_out(
    rules: Rules, square: int, turn: int, face_up: Iterable[int], collected: Iterable[Iterable[int]]
) -> State:
    flowers = all_flowers(rules)
    up = _read_counts(rules, face_up, "face_up")
    towers = tuple(
        _read_counts(rules, row, "collected")
        for row in exactly(rules.players, collected, "rows of collected flowers")
    )
    down = tuple(copies - sum(seen) for copies, *seen in zip(flowers, up, *towers, strict=True))
    for (name, copies), left in zip(rules.meadow, down, strict=True):
        if left < 0:
            raise InvalidSetupError(
                f"impossible position: it counts {copies - left} of {name}, "
                f"but the meadow has {copies}"
            )
    square, turn = square_of(rules, square, "Bella's square"), seat_at(rules.players, turn, "turn")
    return State(rules, square, turn, OVER if all_taken(up, down) else ROLL, None, up, down, towers)


def _read_counts(rules: Rules, counts: Iterable[int], what: str) -> Counts:
    row = exactly(len(rules.meadow), counts, f"counts in {what}")
    return tuple(whole(count, f"a count in {what}", most=MAX_FLOWERS) for count in row)


def _require_fitting_step(state: State) -> None:
    if cause := _step_fault(state):
        raise InvalidSetupError(f"impossible position: {cause}")


def _step_fault(state: State) -> str | None:
    if (state.step is OVER) != all_taken(state.face_up, state.face_down):
        return "the game is over exactly when every flower is collected"
    if (state.step is MOVE) != (state.face is not None):
        return "the die shows a face before a move, and only then"
    if not any(identical(state.face, face) for face in (None, *state.rules.die)):
        return f"the die has no face {show(state.face)}"
    if state.step in (ROLL, MOVE) and not any(state.face_up):
        return "flowers are face down but none is face up, and play never gets there"
    if state.step is REVEAL and not any(state.face_down):
        return "a reveal is due, but no flower is face down"
    if state.step is REVEAL and state.face_up[state.square]:
        return "a reveal is due, but the pile at Bella's square was not taken"
    return None
