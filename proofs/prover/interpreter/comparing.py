"""``==``, ``is``, ``in`` and truth."""

from enum import Enum

import attrs

from proofs.prover.interpreter.values import (
    SETS,
    Conditional,
    Either,
    Opaque,
    Record,
    Row,
    Sorted,
    Text,
    Unsupported,
    Value,
    as_symbolic,
    entries,
    is_collection,
    is_singleton,
    item_at,
    kind_of,
    length,
    max_length,
    options,
)
from proofs.prover.terms import And, Condition, Equal, Implies, Not, Or

# Classes that compare by identity, but have only one instance for any values of their fields.
INTERNED = set()


def equal(a: Value, b: Value) -> Condition:
    """``a == b``."""
    if isinstance(a, Either) or isinstance(b, Either):
        return Or(
            And(when_a, when_b, equal(option_a, option_b))
            for when_a, option_a in options(a)
            for when_b, option_b in options(b)
        )
    kind_a = kind_of(a)
    kind_b = kind_of(b)
    if Opaque in (kind_a, kind_b):
        raise Unsupported("comparing a stand-in")
    if a is None or b is None:
        for side in (a, b):
            may_define_equality = attrs.has(kind_of(side)) or isinstance(side, Enum | type | Record)
            if may_define_equality and not _has_plain_equality(side):
                raise Unsupported("comparing None with a class that has its own equality")
        return a is b
    if Text in (type(a), type(b)) or {kind_a, kind_b} == {int, bool}:
        raise Unsupported(f"comparing {kind_a.__name__} with {kind_b.__name__}")
    if kind_a in SETS and kind_b in SETS:
        return And(_is_subset(a, b), _is_subset(b, a))
    if not _has_plain_equality(a) or not _has_plain_equality(b):
        raise Unsupported(f"comparing {kind_a.__name__} with {kind_b.__name__}")
    if isinstance(a, str) and isinstance(b, str):
        return a == b
    if kind_a is not kind_b:
        return False
    if kind_a in (int, bool):
        return Equal(a, b)
    if is_collection(a):
        return _equal_sequences(a, b)
    if attrs.has(kind_a):
        fields_a = as_symbolic(a).fields
        fields_b = as_symbolic(b).fields
        compared = [field.name for field in attrs.fields(kind_a) if field.eq or kind_a in INTERNED]
        return And(equal(fields_a[name], fields_b[name]) for name in compared)
    return a is b


def _equal_sequences(a: Value, b: Value) -> Condition:
    alike = []
    for i in range(min(max_length(a), max_length(b))):
        item_a = item_at(a, i)
        item_b = item_at(b, i)
        alike.append(Implies(i < length(a), equal(item_a, item_b)))
    return And(Equal(length(a), length(b)), *alike)


def _has_plain_equality(value: Value) -> bool:
    """Whether ``==`` on this value runs no code but Python's own, or that which attrs generates."""
    kind = kind_of(value)
    if attrs.has(kind):
        code = getattr(vars(kind).get("__eq__"), "__code__", None)
        is_generated = code is not None and code.co_filename.startswith("<attrs generated")
        has_keys = any(field.eq_key for field in attrs.fields(kind))
        return kind in INTERNED or (is_generated and not has_keys)
    if is_singleton(value):
        return (kind.__eq__, kind.__ne__) in [(cls.__eq__, cls.__ne__) for cls in (object, str)]
    return kind in (int, bool, str, tuple, list, range, *SETS)


def _is_subset(a: Value, b: Value) -> Condition:
    return And(Implies(present, contains(b, item)) for present, item in entries(a))


def contains(collection: Value, wanted: Value) -> Condition:
    """``wanted in collection``."""
    return Or(And(present, equal(item, wanted)) for present, item in entries(collection))


def distinct(collection: Value) -> list[Conditional]:
    """The entries, without those that repeat an earlier one."""
    all_entries = entries(collection)
    result = []
    for place, (present, item) in enumerate(all_entries):
        repeats = Or(And(when, equal(earlier, item)) for when, earlier in all_entries[:place])
        result.append((And(present, Not(repeats)), item))
    return result


def is_same_object(a: Value, b: Value) -> Condition:
    """``a is b``."""
    if not _is_always_singleton(a) and not _is_always_singleton(b):
        raise Unsupported("'is' without None, an enum member or a class on one side")
    matches = []
    for when_a, option_a in options(a):
        for when_b, option_b in options(b):
            _require_identity_known(option_a, option_b)
            _require_identity_known(option_b, option_a)
            if option_a is option_b:
                matches.append(And(when_a, when_b))
    return Or(*matches)


def _is_always_singleton(value: Value) -> bool:
    return all(is_singleton(option) for _, option in options(value))


def _require_identity_known(value: Value, other: Value) -> None:
    """Refuse ``value is other`` if ``value`` is a stand-in that may or may not be ``other``."""
    if isinstance(value, Opaque) and not any(other is excluded for excluded in value.is_not):
        raise Unsupported("'is' with a stand-in")


def truth(value: Value) -> Condition:
    """``bool(value)``."""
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
        return Or(present for present, _ in entries(value))
    if is_singleton(value) or type(value) is str:
        return bool(value)
    defines_truth = {"__bool__", "__len__"} & set(dir(kind))
    if isinstance(as_symbolic(value), Record) and not defines_truth:
        return True
    raise Unsupported(f"the truth of {kind.__name__}")
