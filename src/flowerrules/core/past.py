"""All that a match has been through."""

from __future__ import annotations

from typing import Generic, TypeVar

from attrs import define

from flowerrules.core.log import Log

T = TypeVar("T")
S = TypeVar("S")
_LATEST = 24  # these are copied at every move


@define(eq=False)  # nothing changes one, and a frozen class is slow to build
class Past(Generic[T, S]):
    """Steps, and the states before, between and after them. The latest are not in logs yet."""

    count: int
    _older: tuple[Log[T], Log[S]]
    _steps: tuple[T, ...] = ()
    _states: tuple[S, ...] = ()

    @staticmethod
    def at(start: S) -> Past[T, S]:
        return Past(0, (Log(), Log(rest=(start,))))

    @property
    def steps(self) -> Log[T]:
        return self._older[0].plus(self._steps)

    @property
    def states(self) -> Log[S]:
        return self._older[1].plus(self._states)

    def plus(self, steps: tuple[T, ...], states: tuple[S, ...]) -> Past[T, S]:
        count = self.count + len(steps)
        if len(self._steps) < _LATEST:
            return Past(count, self._older, self._steps + steps, self._states + states)
        return Past(count, (self.steps, self.states), steps, states)

    def first(self, count: int) -> Past[T, S]:
        return Past(count, (self.steps.first(count), self.states.first(count + 1)))

    def identity(self) -> tuple[S, Log[T]]:
        """The start and the steps, from which the rest follows."""
        return self.states[0], self.steps
