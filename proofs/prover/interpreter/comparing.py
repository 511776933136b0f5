"""``==``, ``is``, ``in`` and truth."""

from enum import Enum

import attrs

from proofs.prover.interpreter.values import (
    SETS,
    Either,
    Opaque,
    Record,
    Row,
    Sorted,
    Text,
    Unsupported,
    entries,
    is_collection,
    is_unique,
    item_at,
    kind_of,
    length,
    most,
    opened,
    options,
)
from proofs.prover.terms import And, Equal, Implies, Not, Or

# Classes that compare by identity, but have only one instance for any values of their fields.
INTERNED = set()


def equal(a, b):
    if isinstance(a, Either) or isinstance(b, Either):
        return Or(And(g, h, equal(x, y)) for g, x in options(a) for h, y in options(b))
    kind, other = kind_of(a), kind_of(b)
    if Opaque in (kind, other):
        raise Unsupported("comparing a stand-in")
    if a is None or b is None:
        own = [x for x in (a, b) if attrs.has(kind_of(x)) or isinstance(x, Enum | type | Record)]
        if not all(map(_has_plain_equality, own)):
            raise Unsupported("comparing None with a class that has its own equality")
        return a is b
    if Text in (type(a), type(b)) or {kind, other} == {int, bool}:
        raise Unsupported(f"comparing {kind.__name__} with {other.__name__}")
    if kind in SETS and other in SETS:
        return And(_within(a, b), _within(b, a))
    if not _has_plain_equality(a) or not _has_plain_equality(b):
        raise Unsupported(f"comparing {kind.__name__} with {other.__name__}")
    if isinstance(a, str) and isinstance(b, str):
        return a == b
    if kind is not other:
        return False
    if kind in (int, bool):
        return Equal(a, b)
    if is_collection(a):
        pairs = ((i, item_at(a, i), item_at(b, i)) for i in range(min(most(a), most(b))))
        alike = [Implies(i < length(a), equal(x, y)) for i, x, y in pairs]
        return And(Equal(length(a), length(b)), *alike)
    if attrs.has(kind):
        one, two = opened(a).fields, opened(b).fields
        compared = [f.name for f in attrs.fields(kind) if f.eq or kind in INTERNED]
        return And(equal(one[name], two[name]) for name in compared)
    return a is b


def _has_plain_equality(value):
    kind = kind_of(value)
    if attrs.has(kind):
        generated = getattr(vars(kind).get("__eq__"), "__code__", None)
        by_fields = generated and generated.co_filename.startswith("<attrs generated")
        return kind in INTERNED or (by_fields and not any(f.eq_key for f in attrs.fields(kind)))
    if is_unique(value):
        return (kind.__eq__, kind.__ne__) in [(cls.__eq__, cls.__ne__) for cls in (object, str)]
    return kind in (int, bool, str, tuple, list, range, *SETS)


def _within(a, b):
    return And(Implies(there, contains(b, item)) for there, item in entries(a))


def contains(collection, wanted):
    return Or(And(there, equal(item, wanted)) for there, item in entries(collection))


def distinct(collection):
    """The entries, without those that repeat an earlier one."""
    listed = entries(collection)
    return [
        (And(there, Not(Or(And(g, equal(x, item)) for g, x in listed[:place]))), item)
        for place, (there, item) in enumerate(listed)
    ]


def identical(a, b):
    if not any(all(is_unique(value) for _, value in options(side)) for side in (a, b)):
        raise Unsupported("'is' without None, an enum member or a class on one side")
    pairs = [(And(g, h), x, y) for g, x in options(a) for h, y in options(b)]
    for _, x, y in pairs:
        for one, other in ((x, y), (y, x)):
            if isinstance(one, Opaque) and not any(other is each for each in one.is_not):
                raise Unsupported("'is' with a stand-in")
    return Or(when for when, x, y in pairs if x is y)


def truth(value):
    if isinstance(value, Either):
        return Or(And(when, truth(option)) for when, option in value.options)
    kind = kind_of(value)
    if kind is bool:
        return value
    if kind is int:
        return Not(Equal(value, 0))
    if kind in (tuple, list, range, Sorted, *SETS):
        if isinstance(value, Row):
            return value.length > 0
        return Or(there for there, _ in entries(value))
    if is_unique(value) or type(value) is str:
        return bool(value)
    if isinstance(opened(value), Record) and not {"__bool__", "__len__"} & set(dir(kind)):
        return True
    raise Unsupported(f"the truth of {kind.__name__}")
