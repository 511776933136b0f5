"""Sharing games out among workers."""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeAlias

from flowerrules._games import Rules, as_rules
from flowerrules.bots import Bot
from flowerrules.core.arguments import require_int, shown
from flowerrules.core.errors import FlowerRulesError, InvalidSetupError
from flowerrules.core.limits import MAX_STEPS
from flowerrules.core.seeds import read_seed
from flowerrules.playtest.games import Plan, Tally, play_batch
from flowerrules.playtest.lineup import lineup_of
from flowerrules.playtest.report import Report, summarise

if TYPE_CHECKING:
    from loky import ProcessPoolExecutor

Batch: TypeAlias = Future[tuple[Tally, float]]
Submit: TypeAlias = Callable[[range], Batch]

_MOST_ON_WINDOWS = 60  # a process pool refuses more
_BATCH_SECONDS = 0.05  # long enough to hide the cost of sending it, short enough for Ctrl-C
_workers_plan: list[Plan] = []  # a worker gets it once, since a bot may bring a large model


def run(
    rules: Rules,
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

    ``bots`` is one bot for all seats, or one for each. A dict names them, and more named bots than
    seats play a round robin. Where the bots differ, each deal is played from every seat. A game
    that reaches ``max_steps``, chance's included, is unfinished, and counts in no share.

    The games run in ``workers`` processes, by default one for each core; with 1, in this one. With
    ``executor`` they run there, and ``workers`` says how many it has. The same ``seed`` gives the
    same report wherever they run. ``progress`` is called with the size of each finished batch.

    Ctrl-C gives the report so far. A bot that fails raises :class:`BotError`.
    """
    players = as_rules(rules).players
    lineup, cap = lineup_of(bots, players), require_int(max_steps, "max_steps", 1, MAX_STEPS)
    games, workers = require_int(games, "the number of games", 1), worker_count(workers)
    plan = Plan(rules, lineup.bots, lineup.names, read_seed(seed), cap, games)
    if executor and not callable(getattr(executor, "submit", None)):
        raise InvalidSetupError(f"the executor must be an Executor, not {shown(executor)}")
    if progress and not callable(progress):
        raise InvalidSetupError(f"progress must be a function, not {shown(progress)}")
    total, interrupted = Tally(), False
    waiting: deque[Batch] = deque()
    try:
        with _workers(plan, executor, workers, waiting) as (submit, ahead):
            for tally in _batches(submit, waiting, ahead, plan.deals):
                total += tally
                if callable(progress):
                    progress(tally.games)
    except KeyboardInterrupt:
        interrupted = True
    except BrokenExecutor as error:
        raise FlowerRulesError(
            "a worker process died, or could not load a bot. With one worker, the games run here"
        ) from error
    return summarise(plan, total, interrupted)


def worker_count(workers: int | None) -> int:
    """``workers``, or by default one for each core."""
    from loky import cpu_count  # slow to import

    return (
        cpu_count() if workers is None else require_int(workers, "the number of workers", 1, 1024)
    )


@contextmanager
def _workers(
    plan: Plan, executor: Executor | None, workers: int, waiting: deque[Batch]
) -> Iterator[tuple[Submit, int]]:
    """A way to have deals played, and how many batches to keep under way. None outlasts it."""
    if executor:
        try:
            yield lambda deals: executor.submit(play_batch, plan, deals), 4 * workers
        finally:
            for batch in waiting:
                batch.cancel()
    elif workers == 1 or multiprocessing.current_process().daemon:  # which may have no children
        yield lambda deals: _done(play_batch(plan, deals)), 1
    else:
        pool = _pool(plan, min(workers, _MOST_ON_WINDOWS) if sys.platform == "win32" else workers)
        try:
            yield lambda deals: pool.submit(_play_in_worker, deals), 4 * workers
        finally:
            pool.shutdown(kill_workers=True)  # a bot may be stuck


def _done(result: tuple[Tally, float]) -> Batch:
    batch: Batch = Future()
    batch.set_result(result)
    return batch


def _pool(plan: Plan, workers: int) -> "ProcessPoolExecutor":
    from loky import ProcessPoolExecutor
    from loky.backend.reduction import dumps

    try:
        packed = bytes(dumps(plan))
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise InvalidSetupError(
            f"a bot can't be sent to other processes ({error}): use one worker"
        ) from error
    return ProcessPoolExecutor(workers, initializer=_start_worker, initargs=(packed, os.getpid()))


def _start_worker(packed: bytes, parent: int) -> None:
    """Leave Ctrl-C to the parent, and don't outlive a parent that is killed, as loky's would."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr  # what a bot prints must not mix with a report

    def follow_parent() -> None:
        while os.getppid() == parent or sys.platform == "win32":
            time.sleep(0.5)
        os._exit(1)

    threading.Thread(target=follow_parent, daemon=True).start()
    _workers_plan.append(pickle.loads(packed))


def _play_in_worker(deals: range) -> tuple[Tally, float]:
    return play_batch(_workers_plan[0], deals)


def _batches(submit: Submit, waiting: deque[Batch], ahead: int, deals: int) -> Iterator[Tally]:
    """The results in the order of the deals. Few batches wait at a time, so memory stays flat."""
    sent, size = 0, 1
    while sent < deals or waiting:
        while sent < deals and len(waiting) < ahead:
            waiting.append(submit(range(sent, min(sent + size, deals))))
            sent += size
        tally, seconds = waiting[0].result()
        waiting.popleft()
        size = max(1, min(2 * size, int(_BATCH_SECONDS * tally.deals / max(seconds, 1e-6))))
        yield tally
