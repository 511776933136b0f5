"""A turn of Kota Bunga, from top to bottom: who may act, what is allowed, and what follows.

Each check returns a violation, or ``None`` if it finds nothing wrong.
"""

from collections.abc import Sequence

from flowerrules.core.actors import NOBODY
from flowerrules.core.citations import Violation
from flowerrules.core.tuples import replaced

from . import refusals
from .cards import OPENING_CARD, Card, spell
from .event_log import Event, GameWon, SetPlayed, TrickWon
from .model import Action, CardSet, Hand, Pass, State, Table, new_state
from .prebuilt import LONE_PLAYS, LONE_SETS, PASSED

# Who may act


def check_turn(table: Table, seat: int | None) -> Violation | None:
    """Why ``seat`` may not act now, if it may not. ``None`` is someone who has no seat."""
    if table.to_act is None:
        return refusals.ONE_LEFT() if table.rules.play_on else refusals.GAME_OVER()
    if seat == table.to_act:
        return None
    if table.rules.binding_passes and seat in table.passed:
        return refusals.HAS_PASSED()
    return refusals.NOT_YOUR_TURN()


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
    if len(cards) > 1 and (violation := _check_adjacent(hand, cards)):
        return violation
    if not (number := worth(cards)):
        return refusals.NO_SHARED_NUMBER(cards=spell(cards))
    if table.opening:
        return _check_opening(table, cards)
    return _check_beats(cards, number, table.trick[-1]) if table.trick else None


def _check_from_hand(hand: Hand, cards: tuple[Card, ...]) -> Violation | None:
    """Check that each card is in the hand, and is named once.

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


def _check_adjacent(hand: Hand, cards: tuple[Card, ...]) -> Violation | None:
    """Check that no other card lies between two that are named.

    :rule:`kota.set.adjacent` (General Rule, bullets 2-3)
        The cards of a set lie side by side in the hand, with no other card between them.
    """
    named = set(cards)
    has_begun = False
    stranger = None  # the first other card that follows a named one
    for card in hand:
        if card in named:
            if stranger:
                return refusals.NOT_ADJACENT(cards=spell(cards), between=str(stranger))
            has_begun = True
        elif has_begun and not stranger:
            stranger = card
    return None


def worth(cards: tuple[Card, ...]) -> int:
    """What one or more different cards are worth together, or 0 if they share no number.

    :rule:`kota.set.same-number` (General Rule, bullet 3)
        One and the same number must be on every card of a set.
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
    """Check that the first play contains 1/2, and with ``opening_alone`` nothing else.

    :rule:`kota.opening.card` (Gameplay, paragraph 1)
        The first set of the game must contain 1/2. A table may rule that it holds nothing else.
    """
    if OPENING_CARD not in cards:
        return refusals.OPENING_MISSING(cards=spell(cards))
    if table.rules.opening_alone and len(cards) > 1:
        return refusals.OPENING_NOT_ALONE(cards=spell(cards))
    return None


def _check_beats(cards: tuple[Card, ...], number: int, latest: CardSet) -> Violation | None:
    """Check that the cards beat the latest set of the trick.

    :rule:`kota.trick.follow` (Beating the Previous Set, bullets 1-2; Gameplay, paragraph 1)
        Once a trick has begun, a turn is either a pass or a set that beats the latest one. After a
        set, the turn moves on.
    """
    size = len(cards)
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
    """Move a set from the hand to the trick.

    :rule:`kota.hand.order` (General Rule, bullet 1; Overview, paragraph 3)
        Nobody may change the order of the cards in a hand.
    :rule:`kota.hand.gap-closes` (ruling kota.ruling.gap)
        When a set leaves a hand, the cards on its two sides become neighbours.
    :rule:`kota.house.passes` (our house rule, not the publisher's)
        Each set that is played cancels the passes before it. So a trick ends when all the others
        have passed in a row.
    """
    latest = LONE_SETS[seat][cards[0]] if len(cards) == 1 else CardSet(seat, cards, worth(cards))
    played = set(cards)
    kept = []
    for card in state.hands[seat]:
        if card not in played:
            kept.append(card)
    hands = replaced(state.hands, seat, tuple(kept))
    passed = state.passed if state.rules.binding_passes else NOBODY
    finished = state.finished
    is_over = False
    if not kept:
        finished, is_over = _go_out(state, seat)
    after = new_state(
        rules=state.rules,
        hands=hands,
        to_act=None if is_over else next_in_trick(hands, passed, seat, owner=seat),
        trick=(*state.trick, latest),
        passed=passed,
        out_of_play=state.out_of_play,
        opening=False,
        finished=finished,
    )
    # If the turn comes straight back to ``seat``, every other seat has passed or has no cards, so
    # the trick ends. That happens only with ``play_on``, if the beaten set's owner is out.
    return _new_trick(after) if after.to_act == seat else after


def _go_out(state: State, seat: int) -> tuple[tuple[int, ...], bool]:
    """The new ``finished`` once ``seat`` has no cards, and whether the game is then over.

    :rule:`kota.end.first-out` (Winner, bullet 1; Overview, paragraph 5)
        The first player with no cards left wins, and that ends the game.
    :rule:`kota.house.play-on` (our house rule, not the publisher's)
        A player with no cards takes the best place left, and is skipped. The rest play on until one
        alone holds cards, who is last. If a trick's winner is out, the next player with cards
        leads.
    """
    if not state.rules.play_on:
        return (), True
    finished = (*state.finished, seat)
    return finished, len(finished) == state.rules.players - 1


def _pass(state: State, seat: int) -> State:
    """Take the player out of the trick, and close it if nobody is left to answer the latest set.

    :rule:`kota.trick.won` (Passing, bullet 3; Overview, paragraph 4)
        A trick ends when everyone but the player of its latest set has passed. That player leads a
        new trick, in which all take part again.
    """
    passed, owner = state.passed | {seat}, state.trick[-1].seat
    following = next_in_trick(state.hands, passed, seat, owner)
    if following == owner:
        return _new_trick(state)
    return new_state(
        rules=state.rules,
        hands=state.hands,
        to_act=following,
        trick=state.trick,
        passed=passed,
        out_of_play=state.out_of_play,
        opening=False,
        finished=state.finished,
    )


def next_in_trick(hands: Sequence[object], passed: frozenset[int], seat: int, owner: int) -> int:
    """The nearest seat after ``seat`` that may answer the set of ``owner``, or else ``owner``.

    Only the truth value of each hand is used, so ``hands`` may also be a list of booleans.

    :rule:`kota.turn.order` (Gameplay, paragraph 1; Passing, bullet 4)
        Players act one at a time, and the turn moves clockwise.
    :rule:`kota.pass.binding` (Passing, bullet 2)
        A player who has passed takes no further part in that trick.
    """
    players = len(hands)
    seat = (seat + 1) % players
    while seat != owner and (seat in passed or not hands[seat]):
        seat = (seat + 1) % players
    return seat


def _new_trick(state: State) -> State:
    """Clear the table, and give the lead to the winner of the trick.

    If the winner has no cards left, the next seat that has some leads (:rule:`kota.house.play-on`).
    """
    winner = state.trick[-1].seat
    leader = winner if state.hands[winner] else next_in_trick(state.hands, NOBODY, winner, winner)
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
        finished=state.finished,
    )


def winners(table: Table) -> frozenset[int]:
    """The seat that went out first (:rule:`kota.end.first-out`). Empty until the game is over."""
    if table.to_act is not None:
        return NOBODY
    return frozenset({table.finished[0] if table.rules.play_on else table.trick[-1].seat})


def places(table: Table) -> tuple[int | None, ...]:
    """Each seat's place so far. Without :rule:`kota.house.play-on`, only the winner gets one."""
    return tuple([_place(table, seat) for seat in range(table.rules.players)])


def _place(table: Table, seat: int) -> int | None:
    if not table.rules.play_on:
        return 1 if seat in winners(table) else None
    for seats_ahead, finisher in enumerate(table.finished):
        if finisher == seat:
            return seats_ahead + 1
    return table.rules.players if table.to_act is None else None


# What everyone sees of it


def events(before: State, seat: int, action: Action, after: State) -> tuple[Event, ...]:
    """What an action brought about, worked out from the states before and after it."""
    if isinstance(action, Pass):
        if after.trick:
            return (PASSED[seat],)
        # ``or 0`` is for the type checker: a pass never ends the game, so some seat is to act.
        return PASSED[seat], TrickWon(before.trick[-1].seat, leader=after.to_act or 0)
    played = _set_played(seat, action.cards, after.finished)
    if after.to_act is None:
        return played, GameWon(winners(after))
    return (played,) if after.trick else (played, TrickWon(seat, leader=after.to_act))


def _set_played(seat: int, cards: tuple[Card, ...], finished: tuple[int, ...]) -> SetPlayed:
    """The event for a play. If ``seat`` has just gone out, it is the last seat in ``finished``."""
    if seat in finished:
        return SetPlayed(seat, cards, worth(cards), place=len(finished))
    return LONE_PLAYS[seat][cards[0]] if len(cards) == 1 else SetPlayed(seat, cards, worth(cards))
