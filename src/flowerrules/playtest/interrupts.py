"""Keeping Ctrl-C out of an executor's own code.

Python raises ``KeyboardInterrupt`` between any two instructions. If that is just after a queue or a
future has taken its lock, the lock is never released, and the executor hangs when it shuts down.
"""

import signal
import threading
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager
from queue import SimpleQueue
from types import FrameType
from typing import Any, TypeVar

T = TypeVar("T")

# The command treats all of these as Ctrl-C. Windows has no SIGHUP.
_STOP_SIGNALS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]


@contextmanager
def interrupts_postponed() -> Iterator[None]:
    """Handle a signal to stop only when the block ends. A second one is handled at once."""
    handlers = _python_handlers()
    postponed: list[int] = []

    def postpone(number: int, frame: FrameType | None) -> None:
        if postponed:  # the block may be stuck
            handlers[number](number, frame)
        else:
            postponed.append(number)

    try:
        with ExitStack() as restoring:
            for number, handler in handlers.items():
                restoring.callback(signal.signal, number, handler)
                signal.signal(number, postpone)
            yield
    finally:
        for number in postponed:
            handlers[number](number, None)


def wait_for(future: Future[T]) -> T:
    """The future's result. Ctrl-C ends the wait at once, and leaves no lock held."""
    finished: SimpleQueue[Future[T]] = SimpleQueue()  # it is written in C, so Ctrl-C can't split it
    with interrupts_postponed():
        future.add_done_callback(finished.put)
    finished.get()
    with interrupts_postponed():
        return future.result()


def _python_handlers() -> dict[int, Any]:
    """The handlers that may raise in this thread, by signal. Only the main thread runs any."""
    if threading.current_thread() is not threading.main_thread():
        return {}
    handlers = {number: signal.getsignal(number) for number in _STOP_SIGNALS}
    return {number: handler for number, handler in handlers.items() if callable(handler)}
