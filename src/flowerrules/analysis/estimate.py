"""A measured figure, and how far off it may be."""

from math import sqrt

from attrs import frozen


@frozen
class Estimate:
    """A figure with its 95% confidence interval.

    A playtest's intervals are simultaneous: with 95% confidence, every one contains its true value.
    """

    value: float
    low: float
    high: float


def wilson(share: float, games: float, z: float) -> Estimate:
    """Wilson's confidence interval for a share, ``z`` standard errors wide to either side."""
    middle = (share * games + z**2 / 2) / (games + z**2)
    margin = z * sqrt(games * share * (1 - share) + z**2 / 4) / (games + z**2)
    return Estimate(share, max(0, min(share, middle - margin)), min(1, max(share, middle + margin)))
