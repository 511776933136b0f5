"""What an action brings about, as everyone at the table sees it."""

from typing import ClassVar, TypeAlias

from attrs import frozen

from flowerrules.core.citations import Clause

from . import rulebook
from .cards import Card


@frozen
class SetPlayed:
    """``seat`` put ``cards`` on the table, and they are worth ``number``."""

    seat: int
    cards: tuple[Card, ...]
    number: int
    clause: ClassVar[Clause] = rulebook.FROM_HAND


@frozen
class Passed:
    """``seat`` passed."""

    seat: int
    clause: ClassVar[Clause] = rulebook.PASS_BINDING


@frozen
class TrickWon:
    """The trick is over, and ``seat`` leads the next."""

    seat: int
    clause: ClassVar[Clause] = rulebook.TRICK_WON


@frozen
class GameWon:
    """The game is over. ``seats`` holds the one winner."""

    seats: frozenset[int]
    clause: ClassVar[Clause] = rulebook.FIRST_OUT


Event: TypeAlias = SetPlayed | Passed | TrickWon | GameWon
