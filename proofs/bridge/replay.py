"""Running a counterexample in CPython, and writing it down as a test."""

import sys
from enum import Enum

import attrs
import pytest

from flowerrules import Clause
from flowerrules.core.citations import Refusal
from proofs.prover.agreement import CLAUSES, TEMPLATES, Raises, Refused, clause
from proofs.prover.interpreter.values import in_model

_FUEL = 200_000  # lines of Python


class DoesNotEnd(Exception):
    pass


def run(function, arguments, keywords):
    """What a call returns or raises. It is stopped by a count, and not by the clock."""
    fuel = iter(range(_FUEL))

    def trace(frame, event, argument):
        if next(fuel, None) is None:
            raise DoesNotEnd(f"after {_FUEL:,} lines")
        return trace

    before = sys.gettrace()
    sys.settrace(trace)
    try:
        return function(*arguments, **keywords)
    except (Exception, pytest.fail.Exception) as error:
        return error
    finally:
        sys.settrace(before)


def wanted(expected, model):
    """What a case expects, as a Python value or as an error that holds one."""
    if isinstance(expected, Raises):
        return Raises(expected.error, expected.refused and wanted(expected.refused, model))
    if not isinstance(expected, Refused):
        return in_model(expected, model)
    _, reason, facts = next(each for each in expected.told if in_model(each[0], model))
    worded = Refusal(clause(expected.clause), reason, TEMPLATES.get((expected.clause, reason), ""))
    return worded(**{name: in_model(fact, model) for name, fact in facts.items()})


def is_right(result, expected):
    if isinstance(expected, Raises):
        cited = getattr(result, "violation", None)
        return type(result) is expected.error and spelt(cited) == spelt(expected.refused)
    return spelt(result) == spelt(expected)


def spelt(value):
    """Python that makes this value, with every field and type."""
    if isinstance(value, Enum):
        return "CHANCE" if value.name == "CHANCE" else f"{type(value).__name__}.{value.name}"
    if type(value) is Clause and value == CLAUSES.get(value.id):
        return f"clause({value.id!r})"
    if attrs.has(type(value)):
        given = [(f.alias, spelt(getattr(value, f.name))) for f in attrs.fields(type(value))]
        by_name = len(given) > 2 or any(f.kw_only for f in attrs.fields(type(value)))
        return (
            f"{type(value).__name__}({', '.join(f'{k}={v}' if by_name else v for k, v in given)})"
        )
    if type(value) is frozenset:
        return f"frozenset([{', '.join(map(spelt, sorted(value)))}])"
    if type(value) is tuple:
        return f"({', '.join(map(spelt, value))}{',' if len(value) == 1 else ''})"
    return repr(value)


def as_test(game, function, arguments, keywords, expected):
    """A test that fails until the function gives what is expected."""
    keywords = {
        name: value for name, value in keywords.items() if spelt(value) != "Whoever.WHOEVER"
    }
    names = function.__code__.co_varnames[: len(arguments)]
    given = [f"{name} = {spelt(value)}" for name, value in zip(names, arguments, strict=True)]
    call = ", ".join([*names, *(f"{name}={spelt(value)}" for name, value in keywords.items())])
    owner, _, name = function.__qualname__.rpartition(".")
    is_property = owner and isinstance(vars(function.__globals__[owner])[name], property)
    call = f"{function.__qualname__}{'.fget' if is_property else ''}({call})"
    if isinstance(expected, Raises):
        check = [f"with pytest.raises({expected.error.__name__}) as found:", f"    {call}"]
        if expected.refused:
            check.append(f"assert found.value.violation == {spelt(expected.refused)}")
    else:
        # Not by repr(), in which a set's order differs from run to run.
        check = [f"assert spelt({call}) == spelt({spelt(expected)})"]
    return "\n".join(
        [
            "import pytest",
            "from fractions import Fraction",
            "from flowerrules import *",
            "from flowerrules.core.actors import Whoever",
            f"from {game.__name__} import *",
            f"from {function.__module__} import {owner or name}",
            "from proofs.bridge.replay import spelt",
            "from proofs.bridge.summaries import Draws, Index, Listed, Unordered",
            "",
            "def test_the_counterexample():",
            *(f"    {line}" for line in (*given, *check)),
        ]
    )


def is_accepted(game, value):
    """Whether ``validate`` takes this argument, if it is a state. It calls the faulty rules too."""
    return not isinstance(value, game.State) or run(game.validate, (value,), {}) is None
