"""What generic code may ask of a game."""

from __future__ import annotations

from typing import TYPE_CHECKING, Protocol, TypeVar

if TYPE_CHECKING:
    from fractions import Fraction
    from random import Random

    from flowerrules.core.actors import Asker, Chance
    from flowerrules.core.citations import Violation

R = TypeVar("R")
S = TypeVar("S")
V = TypeVar("V")
A = TypeVar("A")
A_co = TypeVar("A_co", covariant=True)
E_co = TypeVar("E_co", covariant=True)


class HasActions(Protocol[A_co]):
    """Either game's ``View``, generic in that game's ``Action``.

    A function that takes one can declare that it returns an action of the same game.
    """

    @property
    def legal_actions(self) -> tuple[A_co, ...]: ...


class Game(Protocol[R, S, V, A, E_co]):
    """A game module, generic in its ``Rules``, ``State``, ``View``, ``Action`` and ``Event``.

    Call it, but don't implement it: it may gain members.
    """

    @property
    def ID(self) -> str:
        """The game's id in records and on the command line."""

    @property
    def NAME(self) -> str:
        """The game's printed name."""

    @property
    def Rules(self) -> type[R]:
        """The class of the game's options."""

    def new_game(self, rules: R, rng: Random) -> S:
        """The state after set-up. Of ``rng`` it calls only ``random()``."""

    def validate(self, state: S) -> None:
        """Raise :class:`InvalidSetupError` if ``state`` contradicts the rules."""

    def to_act(self, state: S) -> int | Chance | None:
        """A seat, :data:`CHANCE`, or ``None`` once the game is over."""

    def legal_actions(self, state: S) -> tuple[A, ...]:
        """Exactly what :meth:`apply` accepts, in a stable order and without duplicates."""

    def chance_outcomes(self, state: S) -> tuple[tuple[A, Fraction], ...]:
        """Chance's actions with their odds. Empty unless chance is to act."""

    def sample_chance(self, state: S, rng: Random) -> A:
        """One of chance's actions, drawn with those odds."""

    def check(self, state: S, action: A, *, seat: Asker = ...) -> Violation | None:
        """Why ``action`` is refused, or ``None`` if it is legal.

        ``seat`` says who asks: a seat, :data:`CHANCE`, or ``None`` for a spectator. To ask as
        whoever is to act, leave ``seat`` out. An asker who is not to act is refused before the
        action is looked at, so that no message reveals another hand.
        """

    def apply(self, state: S, action: A, *, seat: Asker = ...) -> S:
        """The next state. Raises :class:`IllegalActionError` where :meth:`check` objects."""

    def events(self, state: S, action: A) -> tuple[E_co, ...]:
        """What a legal ``action`` brings about. Every event is public and has a ``clause``."""

    def winners(self, state: S) -> frozenset[int]:
        """The winning seats. Empty until the game is over."""

    def places(self, state: S) -> tuple[int | None, ...]:
        """By seat: 1 for the best, or ``None`` where no place is decided."""

    def view(self, state: S, seat: int | Chance | None) -> V:
        """What ``seat`` may know. ``None`` and :data:`CHANCE` see what a spectator sees."""

    def follow(self, view: V, action: A) -> V:
        """The same seat's view after whoever is to act does ``action``.

        Raises :class:`IllegalActionError` if no state that has this view allows the action.
        """

    def sample_state(self, view: V, rng: Random) -> S:
        """A state drawn uniformly from those that have this view."""

    def parse_action(self, rules: R, text: str) -> A:
        """Read an action in the game's notation, legal or not."""

    def format_action(self, rules: R, action: A) -> str:
        """Write an action in the game's notation, legal or not."""
