"""What the benchmarks share: a figure, and medians of interleaved rounds."""

import gc
import os
from collections.abc import Callable
from dataclasses import dataclass
from statistics import median
from time import perf_counter, process_time


@dataclass(frozen=True)
class Figure:
    """One result. Only one with ``least`` can fail the run."""

    name: str
    value: float
    least: float | None = None
    note: str = ""

    @property
    def met(self) -> bool:
        return self.least is None or self.value >= self.least

    def __str__(self) -> str:
        verdict = "" if self.met else f"BELOW {self.least}  "
        value = f"{self.value:,.0f}" if self.value >= 1000 else f"{self.value:.3f}"
        return f"{self.name:<66}{value:>10}  {verdict}{self.note}".rstrip()


def seconds(job: Callable[[], object]) -> float:
    """How long one call takes."""
    gc.collect()  # or one job would pay for the garbage of another
    start = perf_counter()
    job()
    return perf_counter() - start


def cpu_seconds(job: Callable[[], object]) -> float:
    """The processor time of one call and its child processes. A busy machine adds little."""

    def used() -> float:
        times = os.times()
        return process_time() + times.children_user + times.children_system

    gc.collect()
    start = used()
    job()
    return used() - start


def median_ratio(top: Callable[[], float], bottom: Callable[[], float], rounds: int = 7) -> float:
    """The two are measured in turns, so that a busy moment on the machine hits both."""
    return median(top() / bottom() for _ in range(rounds))
