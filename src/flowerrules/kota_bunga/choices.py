"""Who is to act, and every action that is open to them.

The legal actions are worked out apart from :mod:`.legality`, so that each tests the other.
"""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

from flowerrules.core.errors import InvalidSetupError
from flowerrules.kota_bunga.cards import ALL_CARDS, OPENING_CARD
from flowerrules.kota_bunga.model import PASS, Action, Hand, Play, State

if TYPE_CHECKING:
    from fractions import Fraction
    from random import Random

# Plays are shared rather than rebuilt. There are only 5,065 sets, which bounds the cache.
_ALONE = {card: Play([card]) for card in ALL_CARDS}
_together = cache(Play)


def to_act(state: State) -> int | None:
    """The seat whose turn it is, or ``None`` once the game is over."""
    return state.to_act


def legal_actions(state: State) -> tuple[Action, ...]:
    """The plays, by their first card's place in the hand and then by size; last, the pass.

    :rule:`kota.trick.follow` (Beating the Previous Set, bullets 1-2; Gameplay, paragraph 1)
        Once a trick has begun, a turn is either a pass or a set that beats the latest one. After a
        set, the turn moves on.
    :rule:`kota.lead.any-set` (Starting a Trick, bullets 1-2)
        The leader begins a trick with a set of any size and number, and the turn moves on.
    """
    if state.to_act is None:
        return ()
    hand = state.hands[state.to_act]
    if state.trick:
        top = state.trick[-1]
        return (*_sets_above(hand, len(top.cards), top.number), PASS)
    leads = _sets_above(hand, 0, 0)
    return _openings(state, leads) if state.opening else tuple(leads)


def _openings(state: State, leads: list[Play]) -> tuple[Play, ...]:
    """The leads that may open the game.

    :rule:`kota.opening.card` (Gameplay, paragraph 1)
        The first set of the game must contain 1/2.
    """
    if state.rules.opening_alone:
        return (_ALONE[OPENING_CARD],)
    return tuple(play for play in leads if OPENING_CARD in play.cards)


def _sets_above(hand: Hand, size: int, number: int) -> list[Play]:
    """The sets in ``hand`` that have more than ``size`` cards, or as many and a higher number.

    :rule:`kota.set.adjacent` (General Rule, bullets 2-3)
        The cards of a set lie side by side in the hand, with no other card between them.
    :rule:`kota.set.same-number` (General Rule, bullet 3)
        One and the same number must be on every card of a set.
    """
    plays = []
    for start, first in enumerate(hand):
        if size == 0 or (size == 1 and first.high > number):
            plays.append(_ALONE[first])
        shared = None
        for card in hand[start + 1 :]:
            if shared is None:
                shared = first.low if first.low in (card.low, card.high) else first.high
                stretch = [first]
            if shared != card.low and shared != card.high:
                break
            stretch.append(card)
            if (len(stretch), shared) > (size, number):
                plays.append(_together(frozenset(stretch)))
    return plays


def chance_outcomes(state: State) -> tuple[tuple[Action, Fraction], ...]:
    """Always empty: after the deal, nothing is left to chance."""
    return ()


def sample_chance(state: State, rng: Random) -> Action:
    """Always raises :class:`~flowerrules.InvalidSetupError`: chance is never to act."""
    raise InvalidSetupError("chance is not to act: in Kota Bunga it never is")
