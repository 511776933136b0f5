"""Whether the parts of a position agree with each other and with the rules."""

from flowerrules.core.arguments import brief_repr
from flowerrules.core.errors import impossible

from .board import BellaFace
from .model import MOVE, OVER, REVEAL, ROLL, State
from .turn import all_taken


def require_consistent(state: State) -> None:
    """Refuse the first contradiction in ``state``."""
    face = state.face
    if (state.step is OVER) != all_taken(state.face_up, state.face_down):
        raise impossible("the game is over exactly when every flower is collected")
    if (state.step is MOVE) != (face is not None):
        raise impossible("the die shows a face before a move, and only then")
    if face is not None and (type(face) not in (int, BellaFace) or face not in state.rules.die):
        raise impossible(f"the die has no face {brief_repr(face)}")
    if state.step in (ROLL, MOVE) and not any(state.face_up):
        raise impossible("flowers are face down but none is face up, and play never gets there")
    if state.step is REVEAL and not any(state.face_down):
        raise impossible("a reveal is due, but no flower is face down")
    if state.step is REVEAL and state.face_up[state.square]:
        raise impossible("a reveal is due, but the pile at Bella's square was not taken")
