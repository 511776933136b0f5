"""Paths and calls: under which conditions a function returns, raises or goes wrong."""

import builtins
import inspect
from collections import defaultdict, namedtuple
from collections.abc import Hashable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from types import FunctionType

import attrs

from proofs.prover.interpreter import expressions, library, statements
from proofs.prover.interpreter.source import BY_NAME, syntax
from proofs.prover.interpreter.values import (
    NOTHING,
    SETS,
    UNBOUND,
    Items,
    Record,
    Sorted,
    Stop,
    Unsupported,
    first,
    is_collection,
    kind_of,
    merge,
    options,
)
from proofs.prover.terms import And, Implies, Not, Or

# A fault is an error that the source does not raise itself, a loop that outlasts the bound, or
# something that is not modelled. What is worked out after one means nothing.
Fault = namedtuple("Fault", "when what is_modelled")
Outcome = namedtuple("Outcome", "returned value raised faults")
_DEEPEST = 20


@dataclass
class Frame:
    function: object = None
    names: dict = field(default_factory=dict)
    called: object = True  # the condition under which the call is made
    entered: object = True  # given the call, that under which it enters the present branch
    live: object = True  # and given that, that under which it gets as far as this
    returns: list = field(default_factory=list)
    line: int = 0
    depth: int = 0

    def leave(self, value):
        self.returns.append((And(self.entered, self.live), value))
        raise Stop


class Machine:
    """``summaries`` maps a function, or the class of a callable value, to what stands in for it.

    ``tables`` maps the ``id`` of a dict or tuple to a function, which is interpreted in place of
    looking up all its keys. No loop may go round more than ``bound`` times. If ``classes`` are
    given, no other attrs class, enum or exception may have an instance.
    """

    def __init__(self, bound, summaries=(), tables=(), classes=None):
        self.bound, self.tables, self.classes = bound, dict(tables), classes
        self.summaries = library.FUNCTIONS | dict(summaries)
        self.interpreted = set()

    def run(self, function, /, *arguments, **keywords):
        self.frame, self.raised, self.faults = Frame(), [], []
        self.calls = defaultdict(count)  # for summaries that number their calls
        try:
            value = self._attempt(lambda: self.call(function, *arguments, **keywords))
        except Stop:
            return Outcome(False, NOTHING, self.raised, self.faults)
        return Outcome(self.frame.live, value, self.raised, self.faults)

    # Going wrong

    @property
    def path(self):
        return And(self.frame.called, self.frame.entered, self.frame.live)

    def need(self, condition, otherwise, *, is_modelled=True):
        """Note the fault that there is unless ``condition`` holds."""
        if (when := And(self.path, Not(condition))) is not False:
            name = getattr(self.frame.function, "__name__", "the call")
            self.faults.append(
                Fault(when, f"{otherwise} in {name}, line {self.frame.line}", is_modelled)
            )
        if condition is False:
            raise Stop

    def crash(self, error):
        self.need(False, error)

    def throw(self, error):
        self.raised.append((self.path, error))
        raise Stop

    def _attempt(self, work):
        try:
            return work()
        except Unsupported as error:
            self.need(False, str(error), is_modelled=False)

    def narrowed(self, value, fits, wanted, when=True):
        """The options of ``value`` that fit. Any other is a fault."""
        for condition, option in options(value):
            if not fits(option) and (bad := And(when, condition)) is not False:
                is_error = option is None or option is UNBOUND  # what they do is sure to fail
                what = f"{kind_of(option).__name__} for {wanted}"
                self.need(Not(bad), what, is_modelled=is_error)
        return [(condition, option) for condition, option in options(value) if fits(option)]

    def number(self, value, when=True):
        found = self.narrowed(value, lambda option: kind_of(option) is int, "a number", when)
        return found[0][1] if found else 0

    def collection(self, value, *, in_order=True):
        found = self.narrowed(value, is_collection, "a collection")
        kinds = {kind_of(option) for _, option in found}
        if len(kinds) > 1 or (in_order and kinds & {Sorted, *SETS}):
            raise Unsupported("a collection of unknown kind or order")
        if not found:
            raise Stop
        return found[0][1]

    # Paths

    def branch(self, condition, then, otherwise):
        """Do both, each on its side of the condition, and merge what comes of them."""
        if type(condition) is bool:
            return then() if condition else otherwise()
        frame, ends = self.frame, []
        entered, live, names = frame.entered, frame.live, frame.names
        for side, work in ((condition, then), (Not(condition), otherwise)):
            frame.entered, frame.live, frame.names = And(entered, live, side), True, dict(names)
            with suppress(Stop):
                value = self._attempt(work)
                ends.append((side, frame.live, frame.names, value))
        frame.entered = entered
        if not ends:
            raise Stop
        if len(ends) == 1:
            side, goes_on, frame.names, value = ends[0]
            frame.live = And(live, side, goes_on)
            return value
        (_, live_a, a, one), (_, live_b, b, other) = ends
        frame.live = And(live, Implies(condition, live_a), Or(condition, live_b))
        frame.names = {k: merge(condition, a.get(k, UNBOUND), b.get(k, UNBOUND)) for k in a | b}
        return merge(condition, one, other)

    def under(self, condition, work):
        return self.branch(condition, work, lambda: NOTHING)

    def lazily(self, work):
        """An iterator, worked out at once."""
        return Items(Iterator, self.early(work, "an iterator"))

    def early(self, work, what):
        """Do ``work`` sooner than CPython may. That is the same only if it raises nothing."""
        raised = len(self.raised)
        try:
            return work()
        finally:
            for when, _ in self.raised[raised:]:
                self.faults.append(Fault(when, f"raising within {what}", False))

    def kept(self, value):
        """``value``, if it may be held on to. An iterator could be used up unnoticed."""
        if any(kind_of(option) is Iterator for _, option in options(value)):
            raise Unsupported("keeping an iterator")
        return value

    # Calls

    def call(self, function, /, *arguments, **keywords):
        if callable(function) and isinstance(function, Hashable) and function in self.summaries:
            if keywords:  # a summary's parameters have names of their own
                raise Unsupported("these keywords")
            return self._summarised(self.summaries[function], *arguments, **keywords)
        if not isinstance(function, type) and (
            summary := self.summaries.get((kind_of(function), "__call__"))
        ):
            return self._summarised(summary, function, *arguments, **keywords)
        return self.interpret(function, *arguments, **keywords)

    def interpret(self, function, /, *arguments, **keywords):
        """A call for which nothing stands in."""
        for value in (*arguments, *keywords.values()):
            self.kept(value)
        if isinstance(function, FunctionType):
            return self._enter(function, self._bound(function, arguments, keywords))
        if isinstance(function, type):
            self.require_known(function)
        if isinstance(function, type) and issubclass(function, Exception) and not keywords:
            try:  # a class may refuse its arguments, or give an instance of another
                is_plain = type(function(*arguments)) is function
            except Exception:
                is_plain = False
            if not is_plain or issubclass(function, OSError):
                raise Unsupported(f"making a {function.__name__}")
            return Record(function, {"args": arguments})
        if isinstance(function, type) and attrs.has(function):
            return self._construct(function, self._bound(function, arguments, keywords))
        raise Unsupported(f"a call of {function!r}")

    def require_known(self, cls):
        """A class can change what nearly any operation means, so someone must have read it."""
        if self.classes is not None and cls not in self.classes:
            raise Unsupported(f"the class {cls.__name__}, which is not reviewed")

    def _summarised(self, summary, /, *arguments, **keywords):
        try:
            inspect.signature(summary).bind(self, *arguments, **keywords)
        except TypeError as error:
            raise Unsupported(f"these arguments ({error})") from None
        return summary(self, *arguments, **keywords)

    def _bound(self, function, arguments, keywords):
        is_plain = type(function) is type or (type(function) is FunctionType and not vars(function))
        if not is_plain or hasattr(function, "__signature__"):
            raise Unsupported("a call that may not be what its parameters say")
        signature = inspect.signature(function, follow_wrapped=False)
        if any(
            each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
            for each in signature.parameters.values()
        ):
            raise Unsupported("*args or **kwargs")
        try:
            given = signature.bind(*arguments, **keywords)
        except TypeError:
            self.crash("TypeError")
        for name, parameter in signature.parameters.items():
            if name not in given.arguments and parameter.default is not attrs.NOTHING:
                expressions.constant(self, parameter.default)
        given.apply_defaults()
        return dict(given.arguments)

    def _construct(self, cls, given):
        is_generated = cls.__init__.__code__.co_filename.startswith("<attrs generated")
        has_hooks = {"__attrs_pre_init__", "__attrs_post_init__"} & set(dir(cls))
        if not is_generated or has_hooks or cls.__new__ is not object.__new__:
            raise Unsupported(f"making a {cls.__name__}")
        record = Record(cls, {})
        for each in attrs.fields(cls):
            if each.validator or not each.init:
                raise Unsupported(f"making a {cls.__name__}")
            value = given[each.alias]
            if value is attrs.NOTHING:
                value = self.call(
                    each.default.factory, *([record] if each.default.takes_self else [])
                )
            elif any(option is attrs.NOTHING for _, option in options(value)):
                raise Unsupported("asking for a default on some paths")
            value = self.call(each.converter, value) if each.converter else value
            record.fields[each.name] = self.kept(value)
        return record

    def _enter(self, function, names):
        body = syntax(function.__code__, function.__code__.co_filename).body
        if function.__globals__.keys() & BY_NAME or function.__builtins__ is not vars(builtins):
            raise Unsupported("hiding a built-in function")
        if self.frame.depth == _DEEPEST:
            raise Unsupported("calls so deep that CPython's stack may end")
        self.interpreted.add(function)
        caller, raised = self.frame, len(self.raised)
        frame = self.frame = Frame(function, names, called=self.path, depth=caller.depth + 1)
        try:
            self._attempt(lambda: statements.block(self, body))
            frame.leave(None)
        except Stop:
            pass
        finally:
            self.frame = caller
        if not frame.returns:
            raise Stop
        if len(self.raised) > raised:
            caller.live = And(caller.live, Or(when for when, _ in frame.returns))
        return first(frame.returns)
