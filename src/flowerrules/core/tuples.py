"""A tuple with one item changed or gone."""

from collections.abc import Iterator
from typing import TypeVar

T = TypeVar("T")


def replaced(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    """``items`` with another item at ``index``."""
    changed = [*items]
    changed[index] = item
    return tuple(changed)


def one_less(items: tuple[T, ...]) -> Iterator[tuple[T, ...]]:
    """Each tuple that is left when one item is removed from ``items``."""
    return (items[:index] + items[index + 1 :] for index in range(len(items)))
