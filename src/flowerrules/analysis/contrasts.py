"""Contrasts: the facts by which one action is better than another.

A field whose name starts with ``other_`` is about the other, worse action. ``plays_left`` is the
fewest sets that empty the hand after the action.
"""

from typing import NamedTuple, TypeAlias

from attrs import frozen

from flowerrules import kota_bunga as kota
from flowerrules.bots.ranking import Kind

# Of Kota Bunga. A risk is a probability, with every deal of the unseen cards equally likely.


@frozen
class Blocks:
    """A rival with few cards is less likely to be able to go out on this set."""

    seat: int
    risk: float
    other_risk: float
    has_other_rivals: bool  # the risks ignore that another rival may beat the set first


@frozen
class Joins:
    """The play makes these cards neighbours. They form a new set, which may also save plays."""

    cards: tuple[kota.Card, ...]
    plays_left: int
    other_plays_left: int


@frozen
class SavesPlays:
    """Fewer sets empty the rest of the hand."""

    plays_left: int
    other_plays_left: int


@frozen
class Builds:
    """These cards can form a set later, but the other action plays at least one of them."""

    cards: tuple[kota.Card, ...]


@frozen
class KeepsASet:
    """The action keeps a set that the other action plays or breaks up."""

    kept: Kind
    may_win_the_lead: bool


@frozen
class HoldsTheTrick:
    """The set is less likely to be beaten. Compared with a pass, ``other_risk`` is ``None``."""

    played: Kind
    risk: float
    other_risk: float | None


@frozen
class Sheds:
    """The action plays the weakest of the isolated cards that the other action would leave.

    A card is isolated if it forms no set with its neighbours in the hand.
    """

    played: Kind


@frozen
class ShedsMore:
    """The action plays more cards. The fields are numbers of cards."""

    cards: int
    other_cards: int


# Of Bella Blümchen


@frozen
class TakesMore:
    """The move takes more flowers."""

    flowers: int
    other_flowers: int


@frozen
class FewerGoodRolls:
    """Fewer sides of the die bring the next player to a pile that is face up now."""

    seat: int
    sides: int
    good_rolls: int
    other_good_rolls: int


@frozen
class SmallerPiles:
    """On average over the die, the next player can take fewer of the flowers that are face up."""

    seat: int
    flowers: float
    other_flowers: float


Contrast: TypeAlias = (
    Blocks
    | Joins
    | SavesPlays
    | Builds
    | KeepsASet
    | HoldsTheTrick
    | Sheds
    | ShedsMore
    | TakesMore
    | FewerGoodRolls
    | SmallerPiles
)


class Advantage(NamedTuple):
    """A contrast, and how much it matters. The most important one is reported."""

    # In Kota Bunga this is roughly a chance of winning, and in Bella Blümchen a number of flowers.
    importance: float
    contrast: Contrast
