"""Figures with intervals that hold together.

Games of one deal share their luck, so a sample is counted in deals: it says how many deals had
which total over how many games.
"""

from collections.abc import Mapping
from fractions import Fraction
from math import expm1, hypot, sqrt
from statistics import NormalDist
from typing import TypeAlias

from flowerrules.analysis.estimate import Estimate as Estimate  # pickles name it by this module
from flowerrules.analysis.estimate import wilson

Sample: TypeAlias = Mapping[tuple[Fraction | int, int], int]

_ERROR_RATE = 0.05
_FEWEST_GAMES, _FEWEST_DEALS = 30, 5  # for a mean


def critical_value(figures: int) -> float:
    """Bonferroni's: each of so many figures gets its part of the error rate."""
    return NormalDist().inv_cdf(1 - _ERROR_RATE / figures / 2)


def share(wins: Sample, z: float) -> Estimate:
    """Wilson's interval, for as many independent games as the deals are worth.

    At worst a deal's games all go one way, and it is worth one game. The spread that was seen says
    how much better it is. So that a few even deals can't promise too much, z² of the worst
    kind are added.
    """
    deals, games, value, spread = _moments(wins)
    if not games:
        return Estimate(0, 0, 1)
    squares = sum(size**2 * count for (_, size), count in wins.items())
    of_worst = spread / (value * (1 - value) * squares) if 0 < value < 1 else 1
    of_worst = (deals * min(of_worst, 1) + z**2) / (deals + z**2)
    return wilson(value, games**2 / squares / of_worst, z)


def mean(totals: Sample, z: float) -> Estimate | None:
    """Student's interval, if there is enough for one."""
    deals, games, value, spread = _moments(totals)
    if games < _FEWEST_GAMES or deals < _FEWEST_DEALS:
        return None
    margin = students_t(z, deals - 1) * sqrt(spread * deals / (deals - 1)) / games
    return Estimate(value, value - margin, value + margin)


def students_t(z: float, freedom: int) -> float:
    """The quantile of Student's t that matches the normal quantile ``z``, approximately."""
    return sqrt(freedom * expm1(z**2 * (freedom - 1.5) / (freedom - 1) ** 2))


def _moments(sample: Sample) -> tuple[int, int, float, float]:
    """The deals, the games, the mean for a game, and the deals' squared distances from it."""
    games = sum(size * count for (_, size), count in sample.items())
    value = Fraction(sum(total * count for (total, _), count in sample.items()), games or 1)
    spread = sum((total - value * size) ** 2 * count for (total, size), count in sample.items())
    return sum(sample.values()), games, float(value), float(spread)


def difference(a: Estimate, b: Estimate, widen: float = 1) -> Estimate:
    """``b`` less ``a``, for independent samples: Newcombe's method adds the margins' squares."""
    value = b.value - a.value
    below = widen * hypot(b.value - b.low, a.high - a.value)
    above = widen * hypot(b.high - b.value, a.value - a.low)
    return Estimate(value, value - below, value + above)
