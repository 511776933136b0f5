"""Building a checked state from a known set-up or a later position, and getting one from a view."""

from collections.abc import Iterable
from random import Random

from flowerrules.core.actors import seat_at
from flowerrules.core.arguments import exactly, require_identical, require_int, require_type
from flowerrules.core.draws import require_rng
from flowerrules.core.errors import InvalidSetupError, impossible
from flowerrules.core.limits import MAX_FLOWERS

from . import setup
from .board import Face
from .consistency import require_consistent
from .guards import as_rules, not_a_state
from .model import OVER, ROLL, Counts, NextStep, Rules, State
from .turn import all_taken
from .views import View, state_of

# What to say if ``validate`` finds that this field differs from its rebuilt value.
_CAUSES = (("face_down", "face_up, face_down and collected must add up to the meadow's flowers"),)


def set_up(rules: Rules, *, square: int, first: int, revealed: Iterable[int]) -> State:
    """Start with Bella on ``square``, seat ``first`` to roll, and two flowers face up.

    ``revealed`` gives the kinds of those two flowers, each as the number of its square.
    """
    given = exactly(2, revealed, "revealed flowers")
    kinds = tuple([square_of(as_rules(rules), at, "a revealed flower's square") for at in given])
    for kind in kinds:
        name, copies = rules.meadow[kind]
        if kinds.count(kind) > copies:
            raise InvalidSetupError(f"no {name} is left to turn: the meadow has {copies}")
    square = square_of(rules, square, "Bella's square")
    first = seat_at(rules.players, first, "the first player's seat")
    return setup.lay_out(rules, square, first, kinds)


def square_of(rules: Rules, value: object, what: str) -> int:
    """``value`` as a square of this meadow."""
    return require_int(value, what, most=len(rules.meadow) - 1)


def sample_state(view: View, rng: Random) -> State:
    """The one state that has this view. Nothing is drawn from ``rng``."""
    require_rng(rng)
    return state_of(require_type(view, View, "a View of Bella Blümchen"))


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
    return _read_state(rules, square, turn, face_up, collected, step=None, face=None)


def validate(state: State) -> None:
    """Raise :class:`~flowerrules.InvalidSetupError` if ``state`` contradicts the rules."""
    if not isinstance(state, State):
        raise not_a_state(state)
    step = require_type(state.step, NextStep, "a NextStep")
    rebuilt = _read_state(
        state.rules, state.square, state.turn, state.face_up, state.collected, step, state.face
    )
    require_identical(state, rebuilt, _CAUSES)


def _read_state(
    rules: Rules,
    square: int,
    turn: int,
    face_up: Iterable[int],
    collected: Iterable[Iterable[int]],
    step: NextStep | None,
    face: Face | None,
) -> State:
    """Check the parts of a state, and build it.

    If ``step`` is ``None``, the step is a roll, or the end if every flower has been taken.
    """
    up = _read_counts(as_rules(rules), face_up, "face_up")
    rows = exactly(rules.players, collected, "rows of collected flowers")
    towers = tuple([_read_counts(rules, row, "collected") for row in rows])
    # Of each kind, the flowers that are face up or in a tower. All others are face down.
    seen = [count + sum([tower[at] for tower in towers]) for at, count in enumerate(up)]
    down = tuple([_face_down(rules, at, count) for at, count in enumerate(seen)])
    state = State(
        rules=rules,
        square=square_of(rules, square, "Bella's square"),
        turn=seat_at(rules.players, turn, "turn"),
        step=step or (OVER if all_taken(up, down) else ROLL),
        face=face,
        face_up=up,
        face_down=down,
        collected=towers,
    )
    require_consistent(state)
    return state


def _face_down(rules: Rules, square: int, seen: int) -> int:
    """How many flowers of ``square`` are face down, if ``seen`` are face up or collected."""
    name, copies = rules.meadow[square]
    if seen > copies:
        raise impossible(f"it counts {seen} of {name}, but the meadow has {copies}")
    return copies - seen


def _read_counts(rules: Rules, counts: Iterable[int], what: str) -> Counts:
    row = exactly(len(rules.meadow), counts, f"counts in {what}")
    return tuple([require_int(count, f"a count in {what}", most=MAX_FLOWERS) for count in row])
