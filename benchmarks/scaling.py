"""Import time, memory over many games, and the cost of a long match."""

import gc
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import pyspiel

import flowerrules.adapters.openspiel  # noqa: F401
from benchmarks.measure import Figure, median_ratio, seconds
from benchmarks.speed import ours
from flowerrules import BellaMatch, Match, bella_bluemchen, kota_bunga
from flowerrules.cli.savefile import SaveFile


def import_time(module: str) -> float:
    code = f"import time; t = time.perf_counter(); import {module}; print(time.perf_counter() - t)"
    return float(subprocess.check_output([sys.executable, "-c", code]))


def long_match(steps: int) -> BellaMatch:
    """Two players who dodge the last flower for that many steps."""
    rules = bella_bluemchen.Rules(2, meadow=[("a", 2), ("b", 0)], die=[bella_bluemchen.BELLA])
    state = bella_bluemchen.set_up(rules, square=1, first=0, revealed=(0, 0))
    match, dodge = Match.from_state(state, seed=1), bella_bluemchen.Move(1)
    while len(match.history) < steps:
        match = match.play(dodge)
    return match


def autosaved(moves: int) -> None:
    """As ``flowerrules play --save`` goes: a move, and then the whole game to the disk."""
    with TemporaryDirectory() as folder:
        file, match = SaveFile(Path(folder, "game.json")), long_match(0)
        for _ in range(moves):
            match = match.play(bella_bluemchen.Move(1))
            file.save(match)


def in_openspiel(moves: int) -> None:
    options = {"meadow": "a 2;b 0", "die": "bella;", "max_moves": moves}
    state = pyspiel.load_game("flowerrules_bella_bluemchen", options).new_initial_state()
    while not state.is_terminal():
        state.apply_action(state.legal_actions()[-1])


def tenfold(job: Callable[[int], object], size: int) -> float:
    """What ten times the size costs."""
    return median_ratio(lambda: seconds(lambda: job(10 * size)), lambda: seconds(lambda: job(size)))


def memory_growth(games: int = 100_000, samples: int = 20) -> float:
    """Live memory blocks in the last quarter of the games, over those in the first."""
    rng, blocks = Random(1), []
    kota, bella = kota_bunga.Rules(4), bella_bluemchen.Rules(2)
    for _ in range(samples):
        for _ in range(games // samples):
            ours(kota_bunga, kota, rng)
            ours(bella_bluemchen, bella, rng)
        gc.collect()
        blocks.append(sys.getallocatedblocks())
    return median(blocks[-samples // 4 :]) / median(blocks[: samples // 4])


def figures() -> Iterator[Figure]:
    imports = median_ratio(
        lambda: import_time("flowerrules.kota_bunga"), lambda: import_time("attrs"), rounds=21
    )
    yield Figure("import flowerrules.kota_bunga / import attrs", imports)
    yield Figure("a match of 20,000 steps / one of 2,000", tenfold(long_match, 2_000))
    yield Figure("1,250 moves with autosave / 125", tenfold(autosaved, 125))
    yield Figure("20,000 moves in OpenSpiel / 2,000", tenfold(in_openspiel, 2_000))
    yield Figure("memory, late / early in 100,000 games of each", memory_growth())
