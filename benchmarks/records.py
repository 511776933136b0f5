"""Saving and loading, and how soon a record beyond a limit is refused."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from statistics import median

from benchmarks.measure import Figure, median_ratio, seconds
from benchmarks.oversized import OVERSIZED
from benchmarks.scaling import long_match
from flowerrules import InvalidRecordError, load_match, to_json, to_transcript


def refuse(record: str | bytes) -> None:
    with suppress(InvalidRecordError):
        load_match(record)


def figures() -> Iterator[Figure]:
    long, short = long_match(50_000), long_match(5_000)
    for save in (to_json, to_transcript):
        times = [
            partial(seconds, lambda m=match, save=save: load_match(save(m)))
            for match in (long, short)
        ]
        yield Figure(f"{save.__name__} and load: 50,000 steps / 5,000", median_ratio(*times))
    refusals = {
        name: median(seconds(partial(refuse, make())) for _ in range(3))
        for name, (make, _) in OVERSIZED.items()
    }
    slowest = max(refusals, key=refusals.__getitem__)
    yield Figure("seconds to refuse at a limit, at worst", refusals[slowest], note=slowest)
