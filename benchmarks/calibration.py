"""Whether a rating's chance comes true, against the opponents that it assumes."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import sqrt
from random import Random
from statistics import fmean

from benchmarks.boards import MANY_FLOWERS, MANY_SQUARES, VARIATION
from benchmarks.games import Rules
from benchmarks.measure import Figure
from flowerrules import AnyMatch, Match, kota_bunga
from flowerrules.analysis import rate
from flowerrules.bots import greedy_bot, search_bot

SIMULATIONS = 300
USUAL_TABLES = (*(kota_bunga.Rules(players) for players in (2, 2, 2, 3, 3, 4, 4, 4, 5)), VARIATION)


def decision(tables: Sequence[Rules], endings: int, seed: int) -> tuple[float, float]:
    """The best chance at one moment of a greedy game, and the share of its endings that it won."""
    rng = Random(seed)
    choices = []
    match: AnyMatch = Match.start(tables[seed % len(tables)], seed=seed)
    while match.to_act is not None:
        if len(match.legal_actions) > 1:
            choices.append(match)
        match = match.play(greedy_bot(match.view(match.to_act), rng))
    start = rng.choice(choices)
    seat = start.to_act
    best = rate(start.view(seat), rng, simulations=SIMULATIONS)[0]
    wins = 0
    for _ in range(endings):
        match = start.with_seed(rng.getrandbits(64)).play(best.action)
        while match.to_act is not None:
            bot = search_bot if best.certain and match.to_act == seat else greedy_bot
            match = match.play(bot(match.view(match.to_act), rng))
        wins += seat in match.winners
    return best.chance.value, wins / endings


def calibration(
    name: str, tables: Sequence[Rules], decisions: int, endings: int
) -> Iterator[Figure]:
    tenths = defaultdict(list)
    with ProcessPoolExecutor() as pool:
        outcomes = pool.map(partial(decision, tables, endings), range(decisions), chunksize=10)
        for chance, won in outcomes:
            tenths[min(9, int(10 * chance))].append((chance, won))
    for tenth, pairs in sorted(tenths.items()):
        said, won = map(fmean, zip(*pairs, strict=True))
        noise = 1.96 * sqrt(said * (1 - said) / (len(pairs) * endings))
        note = f"said {said:.3f}, noise {noise:.3f}, {len(pairs)} decisions"
        yield Figure(f"{name}: won, of chances from {tenth / 10}", won, note=note)


def figures() -> Iterator[Figure]:
    yield from calibration("Usual tables", USUAL_TABLES, decisions=2_000, endings=1)
    yield from calibration("240 flowers", [MANY_FLOWERS], decisions=400, endings=20)
    yield from calibration("64 squares", [MANY_SQUARES], decisions=400, endings=20)
