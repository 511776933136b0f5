"""Running a counterexample in CPython, and writing it down as a test."""

import sys
from collections.abc import Callable, Mapping, Sequence
from enum import Enum
from types import FrameType, FunctionType, ModuleType

import attrs
import z3

from flowerrules import Clause
from flowerrules.core.actors import CHANCE, WHOEVER
from flowerrules.core.citations import Refusal
from proofs.bridge.refusals import CLAUSES, TEMPLATES, Refused
from proofs.prover.agreement import Raises
from proofs.prover.interpreter.values import Value, in_model

# The limit on one call. Each line that is run counts, and so does each call and return within it.
_MAX_TRACE_EVENTS = 200_000


class DoesNotEnd(Exception):
    """A call has passed ``_MAX_TRACE_EVENTS``, and is taken to be in an endless loop."""


def run(function: Callable, arguments: Sequence[object], keywords: Mapping[str, object]) -> object:
    """What a call returns or raises.

    An endless loop is stopped by counting steps and not by time, so that a busy machine gives the
    same result.
    """
    events_seen = 0

    def trace(frame: FrameType, event: str, argument: object) -> Callable:
        nonlocal events_seen
        events_seen += 1
        if events_seen > _MAX_TRACE_EVENTS:
            raise DoesNotEnd(f"after {_MAX_TRACE_EVENTS:,} steps")
        return trace

    earlier_trace = sys.gettrace()
    sys.settrace(trace)
    try:
        return function(*arguments, **keywords)
    except Exception as error:
        return error
    finally:
        sys.settrace(earlier_trace)


def expected_in_model(expected: Value, model: z3.ModelRef) -> object:
    """The Python value that a case expects in this model.

    An expected error stays a ``Raises``, with a real ``Violation`` or ``None`` as its ``refused``.
    """
    if isinstance(expected, Raises):
        violation = expected_in_model(expected.refused, model) if expected.refused else None
        return Raises(expected.error, violation)
    if not isinstance(expected, Refused):
        return in_model(expected, model)
    reason, facts = next(
        (reason, facts) for when, reason, facts in expected.reasons if in_model(when, model)
    )
    template = TEMPLATES.get((expected.clause_id, reason), "")
    refusal = Refusal(CLAUSES[expected.clause_id], reason, template)
    return refusal(**{name: in_model(fact, model) for name, fact in facts.items()})


def is_right(result: object, expected: object) -> bool:
    """Whether what ``run`` gave is what was expected, types included."""
    if isinstance(expected, Raises):
        if type(result) is not expected.error:
            return False
        violation = getattr(result, "violation", None)
        return as_source(violation) == as_source(expected.refused)
    return as_source(result) == as_source(expected)


def as_source(value: object) -> str:
    """Python that makes this value, with every field and type."""
    if value is CHANCE:
        return "CHANCE"
    if isinstance(value, Enum):
        return f"{type(value).__name__}.{value.name}"
    if type(value) is Clause and value == CLAUSES.get(value.id):
        return f"clause({value.id!r})"
    if attrs.has(type(value)):
        return _constructor_call(value)
    if type(value) is frozenset:
        return f"frozenset([{', '.join(map(as_source, sorted(value)))}])"
    if type(value) is tuple:
        items = ", ".join(map(as_source, value))
        return f"({items},)" if len(value) == 1 else f"({items})"
    return repr(value)


def _constructor_call(value: attrs.AttrsInstance) -> str:
    fields = attrs.fields(type(value))
    is_long = len(fields) > 2  # and so easier to read with keywords
    by_name = is_long or any(field.kw_only for field in fields)
    arguments = []
    for field in fields:
        source = as_source(getattr(value, field.name))
        arguments.append(f"{field.alias}={source}" if by_name else source)
    return f"{type(value).__name__}({', '.join(arguments)})"


def as_test(
    game: ModuleType,
    function: FunctionType,
    arguments: Sequence[object],
    keywords: Mapping[str, object],
    expected: object,
) -> str:
    """The source of a test that fails until the function gives what is expected."""
    names = function.__code__.co_varnames[: len(arguments)]
    body = [f"{name} = {as_source(value)}" for name, value in zip(names, arguments, strict=True)]
    passed = list(names)
    for keyword, value in keywords.items():
        if value is not WHOEVER:  # the default for ``seat=``
            passed.append(f"{keyword}={as_source(value)}")

    callee = function.__qualname__
    owner, _, name = callee.rpartition(".")
    is_property_getter = owner and isinstance(vars(function.__globals__[owner])[name], property)
    if is_property_getter:
        callee += ".fget"
    call = f"{callee}({', '.join(passed)})"

    if isinstance(expected, Raises):
        body += [f"with pytest.raises({expected.error.__name__}) as found:", f"    {call}"]
        if expected.refused:
            body.append(f"assert found.value.violation == {as_source(expected.refused)}")
    else:
        # ``repr`` would not do here, since it shows a set in an order that differs between runs.
        body.append(f"assert as_source({call}) == as_source({as_source(expected)})")
    return "\n".join(
        [
            "import pytest",
            "from fractions import Fraction",
            "from flowerrules import *",
            "from flowerrules.core.actors import Whoever",
            f"from {game.__name__} import *",
            f"from {function.__module__} import {owner or name}",
            "from proofs.bridge.replay import as_source",
            "from proofs.bridge.summaries import Draws, Index, Listed, Unordered",
            "",
            "def test_the_counterexample():",
            *(f"    {line}" for line in body),
        ]
    )


def is_sound(game: ModuleType, state: object) -> bool:
    """Whether ``validate`` accepts this state.

    ``validate`` may call the very function that is at fault, so it goes through ``run`` as well.
    """
    return run(game.validate, (state,), {}) is None
