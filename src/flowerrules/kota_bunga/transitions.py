"""What an action does."""

from flowerrules.core.actors import WHOEVER, Asker
from flowerrules.core.building import quick_constructor
from flowerrules.core.errors import IllegalActionError
from flowerrules.kota_bunga.cards import Card
from flowerrules.kota_bunga.legality import hand_to_act, judge
from flowerrules.kota_bunga.model import Action, CardSet, Hand, Pass, State, not_a_state

_state = quick_constructor(State)


def apply(state: State, action: Action, *, seat: Asker = WHOEVER) -> State:
    """The state after ``action``. Raises :class:`~flowerrules.IllegalActionError` if refused.

    ``seat`` says who asks. Left out, it is whoever is to act.
    """
    verdict = judge(state, hand_to_act(state), action, seat)
    if isinstance(verdict, CardSet):
        return _play(state, verdict)
    if isinstance(verdict, Pass):
        return _pass(state)
    raise IllegalActionError(verdict)


def _play(state: State, played: CardSet) -> State:
    """Move a set from the hand to the trick. An empty hand leaves nobody to act.

    :rule:`kota.end.first-out` (Winner, bullet 1; Overview, paragraph 5)
        The first player with no cards left wins, and that ends the game.
    """
    hands = list(state.hands)
    hand = hands[played.seat] = _without(hands[played.seat], played.cards)
    to_act = next_in_trick(state.rules.players, played.seat, state.passed) if hand else None
    trick = (*state.trick, played)
    return _state(state.rules, tuple(hands), to_act, trick, state.passed, state.out_of_play, False)


def _without(hand: Hand, cards: tuple[Card, ...]) -> Hand:
    """The hand that is left.

    :rule:`kota.hand.order` (General Rule, bullet 1; Overview, paragraph 3)
        Nobody may change the order of the cards in a hand.
    :rule:`kota.hand.gap-closes` (ruling kota.ruling.gap)
        When a set leaves a hand, the cards on its two sides become neighbours.
    """
    played = set(cards)
    return tuple([card for card in hand if card not in played])


def _pass(state: State) -> State:
    """Take the player out of the trick, and close it if only one player is left in it.

    :rule:`kota.pass.binding` (Passing, bullet 2)
        A player who has passed takes no further part in that trick.
    :rule:`kota.trick.won` (Passing, bullet 3; Overview, paragraph 4)
        A trick ends when everyone but the player of its latest set has passed. That player leads a
        new trick, in which all take part again.
    """
    seat = state.to_act
    assert seat is not None  # for the type checker: judge() refuses a finished game
    passed = state.passed | {seat}
    if len(passed) == state.rules.players - 1:
        return _new_trick(state)
    to_act = next_in_trick(state.rules.players, seat, passed)
    return _state(state.rules, state.hands, to_act, state.trick, passed, state.out_of_play, False)


def _new_trick(state: State) -> State:
    """Clear the table for the player of the latest set.

    :rule:`kota.trick.won` (Passing, bullet 3; Overview, paragraph 4)
        A trick ends when everyone but the player of its latest set has passed. That player leads a
        new trick, in which all take part again.
    """
    leader = state.trick[-1].seat
    out_of_play = state.out_of_play.union(*[played.cards for played in state.trick])
    return _state(state.rules, state.hands, leader, (), frozenset(), out_of_play, False)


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


def winners(state: State) -> frozenset[int]:
    """The seat whose hand is empty, if there is one.

    :rule:`kota.end.first-out` (Winner, bullet 1; Overview, paragraph 5)
        The first player with no cards left wins, and that ends the game.
    """
    if not isinstance(state, State):
        raise not_a_state(state)
    return frozenset(seat for seat, hand in enumerate(state.hands) if not hand)
