"""The few operations that the specifications are written in.

Each gives a plain value for plain values and a Z3 term for Z3 terms. So the text that the
solver proves things about is the very text that the bridge runs against the library.
"""

from types import GeneratorType

import z3


def And(*conditions):
    return _join(conditions, False, z3.And)


def Or(*conditions):
    return _join(conditions, True, z3.Or)


def Not(condition):
    return not condition if type(condition) is bool else z3.Not(condition)


def Implies(condition, consequence):
    return Or(Not(condition), consequence)


def If(condition, then, otherwise):
    """Choose between two values, or between two tuples item by item."""
    if type(condition) is bool:
        return then if condition else otherwise
    if isinstance(then, tuple):
        items = (If(condition, a, b) for a, b in zip(then, otherwise, strict=True))
        return getattr(then, "_make", tuple)(items)
    return z3.If(condition, then, otherwise)


def Count(conditions):
    """How many of the conditions hold."""
    return sum(c if type(c) is bool else z3.If(c, 1, 0) for c in conditions)


def First(options, otherwise):
    """The value of the first (condition, value) pair whose condition holds."""
    for condition, value in reversed(list(options)):
        otherwise = If(condition, value, otherwise)
    return otherwise


def At(items, index):
    """The item at an index, or the last item if there is no such index."""
    if type(index) is int:
        return items[index if 0 <= index < len(items) else -1]
    return First(((index == i, item) for i, item in enumerate(items[:-1])), items[-1])


def Put(items, index, value):
    """The items, with another value at an index."""
    return tuple(If(index == i, value, item) for i, item in enumerate(items))


def Marked(marks, items):
    """(mark, item) pairs, without those whose mark is known to be false."""
    return [(mark, item) for mark, item in zip(marks, items, strict=True) if mark is not False]


def Below(value, limit):
    """Whether a value is one of 0, 1, ..., limit - 1."""
    return And(value >= 0, value < limit)


def _join(conditions, decisive, connective):
    if type(conditions[0]) is GeneratorType:
        (conditions,) = conditions
    terms = []
    for condition in conditions:
        if condition is decisive:
            return decisive
        if type(condition) is not bool:
            terms.append(condition)
    return connective(terms) if terms else not decisive
