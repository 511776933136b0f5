"""How often a playtest's report misleads."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations
from random import Random
from statistics import fmean
from typing import Any

from attrs import evolve

from benchmarks.measure import Figure
from flowerrules import bella_bluemchen, kota_bunga
from flowerrules.bots import greedy_bot, random_bot
from flowerrules.playtest import Estimate, Report, compare, run

REPORTS, GAMES = 300, 160
TABLES = {
    "Kota Bunga, 2 players": (kota_bunga.Rules(2), greedy_bot),
    "Kota Bunga, 4 players": (kota_bunga.Rules(4), greedy_bot),
    "Kota Bunga, 8 players": (kota_bunga.Rules(8, hand_size=5), greedy_bot),
    "Kota Bunga, 4 players, mixed bots": (kota_bunga.Rules(4), [greedy_bot, *[random_bot] * 3]),
    **{f"Bella Blümchen, {n} players": (bella_bluemchen.Rules(n), greedy_bot) for n in (2, 4, 8)},
}


def reports(rules: Any, bots: Any, seeds: range, games: int = GAMES) -> list[Report]:
    return [run(rules, bots, games=games, seed=seed, workers=1) for seed in seeds]


def differ(a: Report, b: Report) -> bool:
    found = compare(a, b)
    changes = filter(None, (found.mean_length, *found.by_turn_order))
    return any(not change.low <= 0 <= change.high for change in changes)


def careless(slips: float, view: Any, rng: Random) -> Any:
    return random_bot(view, rng) if rng.random() < slips else greedy_bot(view, rng)


def estimates(report: Report) -> list[Estimate]:
    return [*report.by_bot.values(), *report.by_place, *filter(None, [report.mean_length])]


def coverage(rules: Any, tournaments: int) -> float:
    """Of 8 bots in 112 games: how often all of a report's intervals hold the overall means."""
    bots = {str(number): partial(careless, number / 7) for number in range(8)}
    found = list(map(estimates, reports(rules, bots, range(tournaments), games=112)))
    truths = [fmean(each.value for each in figure) for figure in zip(*found, strict=True)]
    return fmean(
        all(each.low <= truth <= each.high for each, truth in zip(own, truths, strict=True))
        for own in found
    )


def figures() -> Iterator[Figure]:
    for name, (rules, bots) in TABLES.items():
        pairs = combinations(reports(rules, bots, range(REPORTS)), 2)
        yield Figure(f"{name}: differs from itself", fmean(differ(*pair) for pair in pairs))
    rules = kota_bunga.Rules(4)
    short = reports(rules, greedy_bot, range(20))
    long = reports(evolve(rules, play_on=True), greedy_bot, range(20, 40))
    found = fmean(compare(a, b).mean_length.low > 0 for a, b in zip(short, long, strict=True))
    yield Figure("Kota Bunga, 4 players: play_on is found to be longer", found)
    for name in ("Kota Bunga, 2 players", "Kota Bunga, 4 players", "Bella Blümchen, 2 players"):
        yield Figure(f"{name}: a tournament's intervals all hold", coverage(TABLES[name][0], 600))
