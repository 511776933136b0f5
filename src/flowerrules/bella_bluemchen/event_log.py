"""What an action brings about, as everyone at the table sees it."""

from typing import ClassVar, TypeAlias

from attrs import field, frozen

from flowerrules.core.citations import Clause

from .board import Face
from .rulebook import CLAUSE

# The clauses that a ``Moved`` event may cite.
BY_DOTS = CLAUSE["bella.move.dots"]
ON_BELLA_FACE = CLAUSE["bella.move.free"]
BACKWARDS = CLAUSE["bella.variation.direction"]


@frozen
class Rolled:
    """In the turn of ``seat``, the die showed ``face``."""

    seat: int
    face: Face
    clause: ClassVar[Clause] = CLAUSE["bella.die.faces"]


@frozen
class Moved:
    """``seat`` moved Bella."""

    seat: int
    path: tuple[int, ...]
    """The squares that she stepped on, without her start. On the Bella face it is one square."""
    clause: Clause = field(default=BY_DOTS, kw_only=True, eq=False, repr=False)
    """What allowed it: the dots, the Bella face, or the variation if she walked back."""


@frozen
class Took:
    """``seat`` took the ``count`` flowers at ``square``."""

    seat: int
    square: int
    count: int
    clause: ClassVar[Clause] = CLAUSE["bella.take.pile"]


@frozen
class Missed:
    """``seat`` got nothing."""

    seat: int
    clause: ClassVar[Clause] = CLAUSE["bella.take.miss"]


@frozen
class Revealed:
    """A flower was turned and laid at ``square``."""

    square: int
    clause: ClassVar[Clause] = CLAUSE["bella.reveal.face-down"]


@frozen
class GameWon:
    """The game is over, and ``seats`` win."""

    seats: frozenset[int]
    clause: ClassVar[Clause] = CLAUSE["bella.end.highest-tower"]


Event: TypeAlias = Rolled | Moved | Took | Missed | Revealed | GameWon
