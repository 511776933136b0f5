"""Sharing games out among workers."""

import os
import sys
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import contextmanager
from importlib.util import find_spec
from typing import NamedTuple, TypeAlias

from flowerrules._games import Rules, as_rules
from flowerrules.bots import Bot
from flowerrules.core.arguments import brief_repr, require_int
from flowerrules.core.errors import FlowerRulesError, InvalidSetupError, missing_extra
from flowerrules.core.limits import MAX_STEPS
from flowerrules.core.seeds import read_seed
from flowerrules.playtest.games import BatchResult, Plan, Tally, play_batch
from flowerrules.playtest.interrupts import interrupts_postponed, wait_for
from flowerrules.playtest.lineup import lineup_of
from flowerrules.playtest.report import Report
from flowerrules.playtest.summary import summarise

PendingBatch: TypeAlias = Future[BatchResult]

_MOST_WORKERS = 1024
# How long a batch should take: long enough to be worth sending, and short enough for Ctrl-C.
_BATCH_SECONDS = 0.05
_BATCHES_PER_WORKER = 4  # under way at a time, so that no worker waits for its next one


class _Pool(NamedTuple):
    """The workers that play the batches."""

    submit: Callable[[range], PendingBatch]
    capacity: int  # how many batches to keep under way
    pending: deque[PendingBatch]  # the batches under way, the oldest first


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
    is unfinished if it reaches ``max_steps`` actions, including rolls and reveals. The shares of
    the wins leave such games out.

    The games run in ``workers`` processes, or in this process if ``workers`` is 1. If the extra
    ``playtest`` is installed, the default is one worker for each core. Without that extra, or in a
    frozen program, the default is 1. If an ``executor`` is given, it runs the games, and
    ``workers`` is the number of its workers. The same ``seed`` gives the same report wherever the
    games run. ``progress`` is called with the number of games in each finished batch.

    Ctrl-C gives the report so far. A bot that fails raises :class:`BotError`.
    """
    players = as_rules(rules).players
    lineup = lineup_of(bots, players)
    max_steps = require_int(max_steps, "max_steps", 1, MAX_STEPS)
    games = require_int(games, "the number of games", 1)
    workers = worker_count(workers, executor)
    plan = Plan(rules, lineup.bots, lineup.names, read_seed(seed), max_steps, games)
    if executor and not callable(getattr(executor, "submit", None)):
        raise InvalidSetupError(f"the executor must be an Executor, not {brief_repr(executor)}")
    if progress and not callable(progress):
        raise InvalidSetupError(f"progress must be a function, not {brief_repr(progress)}")

    total = Tally()
    interrupted = False
    try:
        with _start_pool(plan, executor, workers) as pool:
            for tally in _play_in_batches(pool, plan.deals):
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


def worker_count(workers: int | None, executor: Executor | None = None) -> int:
    """How many workers to use. ``None`` gives the default, and an impossible number is refused."""
    if workers is not None:
        workers = require_int(workers, "the number of workers", 1, _MOST_WORKERS)
    if workers == 1:
        return 1
    if executor:
        return workers or os.cpu_count() or 1
    obstacle = _why_no_processes()
    if obstacle:
        if workers is None:
            return 1
        raise InvalidSetupError(f"can't start {workers} workers: {obstacle}")
    from flowerrules.playtest import processes  # which needs the extra

    return workers or processes.core_count()


def _why_no_processes() -> str | None:
    if getattr(sys, "frozen", False):
        return "each would run this frozen program again. Use one worker, or give an executor"
    for package in ("loky", "psutil"):
        if find_spec(package) is None:
            return missing_extra(package, "playtest")
    return None


@contextmanager
def _start_pool(plan: Plan, executor: Executor | None, workers: int) -> Iterator[_Pool]:
    """The user's executor, our own processes, or else this process.

    When the block ends, our processes end, and an executor's pending batches are cancelled.
    """
    capacity = _BATCHES_PER_WORKER * workers
    pending: deque[PendingBatch] = deque()
    if executor:
        try:
            yield _Pool(lambda deals: _submit_to(executor, plan, deals), capacity, pending)
        finally:
            for batch in pending:
                batch.cancel()
        return
    if workers > 1:
        from flowerrules.playtest import processes  # which needs the extra

        if processes.may_start():
            with processes.pool(plan, workers) as submit:
                yield _Pool(submit, capacity, pending)
            return
    yield _Pool(lambda deals: _play_here(plan, deals), capacity=1, pending=pending)


def _submit_to(executor: Executor, plan: Plan, deals: range) -> PendingBatch:
    with interrupts_postponed():
        return executor.submit(play_batch, plan, deals)


def _play_here(plan: Plan, deals: range) -> PendingBatch:
    batch: PendingBatch = Future()
    batch.set_result(play_batch(plan, deals))
    return batch


def _play_in_batches(pool: _Pool, deals: int) -> Iterator[Tally]:
    """The tallies in the order of the deals. Few batches wait at a time, so memory stays flat."""
    pending = pool.pending
    next_deal = 0
    size = 1
    while next_deal < deals or pending:
        while next_deal < deals and len(pending) < pool.capacity:
            end = min(next_deal + size, deals)
            pending.append(pool.submit(range(next_deal, end)))
            next_deal = end
        # The batch stays in the queue while we wait for it, so that Ctrl-C can cancel it.
        result = wait_for(pending[0])
        pending.popleft()
        size = _next_batch_size(size, result)
        yield result.tally


def _next_batch_size(size: int, latest: BatchResult) -> int:
    """As many deals as take ``_BATCH_SECONDS``, but at most twice as many as before."""
    deals_per_second = latest.tally.deals / max(latest.seconds, 1e-6)
    ideal = int(_BATCH_SECONDS * deals_per_second)
    return max(1, min(ideal, 2 * size))
