"""What a playtest costs beyond the bare rules, and what a second core brings."""

import tracemalloc
from collections.abc import Iterator
from functools import partial
from random import Random

from benchmarks.measure import Figure, median_ratio, seconds
from benchmarks.speed import ours
from flowerrules import bella_bluemchen, kota_bunga
from flowerrules._games import game_of
from flowerrules.bots import random_bot
from flowerrules.playtest import run

GAMES = 10_000


def bare(rules: object) -> None:
    game, rng = game_of(rules), Random(1)
    for _ in range(GAMES):
        ours(game, rules, rng)


def peak_memory(games: int) -> int:
    """In the process that gathers the results."""
    tracemalloc.start()
    run(bella_bluemchen.Rules(2, meadow=[("a", 1), ("b", 1)]), random_bot, games=games, workers=2)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def figures() -> Iterator[Figure]:
    for rules in (kota_bunga.Rules(4), bella_bluemchen.Rules(2)):
        name, loop = game_of(rules).NAME, partial(seconds, partial(bare, rules))
        one, two = (
            partial(seconds, partial(run, rules, random_bot, games=GAMES, workers=n))
            for n in (1, 2)
        )
        yield Figure(f"{name}: playtest on one core / bare loop", median_ratio(loop, one, 3))
        yield Figure(f"{name}: two cores / one", median_ratio(one, two, 5))
    peak_memory(100)  # the first run pays for imports
    yield Figure("peak memory: 100,000 games / 10,000", peak_memory(100_000) / peak_memory(10_000))
