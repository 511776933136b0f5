"""Models of Python's built-in functions and methods. Each takes the machine first."""

import operator
from collections import Counter
from collections.abc import Callable, Iterator
from enum import Enum, EnumType
from functools import partial

from proofs.prover.interpreter.comparing import INTERNED, distinct, equal, truth
from proofs.prover.interpreter.paths import BaseMachine
from proofs.prover.interpreter.values import (
    SETS,
    Conditional,
    Items,
    Opaque,
    Row,
    Sorted,
    Text,
    Unsupported,
    Value,
    entries,
    first,
    item_at,
    kind_of,
    length,
    max_length,
    options,
)
from proofs.prover.terms import And, Condition, Count, Equal, If, Implies, Number, Or, Sum, is_term

_TEXT_LIMIT = 10**100  # a number that is made into text must lie between this and its negative


def _len(machine: BaseMachine, collection: Value) -> Number:
    collection = machine.collection(collection, in_order=False)
    if kind_of(collection) is Iterator:
        machine.crash("TypeError")
    if kind_of(collection) in SETS:
        return Count(present for present, _ in distinct(collection))
    return length(collection)


def _sequence(kind: type, machine: BaseMachine, collection: Value = ()) -> Value:
    """``tuple`` or ``list``."""
    collection = machine.collection(collection)
    if isinstance(collection, Row):
        return Row(kind, collection.length, collection.most, collection.at)
    items = entries(collection)
    if kind is tuple and all(present is True for present, _ in items):
        return tuple(item for _, item in items)
    return Items(kind, items)


def make_set(kind: type, machine: BaseMachine, collection: Value = ()) -> Items:
    """``set`` or ``frozenset``, of items whose hashing is modelled. Its entries may repeat."""
    items = entries(machine.collection(collection, in_order=False))
    for _, item in items:
        require_hashable(item)
    return Items(kind, items)


def require_hashable(value: Value) -> None:
    """Refuse a value whose hashing is not modelled."""
    for _, option in options(value):
        cls = kind_of(option)
        if cls not in (int, bool, type(None), *INTERNED) and not isinstance(option, Enum):
            raise Unsupported(f"a set of {cls.__name__}")


def _any(machine: BaseMachine, collection: Value) -> Condition:
    items = entries(machine.collection(collection, in_order=False))
    return Or(And(present, truth(item)) for present, item in items)


def _all(machine: BaseMachine, collection: Value) -> Condition:
    items = entries(machine.collection(collection, in_order=False))
    return And(Implies(present, truth(item)) for present, item in items)


def _numbers(machine: BaseMachine, collection: Value) -> list[tuple[Condition, Number]]:
    items = entries(machine.collection(collection))
    return [(present, machine.number(item, when=present)) for present, item in items]


def _sum(machine: BaseMachine, collection: Value) -> Number:
    """The sum of numbers, or the count of the truth values that are true."""
    summands = []
    for present, item in entries(machine.collection(collection)):
        number = If(item, 1, 0) if kind_of(item) is bool else machine.number(item, when=present)
        summands.append(If(present, number, 0))
    return Sum(summands)


def repeated(machine: BaseMachine, sequence: Value, times: Value) -> Row:
    """``sequence * times``, for a tuple or a list of one item."""
    match entries(sequence):
        case [(True, item)]:
            indices = _range(machine, times)
            return Row(kind_of(sequence), length(indices), max_length(indices), lambda _: item)
    raise Unsupported("* on a sequence that does not have exactly one item")


def _extreme(is_better: Callable, machine: BaseMachine, *given: Value) -> Number:
    """``min`` or ``max``, of one collection or of several numbers."""
    numbers = _numbers(machine, given[0] if len(given) == 1 else given)
    machine.fault_unless(Or(present for present, _ in numbers), "ValueError")
    best = first(numbers)
    for present, number in numbers:
        best = If(And(present, is_better(number, best)), number, best)
    return best


def _range(machine: BaseMachine, *ends: Value) -> Value:
    if len(ends) not in (1, 2):
        raise Unsupported("a range with a step")
    start = machine.number(ends[0]) if len(ends) == 2 else 0
    stop = machine.number(ends[-1])
    if not is_term(stop - start):
        return Items(range, [(True, start + i) for i in range(stop - start)])
    machine.fault_unless(stop - start <= machine.bound, "a range beyond the bound")
    return Row(range, If(stop > start, stop - start, 0), machine.bound, lambda i: start + i)


def _enumerate(machine: BaseMachine, collection: Value, /, start: Value = 0) -> Value:
    start = machine.number(start)
    collection = machine.collection(collection)

    def pair(index: Number, item: Value) -> tuple[Number, Value]:
        is_from_zero = not is_term(start) and start == 0  # Z3 then needs no addition
        number = index if is_from_zero else start + index
        return number, item

    if isinstance(collection, Row):
        return Row(
            Iterator,
            collection.length,
            max_length(collection),
            lambda i: pair(i, item_at(collection, i)),
        )
    items = entries(collection)
    numbered = []
    for place, (present, item) in enumerate(items):
        index = Count(when for when, _ in items[:place])
        numbered.append((present, pair(index, item)))
    return Items(Iterator, numbered)


def _zip(machine: BaseMachine, one: Value, /, *others: Value, strict: Value = False) -> Row:
    sequences = [machine.collection(collection) for collection in (one, *others)]
    shortest, *sizes = map(length, sequences)
    for size in sizes:
        # Unequal lengths count as outside the model, and not as a crash, because CPython raises
        # only if the iterator is read to its end.
        fits = Implies(truth(strict), Equal(size, shortest))
        machine.fault_unless(fits, "a strict zip of unequal lengths", is_modelled=False)
        shortest = If(size < shortest, size, shortest)

    def items_at(index: Number) -> tuple[Value, ...]:
        return tuple(item_at(sequence, index) for sequence in sequences)

    return Row(Iterator, shortest, min(map(max_length, sequences)), items_at)


def _map(machine: BaseMachine, function: Value, collection: Value) -> Items:
    items = entries(machine.collection(collection))

    def call_on_each() -> list[Conditional]:
        results = []
        for present, item in items:
            result = machine.under(present, partial(machine.call, function, item))
            results.append((present, machine.storable(result)))
        return results

    return machine.make_iterator(call_on_each)


def _type(machine: BaseMachine, value: Value) -> Value:
    kinds = [
        (when, option.cls if isinstance(option, Opaque) else kind_of(option))
        for when, option in options(value)
    ]
    if any(kind in (Iterator, None) for _, kind in kinds):
        raise Unsupported("the type of an iterator or a stand-in")
    return first([(when, tuple if kind is Sorted else kind) for when, kind in kinds])


def _isinstance(machine: BaseMachine, value: Value, classes: Value) -> Condition:
    classes = classes if type(classes) is tuple else (classes,)
    if not all(type(cls) in (type, EnumType) for cls in classes):
        raise Unsupported("isinstance with what is no plain class")
    kinds = options(_type(machine, value))
    if any(isinstance(kind, Opaque) for _, kind in kinds):
        raise Unsupported("isinstance of a stand-in")
    return Or(when for when, kind in kinds if issubclass(kind, classes))


def text_of(machine: BaseMachine, value: Value) -> Text:
    """``str``, of the values for which it is trusted to raise nothing and have no side effect."""
    for when, option in options(value):
        kind = kind_of(option)
        if kind is int:  # CPython refuses to print a number that has thousands of digits
            is_short = And(option > -_TEXT_LIMIT, option < _TEXT_LIMIT)
            machine.fault_unless(
                Implies(when, is_short), "a huge number as text", is_modelled=False
            )
        if kind not in (int, bool, str, type(None), *INTERNED) and not isinstance(option, Enum):
            raise Unsupported(f"{kind.__name__} as text")
    return Text((value,))


def _fromkeys(machine: BaseMachine, collection: Value) -> Items:
    """``dict.fromkeys``, whose result can only be iterated over."""
    return Items(Iterator, distinct(make_set(set, machine, machine.collection(collection))))


def _counter(machine: BaseMachine, collection: Value = ()) -> Items:
    """``Counter``, which is kept as the list of the items that it counts.

    A set is refused, since its entries may repeat. So is an iterator: it may be the model of
    ``dict.fromkeys``, and ``Counter`` takes a dict's values as the counts.
    """
    collection = machine.collection(collection, in_order=False)
    if kind_of(collection) in (Iterator, *SETS):
        raise Unsupported("a Counter of what is no sequence")
    return make_set(Counter, machine, collection)


def count(machine: BaseMachine, sequence: Value, wanted: Value) -> Number:
    return Count(And(present, equal(item, wanted)) for present, item in entries(sequence))


def _union(machine: BaseMachine, one: Value, other: Value) -> Items:
    return Items(kind_of(one), entries(one) + make_set(set, machine, other).entries)


FUNCTIONS = {
    Counter: _counter,
    all: _all,
    any: _any,
    bool: lambda machine, value: truth(value),
    dict.fromkeys: _fromkeys,
    enumerate: _enumerate,
    frozenset: partial(make_set, frozenset),
    isinstance: _isinstance,
    len: _len,
    list: partial(_sequence, list),
    map: _map,
    max: partial(_extreme, operator.gt),
    min: partial(_extreme, operator.lt),
    range: _range,
    set: partial(make_set, set),
    str: text_of,
    sum: _sum,
    tuple: partial(_sequence, tuple),
    type: _type,
    zip: _zip,
}
# The models that may get keyword arguments, since they use the built-in's names for them.
TAKE_KEYWORDS = (_enumerate, _zip)
METHODS = {
    (tuple, "count"): count,
    (list, "count"): count,
    (set, "union"): _union,
    (frozenset, "union"): _union,
}
