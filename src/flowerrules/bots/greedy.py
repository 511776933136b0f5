"""Rules of thumb: keep the hand that is easiest to empty, or go to the largest pile."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random

from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules._games import Action, State, View
from flowerrules.bots.forcing import Search, node_of
from flowerrules.bots.sets import PER_CARD, split, without
from flowerrules.kota_bunga.model import Hand

_PASS_BONUS = 0.2  # so it passes only where each answer would leave a worse hand
_BUDGET = 12  # moves; without any, it still finds sets that nobody can beat


def ranked(legal: Sequence[Action], table: View | State, rng: Random) -> Sequence[Action]:
    """The actions of the player to act, best first. Of a state it reads only what they know."""
    if isinstance(table, (bella.View, bella.State)):
        # Equals come in random order. A fixed one could circle past the last pile for ever.
        moves = [action for action in legal if isinstance(action, bella.Move)]
        return sorted(moves, key=lambda move: rng.random() - table.face_up[move.square])
    if len(legal) == 1:
        return legal
    hand = table.hand if isinstance(table, kota.View) else table.hands[table.to_act or 0]
    order = sorted(legal, key=lambda action: _cost(hand, getattr(action, "cards", ())))
    # With more sets in the hand, so short a search finds next to nothing.
    sets, most = len(split(hand)), 4 if table.rules.players == 2 else 2
    if sets > most or table.finished:
        return order
    if win := Search(table.rules, node_of(table)).first_win(order, _BUDGET if sets < 4 else 0):
        order.sort(key=lambda action: action != win)
    return order


@lru_cache(maxsize=1 << 12)
def _cost(hand: Hand, played: tuple[kota.Card, ...]) -> float:
    return burden(without(hand, played)) if played else burden(hand) - _PASS_BONUS


def burden(hand: Hand) -> float:
    """How hard a hand is to empty."""
    return sum(map(_BURDENS.__getitem__, split(hand)))


def _of_a_set(size: int, number: int) -> float:
    """Each set needs a turn. A long or a high one is easier to get rid of, and may win a trick."""
    return 1 - 0.2 * (min(size, 3) - 1) - number * (0.03 if size == 1 else 0.015)


_BURDENS = [_of_a_set(*divmod(strength, PER_CARD)) for strength in range(PER_CARD * 10)]
