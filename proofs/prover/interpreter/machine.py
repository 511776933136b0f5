"""Calls: under which conditions a function returns, raises or has a fault."""

import builtins
import inspect
from collections.abc import Callable, Collection, Hashable, Mapping
from types import FunctionType
from typing import NamedTuple

import attrs

from proofs.prover.interpreter import builtin_models, lookups, statements
from proofs.prover.interpreter.paths import BaseMachine, Fault, Frame
from proofs.prover.interpreter.source import UNSHADOWED_BUILTINS, checked_syntax
from proofs.prover.interpreter.values import (
    NOTHING,
    Conditional,
    Record,
    Stop,
    Unsupported,
    Value,
    first,
    kind_of,
    options,
)
from proofs.prover.terms import And, Condition, Or

_MAX_DEPTH = 20


class Outcome(NamedTuple):
    """How a call ends, on all its paths."""

    returned: Condition
    value: Value  # if it returned
    raised: list[Conditional]  # the errors that its source raises
    faults: list[Fault]


class Machine(BaseMachine):
    """The interpreter. No loop may go round more than ``bound`` times.

    ``summaries`` maps a function to its summary. For the instances of a callable class, the key is
    ``(cls, "__call__")``.

    ``tables`` maps the ``id`` of a look-up table, which is a dict or tuple, to a function with one
    parameter for each level of the table. ``table[a][b]`` is interpreted as ``function(a, b)``.

    If ``classes`` are given, no other attrs class, enum or exception may have an instance.
    """

    def __init__(
        self,
        bound: int,
        summaries: Mapping[object, Callable] = (),
        tables: Mapping[int, FunctionType] = (),
        classes: Collection[type] | None = None,
    ) -> None:
        super().__init__(bound, tables, classes)
        self.summaries = builtin_models.FUNCTIONS | dict(summaries)
        self.interpreted = set()  # the functions whose source it has run

    def run(self, function: Value, /, *arguments: Value, **keywords: Value) -> Outcome:
        """Make a call from outside, along all its paths."""
        self._start_run()
        try:
            value = self._attempt(lambda: self.call(function, *arguments, **keywords))
        except Stop:
            return Outcome(False, NOTHING, self.raised, self.faults)
        return Outcome(self.frame.live, value, self.raised, self.faults)

    def call(self, function: Value, /, *arguments: Value, **keywords: Value) -> Value:
        """The result of a call, by a summary if there is one."""
        if callable(function) and isinstance(function, Hashable) and function in self.summaries:
            summary = self.summaries[function]
            if keywords and summary not in builtin_models.TAKE_KEYWORDS:
                raise Unsupported(f"a keyword argument for {function.__name__}")
            return self._summarised(summary, *arguments, **keywords)
        summary = self.summaries.get((kind_of(function), "__call__"))
        if summary and not isinstance(function, type):
            return self._summarised(summary, function, *arguments, **keywords)
        return self.interpret(function, *arguments, **keywords)

    def interpret(self, function: Value, /, *arguments: Value, **keywords: Value) -> Value:
        """The result of a call, without using a summary of ``function`` itself."""
        for value in (*arguments, *keywords.values()):
            self.storable(value)
        if isinstance(function, FunctionType):
            return self._enter(function, self._parameters(function, arguments, keywords))
        if isinstance(function, type):
            self.require_reviewed(function)
            if issubclass(function, Exception) and not keywords:
                return _exception(function, arguments)
            if attrs.has(function):
                return self._construct(function, self._parameters(function, arguments, keywords))
        raise Unsupported(f"a call of {function!r}")

    def _summarised(self, summary: Callable, /, *arguments: Value, **keywords: Value) -> Value:
        try:
            inspect.signature(summary).bind(self, *arguments, **keywords)
        except TypeError as error:
            raise Unsupported(f"these arguments ({error})") from None
        return summary(self, *arguments, **keywords)

    def _parameters(
        self, function: Callable, arguments: tuple[Value, ...], keywords: Mapping[str, Value]
    ) -> dict[str, Value]:
        """The value of each parameter in this call, defaults included."""
        # A metaclass, or an attribute set on a function, can change what ``inspect`` reports.
        is_plain_class = type(function) is type
        is_plain_function = type(function) is FunctionType and not vars(function)
        if not (is_plain_class or is_plain_function) or hasattr(function, "__signature__"):
            raise Unsupported("a call that may not be what its parameters say")
        signature = inspect.signature(function, follow_wrapped=False)
        for parameter in signature.parameters.values():
            if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
                raise Unsupported("*args or **kwargs")
        try:
            given = signature.bind(*arguments, **keywords)
        except TypeError:
            self.crash("TypeError")
        for name, parameter in signature.parameters.items():
            if name not in given.arguments and parameter.default is not attrs.NOTHING:
                lookups.immutable(self, parameter.default)  # refuses a default that could change
        given.apply_defaults()
        return dict(given.arguments)

    def _construct(self, cls: type, parameters: Mapping[str, Value]) -> Record:
        """Do what the constructor that attrs generates would do."""
        is_generated = cls.__init__.__code__.co_filename.startswith("<attrs generated")
        has_hooks = {"__attrs_pre_init__", "__attrs_post_init__"} & set(dir(cls))
        if not is_generated or has_hooks or cls.__new__ is not object.__new__:
            raise Unsupported(f"making a {cls.__name__}")
        record = Record(cls, {})
        for field in attrs.fields(cls):
            if field.validator or not field.init:
                raise Unsupported(f"making a {cls.__name__}")
            value = parameters[field.alias]
            if value is attrs.NOTHING:  # attrs' mark for a default that a factory makes
                factory_arguments = [record] if field.default.takes_self else []
                value = self.call(field.default.factory, *factory_arguments)
            elif any(option is attrs.NOTHING for _, option in options(value)):
                raise Unsupported("asking for a default on some paths")
            if field.converter:
                value = self.call(field.converter, value)
            record.fields[field.name] = self.storable(value)
        return record

    def _enter(self, function: FunctionType, parameters: dict[str, Value]) -> Value:
        """Run a function's body in a new frame, and merge all that it returns."""
        body = checked_syntax(function.__code__, function.__code__.co_filename).body
        if function.__globals__.keys() & UNSHADOWED_BUILTINS or function.__builtins__ is not vars(
            builtins
        ):
            raise Unsupported("hiding a built-in function")
        if self.frame.depth == _MAX_DEPTH:
            raise Unsupported("calls so deep that CPython's stack may end")
        self.interpreted.add(function)
        caller = self.frame
        errors_before = len(self.raised)
        frame = Frame(function, parameters, called=self.path, depth=caller.depth + 1)
        self.frame = frame
        try:
            self._attempt(lambda: statements.run_block(self, body))
            frame.leave(None)
        except Stop:
            pass
        finally:
            self.frame = caller
        if not frame.returns:
            raise Stop
        if len(self.raised) > errors_before:  # the caller goes on only where it has returned
            caller.live = And(caller.live, Or(when for when, _ in frame.returns))
        return first(frame.returns)


def _exception(cls: type[Exception], arguments: tuple[Value, ...]) -> Record:
    """The record for ``cls(*arguments)``, once a real call has shown that it makes a ``cls``."""
    try:  # a class may refuse its arguments, or give an instance of another
        is_plain = type(cls(*arguments)) is cls
    except Exception:
        is_plain = False
    # OSError picks a subclass by the value of its first argument, which may be an unknown.
    if not is_plain or issubclass(cls, OSError):
        raise Unsupported(f"making a {cls.__name__}")
    return Record(cls, {"args": arguments})
