"""The built-in functions and methods that are modelled. Each takes the machine first."""

import operator
from collections import Counter
from collections.abc import Iterator
from enum import Enum, EnumType
from functools import partial

from proofs.prover.interpreter.comparing import INTERNED, distinct, equal, truth
from proofs.prover.interpreter.values import (
    SETS,
    Items,
    Opaque,
    Row,
    Sorted,
    Text,
    Unsupported,
    entries,
    first,
    item_at,
    kind_of,
    length,
    most,
    options,
)
from proofs.prover.terms import And, Count, If, Implies, Or, Sum, is_term

_LONGEST = 10**100


def _len(machine, collection):
    collection = machine.collection(collection, in_order=False)
    if kind_of(collection) is Iterator:
        machine.crash("TypeError")
    if kind_of(collection) in SETS:
        return Count(there for there, _ in distinct(collection))
    return length(collection)


def _sequence(kind, machine, collection=()):
    collection = machine.collection(collection)
    if isinstance(collection, Row):
        return Row(kind, collection.length, collection.most, collection.at)
    listed = entries(collection)
    if kind is tuple and all(there is True for there, _ in listed):
        return tuple(item for _, item in listed)
    return Items(kind, listed)


def make_set(kind, machine, collection=()):
    listed = entries(machine.collection(collection, in_order=False))
    for _, item in listed:
        for _, option in options(item):
            cls = kind_of(option)
            if cls not in (int, bool, type(None), *INTERNED) and not isinstance(option, Enum):
                raise Unsupported(f"a set of {cls.__name__}")
    return Items(kind, listed)


def _any(machine, collection):
    return Or(And(g, truth(x)) for g, x in entries(machine.collection(collection, in_order=False)))


def _all(machine, collection):
    listed = entries(machine.collection(collection, in_order=False))
    return And(Implies(there, truth(item)) for there, item in listed)


def _numbers(machine, collection):
    listed = entries(machine.collection(collection))
    return [(there, machine.number(item, when=there)) for there, item in listed]


def _sum(machine, collection):
    return Sum(If(there, number, 0) for there, number in _numbers(machine, collection))


def _extreme(is_better, machine, *given):
    numbers = _numbers(machine, given[0] if len(given) == 1 else given)
    machine.need(Or(there for there, _ in numbers), "ValueError")
    best = first(numbers)
    for there, number in numbers:
        best = If(And(there, is_better(number, best)), number, best)
    return best


def _range(machine, *ends):
    if len(ends) not in (1, 2):
        raise Unsupported("a range with a step")
    start, stop = map(machine.number, (0, *ends)[-2:])
    if not is_term(stop - start):
        return Items(range, [(True, start + i) for i in range(stop - start)])
    machine.need(stop - start <= machine.bound, "a range beyond the bound")
    return Row(range, If(stop > start, stop - start, 0), machine.bound, lambda i: start + i)


def _enumerate(machine, collection):
    collection = machine.collection(collection)
    if isinstance(collection, Row):
        return Row(
            Iterator, collection.length, most(collection), lambda i: (i, item_at(collection, i))
        )
    listed = entries(collection)
    places = [Count(there for there, _ in listed[:place]) for place in range(len(listed))]
    return Items(Iterator, [(g, (at, x)) for at, (g, x) in zip(places, listed, strict=True)])


def _map(machine, function, collection):
    listed = entries(machine.collection(collection))
    calls = [(there, partial(machine.call, function, item)) for there, item in listed]
    return machine.lazily(lambda: [(g, machine.kept(machine.under(g, call))) for g, call in calls])


def _type(machine, value):
    kinds = [(g, x.cls if isinstance(x, Opaque) else kind_of(x)) for g, x in options(value)]
    if any(kind in (Iterator, None) for _, kind in kinds):
        raise Unsupported("the type of an iterator or a stand-in")
    return first([(when, tuple if kind is Sorted else kind) for when, kind in kinds])


def _isinstance(machine, value, classes):
    classes = classes if type(classes) is tuple else (classes,)
    if not all(type(each) in (type, EnumType) for each in classes):
        raise Unsupported("isinstance with what is no plain class")
    kinds = options(_type(machine, value))
    if any(isinstance(kind, Opaque) for _, kind in kinds):
        raise Unsupported("isinstance of a stand-in")
    return Or(when for when, kind in kinds if issubclass(kind, classes))


def text_of(machine, value):
    """Of these, ``str`` is trusted to raise nothing, and to depend on the value alone."""
    for when, option in options(value):
        kind = kind_of(option)
        if kind is int:  # CPython refuses one of thousands of digits
            is_short = And(option > -_LONGEST, option < _LONGEST)
            machine.need(Implies(when, is_short), "a huge number as text", is_modelled=False)
        if kind not in (int, bool, str, type(None), *INTERNED) and not isinstance(option, Enum):
            raise Unsupported(f"{kind.__name__} as text")
    return Text((value,))


def _keys(machine, collection):
    """``dict.fromkeys``, for going through."""
    return Items(Iterator, distinct(make_set(set, machine, machine.collection(collection))))


def _counter(machine, collection=()):
    """For looking up. A set's entries may repeat, and an ``Iterator`` may stand for a dict."""
    collection = machine.collection(collection, in_order=False)
    if kind_of(collection) in (Iterator, *SETS):
        raise Unsupported("a Counter of what is no sequence")
    return make_set(Counter, machine, collection)


def count(machine, sequence, wanted):
    return Count(And(there, equal(item, wanted)) for there, item in entries(sequence))


def _union(machine, one, other):
    return Items(kind_of(one), entries(one) + make_set(set, machine, other).entries)


FUNCTIONS = {
    Counter: _counter,
    all: _all,
    any: _any,
    bool: lambda machine, value: truth(value),
    dict.fromkeys: _keys,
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
}
METHODS = {
    (tuple, "count"): count,
    (list, "count"): count,
    (set, "union"): _union,
    (frozenset, "union"): _union,
}
