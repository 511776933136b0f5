"""The values of Bella Blümchen: rules, actions and the state."""

from enum import StrEnum
from typing import Final, TypeAlias

from attrs import field, frozen

from flowerrules.bella_bluemchen.board import (
    BELLA,
    DEFAULT_DIE,
    DEFAULT_MEADOW,
    Die,
    Face,
    Meadow,
    read_die,
    read_meadow,
    require_reach,
)
from flowerrules.core.errors import InvalidSetupError
from flowerrules.core.inputs import flag, show, whole
from flowerrules.core.limits import MAX_PLAYERS

Counts: TypeAlias = tuple[int, ...]


def player_count(players: int) -> int:
    """``players``, if that many can play.

    :rule:`bella.setup.players` (ruling bella.ruling.players)
        From 2 to 24 can play.
    """
    return whole(players, "the number of players", 2, MAX_PLAYERS)


@frozen
class Rules:
    """The options of a game.

    The default meadow and die are our assumptions, because the rulebook describes neither.
    Pass ``meadow`` and ``die`` to play with those of your own box.
    """

    players: int = field(converter=player_count)
    """From 2 to 24."""
    either_direction: bool = False
    """Whether to play the variation (:rule:`bella.variation.direction`)."""
    meadow: Meadow = field(default=DEFAULT_MEADOW, converter=read_meadow)
    """The squares, clockwise, as (name, copies) pairs. A square with 0 copies is blank."""
    die: Die = field(default=DEFAULT_DIE, converter=read_die)
    """The faces: dot counts and :data:`BELLA`. A repeated face adds to its odds."""
    may_stay: bool = True
    """Whether Bella may stay put on the Bella face (:ruling:`bella.ruling.stay`)."""
    reveal_after_miss: bool = True
    """Whether a miss turns a flower too (:ruling:`bella.ruling.reveal-after-miss`)."""

    def __attrs_post_init__(self) -> None:
        for switch in ("either_direction", "may_stay", "reveal_after_miss"):
            flag(getattr(self, switch), switch)
        require_reach(self.meadow, self.die)


def _any_face(face: Face) -> Face:
    return BELLA if face is BELLA else whole(face, "a die face other than BELLA")


def _any_square(square: int) -> int:
    return whole(square, "a square")


@frozen
class Roll:
    """Chance's action: the die shows ``face``, a number of dots or :data:`BELLA`."""

    face: Face = field(converter=_any_face)


@frozen
class Move:
    """The player's action, even where there is only one choice: Bella goes to ``square``."""

    square: int = field(converter=_any_square)


@frozen
class Reveal:
    """Chance's action: the flower that is turned belongs to ``square``."""

    square: int = field(converter=_any_square)


Action: TypeAlias = Roll | Move | Reveal


def not_a_state(value: object) -> InvalidSetupError:
    """The error for something that is no state of this game. A view is the likeliest."""
    return InvalidSetupError(f"expected a State of Bella Blümchen, not {show(value)}")


def not_an_action(value: object) -> InvalidSetupError:
    """The error for something that is no action of this game."""
    return InvalidSetupError(
        f"expected a Roll, Move or Reveal of Bella Blümchen, not {show(value)}"
    )


class NextStep(StrEnum):
    """What comes next in a turn. Each member equals its name in lower case."""

    ROLL = "roll"
    MOVE = "move"
    REVEAL = "reveal"
    OVER = "over"


ROLL: Final = NextStep.ROLL
MOVE: Final = NextStep.MOVE
REVEAL: Final = NextStep.REVEAL
OVER: Final = NextStep.OVER


@frozen
class State:
    """A moment of a game. Nothing in it is secret: a tile is drawn only when it is turned.

    Get one from :func:`new_game`, :func:`set_up` or :func:`position`. The constructor is not
    public and checks nothing.
    """

    rules: Rules
    """The options of this game."""
    square: int
    """Where Bella stands."""
    turn: int
    """Whose turn it is, chance's steps included. After the end, who moved last."""
    step: NextStep
    """What comes next."""
    face: Face | None
    """What the die shows. ``None`` except before a move."""
    face_up: Counts
    """The size of the pile at each square."""
    face_down: Counts
    """How many of each square's flowers are still to be turned."""
    collected: tuple[Counts, ...]
    """For each seat, how many of each square's flowers it has taken."""


def plus(counts: Counts, square: int, amount: int) -> Counts:
    """``counts`` with ``amount`` more at ``square``."""
    changed = list(counts)
    changed[square] += amount
    return tuple(changed)
