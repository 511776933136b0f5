"""Shares and means, with confidence intervals that all hold at once.

The games of one deal share their luck, so they are not independent. A sample is therefore counted
in deals: it says how many deals had which total over how many games.
"""

from collections.abc import Mapping
from fractions import Fraction
from math import expm1, hypot, sqrt
from statistics import NormalDist
from typing import NamedTuple, TypeAlias

from flowerrules.analysis.estimate import Estimate as Estimate  # pickles name it by this module
from flowerrules.analysis.estimate import wilson


class DealTotal(NamedTuple):
    """A quantity, such as a bot's wins, summed over the finished games of one deal."""

    total: Fraction | int
    games: int


Sample: TypeAlias = Mapping[DealTotal, int]

_ERROR_RATE = 0.05
# A smaller sample gives no mean.
_FEWEST_GAMES = 30
_FEWEST_DEALS = 5


class _Moments(NamedTuple):
    deals: int
    games: int
    mean: float  # for one game
    spread: float  # the sum of each deal's squared distance from the total that the mean predicts


def critical_value(intervals: int) -> float:
    """The normal quantile that gives each interval an equal part of the error rate (Bonferroni)."""
    return NormalDist().inv_cdf(1 - _ERROR_RATE / intervals / 2)


def distinct_shares(shares: int) -> int:
    """How many intervals it takes to cover shares that add up to 1.

    A lone share is certain, and the second of two mirrors the first.
    """
    return shares if shares > 2 else shares - 1


def share(wins: Sample, z: float) -> Estimate:
    """Wilson's interval, for as many independent games as the deals are worth.

    At worst a deal's games all go one way, and it is worth one game. The observed spread says how
    much more it is worth. So that a few even deals can't promise too much, z² deals of the worst
    kind are added.
    """
    moments = _moments(wins)
    if not moments.games:
        return Estimate(0, 0, 1)
    squared_sizes = sum(games**2 * deals for (_, games), deals in wins.items())
    worst_spread = moments.mean * (1 - moments.mean) * squared_sizes
    observed_ratio = min(moments.spread / worst_spread, 1) if worst_spread else 1
    cautious_ratio = (moments.deals * observed_ratio + z**2) / (moments.deals + z**2)
    independent_games = moments.games**2 / squared_sizes / cautious_ratio
    return wilson(moments.mean, independent_games, z)


def mean(totals: Sample, z: float) -> Estimate | None:
    """The mean for a game with Student's interval, or ``None`` if the sample is too small."""
    moments = _moments(totals)
    if moments.games < _FEWEST_GAMES or moments.deals < _FEWEST_DEALS:
        return None
    freedom = moments.deals - 1
    error_of_total = sqrt(moments.spread * moments.deals / freedom)
    margin = students_t(z, freedom) * error_of_total / moments.games
    return Estimate(moments.mean, moments.mean - margin, moments.mean + margin)


def students_t(z: float, freedom: int) -> float:
    """The quantile of Student's t that matches the normal quantile ``z``, approximately."""
    return sqrt(freedom * expm1(z**2 * (freedom - 1.5) / (freedom - 1) ** 2))


def _moments(sample: Sample) -> _Moments:
    all_games = sum(games * deals for (_, games), deals in sample.items())
    grand_total = sum(total * deals for (total, _), deals in sample.items())
    average = Fraction(grand_total, all_games or 1)
    spread = sum((total - average * games) ** 2 * deals for (total, games), deals in sample.items())
    return _Moments(sum(sample.values()), all_games, float(average), float(spread))


def difference(a: Estimate, b: Estimate, widen: float = 1) -> Estimate:
    """``b`` less ``a``, for independent samples: Newcombe's method adds the margins' squares."""
    value = b.value - a.value
    below = widen * hypot(b.value - b.low, a.high - a.value)
    above = widen * hypot(b.high - b.value, a.value - a.low)
    return Estimate(value, value - below, value + above)


def differs(change: Estimate) -> bool:
    """Whether a difference is more than luck, which is if its interval leaves out 0."""
    return not change.low <= 0 <= change.high
