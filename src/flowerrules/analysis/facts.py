"""The facts that can be given as the reason for an action. ``render`` puts them into words."""

from typing import TypeAlias

from attrs import frozen

from flowerrules.bots.ranking import Kind

# Of Kota Bunga


@frozen
class GoesOut:
    """The set is the last of the hand."""


@frozen
class ThenGoesOut:
    """Nobody can beat the set, and the rest of the hand is one set."""

    played: Kind
    cards_left: int


@frozen
class Forces:
    """The win can be forced. ``unbeaten`` is the set that was played, if nobody can beat it."""

    unbeaten: Kind | None


@frozen
class KeepsTheLead:
    """Nobody can beat the set."""

    played: Kind
    plays_left: int


@frozen
class MayLetOut:
    """A rival may beat the set with their last cards."""

    played: Kind
    last_cards: int
    seat: int | None = None  # None only from an older pickle: see ``stored``


@frozen
class Leaves:
    """The set may be beaten, and this is what is left."""

    played: Kind
    best_left: Kind
    plays_left: int


@frozen
class MustPass:
    """No set of the hand beats the one on the table."""

    to_beat: Kind


@frozen
class PassKeeps:
    """What a pass by choice keeps."""

    best_left: Kind
    plays_left: int


# Of Bella Blümchen


@frozen
class OutOfReach:
    """No other tower can grow taller."""

    tower: int
    may_be_shared: bool


@frozen
class TakesTheLast:
    """The move ends the game."""

    flowers: int
    is_tie: bool


@frozen
class Takes:
    """``good_rolls`` of the die's ``sides`` then bring the next player to a pile."""

    flowers: int
    sides: int
    good_rolls: int
    next_seat: int | None = None  # None only from an older pickle: see ``stored``


Fact: TypeAlias = (
    GoesOut
    | ThenGoesOut
    | Forces
    | KeepsTheLead
    | MayLetOut
    | Leaves
    | MustPass
    | PassKeeps
    | OutOfReach
    | TakesTheLast
    | Takes
)
