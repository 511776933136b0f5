"""Following all paths at once: the condition of the present one, its faults, and branching."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from types import FunctionType
from typing import NamedTuple, NoReturn

from proofs.prover.interpreter.source import location
from proofs.prover.interpreter.values import (
    NOTHING,
    SETS,
    UNBOUND,
    Choice,
    Items,
    Record,
    Sorted,
    Stop,
    Unsupported,
    Value,
    is_collection,
    kind_of,
    merge,
    options,
)
from proofs.prover.terms import And, Condition, Implies, Not, Number, Or

Work = Callable[[], Value]  # a piece of interpreting that is yet to be done


class Fault(NamedTuple):
    """An error that the source does not raise itself, or something that the model can't follow.

    What is worked out after a fault means nothing, so a proof must show that ``when`` never holds.
    """

    when: Condition
    what: str
    is_modelled: bool  # false if CPython may well get past it


@dataclass
class Frame:
    """One call that is being interpreted."""

    function: FunctionType | None = None
    names: dict[str, Value] = field(default_factory=dict)
    # The run reaches the present point if all three of these hold.
    called: Condition = True  # the call is made
    entered: Condition = True  # within the call, the present branch is entered
    live: Condition = True  # within that branch, nothing has returned or raised yet
    returns: list[Choice] = field(default_factory=list)
    line: int = 0
    depth: int = 0

    @property
    def where(self) -> str:
        """The present function, file and line, for a message."""
        return location(self.function.__code__, self.line) if self.function else "the call"

    def leave(self, value: Value) -> NoReturn:
        """Return a value on the present path."""
        self.returns.append((And(self.entered, self.live), value))
        raise Stop


class _Arm(NamedTuple):
    """How one side of a branch ended, if some path got to its end."""

    side: Condition
    live: Condition
    names: dict[str, Value]
    value: Value


class BaseMachine(ABC):
    """All that statements, expressions and summaries need. ``Machine`` adds how calls are made."""

    def __init__(
        self, bound: int, tables: Mapping[int, FunctionType], classes: Collection[type] | None
    ) -> None:
        self.bound = bound
        self.tables = dict(tables)
        self.classes = classes

    def _start_run(self) -> None:
        self.frame = Frame()
        self.raised: list[Choice] = []
        self.faults: list[Fault] = []
        # For summaries: ``next(calls[key])`` counts a use, and gives the number of earlier ones.
        self.calls = defaultdict(count)
        self.is_in_iterator = False  # whether CPython would do the present work later, if at all

    @abstractmethod
    def call(self, function: Value, /, *arguments: Value, **keywords: Value) -> Value:
        """The result of a call."""

    # Going wrong

    @property
    def path(self) -> Condition:
        """The condition under which the run gets to the present point."""
        return And(self.frame.called, self.frame.entered, self.frame.live)

    def need(
        self,
        condition: Condition,
        otherwise: str,
        *,
        is_modelled: bool = True,
        where: str | None = None,
    ) -> None:
        """Record a fault, named ``otherwise``, on the paths here on which ``condition`` fails."""
        when = And(self.path, Not(condition))
        if when is not False:
            what = f"{otherwise} in {where or self.frame.where}"
            self.faults.append(Fault(when, what, is_modelled))
        if condition is False:
            raise Stop

    def exclude(self, when: Condition, what: str) -> None:
        """Record that the model can't follow the paths on which ``when`` holds.

        Unlike ``need``, this is not limited to the paths that reach the present point.
        """
        self.faults.append(Fault(when, f"{what} in {self.frame.where}", is_modelled=False))

    def crash(self, error: str) -> None:
        """End the present path with a fault."""
        self.need(False, error)

    def throw(self, error: Record) -> NoReturn:
        """End the present path with an error that the source raises on purpose."""
        self.raised.append((self.path, error))
        raise Stop

    def _attempt(self, work: Work) -> Value:
        """Do the work. What is not modelled is a fault of the present path alone."""
        try:
            return work()
        except Unsupported as error:
            self.need(False, str(error), is_modelled=False, where=error.where)

    # Requiring a kind of value

    def narrowed(
        self, value: Value, fits: Callable[[Value], bool], wanted: str, when: Condition = True
    ) -> list[Choice]:
        """The options of ``value`` that fit. Any other is a fault, if ``when`` holds."""
        for condition, option in options(value):
            if fits(option):
                continue
            occurs = And(when, condition)
            if occurs is not False:
                is_sure_to_fail = option is None or option is UNBOUND
                what = f"{kind_of(option).__name__} for {wanted}"
                self.need(Not(occurs), what, is_modelled=is_sure_to_fail)
        return [(condition, option) for condition, option in options(value) if fits(option)]

    def number(self, value: Value, when: Condition = True) -> Number:
        """``value`` as a whole number. Anything else is a fault, if ``when`` holds."""
        numbers = self.narrowed(value, lambda option: kind_of(option) is int, "a number", when)
        return numbers[0][1] if numbers else 0

    def collection(self, value: Value, *, in_order: bool = True) -> Value:
        """``value`` as one kind of collection. If ``in_order``, its order must be known."""
        collections = self.narrowed(value, is_collection, "a collection")
        kinds = {kind_of(option) for _, option in collections}
        if len(kinds) > 1 or (in_order and kinds & {Sorted, *SETS}):
            raise Unsupported("a collection of unknown kind or order")
        if not collections:
            raise Stop
        return collections[0][1]

    def storable(self, value: Value) -> Value:
        """``value``, if it may be held on to. An iterator could be used up unnoticed."""
        if any(kind_of(option) is Iterator for _, option in options(value)):
            raise Unsupported("keeping an iterator")
        return value

    def require_known(self, cls: type) -> None:
        """A class can change what nearly any operation means, so someone must have read it."""
        if self.classes is not None and cls not in self.classes:
            raise Unsupported(f"the class {cls.__name__}, which is not reviewed")

    # Branching

    def branch(self, condition: Condition, then: Work, otherwise: Work) -> Value:
        """Do both, each on its side of the condition, and merge what comes of them."""
        if type(condition) is bool:
            return then() if condition else otherwise()
        frame = self.frame
        entered = frame.entered
        live = frame.live
        names = frame.names
        line = frame.line
        arms = []
        for side, work in ((condition, then), (Not(condition), otherwise)):
            frame.entered = And(entered, live, side)
            frame.live = True
            frame.names = dict(names)
            with suppress(Stop):
                value = self._attempt(work)
                arms.append(_Arm(side, frame.live, frame.names, value))
            frame.line = line
        frame.entered = entered
        if not arms:
            raise Stop
        if len(arms) == 1:
            (arm,) = arms
            frame.live = And(live, arm.side, arm.live)
            frame.names = arm.names
            return arm.value
        yes, no = arms
        frame.live = And(live, Implies(condition, yes.live), Or(condition, no.live))
        frame.names = {
            name: merge(condition, yes.names.get(name, UNBOUND), no.names.get(name, UNBOUND))
            for name in yes.names | no.names
        }
        return merge(condition, yes.value, no.value)

    def under(self, condition: Condition, work: Work) -> Value:
        """Do the work only on the paths on which the condition holds."""
        return self.branch(condition, work, lambda: NOTHING)

    def lazily(self, work: Work) -> Items:
        """An iterator, whose entries ``work`` gives at once."""
        was_in_iterator = self.is_in_iterator
        self.is_in_iterator = True
        try:
            return Items(Iterator, self.early(work, "an iterator"))
        finally:
            self.is_in_iterator = was_in_iterator

    def early(self, work: Work, what: str) -> Value:
        """Do ``work`` sooner than CPython may. That is the same only if it raises nothing."""
        errors_before = len(self.raised)
        try:
            return work()
        finally:
            for when, _ in self.raised[errors_before:]:
                self.exclude(when, f"raising within {what}")
