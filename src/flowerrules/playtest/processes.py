"""Worker processes, from loky. Only this module needs the extra ``playtest``."""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager

from loky import ProcessPoolExecutor, cpu_count
from loky.backend.reduction import dumps

from flowerrules.core.errors import InvalidSetupError
from flowerrules.playtest.games import BatchResult, Plan, play_batch
from flowerrules.playtest.interrupts import interrupts_postponed

_MOST_ON_WINDOWS = 60  # a process pool refuses more
# Each worker gets the plan once, when it starts, since a bot may bring a large model.
_plan_of_this_worker: Plan


def core_count() -> int:
    """The cores that this process may use, which in a container can be fewer than there are."""
    return int(cpu_count())


def may_start() -> bool:
    """Whether this process may start workers. A daemon, such as another pool's worker, may not."""
    return not multiprocessing.current_process().daemon


@contextmanager
def pool(plan: Plan, workers: int) -> Iterator[Callable[[range], Future[BatchResult]]]:
    """Yields a function that submits a batch of deals. No worker outlasts the block."""
    try:
        pickled_plan = bytes(dumps(plan))
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise InvalidSetupError(
            f"a bot can't be sent to other processes ({error}): use one worker"
        ) from error
    if sys.platform == "win32":
        workers = min(workers, _MOST_ON_WINDOWS)
    executor = ProcessPoolExecutor(
        workers, initializer=_start_worker, initargs=(pickled_plan, os.getpid())
    )

    def submit(deals: range) -> Future[BatchResult]:
        with interrupts_postponed():
            batch: Future[BatchResult] = executor.submit(_play_in_worker, deals)
        return batch

    try:
        yield submit
    finally:
        executor.shutdown(kill_workers=True)  # a bot may be stuck


def _start_worker(pickled_plan: bytes, parent: int) -> None:
    """Prepare a new worker process, and give it the plan."""
    global _plan_of_this_worker
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent handles Ctrl-C
    sys.stdout = sys.stderr  # what a bot prints must not mix with a report

    def exit_with_parent() -> None:
        # loky does not stop its workers when their parent is killed.
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    if sys.platform != "win32":  # there, getppid() does not tell that the parent has gone
        threading.Thread(target=exit_with_parent, daemon=True).start()
    _plan_of_this_worker = pickle.loads(pickled_plan)


def _play_in_worker(deals: range) -> BatchResult:
    return play_batch(_plan_of_this_worker, deals)
