"""The part in which two messages differ."""

from collections.abc import Mapping
from itertools import zip_longest
from typing import Any

_CONTEXT = 40  # characters on each side of a difference


def describe_difference(one: Any, other: Any, path: str = "") -> str:
    """Where two unequal values first differ, and what each has there."""
    if isinstance(one, Mapping) and isinstance(other, Mapping) and one.keys() == other.keys():
        parts = [(f"[{key!r}]", one[key], other[key]) for key in one]
    elif isinstance(one, list | tuple) and type(one) is type(other) and len(one) == len(other):
        parts = [(f"[{at}]", *pair) for at, pair in enumerate(zip(one, other, strict=True))]
    else:
        parts = []
    for step, one_part, other_part in parts:
        if one_part != other_part:
            return describe_difference(one_part, other_part, path + step)
    one_text, other_text = repr(one), repr(other)
    pairs = enumerate(zip_longest(one_text, other_text))
    at = next((at for at, (first, second) in pairs if first != second), 0)
    return (
        f"  In sent_to(...){path}\n"
        f"    the first host had:  {_excerpt(one_text, at)}\n"
        f"    the second host had: {_excerpt(other_text, at)}"
    )


def _excerpt(text: str, at: int) -> str:
    start = max(0, at - _CONTEXT)
    end = at + _CONTEXT
    return ("..." if start else "") + text[start:end] + ("..." if end < len(text) else "")
