"""Following all paths at once: the condition of the present one, its faults, and branching."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from types import FunctionType
from typing import NamedTuple, NoReturn

from proofs.prover.interpreter.source import location
from proofs.prover.interpreter.values import (
    NOTHING,
    SETS,
    UNBOUND,
    Conditional,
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
    is_modelled: bool  # false if the code has left the interpreter's subset of Python


@dataclass
class Frame:
    """One call that is being interpreted."""

    function: FunctionType | None = None
    names: dict[str, Value] = field(default_factory=dict)
    # The run reaches the present point if all three of these hold.
    called: Condition = True  # the call is made
    entered: Condition = True  # within the call, the present branch is entered
    live: Condition = True  # within that branch, nothing has returned or raised yet
    returns: list[Conditional] = field(default_factory=list)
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

    side: Condition  # this side is taken
    live: Condition  # within it, nothing has returned or raised
    names: dict[str, Value]
    value: Value


class BaseMachine(ABC):
    """The part of the interpreter that tracks paths and faults. ``Machine`` adds calls to it."""

    def __init__(
        self, bound: int, tables: Mapping[int, FunctionType], classes: Collection[type] | None
    ) -> None:
        self.bound = bound
        self.tables = dict(tables)
        self.classes = classes

    def _start_run(self) -> None:
        self.frame = Frame()
        self.raised: list[Conditional] = []
        self.faults: list[Fault] = []
        self.uses: Counter[Hashable] = Counter()  # see ``count_use``
        self.is_in_iterator = False  # true while ``make_iterator`` works out the items

    @abstractmethod
    def call(self, function: Value, /, *arguments: Value, **keywords: Value) -> Value:
        """The result of a call."""

    def count_use(self, thing: Hashable) -> int:
        """Count one more use of something, and return the number of earlier uses in this run.

        Summaries use this to number the random draws, and to see that an iterator is read once.
        """
        earlier_uses = self.uses[thing]
        self.uses[thing] += 1
        return earlier_uses

    # Faults and errors

    @property
    def path(self) -> Condition:
        """The condition under which the run gets to the present point."""
        return And(self.frame.called, self.frame.entered, self.frame.live)

    def fault_unless(
        self,
        condition: Condition,
        otherwise: str,
        *,
        is_modelled: bool = True,
        where: str | None = None,
    ) -> None:
        """Record a fault for the paths that reach this point with ``condition`` false.

        ``otherwise`` describes the fault. If ``condition`` is a plain ``False``, no path gets past
        this point, so this raises ``Stop``.
        """
        when = And(self.path, Not(condition))
        if when is not False:
            what = f"{otherwise} in {where or self.frame.where}"
            self.faults.append(Fault(when, what, is_modelled))
        if condition is False:
            raise Stop

    def record_unmodelled(self, when: Condition, what: str) -> None:
        """Record that the model can't follow the paths on which ``when`` holds.

        Unlike ``fault_unless``, this is not limited to the paths that reach the present point.
        """
        self.faults.append(Fault(when, f"{what} in {self.frame.where}", is_modelled=False))

    def crash(self, error: str) -> None:
        """End the present path with a fault."""
        self.fault_unless(False, error)

    def throw(self, error: Record) -> NoReturn:
        """End the present path with an error that the source raises on purpose."""
        self.raised.append((self.path, error))
        raise Stop

    def _attempt(self, work: Work) -> Value:
        """Do the work. If it raises ``Unsupported``, end only the present path, with a fault."""
        try:
            return work()
        except Unsupported as error:
            self.fault_unless(False, str(error), is_modelled=False, where=error.where)

    # Requiring a kind of value

    def require_options(
        self, value: Value, fits: Callable[[Value], bool], wanted: str, when: Condition = True
    ) -> list[Conditional]:
        """The options of ``value`` that fit. Any other option is a fault, if ``when`` holds.

        ``wanted`` says what would fit, for the fault's message.
        """
        for condition, option in options(value):
            if fits(option):
                continue
            occurs = And(when, condition)
            if occurs is not False:
                # CPython would crash on these two. It might accept any other kind of value, which
                # is then merely outside the model.
                is_sure_to_fail = option is None or option is UNBOUND
                what = f"{kind_of(option).__name__} for {wanted}"
                self.fault_unless(Not(occurs), what, is_modelled=is_sure_to_fail)
        return [(condition, option) for condition, option in options(value) if fits(option)]

    def number(self, value: Value, when: Condition = True) -> Number:
        """``value`` as a whole number. Anything else is a fault, if ``when`` holds."""
        numbers = self.require_options(
            value, lambda option: kind_of(option) is int, "a number", when
        )
        return numbers[0][1] if numbers else 0

    def collection(self, value: Value, *, in_order: bool = True) -> Value:
        """``value`` as one kind of collection. If ``in_order``, its order must be known."""
        collections = self.require_options(value, is_collection, "a collection")
        kinds = {kind_of(option) for _, option in collections}
        if len(kinds) > 1 or (in_order and kinds & {Sorted, *SETS}):
            raise Unsupported("a collection of unknown kind or order")
        if not collections:
            raise Stop
        return collections[0][1]

    def storable(self, value: Value) -> Value:
        """Return ``value``, after checking that it is not an iterator.

        The model does not track how far an iterator has been read, so none may be stored.
        """
        if any(kind_of(option) is Iterator for _, option in options(value)):
            raise Unsupported("keeping an iterator")
        return value

    def require_reviewed(self, cls: type) -> None:
        """Refuse a class that is not among ``classes``.

        A class can redefine nearly any operation, so its source must have been reviewed.
        """
        if self.classes is not None and cls not in self.classes:
            raise Unsupported(f"the class {cls.__name__}, which is not reviewed")

    # Branching

    def branch(self, condition: Condition, then: Work, otherwise: Work) -> Value:
        """Run ``then`` where the condition holds and ``otherwise`` where it fails.

        The two results are merged, and so are the variables that each side has set.
        """
        if type(condition) is bool:
            return then() if condition else otherwise()
        frame = self.frame
        entered_before = frame.entered
        live_before = frame.live
        names_before = frame.names
        line_before = frame.line
        arms = []
        for side, work in ((condition, then), (Not(condition), otherwise)):
            frame.entered = And(entered_before, live_before, side)
            frame.live = True
            frame.names = dict(names_before)
            with suppress(Stop):
                value = self._attempt(work)
                arms.append(_Arm(side, frame.live, frame.names, value))
            frame.line = line_before
        frame.entered = entered_before
        if not arms:
            raise Stop
        if len(arms) == 1:
            (arm,) = arms
            frame.live = And(live_before, arm.side, arm.live)
            frame.names = arm.names
            return arm.value
        yes, no = arms
        frame.live = And(live_before, Implies(condition, yes.live), Or(condition, no.live))
        frame.names = {
            name: merge(condition, yes.names.get(name, UNBOUND), no.names.get(name, UNBOUND))
            for name in yes.names | no.names
        }
        return merge(condition, yes.value, no.value)

    def under(self, condition: Condition, work: Work) -> Value:
        """Do the work only on the paths on which the condition holds."""
        return self.branch(condition, work, lambda: NOTHING)

    def make_iterator(self, work: Work) -> Items:
        """An iterator of the entries that ``work`` gives. Unlike CPython, this runs it now."""
        was_in_iterator = self.is_in_iterator
        self.is_in_iterator = True
        try:
            return Items(Iterator, self.run_early(work, "an iterator"))
        finally:
            self.is_in_iterator = was_in_iterator

    def run_early(self, work: Work, what: str) -> Value:
        """Do ``work`` now, though CPython may do some of it later or never.

        The order matters only if the work raises an error, so any such error is a fault.
        """
        errors_before = len(self.raised)
        try:
            return work()
        finally:
            for when, _ in self.raised[errors_before:]:
                self.record_unmodelled(when, f"raising within {what}")
