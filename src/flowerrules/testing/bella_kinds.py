"""The kinds of action in Bella Blümchen that a wrong engine may treat differently."""

from collections.abc import Hashable, Iterator
from random import Random

from flowerrules import bella_bluemchen as bella
from flowerrules._games import Action
from flowerrules.core.draws import below, pick


def kind_of(state: bella.State, action: Action) -> Hashable:
    """A key that is equal for actions that an engine is likely to treat alike.

    Moves are grouped by how their distance compares with the dots. Rolls and reveals are grouped
    by the sort of face or square that they name.
    """
    squares = len(state.rules.meadow)
    if isinstance(action, bella.Roll):
        return "roll", action.face is bella.BELLA, action.face == 0
    if not isinstance(action, bella.Move | bella.Reveal) or action.square >= squares:
        return action
    has_pile = state.face_up[action.square] > 0
    if isinstance(action, bella.Reveal):
        return "reveal", has_pile, action.square == state.square
    dots = state.face if isinstance(state.face, int) else 0
    steps = (action.square - state.square) % squares
    # Staying put, the right walk, and the likely bugs: one short, one too far, or backwards.
    notable_steps = {each % squares for each in (0, dots - 1, dots, dots + 1, -dots)}
    if steps in notable_steps:
        return "move", steps
    if has_pile:
        return "move", "to a pile"
    return "move", 0  # any other move to an empty square is of the same kind as staying put


def candidates(state: bella.State, rng: Random) -> Iterator[bella.Action]:
    """Actions to try: every one of the type that is due, including one just out of range.

    A random roll, a random move and a random reveal follow, even if another type is due.
    """
    squares = range(len(state.rules.meadow) + 1)
    dots = [face for face in state.rules.die if isinstance(face, int)]
    if state.step is bella.NextStep.ROLL:
        yield bella.Roll(bella.BELLA)
        yield from map(bella.Roll, range(max(dots, default=0) + 2))
    elif state.step is bella.NextStep.MOVE:
        yield from map(bella.Move, squares)
    else:
        yield from map(bella.Reveal, squares)
    face_down = [square for square, count in enumerate(state.face_down) if count]
    yield bella.Roll(pick(state.rules.die, rng))
    yield bella.Move(below(len(state.rules.meadow), rng))
    yield bella.Reveal(pick(face_down or squares, rng))
