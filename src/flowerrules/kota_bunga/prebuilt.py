"""The commonest values, made once and shared: most turns are a lone card, a pair or a pass."""

from .cards import ALL_CARDS
from .event_log import Passed, SetPlayed
from .model import PLAYERS, CardSet, Play

_SEATS = range(PLAYERS.most)

# The number that two different cards have in common, or 0.
SHARED = {
    a: {b: max({a.low, a.high} & {b.low, b.high}, default=0) for b in ALL_CARDS} for a in ALL_CARDS
}
ALONE = {card: Play((card,)) for card in ALL_CARDS}
PAIRS = {a: {b: Play((a, b)) for b in ALL_CARDS if SHARED[a][b]} for a in ALL_CARDS}
LONE_SETS = tuple({c: CardSet(seat, (c,), c.high) for c in ALL_CARDS} for seat in _SEATS)
LONE_PLAYS = tuple({c: SetPlayed(seat, (c,), c.high) for c in ALL_CARDS} for seat in _SEATS)
PASSED = tuple(map(Passed, _SEATS))
