"""An immutable sequence that is cheap to extend, for the history of a match.

A plain tuple would be copied whole on every move, and a long linked list would overflow the stack
in ``==`` and in pickle. So a log stores its items in blocks.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import TypeVar, overload

from attrs import define

T = TypeVar("T")

# The number of items in a block. Within a match's step limit there are fewer blocks than this, so
# extending a log copies only short tuples.
BLOCK = 256


# A log is never modified. It is not declared frozen, because frozen instances are slower to build.
@define(repr=False, unsafe_hash=True)
class Log(Sequence[T]):
    """A sequence that is stored as blocks of ``BLOCK`` items, with the remaining ones in ``_rest``.

    A log that is made from another shares its full blocks, so their items are not copied.
    """

    _blocks: tuple[tuple[T, ...], ...] = ()
    _rest: tuple[T, ...] = ()

    @staticmethod
    def of(items: Sequence[T]) -> Log[T]:
        """``items`` as a log."""
        return items if isinstance(items, Log) else Log[T]().plus(tuple(items))

    def plus(self, items: tuple[T, ...]) -> Log[T]:
        """This log with more items."""
        blocks = self._blocks
        rest = self._rest + items
        while len(rest) >= BLOCK:
            blocks = (*blocks, rest[:BLOCK])
            rest = rest[BLOCK:]
        return Log(blocks, rest)

    def first(self, count: int) -> Log[T]:
        """The first ``count`` items."""
        full_blocks, remainder = divmod(count, BLOCK)
        return Log(self._blocks[:full_blocks], self._block(full_blocks)[:remainder])

    def _block(self, number: int) -> tuple[T, ...]:
        return self._blocks[number] if number < len(self._blocks) else self._rest

    def __len__(self) -> int:
        return len(self._blocks) * BLOCK + len(self._rest)

    def __iter__(self) -> Iterator[T]:
        return chain(*self._blocks, self._rest)

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[T, ...]: ...
    def __getitem__(self, index: int | slice) -> T | tuple[T, ...]:
        if isinstance(index, slice):
            return tuple(self[place] for place in range(len(self))[index])
        if not -len(self) <= index < len(self):
            raise IndexError(f"there is no step {index} among {len(self)}")
        block, offset = divmod(index % len(self), BLOCK)
        return self._block(block)[offset]

    def __repr__(self) -> str:
        return repr(tuple(self))
