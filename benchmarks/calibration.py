"""Whether a rating's chance comes true, against the opponents that it assumes."""

from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from math import sqrt
from random import Random
from statistics import fmean

from benchmarks.measure import Figure
from flowerrules import AnyMatch, Match, bella_bluemchen, kota_bunga
from flowerrules.analysis import rate
from flowerrules.bots import greedy_bot, search_bot

DECISIONS, SIMULATIONS = 2_000, 300
TABLES = (
    *(kota_bunga.Rules(players) for players in (2, 2, 2, 3, 3, 4, 4, 4, 5)),
    bella_bluemchen.Rules(2, either_direction=True),
)


def decision(seed: int) -> tuple[float, float]:
    """The chance of the best-rated action at one moment of a greedy game, and what came of it."""
    rng, choices = Random(seed), []
    match: AnyMatch = Match.start(TABLES[seed % len(TABLES)], seed=seed)
    while match.to_act is not None:
        choices += [match] * (len(match.legal_actions) > 1)
        match = match.play(greedy_bot(match.view(match.to_act), rng))
    match = rng.choice(choices)
    seat = match.to_act
    best = rate(match.view(seat), rng, simulations=SIMULATIONS)[0]
    match = match.play(best.action)
    while match.to_act is not None:
        bot = search_bot if best.certain and match.to_act == seat else greedy_bot
        match = match.play(bot(match.view(match.to_act), rng))
    return best.chance.value, (seat in match.winners) / len(match.winners)


def figures() -> Iterator[Figure]:
    tenths = defaultdict(list)
    with ProcessPoolExecutor() as pool:
        for chance, won in pool.map(decision, range(DECISIONS), chunksize=10):
            tenths[min(9, int(10 * chance))].append((chance, won))
    for tenth, pairs in sorted(tenths.items()):
        said, won = map(fmean, zip(*pairs, strict=True))
        noise = 1.96 * sqrt(said * (1 - said) / len(pairs))
        note = f"said {said:.3f}, noise {noise:.3f}, {len(pairs)} decisions"
        yield Figure(f"won, of chances from {tenth / 10} to {(tenth + 1) / 10}", won, note=note)
