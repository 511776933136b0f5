"""The public functions of play. Each checks its arguments once, and then asks the rules.

``to_act`` is ``None`` only in a finished game. Wherever ``to_act or 0`` appears, an earlier check
has refused such a game, and the ``or 0`` is only for the type checker.
"""

from collections.abc import Iterable
from fractions import Fraction
from random import Random

from flowerrules.core.actors import WHOEVER, Asker, Chance, seat_or_none
from flowerrules.core.arguments import require_type
from flowerrules.core.citations import Violation
from flowerrules.core.draws import require_rng, shuffled
from flowerrules.core.errors import IllegalActionError, InvalidSetupError

from . import choices, following, setup, turn, views
from .cards import LONGEST_SET, Card, sorted_cards
from .event_log import Event
from .guards import ACTIONS, as_rules, not_a_state, not_an_action
from .model import Action, CardSet, Rules, State


def deck(rules: Rules) -> tuple[Card, ...]:
    """The cards that these rules play with, in ascending order (:rule:`kota.setup.deck`)."""
    return setup.deck(as_rules(rules))


def new_game(rules: Rules, rng: Random) -> State:
    """Shuffle and deal (:rule:`kota.setup.shuffle`)."""
    return setup.deal(rules, shuffled(deck(rules), require_rng(rng)))


def to_act(state: State) -> int | None:
    """The seat whose turn it is, or ``None`` once the game is over."""
    if not isinstance(state, State):
        raise not_a_state(state)
    return state.to_act


def legal_actions(state: State) -> tuple[Action, ...]:
    """Every action that is allowed now.

    Lone cards come first, in the order of the hand. Longer sets follow, ordered by where they start
    and then by their size. The pass comes last.
    """
    if not isinstance(state, State):
        raise not_a_state(state)
    seat = state.to_act
    return () if seat is None else choices.legal_actions(state, state.hands[seat])


def chance_outcomes(state: State) -> tuple[tuple[Action, Fraction], ...]:
    """Always empty: after the deal, nothing is left to chance."""
    if not isinstance(state, State):
        raise not_a_state(state)
    return ()


def sample_chance(state: State, rng: Random) -> Action:
    """Always raises :class:`~flowerrules.InvalidSetupError`: chance is never to act."""
    raise InvalidSetupError("chance is not to act: in Kota Bunga it never is")


def check(state: State, action: Action, *, seat: Asker = WHOEVER) -> Violation | None:
    """Why ``action`` is refused, or ``None`` if it is legal.

    ``seat`` says who asks. Left out, it is whoever is to act.
    """
    if not isinstance(state, State):
        raise not_a_state(state)
    # WHOEVER is never out of turn, so it is refused only once the game is over. ``check_turn`` does
    # not take WHOEVER, so ``None`` is passed instead: a finished game refuses every asker alike.
    if seat is not WHOEVER or state.to_act is None:
        asker = None if seat is WHOEVER else seat_or_none(state.rules.players, seat)
        if violation := turn.check_turn(state, asker):
            return violation
    if type(action) not in ACTIONS:
        raise not_an_action(action)
    return turn.check_action(state, state.hands[state.to_act or 0], action)


def apply(state: State, action: Action, *, seat: Asker = WHOEVER) -> State:
    """The state after ``action``. Raises :class:`~flowerrules.IllegalActionError` if refused.

    ``seat`` says who asks. Left out, it is whoever is to act.
    """
    if violation := check(state, action, seat=seat):
        raise IllegalActionError(violation)
    return turn.take_turn(state, state.to_act or 0, action)


def step(state: State, action: Action, seat: Asker) -> tuple[State, tuple[Event, ...], int | None]:
    """The next state, the events and who acts next, with ``action`` judged only once."""
    after = apply(state, action, seat=seat)
    return after, turn.events(state, state.to_act or 0, action, after), after.to_act


def events(state: State, action: Action) -> tuple[Event, ...]:
    """What ``action`` brings about, in order. Raises as :func:`apply` does."""
    return step(state, action, WHOEVER)[1]


def winners(state: State) -> frozenset[int]:
    """The first seat that had no cards, once the game is over (:rule:`kota.end.first-out`)."""
    if not isinstance(state, State):
        raise not_a_state(state)
    return turn.winners(state)


def places(state: State) -> tuple[int | None, ...]:
    """By seat: 1 for the winner, or ``None``. With ``play_on``, each gets a place on going out."""
    if not isinstance(state, State):
        raise not_a_state(state)
    return turn.places(state)


def view(state: State, seat: int | Chance | None) -> views.View:
    """What ``seat`` may know (:rule:`kota.view.public`). ``None`` and ``CHANCE`` are spectators."""
    if not isinstance(state, State):
        raise not_a_state(state)
    return views.view(state, seat_or_none(state.rules.players, seat))


def follow(view: views.View, action: Action) -> views.View:
    """The same seat's view after whoever is to act does ``action``.

    It raises :class:`~flowerrules.IllegalActionError` if and only if no deal that fits the view
    allows that (:rule:`kota.view.public`, :rule:`kota.set.from-hand`).
    """
    require_type(view, views.View, "a View of Kota Bunga")
    if type(action) not in ACTIONS:
        raise not_an_action(action)
    if violation := following.check(view, action):
        raise IllegalActionError(violation)
    after = turn.take_turn(following.stand_in(view, action), view.to_act or 0, action)
    return views.view(after, view.seat)


def worth(cards: Iterable[Card]) -> int | None:
    """The number that ``cards`` count as together, or ``None`` if they are no set.

    Whether they are neighbours in a hand is not checked.
    """
    named = sorted_cards(cards)
    if not 0 < len(named) <= LONGEST_SET or len(set(named)) < len(named):
        return None
    return turn.worth(named) or None


def beats(challenger: CardSet, incumbent: CardSet) -> bool:
    """Whether ``challenger`` may be played on top of ``incumbent``."""
    require_type(challenger, CardSet, "a CardSet as the challenger")
    require_type(incumbent, CardSet, "a CardSet as the incumbent")
    return turn.beats(len(challenger.cards), challenger.number, incumbent)
