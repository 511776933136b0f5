"""What one seat may know, which in this game is everything."""

from __future__ import annotations

from typing import TYPE_CHECKING

from attrs import frozen

from flowerrules.bella_bluemchen.board import Face
from flowerrules.bella_bluemchen.choices import legal_actions, to_act
from flowerrules.bella_bluemchen.legality import check
from flowerrules.bella_bluemchen.model import Action, Counts, NextStep, Rules, State
from flowerrules.bella_bluemchen.transitions import winners
from flowerrules.core.actors import Chance, seat_or_none
from flowerrules.core.citations import Violation
from flowerrules.core.draws import require_rng
from flowerrules.core.inputs import instance

if TYPE_CHECKING:
    from random import Random


@frozen
class View:
    """What a seat or a spectator may know. Get one from :func:`view`.

    It has every field of :class:`State`, and these.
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

    def check(self, action: Action) -> Violation | None:
        """What :func:`~flowerrules.bella_bluemchen.check` says when this seat asks."""
        return check(_state_of(self), action, seat=self.seat)


def view(state: State, seat: int | Chance | None) -> View:
    """What ``seat`` may know. ``None`` and ``CHANCE`` see what a spectator sees.

    :rule:`bella.view.public` (ruling bella.ruling.public)
        Everyone knows where Bella stands, the roll, every pile and every tower, and so how many of
        each kind are face down. Nobody knows which flower is turned next.
    """
    viewer = seat_or_none(instance(state, State, "a State of Bella Blümchen").rules.players, seat)
    return View(
        rules=state.rules,
        seat=viewer,
        to_act=to_act(state),
        winners=winners(state),
        legal_actions=legal_actions(state) if viewer == to_act(state) else (),
        square=state.square,
        turn=state.turn,
        step=state.step,
        face=state.face,
        face_up=state.face_up,
        face_down=state.face_down,
        collected=state.collected,
    )


def sample_state(view: View, rng: Random) -> State:
    """The one state that has this view. Nothing is drawn from ``rng``."""
    require_rng(rng)
    return _state_of(instance(view, View, "a View of Bella Blümchen"))


def _state_of(view: View) -> State:
    up, down = view.face_up, view.face_down
    return State(view.rules, view.square, view.turn, view.step, view.face, up, down, view.collected)
