"""Values with unknowns in them, and how two of them become one where paths meet.

A value is a Z3 term, one of the classes here, or a Python value. A Python tuple may hold any of
these.

A sequence has one of three forms. A Python tuple has a known length. A ``Row`` has an unknown
length and no gaps, so it is cheap to index. ``Items`` has a condition for each item, as a filter
gives. It is costly to index, since that means counting the earlier items that are present.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cache, cached_property

import attrs
import z3

from proofs.prover.terms import And, Condition, Count, Equal, If, Not, Number, Or, Upto, is_term

Value = object
# A (condition, value) pair. In an ``Either`` it is called an option, and the condition says whether
# this is the value. In a collection it is called an entry, and the condition says whether the item
# is present.
Conditional = tuple[Condition, Value]

SETS = (set, frozenset)


class Unsupported(Exception):
    """Something that is not modelled. Without ``where``, it is at the line that is being run."""

    def __init__(self, what: str, where: str | None = None) -> None:
        super().__init__(what)
        self.where = where


class Stop(Exception):
    """The path ends here: it has returned, raised or gone wrong."""


class Unbound:
    """What a name holds on a path that has not given it a value."""


@dataclass(eq=False)
class Opaque:
    """A stand-in for what is not modelled. It can be passed on, and any look at it is a fault.

    ``example`` is the value that a counterexample has in its place. The code of a proof, such as a
    summary, may read ``example``. Interpreted code can't.
    """

    example: object = None
    # The objects that it is known not to be. An ``is`` test against any other object is a fault.
    is_not: tuple = ()
    cls: "Opaque | None" = None  # what ``type`` gives, if that may be asked


@dataclass(eq=False)
class Text:
    """A string: ``str`` of each of the parts in turn, or some string if they are not known."""

    parts: tuple | None = None


class Sorted:
    """The kind of a tuple that has been sorted. The model knows its items, but not their order."""


@dataclass(eq=False)
class Record:
    """An instance of a frozen attrs class, by its fields.

    ``cls`` may also be another callable, such as an exception class or a function. The one field is
    then ``args``, and the record stands for the result of ``cls(*args)``.
    """

    cls: type
    fields: dict[str, Value]


@dataclass(eq=False)
class Either:
    """One of several (condition, value) options, of which exactly one holds.

    It is for values that can't be merged into one, such as a number and ``None``. So each option
    has a different shape, as ``_shape`` defines it.
    """

    options: list[Conditional]

    def __post_init__(self) -> None:
        if len({_shape(value) for _, value in self.options}) < len(self.options):
            raise ValueError("two options of one shape, of which only one would be looked at")


@dataclass(eq=False)
class Items:
    """A collection of (condition, item) entries. An item is present if its condition holds."""

    kind: type
    entries: list[Conditional]


@dataclass(eq=False)
class Row:
    """A sequence whose length is unknown, but no greater than ``most``. ``at(i)`` is item i."""

    kind: type
    length: Number
    most: int
    at: Callable[[Number], Value]

    def __post_init__(self) -> None:
        uncached = self.at
        cached = cache(uncached)  # rows are built on rows, and asked again and again
        self.at = lambda index: cached(index) if type(index) is int else uncached(index)

    @cached_property
    def entries(self) -> list[Conditional]:
        return [(present, self.at(i)) for present, i in Upto(self.length, self.most)]


UNBOUND = Unbound()
NOTHING = Either([])  # the value on a path that is not taken


def options(value: Value) -> list[Conditional]:
    """What a value may be, each with its condition."""
    return value.options if isinstance(value, Either) else [(True, value)]


def as_symbolic(value: Value) -> Value:
    """A Python collection as ``Items``, or an attrs instance as a ``Record``.

    Any other value is returned as it is.
    """
    if type(value) in (tuple, list, range, frozenset):
        return Items(type(value), [(True, item) for item in value])
    if attrs.has(type(value)):
        return Record(type(value), attrs.asdict(value, recurse=False))
    return value


def kind_of(value: Value) -> type:
    """The type of the Python value that ``value`` stands for.

    Two kinds are special: ``Sorted`` is a tuple whose order is not modelled, and ``Iterator`` is
    any iterator.
    """
    if is_term(value):
        return bool if isinstance(value, z3.BoolRef) else int
    if isinstance(value, Record):
        return value.cls
    if isinstance(value, Items | Row):
        return value.kind
    return str if isinstance(value, Text) else type(value)


def is_collection(value: Value) -> bool:
    return kind_of(value) in (tuple, list, range, Sorted, Iterator, *SETS)


def is_singleton(value: Value) -> bool:
    """Whether only one object has this value, so that ``is`` can be modelled."""
    return value is None or isinstance(value, Enum | type)


def entries(collection: Value) -> list[Conditional]:
    """Each item that a collection may have, with the condition under which it is present."""
    return as_symbolic(collection).entries


def length(sequence: Value) -> Number:
    if isinstance(sequence, Row):
        return sequence.length
    return Count(present for present, _ in entries(sequence))


def max_length(sequence: Value) -> int:
    """The greatest length that a sequence may have."""
    return sequence.most if isinstance(sequence, Row) else len(entries(sequence))


def item_at(sequence: Value, index: Number) -> Value:
    """The item at an index, counted from the start.

    If the index is negative or too large, the result means nothing. The caller must rule that out,
    or use the result only under the condition that the index is in range.
    """
    if isinstance(sequence, Row):
        return sequence.at(index)
    if type(sequence) is tuple and type(index) is int:
        return sequence[index] if 0 <= index < len(sequence) else NOTHING
    candidates = []
    position = 0  # how many of the earlier entries are present
    for present, item in entries(sequence):
        candidates.append((And(present, Equal(position, index)), item))
        position = position + If(present, 1, 0)
    return first(candidates)


def first(choices: Sequence[Conditional]) -> Value:
    """The value of the first (condition, value) pair that holds, given that one does."""
    value = NOTHING
    for condition, choice in reversed(choices):
        value = merge(condition, choice, value)
    return value


def first_or_stop(choices: Sequence[Conditional]) -> Value:
    """Like ``first``, but an empty list ends the path. The caller has recorded the fault."""
    if not choices:
        raise Stop
    return first(choices)


def joined(kind: type, a: Value, b: Value) -> Value:
    """The concatenation ``a + b``, as a sequence of this kind."""
    if isinstance(a, Row) and type(b) in (tuple, Row):

        def at(i: Number) -> Value:
            return merge(i < a.length, a.at(i), item_at(b, i - a.length))

        return Row(kind, a.length + length(b), a.most + max_length(b), at)
    if kind is tuple and type(a) is tuple and type(b) is tuple:
        return a + b
    return Items(kind, entries(a) + entries(b))


def merge(condition: Condition, a: Value, b: Value) -> Value:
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
    record = as_symbolic(a)
    if isinstance(record, Record):
        others = as_symbolic(b).fields
        fields = {
            name: merge(condition, part, others[name]) for name, part in record.fields.items()
        }
        return Record(record.cls, fields)
    return a  # of one shape, so they are the same constant


def _shape(value: Value) -> Hashable:
    """A key that two values share if they can be merged without an ``Either``.

    For a number, truth value, collection or record, the key is its kind. Any other value, such as
    an enum member, shares its key only with itself. Equal strings share a key too.
    """
    kind = kind_of(value)
    if kind in (int, bool) or is_collection(value) or attrs.has(kind) or isinstance(value, Record):
        return kind
    identity = value if type(value) is str else id(value)
    return kind, identity


def _merge_options(condition: Condition, a: Value, b: Value) -> Value:
    """Merge the options of each shape. If there is only one shape, the result is no ``Either``."""
    options_a = {_shape(value): (when, value) for when, value in options(a)}
    options_b = {_shape(value): (when, value) for when, value in options(b)}
    absent = False, NOTHING
    merged = []
    for shape in options_a | options_b:
        when_a, value_a = options_a.get(shape, absent)
        when_b, value_b = options_b.get(shape, absent)
        when = Or(And(condition, when_a), And(Not(condition), when_b))
        merged.append((when, merge(condition, value_a, value_b)))
    return merged[0][1] if len(merged) == 1 else Either(merged)


def _merge_collections(condition: Condition, a: Value, b: Value) -> Value:
    if type(a) is type(b) is tuple and len(a) == len(b):
        return tuple(merge(condition, one, other) for one, other in zip(a, b, strict=True))
    has_row = isinstance(a, Row) or isinstance(b, Row)
    may_have_gaps = Items in (type(a), type(b))
    if has_row and not may_have_gaps:
        return Row(
            kind_of(a),
            If(condition, length(a), length(b)),
            max(max_length(a), max_length(b)),
            lambda i: merge(condition, item_at(a, i), item_at(b, i)),
        )
    # The entries that both start with are kept as they are. Then come the rest of ``a``, present
    # only if the condition holds, and the rest of ``b``, present only if it fails.
    entries_a = entries(a)
    entries_b = entries(b)
    shared = 0
    for (has_a, item_a), (has_b, item_b) in zip(entries_a, entries_b, strict=False):
        if has_a is not has_b or item_a is not item_b:
            break
        shared += 1
    merged = entries_a[:shared]
    for side, ending in ((condition, entries_a[shared:]), (Not(condition), entries_b[shared:])):
        merged += [(And(side, present), item) for present, item in ending]
    return Items(kind_of(a), merged)


def in_model(value: Value, model: z3.ModelRef) -> object:
    """The Python value that ``value`` has in one of Z3's models."""
    if isinstance(value, Text):
        if value.parts is None:
            return "some text"
        return "".join(map(str, in_model(value.parts, model)))
    if is_term(value):
        return model.eval(value, model_completion=True).py_value()
    if isinstance(value, Opaque):
        return in_model(value.example, model)
    if isinstance(value, Either):
        return next(
            in_model(option, model) for when, option in value.options if in_model(when, model)
        )
    if isinstance(value, Record):
        fields = {name: in_model(part, model) for name, part in value.fields.items()}
        if not attrs.has(value.cls):
            return value.cls(*fields["args"])
        return value.cls(**{field.alias: fields[field.name] for field in attrs.fields(value.cls)})
    if type(value) is tuple or isinstance(value, Items | Row):
        items = [
            in_model(item, model) for present, item in entries(value) if in_model(present, model)
        ]
        kind = kind_of(value)
        if kind is range:
            return range(items[0], items[-1] + 1) if items else range(0)
        return tuple(sorted(items)) if kind is Sorted else kind(items)
    return value
