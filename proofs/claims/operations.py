"""The operators, built-ins and methods that claims may use beyond those of the rules.

``FUNCTIONS`` maps each to its model, which is called with the machine and then the call's
arguments. The models are trusted, and so the tests compare them with CPython.
"""

import operator
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import pairwise
from types import UnionType
from typing import get_args

from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules.kota_bunga.cards import ALL_CARDS, NUMBERS, sorted_cards
from proofs.claims import rewriting
from proofs.claims.situations import CountRow, HandRow, SetRow, SortedRow
from proofs.prover.interpreter import builtin_models
from proofs.prover.interpreter.comparing import contains, distinct, equal
from proofs.prover.interpreter.machine import Machine
from proofs.prover.interpreter.values import (
    SETS,
    Conditional,
    Items,
    Record,
    Row,
    Unsupported,
    Value,
    as_symbolic,
    entries,
    first,
    item_at,
    kind_of,
    length,
    max_length,
    merge,
    options,
)
from proofs.prover.terms import And, Below, Condition, Count, Equal, If, Implies, Not, Number, Or

_VIEWS = (kota.View, bella.View)
_WITH_RULES_FIELD = (kota.State, bella.State, *_VIEWS)
_ACTIONS = (kota.Play, kota.Pass, bella.Roll, bella.Move, bella.Reveal)
_NO_DEFAULT = object()


def _in_any_order(machine: Machine, items: Value) -> Value:
    """A set as a list of its members. Any other collection stays as it is."""
    items = machine.collection(items, in_order=False)
    return Items(list, distinct(items)) if kind_of(items) in SETS else items


def _equal(machine: Machine, a: Value, b: Value) -> Condition:
    """``a == b``.

    Bella Blümchen's rules hold the names of flowers, which are not modelled and can't be compared.
    So if both sides are the same ``Rules`` or tuple object, they are equal without a comparison.
    States and views are compared field by field, so that this applies to the rules within them.
    """
    if a is b and kind_of(a) in (bella.Rules, tuple):
        return True
    if kind_of(a) is kind_of(b) and kind_of(a) in _WITH_RULES_FIELD:
        others = as_symbolic(b).fields
        return And(
            _equal(machine, part, others[name]) for name, part in as_symbolic(a).fields.items()
        )
    if {kind_of(a), kind_of(b)} == {int, bool}:
        return Equal(machine.number(a), machine.number(b))
    return equal(a, b)


def _is_subset(a: Value, b: Value) -> Condition:
    return And(Implies(present, contains(b, item)) for present, item in entries(a))


def _compare(order: Callable, machine: Machine, a: Value, b: Value) -> Condition:
    """``<``, ``<=``, ``>`` or ``>=``, of two numbers, two cards or two sets."""
    if kind_of(a) in SETS and kind_of(b) in SETS:
        if order in (operator.gt, operator.ge):
            a, b = b, a
        may_be_equal = order in (operator.le, operator.ge)
        return And(_is_subset(a, b), may_be_equal or Not(_is_subset(b, a)))
    if kind_of(a) is kind_of(b) is kota.Card:
        return order(_card_key(a), _card_key(b))
    return order(machine.number(a), machine.number(b))


def _card_key(card: Value) -> Number:
    """A number that orders cards by their low number, and then by their high one."""
    fields = as_symbolic(card).fields
    return (len(NUMBERS) + 1) * fields["low"] + fields["high"]


def _filtered(members: Value, other: Value, *, keep_shared: bool) -> Items:
    """The intersection of two sets if ``keep_shared``, and otherwise their difference."""
    kept = []
    for present, item in entries(members):
        is_shared = contains(other, item)
        kept.append((And(present, is_shared if keep_shared else Not(is_shared)), item))
    return Items(kind_of(members), kept)


def _are_sets(*values: Value) -> bool:
    return all(kind_of(value) in SETS for value in values)


def _subtract(machine: Machine, a: Value, b: Value) -> Value:
    if _are_sets(a, b):
        return _filtered(a, b, keep_shared=False)
    return machine.number(a) - machine.number(b)


def _and(machine: Machine, a: Value, b: Value) -> Value:
    if _are_sets(a, b):
        return _filtered(a, b, keep_shared=True)
    return And(*_truth_values("&", a, b))


def _or(machine: Machine, a: Value, b: Value) -> Value:
    if _are_sets(a, b):
        return Items(kind_of(a), entries(a) + entries(b))
    if isinstance(a, type | UnionType) and isinstance(b, type | UnionType):
        return a | b
    return Or(*_truth_values("|", a, b))


def _xor(machine: Machine, a: Value, b: Value) -> Value:
    if _are_sets(a, b):
        return _or(machine, _subtract(machine, a, b), _subtract(machine, b, a))
    return Not(Equal(*_truth_values("^", a, b)))


def _truth_values(sign: str, *values: Value) -> tuple[Condition, ...]:
    if any(kind_of(value) is not bool for value in values):
        raise Unsupported(f"{sign} of anything but two sets or two truth values")
    return values


def _call_method(machine: Machine, owner: Value, name: str, argument: Value) -> Value:
    kind = kind_of(owner)
    if name == "check" and kind in _VIEWS:
        return machine.call(kind.check, owner, argument)
    if name == "index" and kind in (tuple, list):
        return _index(machine, owner, argument)
    is_set_method = name not in ("check", "index")
    if kind not in SETS or not is_set_method:
        raise Unsupported(f"this call of .{name}")
    other = _make_set(set, machine, argument)
    if name == "issubset":
        return _is_subset(owner, other)
    if name == "issuperset":
        return _is_subset(other, owner)
    if name == "difference":
        return _filtered(owner, other, keep_shared=False)
    shared = _filtered(owner, other, keep_shared=True)
    if name == "isdisjoint":
        return Not(Or(present for present, _ in shared.entries))
    return shared  # the method is ``intersection``


def _index(machine: Machine, sequence: Value, wanted: Value) -> Number:
    if isinstance(sequence, HandRow) and kind_of(wanted) is kota.Card:
        is_there, index = sequence.find(**as_symbolic(wanted).fields)
        machine.fault_unless(is_there, "ValueError")
        return index
    numbered = entries(machine.call(enumerate, sequence))
    matches = [(And(present, equal(item, wanted)), index) for present, (index, item) in numbered]
    machine.fault_unless(Or(is_match for is_match, _ in matches), "ValueError")
    return first(matches)


def _places_of(machine: Machine, view: Value) -> Value:
    if kind_of(view) not in _VIEWS:
        raise Unsupported(".places of what is no view")
    return machine.call(kind_of(view).places.fget, view)


def _make_set(kind: type, machine: Machine, items: Value = ()) -> Items:
    """``set`` or ``frozenset``, which may hold actions too."""
    members = entries(machine.collection(items, in_order=False))
    kinds = {kind_of(option) for _, member in members for _, option in options(member)}
    if kinds <= set(_ACTIONS):
        return Items(kind, members)
    return builtin_models.make_set(kind, machine, items)


def _sort_keys(machine: Machine, items: list[Conditional]) -> list[Number]:
    """For each item, a number that orders it. Items with equal numbers are the same value."""
    if all(kind_of(item) is kota.Card for _, item in items):
        return [_card_key(item) for _, item in items]
    if any(kind_of(option) is bool for _, item in items for _, option in options(item)):
        raise Unsupported("ordering truth values")
    return [machine.number(item, when=present) for present, item in items]


def _sorted(kind: type, machine: Machine, collection: Value) -> Row:
    """``sorted``. An item's index in the result is the number of items that sort before it."""
    collection = _in_any_order(machine, collection)
    if isinstance(collection, SortedRow):
        return SortedRow(kind, collection.length, collection.most, collection.at)
    items = entries(collection)
    keys = _sort_keys(machine, items)

    def sorts_before(other: int, own: int) -> Condition:
        """Equal items keep their order."""
        return keys[other] <= keys[own] if other < own else keys[other] < keys[own]

    @cache
    def rank(own: int) -> Number:
        """How many items sort before ``items[own]``."""
        return Count(
            And(present, sorts_before(other, own))
            for other, (present, _) in enumerate(items)
            if other != own
        )

    def at(index: Number) -> Value:
        ranked = enumerate(items)
        return first(
            [(And(present, Equal(rank(own), index)), item) for own, (present, item) in ranked]
        )

    return SortedRow(kind, length(collection), len(items), at)


def _sorted_cards(machine: Machine, cards: Value) -> Row:
    """The library's own sorting, which takes only cards, and no more than the deck has."""
    cards = _in_any_order(machine, cards)
    if any(kind_of(card) is not kota.Card for _, card in entries(cards)):
        raise Unsupported("a play of what is no card")
    machine.fault_unless(length(cards) <= len(ALL_CARDS), "too many cards")
    return _sorted(tuple, machine, cards)


def _extreme(
    is_better: Callable, machine: Machine, *given: Value, default: Value = _NO_DEFAULT
) -> Value:
    """``min`` or ``max``, of numbers or of cards."""
    has_default = default is not _NO_DEFAULT
    if not given or (len(given) > 1 and has_default):
        machine.crash("TypeError")
    items = entries(_in_any_order(machine, given[0] if len(given) == 1 else given))
    keys = _sort_keys(machine, items)
    has_items = Or(present for present, _ in items)
    if not has_default:
        machine.fault_unless(has_items, "ValueError")
    keyed = [(present, (key, item)) for key, (present, item) in zip(keys, items, strict=True)]
    if not keyed:
        return default
    best = first(keyed)  # a (key, item) pair, as each candidate is
    for present, candidate in keyed:
        key, _ = candidate
        best_key, _ = best
        is_new_best = And(present, is_better(key, best_key))
        best = merge(is_new_best, candidate, best)
    _, best_item = best
    return merge(has_items, best_item, default) if has_default else best_item


def _sum(machine: Machine, items: Value) -> Number:
    if isinstance(items, CountRow):
        return items.total
    return builtin_models.FUNCTIONS[sum](machine, _in_any_order(machine, items))


def _worth(machine: Machine, cards: Value) -> Value:
    if isinstance(cards, SetRow):
        return cards.worth
    return machine.interpret(kota.worth, cards)


def _abs(machine: Machine, value: Value) -> Number:
    number = machine.number(value)
    return If(number < 0, -number, number)


def _reversed(machine: Machine, sequence: Value) -> Row:
    sequence = machine.collection(sequence)
    if kind_of(sequence) is Iterator:
        raise Unsupported("reversing an iterator")
    size = length(sequence)
    return Row(
        Iterator, size, max_length(sequence), lambda index: item_at(sequence, size - 1 - index)
    )


def _pairwise(machine: Machine, sequence: Value) -> Row:
    sequence = machine.collection(sequence)
    size = length(sequence)

    def pair(index: Number) -> Value:
        return item_at(sequence, index), item_at(sequence, index + 1)

    return Row(Iterator, If(size > 0, size - 1, 0), max(0, max_length(sequence) - 1), pair)


def _isinstance(machine: Machine, value: Value, classes: Value) -> Condition:
    classes = get_args(classes) if isinstance(classes, UnionType) else classes
    return builtin_models.FUNCTIONS[isinstance](machine, value, classes)


def _card(machine: Machine, a: Value, b: Value) -> Record:
    if kind_of(a) is not int or kind_of(b) is not int:
        raise Unsupported("a card of what is no number")
    are_numbers = And(Below(number - 1, len(NUMBERS)) for number in (a, b))
    machine.fault_unless(And(are_numbers, Not(Equal(a, b))), "InvalidSetupError")
    return Record(kota.Card, {"low": If(a < b, a, b), "high": If(a < b, b, a)})


FUNCTIONS = {
    abs: _abs,
    frozenset: partial(_make_set, frozenset),
    isinstance: _isinstance,
    kota.Card: _card,
    kota.worth: _worth,
    max: partial(_extreme, operator.gt),
    min: partial(_extreme, operator.lt),
    operator.and_: _and,
    operator.eq: _equal,
    operator.ge: partial(_compare, operator.ge),
    operator.gt: partial(_compare, operator.gt),
    operator.le: partial(_compare, operator.le),
    operator.lt: partial(_compare, operator.lt),
    operator.ne: lambda machine, a, b: Not(_equal(machine, a, b)),
    operator.or_: _or,
    operator.sub: _subtract,
    operator.xor: _xor,
    pairwise: _pairwise,
    reversed: _reversed,
    rewriting.call_method: _call_method,
    rewriting.in_any_order: _in_any_order,
    rewriting.places_of: _places_of,
    set: partial(_make_set, set),
    sorted: partial(_sorted, list),
    sorted_cards: _sorted_cards,
    sum: _sum,
}
