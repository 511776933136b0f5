"""Figures with their 95% intervals."""

from collections.abc import Mapping
from math import hypot, sqrt
from statistics import NormalDist

from attrs import frozen

_Z = NormalDist().inv_cdf(0.975)


@frozen
class Estimate:
    """A figure with its 95% confidence interval."""

    value: float
    low: float
    high: float


def wilson(wins: float, games: int) -> Estimate:
    if not games:
        return Estimate(0, 0, 1)
    share, middle = wins / games, (wins + _Z**2 / 2) / (games + _Z**2)
    margin = _Z * sqrt(wins * (1 - share) + _Z**2 / 4) / (games + _Z**2)
    return Estimate(share, max(0, min(share, middle - margin)), min(1, max(share, middle + margin)))


def mean(counts: Mapping[int, int]) -> Estimate | None:
    n, total, squares = (
        sum(count * value**power for value, count in counts.items()) for power in (0, 1, 2)
    )
    if n < 30:  # too few for an interval from the normal distribution
        return None
    margin = _Z * sqrt((n * squares - total**2) / (n - 1)) / n
    return Estimate(total / n, total / n - margin, total / n + margin)


def difference(a: Estimate, b: Estimate) -> Estimate:
    """``b`` less ``a``, for independent samples: Newcombe's method adds the margins' squares."""
    value = b.value - a.value
    below, above = (
        hypot(b.value - b.low, a.high - a.value),
        hypot(b.high - b.value, a.value - a.low),
    )
    return Estimate(value, value - below, value + above)
