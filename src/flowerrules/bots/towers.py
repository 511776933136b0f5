"""The final towers of a game of Bella Blümchen that was cut off.

Whoever leads at the cut need not win, since many flowers may be left. So the remaining flowers are
shared out at random, as unevenly as real play on this board shares them out. That takes the same
time however many flowers are left.
"""

from functools import lru_cache
from itertools import accumulate, islice, pairwise
from math import floor, gcd, sqrt
from random import Random
from statistics import NormalDist
from typing import NamedTuple

from flowerrules import bella_bluemchen as bella
from flowerrules.bots.bella_turns import HORIZON, play_to_horizon, turns
from flowerrules.core.draws import pick

_SAMPLE_TURNS = 2_000  # the turns that are played to measure a board's unevenness
_ROUNDS_PER_BLOCK = 3  # one player's luck is often the next one's loss, so rounds are added up
_NORMAL = NormalDist()
_SHORT_HORIZON = 8


class _Group(NamedTuple):
    """Some seats, and the squares that only those seats can reach.

    On most boards, all the seats are one group. But if two people play on eight squares with a die
    of odd numbers, say, each gets every other square and is a group alone.
    """

    seats: list[int]  # in the order of their turns
    squares: list[int]


def horizon_for(state: bella.State) -> int:
    """How many turns to play before the rest is estimated.

    The short horizon will do if the end is far off and much luck is still to come. That luck is
    the variance that the face-down flowers will add to the towers. It is compared with the variance
    of a full horizon's flowers, each given to a random seat.
    """
    face_down = sum(state.face_down)
    most_revealed_by_horizon = HORIZON  # a turn reveals at most one flower
    if face_down <= most_revealed_by_horizon:  # the end may be near
        return HORIZON
    # A flower that goes to a random seat counts as a variance of 1.
    variance_to_come = face_down * _unevenness(state.rules)
    return _SHORT_HORIZON if variance_to_come > most_revealed_by_horizon else HORIZON


def final_towers(state: bella.State, rng: Random) -> list[int]:
    """Each seat's height in one likely ending. ``state`` is over, or at the start of a turn."""
    towers = [sum(flowers) for flowers in state.collected]
    if state.step is bella.NextStep.OVER:
        return towers
    for seats, squares in _groups(state):
        loose_flowers = sum(state.face_down[square] for square in squares)
        for pile in (state.face_up[square] for square in squares):
            if pile > 1:  # whoever comes first takes all of it
                towers[pick(seats, rng)] += pile
            else:
                loose_flowers += pile
        shares = _shares(loose_flowers, len(seats), _unevenness(state.rules), rng)
        for seat, share in zip(seats, shares, strict=True):
            towers[seat] += share
    return towers


def _groups(state: bella.State) -> list[_Group]:
    rules = state.rules
    group_count = _group_count(rules)
    # All faces are equal modulo ``group_count``, so any face will do to find a group's squares.
    # A die with a Bella face gives a single group, and then the dots don't matter.
    dots = rules.die[0] if isinstance(rules.die[0], int) else 0
    turn_order = [(state.turn + later) % rules.players for later in range(rules.players)]
    groups = []
    for index in range(group_count):
        moves_from_now = index + 1
        first_square = (state.square + moves_from_now * dots) % group_count
        squares = list(range(first_square, len(rules.meadow), group_count))
        groups.append(_Group(turn_order[index::group_count], squares))
    return groups


@lru_cache
def _group_count(rules: bella.Rules) -> int:
    """Into how many groups the seats fall.

    A stride is the number of squares that a move covers, and is negative for a move backwards.
    Suppose that n divides the number of squares, and that all strides are equal modulo n. Then the
    square that a move reaches is fixed modulo n, whatever is rolled. If n also divides the number
    of players, each seat always gets the same remainder. The result is the largest such n.
    """
    strides = [face for face in rules.die if isinstance(face, int)]
    if len(strides) < len(rules.die):  # the Bella face leads anywhere
        return 1
    if rules.either_direction:
        strides += [-dots for dots in strides]
    return gcd(len(rules.meadow), rules.players, *(dots - strides[0] for dots in strides))


def _shares(flowers: int, seat_count: int, unevenness: float, rng: Random) -> list[int]:
    """How many of the flowers each seat gets, in the order of their turns.

    A share is an equal part, plus a head start for an early turn, plus normally distributed luck.
    The head starts add up to 0, and so does the luck once its mean is subtracted.
    """
    spread = sqrt(unevenness * flowers / seat_count)
    # inv_cdf refuses 0, which random() can give.
    luck = [spread * _NORMAL.inv_cdf(rng.random() or 0.5) for _ in range(seat_count)]
    mean_luck = sum(luck) / seat_count
    head_starts = _head_starts(flowers, seat_count, unevenness)
    shares = [
        flowers / seat_count + head_start + own_luck - mean_luck
        for head_start, own_luck in zip(head_starts, luck, strict=True)
    ]
    return _whole_shares(shares, flowers)


def _head_starts(flowers: int, seat_count: int, unevenness: float) -> list[float]:
    """Each seat's gain or loss from its position in the turn order.

    If every turn takes one flower, the flowers that are left after whole rounds go to the next
    players. The more uneven the board is, the less that matters.
    """
    regularity = max(0, 1 - unevenness)
    leftover = flowers % seat_count
    extra_flowers = [1] * leftover + [0] * (seat_count - leftover)
    mean_extra = leftover / seat_count
    return [regularity * (extra - mean_extra) for extra in extra_flowers]


def _whole_shares(shares: list[float], flowers: int) -> list[int]:
    """Round the shares. It is their running totals that are rounded, so they still add up."""
    totals = [min(flowers, max(0, floor(total + 0.5))) for total in accumulate(shares)]
    totals = list(accumulate(totals, max))  # the totals never fall, so no share is negative
    return [total - before for before, total in pairwise([0, *totals])]


@lru_cache
def _unevenness(rules: bella.Rules) -> float:
    """The variance of the gains within a group of seats, divided by their mean, in sample games.

    It is 0 if the flowers go round in turn, 1 if each goes to a random seat, and more with piles.
    """
    group_count = _group_count(rules)
    group_size = rules.players // group_count
    if group_size == 1:
        return 0
    squared_differences = 0.0
    flowers = 0
    for gains in _sample_gains(rules):
        for index in range(group_count):
            group_gains = gains[index::group_count]
            mean = sum(group_gains) / group_size
            squared_differences += sum((gain - mean) ** 2 for gain in group_gains)
        flowers += sum(gains)
    if not flowers:  # the games on this board are too short to tell
        return 1
    # Bessel's correction, since each mean comes from the same gains as the differences.
    total_variance = squared_differences * group_size / (group_size - 1)
    return total_variance / flowers


def _sample_gains(rules: bella.Rules) -> list[list[int]]:
    """What each seat took in blocks of whole rounds, in games with a fixed seed.

    The first ``HORIZON`` turns of each game are left out, since a playout plays a game's opening
    and estimates only what follows.
    """
    rng = Random(0)
    block_turns = _ROUNDS_PER_BLOCK * rules.players
    gains: list[list[int]] = []
    before = play_to_horizon(bella.new_game(rules, rng), rng)
    for _ in range(_SAMPLE_TURNS // block_turns):
        states = list(islice(turns(before, rng), block_turns))
        after = states[-1] if states else before
        if after.step is bella.NextStep.OVER:
            before = play_to_horizon(bella.new_game(rules, rng), rng)
            continue
        towers = zip(before.collected, after.collected, strict=True)
        gains.append([sum(later) - sum(earlier) for earlier, later in towers])
        before = after
    return gains
