"""Random draws that call only ``random()``, the one method that Python keeps stable."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeVar

from flowerrules.core.errors import InvalidSetupError
from flowerrules.core.inputs import show

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence
    from random import Random

T = TypeVar("T")


def _random(rng: Random) -> Callable[[], float]:
    try:
        return rng.random
    except AttributeError:
        raise InvalidSetupError(
            f"expected a random.Random, not {show(type(rng).__name__)}"
        ) from None


def below(count: int, rng: Random) -> int:
    """One of 0 to ``count`` - 1, each as likely."""
    return int(_random(rng)() * count)


def pick(options: Sequence[T], rng: Random) -> T:
    """One of ``options``, each as likely."""
    return options[int(_random(rng)() * len(options))]


def weighted(counts: Sequence[int], rng: Random) -> int:
    """An index into ``counts``, as likely as its count."""
    ticket = below(sum(counts), rng)
    index = 0
    while ticket >= counts[index]:
        ticket -= counts[index]
        index += 1
    return index


def shuffled(things: Iterable[T], rng: Random) -> list[T]:
    """``things`` in a uniformly random order."""
    random = _random(rng)
    return sorted(things, key=lambda _: random())
