"""The public functions of play. Each checks its arguments once, and then asks the rules."""

from fractions import Fraction
from random import Random

from flowerrules.core.actors import CHANCE, WHOEVER, Asker, Chance, seat_or_none
from flowerrules.core.arguments import require_type
from flowerrules.core.citations import Violation
from flowerrules.core.draws import require_rng
from flowerrules.core.errors import IllegalActionError, InvalidSetupError

from . import choices, setup, turn, views
from .event_log import Event
from .guards import ACTIONS, as_rules, not_a_state, not_an_action
from .model import OVER, REVEAL, ROLL, Action, Rules, State


def new_game(rules: Rules, rng: Random) -> State:
    """Draw Bella's square, the first player and the two flowers that start face up."""
    return setup.new_game(as_rules(rules), require_rng(rng))


def to_act(state: State) -> int | Chance | None:
    """The seat that must move, ``CHANCE`` for a roll or a reveal, or ``None`` after the end."""
    if not isinstance(state, State):
        raise not_a_state(state)
    return turn.to_act(state)


def legal_actions(state: State) -> tuple[Action, ...]:
    """Every action that is allowed now.

    Rolls come in the die's order. After a roll of dots, the clockwise move comes before the
    backward one. Moves on the Bella face, and reveals, come in the order of the squares.
    """
    if not isinstance(state, State):
        raise not_a_state(state)
    return choices.legal_actions(state)


def chance_outcomes(state: State) -> tuple[tuple[Action, Fraction], ...]:
    """Chance's legal actions with their odds. Empty unless chance is to act."""
    if not isinstance(state, State):
        raise not_a_state(state)
    return choices.chance_outcomes(state)


def sample_chance(state: State, rng: Random) -> Action:
    """Roll the die or draw a flower, with the odds of :func:`chance_outcomes`."""
    if not isinstance(state, State):
        raise not_a_state(state)
    if state.step is not ROLL and state.step is not REVEAL:
        raise InvalidSetupError("chance is not to act: no roll or reveal is due")
    return choices.sample_chance(state, require_rng(rng))


def check(state: State, action: Action, *, seat: Asker = WHOEVER) -> Violation | None:
    """Why ``action`` is refused, or ``None`` if it is legal.

    ``seat`` says who asks. Left out, it is whoever is to act.
    """
    if not isinstance(state, State):
        raise not_a_state(state)
    # WHOEVER is never out of turn, so it is refused only once the game is over. ``check_turn`` does
    # not take WHOEVER, so CHANCE is passed instead: a finished game refuses every asker alike.
    if seat is not WHOEVER or state.step is OVER:
        # CHANCE bypasses ``seat_or_none``, which would turn it into a spectator.
        is_named = seat is not WHOEVER and seat is not CHANCE
        asker = seat_or_none(state.rules.players, seat) if is_named else CHANCE
        if violation := turn.check_turn(state, asker):
            return violation
    if type(action) not in ACTIONS:
        raise not_an_action(action)
    return turn.check_action(state, action)


def apply(state: State, action: Action, *, seat: Asker = WHOEVER) -> State:
    """The state after ``action``. Raises :class:`~flowerrules.IllegalActionError` if refused.

    ``seat`` says who asks. Left out, it is whoever is to act.
    """
    if violation := check(state, action, seat=seat):
        raise IllegalActionError(violation)
    return turn.take_turn(state, action)


def step(
    state: State, action: Action, seat: Asker
) -> tuple[State, tuple[Event, ...], int | Chance | None]:
    """The next state, the events and who acts next, with ``action`` judged only once."""
    if violation := check(state, action, seat=seat):
        raise IllegalActionError(violation)
    after = turn.take_turn(state, action)
    return after, turn.events(state, action, after), turn.to_act(after)


def events(state: State, action: Action) -> tuple[Event, ...]:
    """What ``action`` brings about, in order. Raises as :func:`apply` does."""
    return step(state, action, WHOEVER)[1]


def winners(state: State) -> frozenset[int]:
    """The seats with the most flowers. Empty until the game is over."""
    if not isinstance(state, State):
        raise not_a_state(state)
    return turn.winners(state)


def places(state: State) -> tuple[int | None, ...]:
    """Each seat's place: 1 for the tallest tower, and ``None`` until the end.

    Seats with equally tall towers share a place, as in 1, 1, 3.
    """
    if not isinstance(state, State):
        raise not_a_state(state)
    return turn.places(state)


def view(state: State, seat: int | Chance | None) -> views.View:
    """What ``seat`` may know (:rule:`bella.view.public`).

    ``None`` and ``CHANCE`` are spectators.
    """
    if not isinstance(state, State):
        raise not_a_state(state)
    return views.view(state, seat_or_none(state.rules.players, seat))


def follow(view: views.View, action: Action) -> views.View:
    """The same seat's view after the seat to act, or chance, does ``action``.

    Nothing is hidden (:rule:`bella.view.public`), so it refuses exactly what :func:`apply` does.
    """
    state = views.state_of(require_type(view, views.View, "a View of Bella Blümchen"))
    return views.view(apply(state, action), view.seat)
