"""The facts by which one action differs from another. Each is in favour of the first."""

from typing import TypeAlias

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
    has_other_rivals: bool  # who may beat the set first, which the risks leave out


@frozen
class Joins:
    """The gap closes, and these cards become a set: a stronger one, or one that saves plays."""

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
    """These cards come together later, and the other action spends one of them."""

    cards: tuple[kota.Card, ...]


@frozen
class KeepsASet:
    """A set stays in the hand, which the other action plays or breaks up."""

    kept: Kind
    may_win_the_lead: bool


@frozen
class HoldsTheTrick:
    """The set is less likely to be beaten. There is no ``other_risk`` against a pass."""

    played: Kind
    risk: float
    other_risk: float | None


@frozen
class Sheds:
    """It plays the weakest of the cards that the other action leaves with no partner beside it."""

    played: Kind


@frozen
class ShedsMore:
    cards: int
    other_cards: int


# Of Bella Blümchen


@frozen
class TakesMore:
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
# A weight and its contrast. The heaviest one is reported. In Kota Bunga a weight is roughly how
# much chance of winning the contrast is worth, and in Bella Blümchen a number of flowers.
Weighed: TypeAlias = tuple[float, Contrast]
