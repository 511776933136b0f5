"""What the benchmarks share: a figure with its target, and medians of interleaved rounds."""

import gc
from collections.abc import Callable
from dataclasses import dataclass
from statistics import median
from time import perf_counter


@dataclass(frozen=True)
class Figure:
    """One result. A figure without bounds is there for context."""

    name: str
    value: float
    least: float | None = None
    most: float | None = None
    note: str = ""

    @property
    def met(self) -> bool:
        too_low = self.least is not None and self.value < self.least
        return not too_low and (self.most is None or self.value <= self.most)

    def __str__(self) -> str:
        bounds = [f">= {self.least}"] * (self.least is not None)
        bounds += [f"<= {self.most}"] * (self.most is not None)
        verdict = f"{'ok' if self.met else 'MISSED'} ({' '.join(bounds)})" if bounds else ""
        value = f"{self.value:,.0f}" if self.value >= 1000 else f"{self.value:.3f}"
        return f"{self.name:<66}{value:>10}  {verdict} {self.note}".rstrip()


def seconds(job: Callable[[], object]) -> float:
    """How long one call takes."""
    gc.collect()  # or one job would pay for the garbage of another
    start = perf_counter()
    job()
    return perf_counter() - start


def median_ratio(top: Callable[[], float], bottom: Callable[[], float], rounds: int = 7) -> float:
    """The two are measured in turns, so that a busy moment on the machine hits both."""
    return median(top() / bottom() for _ in range(rounds))
