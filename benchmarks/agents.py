"""Random agents in our PettingZoo environments, beside PettingZoo's own tic-tac-toe."""

from collections.abc import Iterator
from functools import partial
from random import Random
from statistics import median
from typing import Any

from pettingzoo.classic.tictactoe import tictactoe

from benchmarks.measure import Figure
from benchmarks.speed import Count, rates
from flowerrules import bella_bluemchen, kota_bunga
from flowerrules.adapters.pettingzoo import env


def episode(table: Any, rng: Random) -> Count:
    """The reset and the steps of agents that are done are on the clock, but are not counted."""
    table.reset()
    steps = 0
    for _ in table.agent_iter():
        seen, _, terminated, truncated, _ = table.last()
        done = terminated or truncated
        table.step(None if done else int(rng.choice(seen["action_mask"].nonzero()[0])))
        steps += not done
    return steps, steps


def figures() -> Iterator[Figure]:
    tables = {
        "Kota Bunga": env(kota_bunga.Rules(4)),
        "Bella Blümchen": env(bella_bluemchen.Rules(2)),
        "tic-tac-toe": tictactoe.env(),
    }
    for table in tables.values():
        table.reset(seed=1)
    rounds = [{n: rates(partial(episode, t))[0] for n, t in tables.items()} for _ in range(7)]
    for name in list(tables)[:2]:
        ratio = median(each[name] / each["tic-tac-toe"] for each in rounds)
        yield Figure(f"{name} / tic-tac-toe, in agent steps per second", ratio)
