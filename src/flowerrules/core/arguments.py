"""Checks on the plain values that callers hand in.

Unless its docstring says otherwise, a check returns the value if it is acceptable, and raises
:class:`InvalidSetupError` if not. Most checks take ``what``, the words by which their error message
refers to the value.
"""

import reprlib
from collections.abc import Iterable, Mapping
from itertools import islice
from operator import index
from typing import Any, TypeVar

from attrs import astuple, fields, has

from flowerrules.core.errors import InvalidSetupError, impossible
from flowerrules.core.limits import MAX_WHOLE

T = TypeVar("T")

_brief = reprlib.Repr()
_brief.maxstring = _brief.maxother = 80
_brief.maxlevel = 2


def brief_repr(value: object) -> str:
    """``value`` for a message: short, and with control characters escaped."""
    try:
        return _brief.repr(value)
    except ValueError:  # Python refuses to print an integer of thousands of digits
        return "a huge number"
    except Exception:
        # reprlib picks its method by the name of the class, so it can fail on an unrelated class
        # that has a name such as "array".
        return "a value that can't be shown"


def as_integer(value: object) -> int | None:
    """A Python or NumPy integer as an ``int``. Anything else, a boolean too, gives ``None``."""
    try:
        return None if isinstance(value, bool) else int(index(value))  # type: ignore[arg-type]
    except TypeError:
        return None


def require_int(value: object, what: str, least: int = 0, most: int = MAX_WHOLE) -> int:
    """``value`` as a whole number in the given range."""
    number = as_integer(value)
    if number is None or not least <= number <= most:
        raise InvalidSetupError(
            f"{what} must be a whole number from {least} to {most:,}, not {brief_repr(value)}"
        )
    return number


def require_bool(value: object, what: str) -> bool:
    """``value`` as a boolean. Nothing is coerced: the text "false" would count as true."""
    if not isinstance(value, bool):
        raise InvalidSetupError(f"{what} must be True or False, not {brief_repr(value)}")
    return value


def as_text(value: object, what: str) -> str:
    """``value`` as a plain ``str``. A subclass, such as an enum, may print as something else."""
    return str.__str__(require_type(value, str, f"{what} as text"))


def require_type(value: object, cls: type[T], what: str) -> T:
    """``value``, if it is a ``cls``."""
    if not isinstance(value, cls):
        raise wrong_type(what, value)
    return value


def wrong_type(what: str, value: object) -> InvalidSetupError:
    """The error for a value of the wrong type."""
    return InvalidSetupError(f"expected {what}, not {brief_repr(value)}")


def require_identical(given: Any, expected: Any, causes: tuple[tuple[str, str], ...]) -> None:
    """Refuse the state ``given`` unless it is identical to the correct state, ``expected``.

    The caller builds ``expected`` by copying some fields of ``given`` and computing the others from
    them. ``causes`` has a (field name, error message) pair for each computed field. A copied field
    can differ only in its type, so it gets a standard message.
    """
    for field in fields(type(expected)):
        name = field.name
        if not _identical(getattr(given, name), getattr(expected, name)):
            raise impossible(dict(causes).get(name, f"{name} is of the wrong type"))


def _identical(given: Any, expected: Any) -> bool:
    """Whether two values are equal and of the same types throughout: 1 is not ``True``."""
    if type(given) is not type(expected) or given != expected:
        return False
    if has(type(expected)):  # an attrs class
        given = astuple(given, recurse=False)
        expected = astuple(expected, recurse=False)
    elif isinstance(expected, frozenset):
        given = sorted(given)
        expected = sorted(expected)
    if isinstance(expected, tuple | list):
        return all(map(_identical, given, expected))
    return True


def as_tuple(value: object, what: str, most: int) -> tuple[Any, ...]:
    """The items of a collection, if there are at most ``most``. An endless iterator is safe."""
    if type(value) is tuple and len(value) <= most:
        return value
    is_scalar = getattr(value, "ndim", 1) == 0  # a NumPy scalar array claims to be iterable
    if isinstance(value, str | bytes | Mapping) or not isinstance(value, Iterable) or is_scalar:
        raise InvalidSetupError(f"{what} must be a list or tuple, not {brief_repr(value)}")
    items = tuple(islice(value, most + 1))
    if len(items) > most:
        raise InvalidSetupError(f"too many {what}: the limit is {most:,}")
    return items


def as_ordered(value: object, what: str, most: int) -> tuple[Any, ...]:
    """As :func:`as_tuple`, but a ``set`` is refused: its order may differ from run to run."""
    if isinstance(value, set | frozenset):
        raise InvalidSetupError(f"{what} must come in order, and a set has none")
    return as_tuple(value, what, most)


def exactly(count: int, value: object, what: str) -> tuple[Any, ...]:
    """As :func:`as_ordered`, where the number of items is known."""
    found = as_ordered(value, what, count)
    if len(found) != count:
        raise InvalidSetupError(f"expected {count} {what}, not {len(found)}")
    return found
