"""Rules of thumb: keep the hand that takes the fewest plays to empty, or go to the largest pile."""

from collections.abc import Sequence
from functools import lru_cache, partial
from random import Random

from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules._games import Action, State, View
from flowerrules.kota_bunga.model import Hand
from flowerrules.kota_bunga.prebuilt import SHARED

_PASS_COST = 0.5  # better than a play that brings the end no nearer, and worse than one that does


def ranked(legal: Sequence[Action], table: View | State, rng: Random) -> Sequence[Action]:
    """The actions of the player to act, best first. Of a state it reads only what they know."""
    if isinstance(table, (kota.View, kota.State)):
        hand = table.hand if isinstance(table, kota.View) else table.hands[table.to_act or 0]
        return sorted(legal, key=partial(_cost, hand))
    # Equals come in random order. A fixed one could circle past the last pile for ever.
    moves = [action for action in legal if isinstance(action, bella.Move)]
    return sorted(moves, key=lambda move: rng.random() - table.face_up[move.square])


def _cost(hand: Hand, action: Action) -> float:
    if not isinstance(action, kota.Play):
        return _sets_left(hand, ()) - _PASS_COST
    cards = action.cards
    # Between equals, spend the weakest set and keep the strong ones for taking tricks.
    return _sets_left(hand, cards) + len(cards) / 100 + cards[0].high / 2000


@lru_cache(maxsize=1 << 15)
def _sets_left(hand: Hand, played: tuple[kota.Card, ...]) -> int:
    """Into how many sets the rest of the hand falls, reading from the left."""
    count, first, number, gone = 0, None, 0, set(played)
    for card in hand:
        if card in gone:
            continue
        link = SHARED[first][card] if first else 0
        if link and number in (0, link):
            number = link
        else:
            count, first, number = count + 1, card, 0
    return count
