"""Who is to act, and every action that is open to them.

The legal actions are worked out apart from :mod:`.legality`, so that each tests the other.
"""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from flowerrules.core.errors import InvalidSetupError
from flowerrules.kota_bunga.cards import ALL_CARDS, OPENING_CARD
from flowerrules.kota_bunga.model import PASS, Action, Hand, Play, State, not_a_state

if TYPE_CHECKING:
    from fractions import Fraction
    from random import Random

# Plays are shared rather than rebuilt.
_ALONE = {card: Play([card]) for card in ALL_CARDS}
_together = lru_cache(maxsize=8192)(Play)
# The number that two different cards have in common, or 0.
SHARED = {
    one: {other: sum({one.low, one.high} & {other.low, other.high}) for other in ALL_CARDS}
    for one in ALL_CARDS
}


def to_act(state: State) -> int | None:
    """The seat whose turn it is, or ``None`` once the game is over."""
    if not isinstance(state, State):
        raise not_a_state(state)
    return state.to_act


def legal_actions(state: State) -> tuple[Action, ...]:
    """Lone cards in hand order; longer sets by their start and then their size; the pass.

    :rule:`kota.trick.follow` (Beating the Previous Set, bullets 1-2; Gameplay, paragraph 1)
        Once a trick has begun, a turn is either a pass or a set that beats the latest one. After a
        set, the turn moves on.
    :rule:`kota.lead.any-set` (Starting a Trick, bullets 1-2)
        The leader begins a trick with a set of any size and number, and the turn moves on.
    """
    if not isinstance(state, State):
        raise not_a_state(state)
    if state.to_act is None:
        return ()
    hand = state.hands[state.to_act]
    if not state.trick:
        leads = _lone_cards(hand, 0) + _longer_sets(hand, 1, 0)
        return _openings(state, leads) if state.opening else tuple(leads)
    top = state.trick[-1]
    longer = _longer_sets(hand, len(top.cards), top.number)
    if len(top.cards) > 1:
        return (*longer, PASS)
    return (*_lone_cards(hand, top.number), *longer, PASS)


def _openings(state: State, leads: list[Play]) -> tuple[Play, ...]:
    """The leads that may open the game.

    :rule:`kota.opening.card` (Gameplay, paragraph 1)
        The first set of the game must contain 1/2.
    """
    if state.rules.opening_alone:
        return (_ALONE[OPENING_CARD],)
    return tuple([play for play in leads if OPENING_CARD in set(play.cards)])


def _lone_cards(hand: Hand, number: int) -> list[Play]:
    """The cards that are worth more than ``number`` on their own.

    :rule:`kota.set.lone-card` (General Rule, bullet 7)
        A card played alone is worth the higher of its two numbers.
    """
    return [_ALONE[card] for card in hand if card.high > number]


def _longer_sets(hand: Hand, size: int, number: int) -> list[Play]:
    """The sets of two or more that have over ``size`` cards, or as many and a higher number.

    :rule:`kota.set.adjacent` (General Rule, bullets 2-3)
        The cards of a set lie side by side in the hand, with no other card between them.
    :rule:`kota.set.same-number` (General Rule, bullet 3)
        One and the same number must be on every card of a set.
    """
    plays = []
    for start in range(len(hand) - 1):
        if shared := SHARED[hand[start]][hand[start + 1]]:
            shortest = size if shared > number else size + 1
            end = start + 1
            while end < len(hand) and SHARED[hand[start]][hand[end]] == shared:
                end += 1
                if end - start >= shortest:
                    plays.append(_together(hand[start:end]))
    return plays


def chance_outcomes(state: State) -> tuple[tuple[Action, Fraction], ...]:
    """Always empty: after the deal, nothing is left to chance."""
    if not isinstance(state, State):
        raise not_a_state(state)
    return ()


def sample_chance(state: State, rng: Random) -> Action:
    """Always raises :class:`~flowerrules.InvalidSetupError`: chance is never to act."""
    raise InvalidSetupError("chance is not to act: in Kota Bunga it never is")
