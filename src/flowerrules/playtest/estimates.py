"""Shares and means, with confidence intervals that all hold at once.

The games of one deal share their luck, so they are not independent. In statistical terms, each deal
is a cluster, and the intervals are those of a cluster sample.
"""

from collections.abc import Mapping
from fractions import Fraction
from math import expm1, hypot, sqrt
from statistics import NormalDist
from typing import NamedTuple, TypeAlias

from flowerrules.analysis.estimate import Estimate as Estimate  # older pickles load it from here
from flowerrules.analysis.estimate import wilson


class DealTotal(NamedTuple):
    """A quantity, such as a bot's wins, summed over the finished games of one deal."""

    total: Fraction | int
    games: int


Sample: TypeAlias = Mapping[DealTotal, int]  # how many deals had each total

_ERROR_RATE = 0.05
# A smaller sample gives no mean.
_FEWEST_GAMES = 30
_FEWEST_DEALS = 5


class _Moments(NamedTuple):
    deals: int
    games: int
    mean: float  # per game
    squared_errors: float  # summed over the deals: (the deal's total - mean * its games) ** 2


def critical_value(intervals: int) -> float:
    """The normal quantile that gives each interval an equal part of the error rate (Bonferroni)."""
    return NormalDist().inv_cdf(1 - _ERROR_RATE / intervals / 2)


def intervals_for_shares(share_count: int) -> int:
    """How many separate intervals are needed for shares that add up to 1.

    A single share is always 1 and needs none. Two shares need only one, since each is 1 minus the
    other. Three or more get an interval each.
    """
    return share_count if share_count > 2 else share_count - 1


def share(wins: Sample, z: float) -> Estimate:
    """A share of the wins, with Wilson's interval for the effective sample size.

    That size is the number of independent games that would give the same precision. In the worst
    case all the games of a deal end alike, and the deal counts as one game. The further the
    observed variance is below that worst case, the more games a deal counts as.
    """
    moments = _moments(wins)
    if not moments.games:
        return Estimate(0, 0, 1)
    squared_deal_sizes = sum(games**2 * deals for (_, games), deals in wins.items())
    worst_case_games = moments.games**2 / squared_deal_sizes
    worst_case_errors = moments.mean * (1 - moments.mean) * squared_deal_sizes
    variance_ratio = min(moments.squared_errors / worst_case_errors, 1) if worst_case_errors else 1
    # A few deals can show a low variance by chance. So z² imaginary deals with the worst ratio,
    # which is 1, are averaged in.
    cautious_ratio = (moments.deals * variance_ratio + z**2) / (moments.deals + z**2)
    effective_games = worst_case_games / cautious_ratio
    return wilson(moments.mean, effective_games, z)


def mean(totals: Sample, z: float) -> Estimate | None:
    """The mean per game with Student's interval, or ``None`` if the sample is too small."""
    moments = _moments(totals)
    if moments.games < _FEWEST_GAMES or moments.deals < _FEWEST_DEALS:
        return None
    degrees_of_freedom = moments.deals - 1
    error_of_total = sqrt(moments.squared_errors * moments.deals / degrees_of_freedom)
    margin = students_t(z, degrees_of_freedom) * error_of_total / moments.games
    return Estimate(moments.mean, moments.mean - margin, moments.mean + margin)


def students_t(z: float, degrees_of_freedom: int) -> float:
    """The quantile of Student's t that matches the normal quantile ``z``, approximately."""
    exponent = z**2 * (degrees_of_freedom - 1.5) / (degrees_of_freedom - 1) ** 2
    return sqrt(degrees_of_freedom * expm1(exponent))


def _moments(sample: Sample) -> _Moments:
    all_games = sum(games * deals for (_, games), deals in sample.items())
    grand_total = sum(total * deals for (total, _), deals in sample.items())
    average = Fraction(grand_total, all_games or 1)
    squared_errors = sum(
        (total - average * games) ** 2 * deals for (total, games), deals in sample.items()
    )
    return _Moments(sum(sample.values()), all_games, float(average), float(squared_errors))


def difference(a: Estimate, b: Estimate, margin_factor: float = 1) -> Estimate:
    """``b`` minus ``a``, for independent samples.

    The interval is Newcombe's, which adds the squares of the two estimates' margins. The
    resulting interval is then widened by ``margin_factor``.
    """
    value = b.value - a.value
    below = margin_factor * hypot(b.value - b.low, a.high - a.value)
    above = margin_factor * hypot(b.high - b.value, a.value - a.low)
    return Estimate(value, value - below, value + above)


def differs(change: Estimate) -> bool:
    """Whether a difference is more than luck, which is if its interval leaves out 0."""
    return not change.low <= 0 <= change.high
