"""The final towers of a game of Bella Blümchen that was cut off.

Whoever leads at the cut need not win, since many flowers may be left. So those are shared out at
random, as unevenly as play on this board shares them out. That takes the same time for any number.
"""

from functools import lru_cache
from itertools import accumulate, islice
from math import floor, gcd, sqrt
from random import Random
from statistics import NormalDist

from flowerrules import bella_bluemchen as bella
from flowerrules.bots.bella_turns import HORIZON, play_to_horizon, turns
from flowerrules.core.draws import pick

_SAMPLE_TURNS = 2_000  # that are played to measure a board
_ROUNDS_PER_BLOCK = 3  # one player's luck is often the next one's loss, so rounds are added up
_NORMAL = NormalDist()
_SHORT_HORIZON = 8


def horizon_for(state: bella.State) -> int:
    """How many turns to play before the rest is estimated.

    A few will do if the end is far off, and the luck that is still to come outweighs single turns.
    """
    face_down = sum(state.face_down)
    is_far = face_down > HORIZON  # a turn reveals one flower at most
    if is_far and face_down * _unevenness(state.rules) > HORIZON:
        return _SHORT_HORIZON
    return HORIZON


def final_towers(state: bella.State, rng: Random) -> list[int]:
    """Each seat's height in one likely end of a game that is over, or at the start of a turn."""
    towers = [sum(flowers) for flowers in state.collected]
    if state.step is bella.NextStep.OVER:
        return towers
    for seats, squares in _rivals(state):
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


def _rivals(state: bella.State) -> list[tuple[list[int], list[int]]]:
    """Each group of seats, in the order of their turns, with the squares that only they reach."""
    rules = state.rules
    groups = _group_count(rules)
    dots = rules.die[0] if isinstance(rules.die[0], int) else 0
    order = [(state.turn + later) % rules.players for later in range(rules.players)]
    found = []
    for group in range(groups):
        moves_from_now = group + 1
        # All faces are equal modulo ``groups``, so any face will do to find the group's squares.
        first_square = (state.square + moves_from_now * dots) % groups
        found.append((order[group::groups], list(range(first_square, len(rules.meadow), groups))))
    return found


@lru_cache
def _group_count(rules: bella.Rules) -> int:
    """Into how many groups the seats fall, each with squares that no other group can reach.

    It is 1 on most boards. But if two play on eight squares with only odd dots, say, each gets
    every other square.
    """
    strides = [face for face in rules.die if isinstance(face, int)]
    if len(strides) < len(rules.die):  # the Bella face leads anywhere
        return 1
    if rules.either_direction:
        strides += [-dots for dots in strides]
    return gcd(len(rules.meadow), rules.players, *(dots - strides[0] for dots in strides))


def _shares(flowers: int, seats: int, unevenness: float, rng: Random) -> list[int]:
    """How many of the flowers each seat gets, in the order of their turns."""
    spread = sqrt(unevenness * flowers / seats)
    # inv_cdf refuses 0, which random() can give.
    luck = [spread * _NORMAL.inv_cdf(rng.random() or 0.5) for _ in range(seats)]
    mean_luck = sum(luck) / seats
    # If every turn takes one flower, those left over after whole rounds go to the next players.
    regularity = max(0, 1 - unevenness)
    leftover = flowers % seats
    extra_flowers = [1] * leftover + [0] * (seats - leftover)
    mean_extra = leftover / seats
    head_start = [regularity * (extra - mean_extra) for extra in extra_flowers]
    shares = [
        flowers / seats + start + own_luck - mean_luck
        for start, own_luck in zip(head_start, luck, strict=True)
    ]
    # The running totals are rounded, so that the shares are whole and still add up.
    totals = [min(flowers, max(0, floor(total + 0.5))) for total in accumulate(shares)]
    totals = list(accumulate(totals, max))  # they never fall, so no share is negative
    return [total - before for before, total in zip([0, *totals], totals, strict=False)]


@lru_cache
def _unevenness(rules: bella.Rules) -> float:
    """The variance of the rivals' gains divided by their mean, as measured by play.

    It is 0 if the flowers go round in turn, 1 if each goes to a random rival, and more with piles.
    """
    groups = _group_count(rules)
    rivals = rules.players // groups
    if rivals == 1:
        return 0
    squared_differences = 0.0
    flowers = 0
    for gains in _sample_gains(rules):
        for group in range(groups):
            mean = sum(gains[group::groups]) / rivals
            squared_differences += sum((gain - mean) ** 2 for gain in gains[group::groups])
        flowers += sum(gains)
    if not flowers:  # the games on this board are too short to tell
        return 1
    return squared_differences * rivals / (rivals - 1) / flowers


def _sample_gains(rules: bella.Rules) -> list[list[int]]:
    """What each seat took in blocks of whole rounds, in some games that are always the same.

    A game's turns before the horizon are left out, since those are never estimated.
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
