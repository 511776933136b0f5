"""Random draws that call only a generator's ``random()``.

That is the one method whose results for a seed Python promises to keep from version to version.
"""

from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

from flowerrules.core.arguments import brief_repr
from flowerrules.core.errors import InvalidSetupError

T = TypeVar("T")


def require_rng(rng: Random) -> Random:
    """``rng``, if it can be drawn from. Anything with a ``random()`` will do."""
    if type(rng) is not Random and not callable(getattr(rng, "random", None)):
        raise InvalidSetupError(
            f"rng must be a random.Random, not {brief_repr(type(rng).__name__)}"
        )
    return rng


def below(count: int, rng: Random) -> int:
    """A uniformly random whole number from 0 to ``count`` - 1."""
    return int(rng.random() * count)


def pick(options: Sequence[T], rng: Random) -> T:
    """A uniformly random one of ``options``."""
    return options[below(len(options), rng)]


def holder_of(ticket: int, counts: Sequence[int]) -> int:
    """The index that holds ``ticket`` in a raffle where index ``i`` holds ``counts[i]`` tickets.

    Tickets are numbered from 0. With counts (2, 3), index 0 holds 0 and 1, and index 1 the rest.
    """
    index = 0
    while ticket >= counts[index]:
        ticket -= counts[index]
        index += 1
    return index


def shuffled(things: Iterable[T], rng: Random) -> list[T]:
    """``things`` in a uniformly random order."""
    random = rng.random
    return sorted(things, key=lambda _: random())
