"""Values with unknowns in them, and how two of them become one where paths meet.

A value is a Z3 term, one of the classes here, or a Python value. A Python tuple may hold any.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from functools import cache, cached_property

import attrs
import z3

from proofs.prover.terms import And, Count, Equal, If, Not, Or, Upto, is_term

SETS = (set, frozenset)


class Unsupported(Exception):
    """Something that is not modelled."""


class Stop(Exception):
    """The path ends here: it has returned, raised or gone wrong."""


class Unbound:
    """What a name holds on a path that has not given it a value."""


@dataclass(eq=False)
class Opaque:
    """A stand-in for what is not modelled. It can be passed on, and any look at it is a fault.

    Only a summary may read ``example``, which is also what a counterexample has in its place.
    """

    example: object = None
    is_not: tuple = ()  # what ``is`` may compare it with
    cls: "Opaque | None" = None  # what ``type`` gives, if that may be asked


@dataclass(eq=False)
class Text:
    """A string: ``str`` of each of the parts in turn, or some string if they are not known."""

    parts: tuple | None = None


class Sorted:
    """The kind of a tuple whose items are known, but not their order."""


@dataclass(eq=False)
class Record:
    """An instance of a frozen class."""

    cls: type
    fields: dict


@dataclass(eq=False)
class Either:
    """One of several (condition, value) options of different shapes. Exactly one holds."""

    options: list

    def __post_init__(self):
        if len({_shape(value) for _, value in self.options}) < len(self.options):
            raise ValueError("two options of one shape, of which only one would be looked at")


@dataclass(eq=False)
class Items:
    """A collection of (condition, item) entries. An item is there if its condition holds."""

    kind: type
    entries: list


@dataclass(eq=False)
class Row:
    """A sequence of unknown length, which is at most ``most``. ``at`` gives an index's item."""

    kind: type
    length: object
    most: int
    at: object

    def __post_init__(self):
        find, known = self.at, cache(self.at)  # rows are built on rows, and asked again and again
        self.at = lambda index: known(index) if type(index) is int else find(index)

    @cached_property
    def entries(self):
        return [(there, self.at(i)) for there, i in Upto(self.length, self.most)]


UNBOUND = Unbound()
NOTHING = Either([])  # the value on a path that is not taken


def options(value):
    return value.options if isinstance(value, Either) else [(True, value)]


def opened(value):
    """A Python collection or attrs instance as one of our classes."""
    if type(value) in (tuple, list, range, frozenset):
        return Items(type(value), [(True, item) for item in value])
    if attrs.has(type(value)):
        return Record(type(value), attrs.asdict(value, recurse=False))
    return value


def kind_of(value):
    """What ``type`` would say, except that a ``Sorted`` tuple and an ``Iterator`` are told."""
    if is_term(value):
        return bool if isinstance(value, z3.BoolRef) else int
    if isinstance(value, Record):
        return value.cls
    if isinstance(value, Items | Row):
        return value.kind
    return str if isinstance(value, Text) else type(value)


def is_collection(value):
    return kind_of(value) in (tuple, list, range, Sorted, Iterator, *SETS)


def is_unique(value):
    return value is None or isinstance(value, Enum | type)


def entries(collection):
    return opened(collection).entries


def length(sequence):
    if isinstance(sequence, Row):
        return sequence.length
    return Count(there for there, _ in entries(sequence))


def most(sequence):
    return sequence.most if isinstance(sequence, Row) else len(entries(sequence))


def item_at(sequence, index):
    """The item at an index that is known to be in range, and not negative."""
    if isinstance(sequence, Row):
        return sequence.at(index)
    if type(sequence) is tuple and type(index) is int:
        return sequence[index] if 0 <= index < len(sequence) else NOTHING
    found, before = [], 0
    for there, item in entries(sequence):
        found.append((And(there, Equal(before, index)), item))
        before = before + If(there, 1, 0)
    return first(found)


def first(choices):
    """The value of the first (condition, value) pair that holds, given that one does."""
    value = NOTHING
    for condition, choice in reversed(choices):
        value = merge(condition, choice, value)
    return value


def joined(kind, a, b):
    """One sequence after another."""
    if isinstance(a, Row) and type(b) in (tuple, Row):

        def at(i):
            return merge(i < a.length, a.at(i), item_at(b, i - a.length))

        return Row(kind, a.length + length(b), a.most + most(b), at)
    if type(a) is type(b) is kind is tuple:
        return a + b
    return Items(kind, entries(a) + entries(b))


def merge(condition, a, b):
    """``a`` if the condition holds, and otherwise ``b``."""
    if type(condition) is bool:
        return a if condition else b
    if a is b or b is NOTHING:
        return a
    if a is NOTHING:
        return b
    if isinstance(a, Either) or isinstance(b, Either) or _shape(a) != _shape(b):
        return _merge_options(condition, a, b)
    if kind_of(a) in (int, bool):
        return If(condition, a, b)
    if is_collection(a):
        return _merge_collections(condition, a, b)
    if isinstance(one := opened(a), Record):
        other = opened(b).fields
        return Record(one.cls, {k: merge(condition, v, other[k]) for k, v in one.fields.items()})
    return a  # of one shape, so they are the same constant


def _shape(value):
    """Values of one shape merge part by part. Any other constant is a shape of its own."""
    kind = kind_of(value)
    if kind in (int, bool) or is_collection(value) or attrs.has(kind) or isinstance(value, Record):
        return kind
    return kind, value if type(value) is str else id(value)


def _merge_options(condition, a, b):
    sides = [{_shape(value): (when, value) for when, value in options(side)} for side in (a, b)]
    merged = []
    for shape in sides[0] | sides[1]:
        (when_a, one), (when_b, other) = (side.get(shape, (False, NOTHING)) for side in sides)
        when = Or(And(condition, when_a), And(Not(condition), when_b))
        merged.append((when, merge(condition, one, other)))
    return merged[0][1] if len(merged) == 1 else Either(merged)


def _merge_collections(condition, a, b):
    if type(a) is type(b) is tuple and len(a) == len(b):
        return tuple(merge(condition, one, other) for one, other in zip(a, b, strict=True))
    if Row in (type(a), type(b)) and Items not in (type(a), type(b)):
        return Row(
            kind_of(a),
            If(condition, length(a), length(b)),
            max(most(a), most(b)),
            lambda i: merge(condition, item_at(a, i), item_at(b, i)),
        )
    # What both start with stays, and each of the two endings is there on its own condition.
    one, other, shared = entries(a), entries(b), 0
    for (there, item), (also_there, twin) in zip(one, other, strict=False):
        if there is not also_there or item is not twin:
            break
        shared += 1
    endings = [
        (And(side, there), item)
        for side, rest in ((condition, one[shared:]), (Not(condition), other[shared:]))
        for there, item in rest
    ]
    return Items(kind_of(a), one[:shared] + endings)


def in_model(value, model):
    """The Python value that ``value`` has in one of Z3's models."""

    def make(value):
        if isinstance(value, Text):
            return "some text" if value.parts is None else "".join(map(str, make(value.parts)))
        if is_term(value):
            return model.eval(value, model_completion=True).py_value()
        if isinstance(value, Opaque):
            return make(value.example)
        if isinstance(value, Either):
            return next(make(option) for when, option in value.options if make(when))
        if isinstance(value, Record):
            fields = {name: make(field) for name, field in value.fields.items()}
            if not attrs.has(value.cls):
                return value.cls(*fields["args"])
            return value.cls(**{f.alias: fields[f.name] for f in attrs.fields(value.cls)})
        if type(value) is tuple or isinstance(value, Items | Row):
            items = [make(item) for there, item in entries(value) if make(there)]
            if kind_of(value) is range:
                return range(items[0], items[-1] + 1) if items else range(0)
            return tuple(sorted(items)) if kind_of(value) is Sorted else kind_of(value)(items)
        return value

    return make(value)
