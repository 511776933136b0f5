"""Whether a review's mistakes are real ones, how its cost grows, and how much ``solve`` decides."""

from collections.abc import Iterator
from functools import partial
from itertools import count, islice
from random import Random
from statistics import median

from benchmarks.boards import MANY_FLOWERS, VARIATION
from benchmarks.games import Rules, played_out
from benchmarks.measure import Figure, cpu_seconds
from flowerrules import AnyMatch, Match, kota_bunga, render
from flowerrules.analysis import Verdict, review, solve
from flowerrules.analysis.rating import SIMULATIONS

TABLES = *(kota_bunga.Rules(players) for players in (2, 3, 4, 5)), VARIATION
MISTAKES = 200
DEALS = 40


def mistakes() -> Iterator[tuple[AnyMatch, Verdict]]:
    """Those of games in which one move in five is random."""
    for seed in count():
        match = played_out(TABLES[seed % len(TABLES)], seed, share_of_random=0.2)
        yield from ((match, verdict) for verdict in review(match) if verdict.mistake)


def is_confirmed(match: AnyMatch, verdict: Verdict) -> bool:
    """Whether it is still a mistake with twenty times the games, and another seed."""
    position: AnyMatch = Match.from_state(match.state_at(verdict.index), real_dice=True)
    (again,) = review(position.play(verdict.played.action), seed=1, simulations=20 * SIMULATIONS)
    return again.mistake


def has_two_reasons(verdict: Verdict) -> bool:
    played = render.reason(verdict.played), render.reason(verdict.played, instead_of=verdict.best)
    return render.reason(verdict.best, instead_of=verdict.played) not in played


def review_seconds(rules: Rules) -> float:
    return median(cpu_seconds(partial(review, played_out(rules, seed))) for seed in (2, 3, 4))


def figures() -> Iterator[Figure]:
    found = list(islice(mistakes(), MISTAKES))
    distinct = sum(has_two_reasons(verdict) for _, verdict in found)
    yield Figure("Mistakes whose two reasons differ", distinct / MISTAKES, note=f"of {MISTAKES}")
    sample = found[::2]
    confirmed = sum(is_confirmed(*mistake) for mistake in sample)
    name = "Mistakes that are still mistakes with twenty times the games"
    yield Figure(name, confirmed / len(sample), note=f"of {len(sample)}")
    ratio = review_seconds(MANY_FLOWERS) / review_seconds(VARIATION)
    yield Figure("Bella Blümchen: a review of 240 flowers, to one of 24", ratio)
    deals = [kota_bunga.new_game(TABLES[0], Random(seed)) for seed in range(DEALS)]
    decided = sum(None not in solve(deal).values() for deal in deals)
    yield Figure("Fresh two-player deals that solve decides", decided / DEALS, note=f"of {DEALS}")
