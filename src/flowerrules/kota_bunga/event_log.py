"""What an action brings about, as everyone at the table sees it."""

from typing import ClassVar, TypeAlias

from attrs import Factory, field, frozen

from flowerrules.core.citations import Clause
from flowerrules.core.pickles import reads_old_pickles

from .cards import Card
from .rulebook import CLAUSE


@reads_old_pickles
@frozen
class SetPlayed:
    """``seat`` put ``cards`` on the table, and they are worth ``number``."""

    seat: int
    cards: tuple[Card, ...]
    number: int
    place: int | None = field(default=None, kw_only=True)
    """Under the house rule ``play_on``, the seat's place if this set emptied its hand. Otherwise
    ``None``."""
    clause: ClassVar[Clause] = CLAUSE["kota.set.from-hand"]


@frozen
class Passed:
    """``seat`` passed."""

    seat: int
    clause: ClassVar[Clause] = CLAUSE["kota.pass.binding"]


@reads_old_pickles
@frozen
class TrickWon:
    """The trick is over, and ``seat`` has won it."""

    seat: int
    leader: int = field(default=Factory(lambda won: won.seat, takes_self=True), kw_only=True)
    """Who leads the next trick: the winner, unless they are out (house rule ``play_on``)."""
    clause: ClassVar[Clause] = CLAUSE["kota.trick.won"]


@frozen
class GameWon:
    """The game is over. ``seats`` holds the one winner."""

    seats: frozenset[int]
    clause: ClassVar[Clause] = CLAUSE["kota.end.first-out"]


Event: TypeAlias = SetPlayed | Passed | TrickWon | GameWon
