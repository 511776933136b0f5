"""Following a game from one seat's view, without knowing the other hands."""

from flowerrules.core.citations import Violation

from . import refusals, setup, turn
from .cards import ALL_CARDS, OPENING_CARD, Card
from .model import Action, CardSet, Hand, Play, Rules, State, new_state
from .views import View


def check(view: View, action: Action) -> Violation | None:
    """Why ``action`` is refused, or ``None`` if some deal that fits the view allows it."""
    if violation := turn.check_turn(view, view.to_act):
        return violation
    if view.to_act == view.seat or not isinstance(action, Play):
        return turn.check_action(view, view.hand, action)
    # The hand is hidden. If it can hold the named cards at all, it may hold them side by side. So
    # the remaining rules are checked against a hand that consists of just those cards.
    return _check_hidden(view, action.cards) or turn.check_action(view, action.cards, action)


def _check_hidden(view: View, cards: tuple[Card, ...]) -> Violation | None:
    """Check that the hidden hand of the seat to act could hold these cards.

    See :rule:`kota.set.from-hand` and :rule:`kota.view.public`.
    """
    held = view.hand_sizes[view.to_act or 0]  # ``or 0`` is only for the type checker
    if len(cards) > held:
        return refusals.MORE_THAN_HELD(size=len(cards), held=held)
    own_hand = set(view.hand)
    for card in cards:
        if card in own_hand:
            return refusals.IN_OWN_HAND(card=str(card))
    return check_in_play(view.rules, view.trick, view.out_of_play, cards)


def check_in_play(
    rules: Rules, trick: tuple[CardSet, ...], out_of_play: frozenset[Card], cards: tuple[Card, ...]
) -> Violation | None:
    """Check that each card was dealt, and has not been played."""
    deck = set(setup.deck(rules))
    on_table = [card for played in trick for card in played.cards]
    for card in cards:
        if card in on_table or card in out_of_play:
            return refusals.PLAYED_BEFORE(card=str(card))
        if card not in deck:
            return refusals.NOT_IN_DECK(card=str(card))
    return None


def stand_in(view: View, action: Action) -> State:
    """A made-up state in which an allowed ``action`` has the same public effect as in the real one.

    The hidden hand that acts holds the named cards. Every other hidden card is ``blank``: a filler
    that is not among the named cards, so that playing them leaves a hand of the right size.
    """
    named = action.cards if isinstance(action, Play) else ()
    # The filler is 1/2, or the last card, 9/10, if 1/2 is named. No set has both of these cards,
    # because they share no number.
    blank = ALL_CARDS[-1] if OPENING_CARD in set(named) else OPENING_CARD
    hands: list[Hand] = []
    for seat, size in enumerate(view.hand_sizes):
        known = named if seat == view.to_act else ()
        hidden = known + tuple([blank for _ in range(size - len(known))])
        hands.append(view.hand if seat == view.seat else hidden)
    return new_state(
        rules=view.rules,
        hands=tuple(hands),
        to_act=view.to_act,
        trick=view.trick,
        passed=view.passed,
        out_of_play=view.out_of_play,
        opening=view.opening,
        finished=view.finished,
    )
