"""The facts that can be given as the reason for an action. ``render`` puts them into words.

In Kota Bunga, ``played`` is the set that the action plays. Two fields describe the hand after the
action: ``best_left`` is its strongest set, and ``plays_left`` is the fewest sets that empty it.
"""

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
    """The rival at ``seat`` has only ``last_cards`` cards, and may go out by beating the set."""

    played: Kind
    last_cards: int
    seat: int | None = None  # None only from an older pickle: see ``stored``


@frozen
class Leaves:
    """A rival may beat the set, so the reason describes the hand that the play leaves."""

    played: Kind
    best_left: Kind
    plays_left: int


@frozen
class MustPass:
    """No set of the hand beats the one on the table."""

    to_beat: Kind


@frozen
class PassKeeps:
    """The player could beat the set on the table, but passes and keeps the whole hand."""

    best_left: Kind
    plays_left: int


# Of Bella Blümchen


@frozen
class OutOfReach:
    """No other tower can grow taller than the player's, whose height is ``tower``."""

    tower: int
    may_be_shared: bool


@frozen
class TakesTheLast:
    """The move ends the game."""

    flowers: int
    is_tie: bool


@frozen
class Takes:
    """The move takes ``flowers`` flowers, which may be none, and decides nothing yet.

    The die has ``sides`` sides, and ``good_rolls`` of them let the next player reach a pile.
    """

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
