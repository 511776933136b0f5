"""The commonest values, made once and shared: every action, and the simplest events."""

from flowerrules.core.limits import MAX_PLAYERS, MAX_SQUARES

from .board import ALL_FACES
from .event_log import Missed, Revealed, Rolled
from .model import Move, Reveal, Roll

# The actions: ROLLS[face], MOVES[square] and REVEALS[square].
ROLLS = {face: Roll(face) for face in ALL_FACES}
MOVES = tuple(map(Move, range(MAX_SQUARES)))
REVEALS = tuple(map(Reveal, range(MAX_SQUARES)))
# The events: ROLLED[seat][face], MISSED[seat] and REVEALED[square].
ROLLED = tuple({face: Rolled(seat, face) for face in ALL_FACES} for seat in range(MAX_PLAYERS))
MISSED = tuple(map(Missed, range(MAX_PLAYERS)))
REVEALED = tuple(map(Revealed, range(MAX_SQUARES)))
