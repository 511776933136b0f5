"""A turn of Kota Bunga, from top to bottom: who may act, what is allowed, and what follows."""

from flowerrules.core.actors import NOBODY
from flowerrules.core.citations import Violation
from flowerrules.core.tuples import replaced

from . import refusals
from .cards import ALL_CARDS, OPENING_CARD, Card, spell
from .event_log import Event, GameWon, Passed, SetPlayed, TrickWon
from .model import PLAYERS, Action, CardSet, Hand, Pass, State, Table, new_state

# Most turns are a lone card or a pass, so those values are made once and shared.
_SEATS = range(PLAYERS.most)
LONE_SETS = tuple(
    {card: CardSet(seat, (card,), card.high) for card in ALL_CARDS} for seat in _SEATS
)
PASSED = tuple(map(Passed, _SEATS))

# Who may act


def check_turn(table: Table, seat: int | None) -> Violation | None:
    """Why ``seat`` may not act now, if it may not. ``None`` is someone who has no seat."""
    if table.to_act is None:
        return refusals.GAME_OVER()
    if seat == table.to_act:
        return None
    return refusals.HAS_PASSED() if seat in table.passed else refusals.NOT_YOUR_TURN()


# What is allowed


def check_action(table: Table, hand: Hand, action: Action) -> Violation | None:
    """The first clause that the player to act, who holds ``hand``, would break.

    :rule:`kota.lead.any-set` (Starting a Trick, bullets 1-2)
        The leader begins a trick with a set of any size and number, and the turn moves on.
    :rule:`kota.lead.must-play` (ruling kota.ruling.leader-passes)
        Whoever leads a trick has to play a set, and may not pass.
    :rule:`kota.pass.free` (Passing, bullet 1)
        A player who faces a set may always pass, even with a set in hand that would beat it.
    """
    if isinstance(action, Pass):
        return None if table.trick else refusals.LEADER_PASSES()
    cards = action.cards
    if violation := _check_from_hand(hand, cards):
        return violation
    if len(cards) > 1 and (violation := _check_set(hand, cards)):
        return violation
    if table.opening:
        return _check_opening(table, cards)
    return _check_beats(cards, table.trick[-1]) if table.trick else None


def _check_from_hand(hand: Hand, cards: tuple[Card, ...]) -> Violation | None:
    """Each card is held, and named once.

    :rule:`kota.set.from-hand` (General Rule, bullets 2-3)
        A set is at least one card, and each of its cards comes out of its player's own hand.
    """
    if not cards:
        return refusals.NO_CARDS()
    held = set(hand)
    for card in cards:
        if card not in held:
            return refusals.NOT_IN_HAND(card=str(card))
        if cards.count(card) > 1:
            return refusals.NAMED_TWICE(card=str(card))
    return None


def _check_set(hand: Hand, cards: tuple[Card, ...]) -> Violation | None:
    """Several cards are neighbours, and share a number.

    :rule:`kota.set.adjacent` (General Rule, bullets 2-3)
        The cards of a set lie side by side in the hand, with no other card between them.
    :rule:`kota.set.same-number` (General Rule, bullet 3)
        One and the same number must be on every card of a set.
    """
    named = set(cards)
    places = [place for place, card in enumerate(hand) if card in named]
    for card in hand[places[0] : places[-1]]:
        if card not in named:
            return refusals.NOT_ADJACENT(cards=spell(cards), between=str(card))
    return None if worth(cards) else refusals.NO_SHARED_NUMBER(cards=spell(cards))


def worth(cards: tuple[Card, ...]) -> int:
    """What one or more different cards are worth together, or 0 if they share no number.

    :rule:`kota.set.lone-card` (General Rule, bullet 7)
        A card played alone is worth the higher of its two numbers.
    :rule:`kota.hand.either-number` (General Rule, bullet 1; Overview, paragraph 3)
        A card may be turned where it stands, so either of its numbers can join a set.
    :rule:`kota.set.worth` (ruling kota.ruling.worth)
        A set of two or more cards is worth the number that they share, even if it is the lower
        number of each.
    """
    first = cards[0]
    if len(cards) == 1 or _is_on_all(first.high, cards):
        return first.high
    return first.low if _is_on_all(first.low, cards) else 0


def _is_on_all(number: int, cards: tuple[Card, ...]) -> bool:
    for card in cards:  # noqa: SIM110 (all() takes twice as long)
        if number != card.low and number != card.high:
            return False
    return True


def _check_opening(table: Table, cards: tuple[Card, ...]) -> Violation | None:
    """The first play holds 1/2, and with ``opening_alone`` nothing else.

    :rule:`kota.opening.card` (Gameplay, paragraph 1)
        The first set of the game must contain 1/2. A table may rule that it holds nothing else.
    """
    if OPENING_CARD not in cards:
        return refusals.OPENING_MISSING(cards=spell(cards))
    if table.rules.opening_alone and len(cards) > 1:
        return refusals.OPENING_NOT_ALONE(cards=spell(cards))
    return None


def _check_beats(cards: tuple[Card, ...], latest: CardSet) -> Violation | None:
    """A set that follows must beat the latest.

    :rule:`kota.trick.follow` (Beating the Previous Set, bullets 1-2; Gameplay, paragraph 1)
        Once a trick has begun, a turn is either a pass or a set that beats the latest one. After a
        set, the turn moves on.
    """
    size, number = len(cards), worth(cards)
    if beats(size, number, latest):
        return None
    if size < len(latest.cards):
        return refusals.TOO_FEW_CARDS(cards=spell(cards), size=size, table_size=len(latest.cards))
    return refusals.NOT_HIGHER(cards=spell(cards), number=number, table_number=latest.number)


def beats(size: int, number: int, latest: CardSet) -> bool:
    """Whether ``size`` cards that are worth ``number`` may be played on top of ``latest``.

    :rule:`kota.beat.more-cards` (General Rule, bullet 5)
        A set beats any set of fewer cards, whatever their numbers.
    :rule:`kota.beat.higher-number` (General Rule, bullet 6)
        Between sets of equal size, only a strictly higher number wins.
    """
    extra = size - len(latest.cards)
    return extra > 0 or (extra == 0 and number > latest.number)


# What follows


def take_turn(state: State, seat: int, action: Action) -> State:
    """The state after an action that is allowed."""
    if isinstance(action, Pass):
        return _pass(state, seat)
    return _play(state, seat, action.cards)


def _play(state: State, seat: int, cards: tuple[Card, ...]) -> State:
    """Move a set from the hand to the trick. A hand that is then empty has won.

    :rule:`kota.hand.order` (General Rule, bullet 1; Overview, paragraph 3)
        Nobody may change the order of the cards in a hand.
    :rule:`kota.hand.gap-closes` (ruling kota.ruling.gap)
        When a set leaves a hand, the cards on its two sides become neighbours.
    """
    latest = LONE_SETS[seat][cards[0]] if len(cards) == 1 else CardSet(seat, cards, worth(cards))
    played, kept = set(cards), []
    for card in state.hands[seat]:
        if card not in played:
            kept.append(card)
    return new_state(
        rules=state.rules,
        hands=replaced(state.hands, seat, tuple(kept)),
        to_act=next_in_trick(state.rules.players, seat, state.passed) if kept else None,
        trick=(*state.trick, latest),
        passed=state.passed,
        out_of_play=state.out_of_play,
        opening=False,
    )


def _pass(state: State, seat: int) -> State:
    """Take the player out of the trick, and close it if only one player is left in it."""
    passed = state.passed | {seat}
    if is_trick_over(state.rules.players, passed):
        return _new_trick(state, leader=state.trick[-1].seat)
    return new_state(
        rules=state.rules,
        hands=state.hands,
        to_act=next_in_trick(state.rules.players, seat, passed),
        trick=state.trick,
        passed=passed,
        out_of_play=state.out_of_play,
        opening=False,
    )


def next_in_trick(players: int, seat: int, passed: frozenset[int]) -> int:
    """The nearest seat clockwise from ``seat`` that has not passed.

    :rule:`kota.turn.order` (Gameplay, paragraph 1; Passing, bullet 4)
        Players act one at a time, and the turn moves clockwise.
    :rule:`kota.pass.binding` (Passing, bullet 2)
        A player who has passed takes no further part in that trick.
    """
    seat = (seat + 1) % players
    while seat in passed:
        seat = (seat + 1) % players
    return seat


def is_trick_over(players: int, passed: frozenset[int]) -> bool:
    """Whether only one player is left in the trick, who is always that of its latest set.

    :rule:`kota.trick.won` (Passing, bullet 3; Overview, paragraph 4)
        A trick ends when everyone but the player of its latest set has passed. That player leads a
        new trick, in which all take part again.
    """
    return len(passed) == players - 1


def _new_trick(state: State, leader: int) -> State:
    """Clear the table."""
    cleared: tuple[Card, ...] = ()
    for played in state.trick:
        cleared += played.cards
    return new_state(
        rules=state.rules,
        hands=state.hands,
        to_act=leader,
        trick=(),
        passed=NOBODY,
        out_of_play=state.out_of_play.union(cleared),
        opening=False,
    )


def winners(state: State) -> frozenset[int]:
    """The player who ended the game with their last set, or nobody while it goes on.

    :rule:`kota.end.first-out` (Winner, bullet 1; Overview, paragraph 5)
        The first player with no cards left wins, and that ends the game.
    """
    return frozenset({state.trick[-1].seat}) if state.to_act is None else NOBODY


# What everyone sees of it


def events(before: State, seat: int, action: Action, after: State) -> tuple[Event, ...]:
    """What an action brought about, read off the states on its two sides."""
    if isinstance(action, Pass):
        return (PASSED[seat],) if after.trick else (PASSED[seat], TrickWon(before.trick[-1].seat))
    played = SetPlayed(seat, action.cards, after.trick[-1].number)
    return (played, GameWon(winners(after))) if after.to_act is None else (played,)
