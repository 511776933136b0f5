"""The unknown arguments of a claim, and what is known of them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from proofs.prover.interpreter.values import Row, Value
from proofs.prover.terms import Condition, Number


class Situation(NamedTuple):
    """Any sound state within some limits, perhaps with any legal action of one kind."""

    arguments: tuple[Value, ...]  # (state,) or (before, action, after)
    # The premises, in groups. Together they say that the state is sound and the action legal. Most
    # claims follow from the first layer alone, which is far quicker, so each is built on demand.
    layers: Sequence[Callable[[], Condition]]
    loop_bound: int  # the most rounds of a while loop
    range_bound: int  # the most items of a range whose length is unknown
    # How many layers a search for a counterexample uses, or ``None`` for all. It may leave out the
    # hardest, because CPython confirms each counterexample anyway.
    search_depth: int | None = None

    @property
    def state(self) -> Value:
        """The only state, or the one before the action."""
        return self.arguments[0]

    @property
    def has_action(self) -> bool:
        return len(self.arguments) == 3

    @property
    def action(self) -> Value | None:
        return self.arguments[1] if self.has_action else None

    @property
    def state_after(self) -> Value | None:
        return self.arguments[2] if self.has_action else None


class SortedRow(Row):
    """A row that is known to be in ascending order."""


@dataclass(eq=False)
class CountRow(Row):
    """A row of numbers that comes with its sum, so that Z3 need not add them up."""

    total: Number


@dataclass(eq=False)
class SetRow(SortedRow):
    """The cards of a set of Kota Bunga, which come with what they are worth."""

    worth: Number


@dataclass(eq=False)
class HandRow(Row):
    """A hand of Kota Bunga in which a card can be found without comparing it with each.

    ``find`` takes a card's low and high number, and gives whether it is there and at which index.
    """

    find: Callable[[Number, Number], tuple[Condition, Number]]
