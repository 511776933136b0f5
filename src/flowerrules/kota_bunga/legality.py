"""Whether an action is legal, and if not, which clause it breaks."""

from flowerrules.core.actors import WHOEVER, Asker, seat_or_none
from flowerrules.core.citations import Violation
from flowerrules.kota_bunga import refusals
from flowerrules.kota_bunga.cards import OPENING_CARD, Card, spell
from flowerrules.kota_bunga.model import (
    Action,
    CardSet,
    Hand,
    Pass,
    Play,
    State,
    Table,
    not_a_state,
    not_an_action,
)
from flowerrules.kota_bunga.sets import beats, card_set


def check(state: State, action: Action, *, seat: Asker = WHOEVER) -> Violation | None:
    """Why ``action`` is refused, or ``None`` if it is legal.

    ``seat`` says who asks. Left out, it is whoever is to act.
    """
    verdict = judge(state, hand_to_act(state), action, seat)
    return verdict if isinstance(verdict, Violation) else None


def hand_to_act(state: State) -> Hand:
    """The hand of the player to act."""
    if not isinstance(state, State):
        raise not_a_state(state)
    return () if state.to_act is None else state.hands[state.to_act]


def judge(table: Table, hand: Hand, action: Action, seat: Asker) -> Violation | CardSet | Pass:
    """The first clause that ``action`` breaks, or else the set or pass that it makes.

    It looks at ``hand`` only once it knows that the asker is to act.

    :rule:`kota.end.first-out` (Winner, bullet 1; Overview, paragraph 5)
        The first player with no cards left wins, and that ends the game.
    """
    asker = table.to_act if seat is WHOEVER else seat_or_none(table.rules.players, seat)
    if table.to_act is None:
        return refusals.GAME_OVER()
    if asker != table.to_act:
        return _out_of_turn(table, asker)
    if isinstance(action, Play):
        return _judge_play(table, table.to_act, hand, action.cards)
    if isinstance(action, Pass):
        return _check_pass(table) or action
    raise not_an_action(action)


def _out_of_turn(table: Table, asker: int | None) -> Violation:
    """Why one who is not to act may not act.

    :rule:`kota.pass.binding` (Passing, bullet 2)
        A player who has passed takes no further part in that trick.
    :rule:`kota.turn.order` (Gameplay, paragraph 1; Passing, bullet 4)
        Players act one at a time, and the turn moves clockwise.
    """
    return refusals.HAS_PASSED() if asker in table.passed else refusals.NOT_YOUR_TURN()


def _check_pass(table: Table) -> Violation | None:
    """Anyone may pass but the leader.

    :rule:`kota.lead.must-play` (ruling kota.ruling.leader-passes)
        Whoever leads a trick has to play a set, and may not pass.
    :rule:`kota.pass.free` (Passing, bullet 1)
        A player who faces a set may always pass, even with a set in hand that would beat it.
    """
    return None if table.trick else refusals.LEADER_PASSES()


def _judge_play(
    table: Table, seat: int, hand: Hand, cards: tuple[Card, ...]
) -> Violation | CardSet:
    """The cards must be a set, and one that may be played now.

    :rule:`kota.set.same-number` (General Rule, bullet 3)
        One and the same number must be on every card of a set.
    """
    if not_held := _check_from_hand(hand, cards):
        return not_held
    if len(cards) > 1 and (apart := _check_adjacent(hand, cards)):
        return apart
    played = card_set(seat, cards)
    if played is None:
        return refusals.NO_SHARED_NUMBER(cards=spell(cards))
    if table.opening:
        return _check_opening(table, cards) or played
    return _check_beats(table, played) or played


def _check_from_hand(hand: Hand, cards: tuple[Card, ...]) -> Violation | None:
    """Each card is held, and named once.

    :rule:`kota.set.from-hand` (General Rule, bullets 2-3)
        A set is at least one card, and each of its cards comes out of its player's own hand.
    """
    if not cards:
        return refusals.NO_CARDS()
    held = set(cards).intersection(hand)
    if len(held) == len(cards):
        return None
    wrong = next(card for card in cards if card not in held or cards.count(card) > 1)
    return (refusals.NAMED_TWICE if wrong in held else refusals.NOT_IN_HAND)(card=str(wrong))


def _check_adjacent(hand: Hand, cards: tuple[Card, ...]) -> Violation | None:
    """No other card lies between two of the cards.

    :rule:`kota.set.adjacent` (General Rule, bullets 2-3)
        The cards of a set lie side by side in the hand, with no other card between them.
    """
    named = set(cards)
    places = [place for place, card in enumerate(hand) if card in named]
    if places[-1] - places[0] < len(places):
        return None
    between = next(card for card in hand[places[0] :] if card not in named)
    return refusals.NOT_ADJACENT(cards=spell(cards), between=str(between))


def _check_opening(table: Table, cards: tuple[Card, ...]) -> Violation | None:
    """The first play holds 1/2, and with ``opening_alone`` nothing else.

    :rule:`kota.opening.card` (Gameplay, paragraph 1)
        The first set of the game must contain 1/2.
    """
    if OPENING_CARD not in cards:
        return refusals.OPENING_MISSING(cards=spell(cards))
    if table.rules.opening_alone and len(cards) > 1:
        return refusals.OPENING_NOT_ALONE(cards=spell(cards))
    return None


def _check_beats(table: Table, played: CardSet) -> Violation | None:
    """A lead has nothing to beat. Any other set must beat the latest.

    :rule:`kota.lead.any-set` (Starting a Trick, bullets 1-2)
        The leader begins a trick with a set of any size and number, and the turn moves on.
    :rule:`kota.trick.follow` (Beating the Previous Set, bullets 1-2; Gameplay, paragraph 1)
        Once a trick has begun, a turn is either a pass or a set that beats the latest one. After a
        set, the turn moves on.
    """
    if not table.trick or beats(played, table.trick[-1]):
        return None
    top, cards = table.trick[-1], spell(played.cards)
    if len(played.cards) < len(top.cards):
        return refusals.TOO_FEW_CARDS(
            cards=cards, size=len(played.cards), table_size=len(top.cards)
        )
    return refusals.NOT_HIGHER(cards=cards, number=played.number, table_number=top.number)
