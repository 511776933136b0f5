"""How long advice takes, and how much ``solve`` decides."""

from collections.abc import Iterator
from functools import partial
from random import Random
from statistics import median
from typing import Any

from benchmarks.boards import MANY_FLOWERS, VARIATION
from benchmarks.measure import Figure, seconds
from flowerrules import Match, kota_bunga
from flowerrules._games import game_of
from flowerrules.analysis import rate, review, solve
from flowerrules.bots import greedy_bot

TABLES = kota_bunga.Rules(2), kota_bunga.Rules(4), VARIATION
DEALS = 40


def game(rules: Any, seed: int) -> Iterator[Any]:
    """The match at each step of a greedy game."""
    match, rng = Match.start(rules, seed=seed), Random(seed)
    while match.to_act is not None:
        yield match
        match = match.play(greedy_bot(match.view(match.to_act), rng))
    yield match


def review_seconds(rules: Any) -> float:
    """The median of three greedy games."""
    ends = [list(game(rules, seed))[-1] for seed in (2, 3, 4)]
    return median(seconds(partial(review, match)) for match in ends)


def figures() -> Iterator[Figure]:
    for rules in TABLES:
        views = [m.view(m.to_act) for m in game(rules, 1) if len(m.legal_actions) > 1]
        times = [seconds(partial(rate, view, Random(0))) for view in views[:12]]
        name = f"{game_of(rules).NAME}, {rules.players} players: seconds for a hint"
        yield Figure(name, median(times), note=f"at most {max(times):.1f}")
    yield Figure("Kota Bunga, 4 players: seconds for a review", review_seconds(TABLES[1]))
    ratio = review_seconds(MANY_FLOWERS) / review_seconds(VARIATION)
    yield Figure("Bella Blümchen: a review of 240 flowers, to one of 24", ratio)
    deals = [kota_bunga.new_game(TABLES[0], Random(seed)) for seed in range(DEALS)]
    decided = sum(None not in solve(deal).values() for deal in deals)
    yield Figure("Fresh two-player deals that solve decides", decided / DEALS, note=f"of {DEALS}")
