"""The commonest values, made once and shared: most turns are a lone card, a pair or a pass."""

from .cards import ALL_CARDS, Card
from .event_log import Passed, SetPlayed
from .model import PLAYERS, CardSet, Play

_SEATS = range(PLAYERS.most)


def _shared_number(one: Card, other: Card) -> int:
    """The number that two different cards have in common, or 0."""
    return max({one.low, one.high} & {other.low, other.high}, default=0)


# By card, and then by a second card.
SHARED = {a: {b: _shared_number(a, b) for b in ALL_CARDS} for a in ALL_CARDS}
PAIRS = {a: {b: Play((a, b)) for b in ALL_CARDS if SHARED[a][b]} for a in ALL_CARDS}
# By card.
ALONE = {card: Play((card,)) for card in ALL_CARDS}
# By seat, and then by card: a lone card as a set on the table.
LONE_SETS = tuple(
    {card: CardSet(seat, (card,), card.high) for card in ALL_CARDS} for seat in _SEATS
)
# The event of each seat's playing each card alone.
LONE_PLAYS = tuple(
    {card: SetPlayed(seat, (card,), card.high) for card in ALL_CARDS} for seat in _SEATS
)
# By seat.
PASSED = tuple(map(Passed, _SEATS))
