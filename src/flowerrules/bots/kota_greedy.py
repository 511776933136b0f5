"""A rule of thumb for Kota Bunga: keep the hand that takes the fewest plays to empty."""

from functools import lru_cache, partial

from flowerrules import kota_bunga as kota
from flowerrules.kota_bunga.model import Hand
from flowerrules.kota_bunga.prebuilt import SHARED

_PASS_COST = 0.5  # better than a play that brings the end no nearer, and worse than one that does


def ranked(view: kota.View) -> list[kota.Action]:
    return sorted(view.legal_actions, key=partial(_cost, view.hand))


def choose(state: kota.State) -> kota.Action:
    """The best action, from what the player to act knows. It builds no view, for speed."""
    legal, hand = kota.legal_actions(state), state.hands[state.to_act or 0]
    return legal[0] if len(legal) == 1 else min(legal, key=partial(_cost, hand))


def _cost(hand: Hand, action: kota.Action) -> float:
    if isinstance(action, kota.Pass):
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
