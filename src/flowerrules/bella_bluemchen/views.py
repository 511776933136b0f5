"""What one seat may know, which in this game is everything."""

from attrs import frozen

from flowerrules.core.actors import Chance
from flowerrules.core.citations import Violation

from . import choices, turn
from .board import Face
from .guards import ACTIONS, not_an_action
from .model import Action, Counts, NextStep, Rules, State


@frozen(slots=False, getstate_setstate=True)  # built often and read little: quicker without slots
class View:
    """What a seat or a spectator may know. Get one from :func:`view`.

    ``rules``, ``square``, ``turn``, ``step``, ``face``, ``face_up``, ``face_down`` and
    ``collected`` are as in :class:`State`.
    """

    rules: Rules
    seat: int | None
    """Whose view it is. ``None`` is a spectator."""
    to_act: int | Chance | None
    """A seat, ``CHANCE``, or ``None`` once the game is over."""
    winners: frozenset[int]
    """Empty until the game is over."""
    legal_actions: tuple[Action, ...]
    """Empty unless this seat is to act."""
    square: int
    turn: int
    step: NextStep
    face: Face | None
    face_up: Counts
    face_down: Counts
    collected: tuple[Counts, ...]

    @property
    def places(self) -> tuple[int | None, ...]:
        """What :func:`~flowerrules.bella_bluemchen.places` gives."""
        return turn.places(state_of(self))

    def check(self, action: Action) -> Violation | None:
        """What :func:`~flowerrules.bella_bluemchen.check` says when this seat asks."""
        state = state_of(self)
        if violation := turn.check_turn(state, self.seat):
            return violation
        if type(action) not in ACTIONS:
            raise not_an_action(action)
        return turn.check_action(state, action)


def view(state: State, seat: int | None) -> View:
    """What ``seat`` may know. ``None`` is a spectator.

    :rule:`bella.view.public` (ruling bella.ruling.public)
        Everyone knows where Bella stands, the roll, every pile and every tower, and so how many of
        each kind are face down. Nobody knows which flower is turned next.
    """
    to_act = turn.to_act(state)
    winners = turn.winners(state)
    legal_actions = choices.legal_actions(state) if seat is not None and seat == to_act else ()
    return View(
        state.rules,
        seat,
        to_act,
        winners,
        legal_actions,
        state.square,
        state.turn,
        state.step,
        state.face,
        state.face_up,
        state.face_down,
        state.collected,
    )


def state_of(view: View) -> State:
    """The one state that has this view."""
    return State(
        view.rules,
        view.square,
        view.turn,
        view.step,
        view.face,
        view.face_up,
        view.face_down,
        view.collected,
    )
