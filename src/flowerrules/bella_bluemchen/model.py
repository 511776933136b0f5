"""The values of Bella Blümchen: rules, actions and the state.

To *turn* a flower is to turn it face up. The code calls that step a *reveal*, and keeps the name
``turn`` for a player's turn. A *walk* is the move after a roll of dots, and a *free move* is the
move after a roll of the Bella face.
"""

from enum import StrEnum
from typing import Final, TypeAlias

from attrs import field, frozen

from flowerrules.core.arguments import require_int
from flowerrules.core.limits import MAX_PLAYERS
from flowerrules.core.options import Listing, Number, Switch, require_switches

from . import board
from .board import BELLA, Die, Face, Meadow, read_die, read_meadow

# A number of flowers for each square of the meadow.
Counts: TypeAlias = tuple[int, ...]

_PLAYERS = Number(help="How many play.", basis="bella.setup.players", least=2, most=MAX_PLAYERS)
_EITHER_DIRECTION = Switch(help="Play the variation.", basis="bella.variation.direction")
_MAY_STAY = Switch(help="Bella may stay put on the Bella face.", basis="bella.ruling.stay")
_AFTER_MISS = Switch(help="A miss turns a flower too.", basis="bella.ruling.reveal-after-miss")
_MEADOW = Listing(
    help="Your own meadow, clockwise, such as 'daisy 3, rose 4, stone 0'.",
    basis="bella.ruling.meadow",
    write=lambda meadow: ", ".join(f"{name} {copies}" for name, copies in meadow),
)
_DIE = Listing(
    help="Your own die, such as '1, 2, 3, bella'.",
    basis="bella.ruling.die",
    write=lambda die: ", ".join(map(str, die)),
)


def player_count(players: int) -> int:
    """``players``, if that many can play.

    :rule:`bella.setup.players` (ruling bella.ruling.players)
        From 2 to 24 can play.
    """
    return require_int(players, "the number of players", _PLAYERS.least, _PLAYERS.most)


@frozen
class Rules:
    """The options of a game, which :ref:`a table <bella-bluemchen-options>` explains.

    ``meadow`` is (name, copies) pairs, and ``die`` is dot counts and :data:`BELLA`. The defaults of
    both are our assumptions, because the rulebook describes neither.
    """

    players: int = field(converter=player_count, metadata={"option": _PLAYERS})
    either_direction: bool = field(default=False, metadata={"option": _EITHER_DIRECTION})
    meadow: Meadow = field(
        default=board.DEFAULT_MEADOW, converter=read_meadow, metadata={"option": _MEADOW}
    )
    die: Die = field(default=board.DEFAULT_DIE, converter=read_die, metadata={"option": _DIE})
    may_stay: bool = field(default=True, metadata={"option": _MAY_STAY})
    reveal_after_miss: bool = field(default=True, metadata={"option": _AFTER_MISS})

    def __attrs_post_init__(self) -> None:
        require_switches(self)
        board.require_reach(self.meadow, self.die)


def _any_face(face: Face) -> Face:
    """A well-formed face. Whether the game's die has it is checked when the action is judged."""
    return BELLA if face is BELLA else require_int(face, "a die face other than BELLA")


def _any_square(square: int) -> int:
    """A well-formed square. Whether the meadow has it is checked when the action is judged."""
    return require_int(square, "a square")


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
    """A moment of a game. Nothing in it is secret.

    The face-down flowers have no order: chance picks one only when a flower is turned.

    Get one from :func:`new_game`, :func:`set_up` or :func:`position`. The constructor is not
    public and checks nothing.
    """

    rules: Rules
    """The options of this game."""
    square: int
    """Where Bella stands."""
    turn: int
    """The seat whose turn it is, even while chance is to act. After the end, who moved last."""
    step: NextStep
    """What comes next."""
    face: Face | None
    """What the die shows. ``None`` except before a move."""
    face_up: Counts
    """The size of the pile at each square."""
    face_down: Counts
    """How many of each square's flowers are still to be turned."""
    collected: tuple[Counts, ...]
    """Each seat's tower: how many of each square's flowers the seat has taken."""


def new_state(
    *,
    rules: Rules,
    square: int,
    turn: int,
    step: NextStep,
    face: Face | None,
    face_up: Counts,
    face_down: Counts,
    collected: tuple[Counts, ...],
) -> State:
    """Build a state from keyword arguments.

    Python passes keywords to a function far faster than to a class, so this is quicker than
    ``State(rules=..., ...)``.
    """
    return State(rules, square, turn, step, face, face_up, face_down, collected)
