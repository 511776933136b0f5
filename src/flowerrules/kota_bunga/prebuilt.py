"""The commonest values, made once and shared: most turns are a lone card, a pair or a pass."""

from .cards import ALL_CARDS, Card
from .event_log import Passed, SetPlayed
from .model import PLAYERS, CardSet, Play

_SEATS = range(PLAYERS.most)


def _shared_number(one: Card, other: Card) -> int:
    """The number on both cards, or 0. For a card and itself, it is the higher number."""
    return max({one.low, one.high} & {other.low, other.high}, default=0)


# SHARED[a][b] is the number that the cards a and b have in common, or 0.
SHARED = {a: {b: _shared_number(a, b) for b in ALL_CARDS} for a in ALL_CARDS}
# PAIRS[a][b] is the action that plays a and b together. It exists only if they share a number.
PAIRS = {a: {b: Play((a, b)) for b in ALL_CARDS if SHARED[a][b]} for a in ALL_CARDS}
# ALONE[card] is the action that plays the card alone.
ALONE = {card: Play((card,)) for card in ALL_CARDS}
# LONE_SETS[seat][card] is the set that lies on the table once the seat has played the card alone.
LONE_SETS = tuple(
    {card: CardSet(seat, (card,), card.high) for card in ALL_CARDS} for seat in _SEATS
)
# LONE_PLAYS[seat][card] is the event (not the action) in which the seat plays the card alone.
LONE_PLAYS = tuple(
    {card: SetPlayed(seat, (card,), card.high) for card in ALL_CARDS} for seat in _SEATS
)
# PASSED[seat] is the event in which the seat passes.
PASSED = tuple(map(Passed, _SEATS))
