"""Sharing games out among workers."""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from typing import Any

from flowerrules.bots import Bot
from flowerrules.core.errors import FlowerRulesError, InvalidSetupError
from flowerrules.core.inputs import instance, show, whole
from flowerrules.core.limits import MAX_STEPS
from flowerrules.core.seeds import read_seed
from flowerrules.games import game_of
from flowerrules.playtest.games import Plan, Tally, play_batch
from flowerrules.playtest.lineup import lineup_of
from flowerrules.playtest.report import Report, summarise

_MOST_ON_WINDOWS = 61  # a process pool refuses more
_BATCH_SECONDS = 0.05  # long enough to hide the cost of sending it, short enough for Ctrl-C


def run(
    rules: Any,
    bots: Bot | Sequence[Bot] | Mapping[str, Bot],
    *,
    games: int = 1_000,
    seed: int | None = 0,
    max_steps: int = 10_000,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
) -> Report:
    """Play ``games`` games with these rules, and report on them.

    ``bots`` is one bot for all seats, or one for each. A dict names them, and with more named bots
    than seats they take turns to sit out, in a tournament. Seats and neighbours are balanced over
    the games. A game that reaches ``max_steps``, chance's included, counts as unfinished.

    The games run in ``workers`` processes, by default one for each core; with 1, in this one. With
    ``executor`` they run there, and ``workers`` says how many it has. The same ``seed`` gives the
    same report wherever they run. ``progress`` is called with the size of each finished batch.

    Ctrl-C gives the report so far. A bot that fails raises :class:`BotError`.
    """
    players = instance(rules, game_of(rules, "the rules").Rules, "a game's Rules").players
    lineup, cap = lineup_of(bots, players), whole(max_steps, "max_steps", 1, MAX_STEPS)
    plan = Plan(rules, lineup.bots, lineup.names, read_seed(seed), cap)
    games = whole(games, "the number of games", 1)
    workers = worker_count(workers)
    if executor and not callable(getattr(executor, "submit", None)):
        raise InvalidSetupError(f"the executor must be an Executor, not {show(executor)}")
    if progress and not callable(progress):
        raise InvalidSetupError(f"progress must be a function, not {show(progress)}")
    total, interrupted = Tally(), False
    try:
        with _workers(executor or None, workers, plan) as pool:
            for tally in _batches(pool, workers, plan, games):
                total += tally
                if callable(progress):
                    progress(tally.games)
    except KeyboardInterrupt:
        interrupted = True
    except BrokenProcessPool as error:
        raise FlowerRulesError(
            "a worker process died. Run with one worker to see why; a script may need "
            '`if __name__ == "__main__":` round its playtest'
        ) from error
    return summarise(plan, total, interrupted)


def worker_count(workers: int | None) -> int:
    """``workers``, or by default one for each core."""
    if workers is not None:
        return whole(workers, "the number of workers", 1, 1024)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def _workers(executor: Executor | None, workers: int, plan: Plan) -> Iterator[Executor | None]:
    if executor or workers == 1:
        yield executor
        return
    try:
        pickle.dumps(plan)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise InvalidSetupError(
            f"a bot can't be sent to other processes ({error}): define it at the top level of a "
            "module, or use one worker"
        ) from error
    others = multiprocessing.active_children()
    if sys.platform == "win32":
        workers = min(workers, _MOST_ON_WINDOWS)
    with ProcessPoolExecutor(workers, initializer=_start_worker) as pool:
        try:
            yield pool
        except BaseException:  # don't wait for a bot that may be stuck
            for child in set(multiprocessing.active_children()) - set(others):
                child.kill()
            raise


def _start_worker() -> None:
    """Leave Ctrl-C to the parent, and don't outlive a parent that is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # a forked one has the parent's handler
    sys.stdout = sys.stderr  # what a bot prints must not mix with a report

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=follow_parent, daemon=True).start()


def _batches(pool: Executor | None, workers: int, plan: Plan, games: int) -> Iterator[Tally]:
    """The results in the order of the games. Few batches wait at a time, so memory stays flat."""
    waiting: deque[Future[tuple[Tally, float]]] = deque()
    sent, size = 0, 1
    while sent < games or waiting:
        if sent < games and len(waiting) < 4 * workers:
            numbers = range(sent, min(sent + size, games))
            sent = numbers.stop
            if pool:
                waiting.append(pool.submit(play_batch, plan, numbers))
                continue
            tally, seconds = play_batch(plan, numbers)
        else:
            tally, seconds = waiting.popleft().result()
        size = max(1, min(2 * size, int(_BATCH_SECONDS * tally.games / max(seconds, 1e-6))))
        yield tally
