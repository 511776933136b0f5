"""Whether the parts of a position agree with each other and with the rules."""

from flowerrules.core.arguments import identical, shown

from .model import MOVE, OVER, REVEAL, ROLL, State
from .turn import all_taken


def fault_of(state: State) -> str | None:
    """The first contradiction in ``state``, if there is one."""
    if (state.step is OVER) != all_taken(state.face_up, state.face_down):
        return "the game is over exactly when every flower is collected"
    if (state.step is MOVE) != (state.face is not None):
        return "the die shows a face before a move, and only then"
    if not any(identical(state.face, face) for face in (None, *state.rules.die)):
        return f"the die has no face {shown(state.face)}"
    if state.step in (ROLL, MOVE) and not any(state.face_up):
        return "flowers are face down but none is face up, and play never gets there"
    if state.step is REVEAL and not any(state.face_down):
        return "a reveal is due, but no flower is face down"
    if state.step is REVEAL and state.face_up[state.square]:
        return "a reveal is due, but the pile at Bella's square was not taken"
    return None
