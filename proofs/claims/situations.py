"""The unknown arguments of a claim, and what is known of them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from proofs.prover.interpreter.values import Row, Value
from proofs.prover.terms import Condition, Number


class Situation(NamedTuple):
    """Any sound state within some limits, perhaps with any legal action of one kind."""

    arguments: tuple[Value, ...]  # (state,) or (before, action, after)
    # Together the layers say that the state is sound and the action legal. Most claims follow from
    # the first alone, which is far quicker, so each of the others is built only when it is needed.
    layers: Sequence[Callable[[], Condition]]
    loop_bound: int  # the most rounds of a while loop
    range_bound: int  # the most items of a range whose length is unknown
    # A counterexample is confirmed anyway, so a search may leave out the hardest layers.
    search_depth: int | None = None


class SortedRow(Row):
    """A row that is known to be in ascending order."""


@dataclass(eq=False)
class CountRow(Row):
    """A row of numbers whose sum has a short term. That spares Z3 adding them up."""

    total: Number
