"""What the interpreter takes on trust in place of the library's own code. Each has a test.

A summary holds only for the text that it was written for: see ``premises.py``.
"""

from fractions import Fraction
from functools import cached_property, partial
from itertools import chain, repeat
from string import Formatter

import attrs

from flowerrules import InvalidSetupError
from flowerrules.bella_bluemchen import BELLA
from flowerrules.core import arguments, draws
from flowerrules.core.actors import CHANCE, WHOEVER
from flowerrules.core.citations import Refusal
from flowerrules.kota_bunga import Card, cards
from proofs.prover.agreement import same, violation
from proofs.prover.interpreter import library
from proofs.prover.interpreter.comparing import INTERNED, equal
from proofs.prover.interpreter.library import text_of
from proofs.prover.interpreter.machine import Fault
from proofs.prover.interpreter.values import (
    SETS,
    Either,
    Items,
    Opaque,
    Record,
    Row,
    Sorted,
    Text,
    Unsupported,
    entries,
    first,
    is_collection,
    is_unique,
    item_at,
    kind_of,
    length,
    most,
    opened,
    options,
)
from proofs.prover.terms import And, Below, Equal, Implies, Not, Or

INTERNED.add(Card)


def _sequence(machine, value):
    if kind_of(value := machine.collection(value)) not in (tuple, list):
        raise Unsupported(f"reading a {kind_of(value).__name__}")
    return value


def _cards(machine, collection):
    collection = machine.collection(collection, in_order=False)
    for there, item in entries(collection):
        machine.narrowed(item, lambda option: kind_of(option) is Card, "a card", there)
    return collection


def sorted_cards(machine, given):
    """The same cards, in an order that the interpreter then refuses to look at."""
    given = _cards(machine, _sequence(machine, given))
    machine.need(length(given) <= len(cards.ALL_CARDS), "too many cards")
    return Items(Sorted, entries(given))


def sorted_as(orders, machine, given):
    """``orders`` has the sorted cards of some stand-ins and rows. They may be any cards."""
    if isinstance(given, Opaque):
        _read_once(machine, given)
    if not isinstance(given, Opaque | Row) or given not in orders:
        raise Unsupported("sorting other cards")
    return orders[given]


@attrs.frozen
class Spelling:
    cards: tuple

    def __str__(self):
        return " ".join(map(str, self.cards))


def spell(machine, given):
    given = _cards(machine, given)
    return Text() if kind_of(given) in SETS else Text((Record(Spelling, {"cards": given}),))


def refuse(machine, refusal, /, **facts):
    """A violation with the refusal's clause and reason, and these facts in its template."""
    fields = opened(refusal).fields
    for when, template in options(fields["template"]):
        for _, name, form, conversion in Formatter().parse(template):
            is_plain = name in facts and name.isidentifier() and not form and not conversion
            machine.need(name is None or is_plain or Not(when), "a template that can't be filled")
    machine.need("self" not in facts, "TypeError")
    for when, fact in (option for each in facts.values() for option in options(each)):
        for there, item in entries(fact) if kind_of(fact) is tuple else [(True, fact)]:
            machine.under(And(when, there), partial(text_of, machine, item))
    machine.narrowed(opened(fields["clause"]).fields["text"], lambda x: type(x) is str, "a text")
    return violation(fields["clause"], fields["reason"], fields["template"], facts)


@attrs.frozen
class Index:
    """A whole number that is no ``int``, as NumPy's are."""

    number: int

    def __index__(self):
        return self.number


def foreign(number):
    """``number`` as any type that ``operator.index`` takes, other than ``int`` and ``bool``."""
    example = Record(Index, {"number": number})
    return Opaque(example, is_not=(None, CHANCE, WHOEVER), cls=Opaque(is_not=(int, bool)))


def _stands_for(cls, value):
    return isinstance(value, Opaque) and kind_of(value.example) is cls


def as_integer(machine, value):
    def is_known(x):
        if any(x is nobody for nobody in (None, CHANCE, WHOEVER, BELLA)):
            return not hasattr(x, "__index__")
        return kind_of(x) is int or _stands_for(Index, x)

    def number(x):
        if isinstance(x, Opaque):
            return x.example.fields["number"]
        return x if kind_of(x) is int else None

    return first([(when, number(x)) for when, x in machine.narrowed(value, is_known, "a seat")])


@attrs.frozen
class Listed:
    """An iterable that is no tuple."""

    items: tuple

    def __iter__(self):
        return iter(self.items)


def listed(items):
    """Any iterable that gives these items in order, though perhaps only once."""
    return Opaque(Record(Listed, {"items": items}))


@attrs.frozen
class Unordered(Listed):
    """An iterable whose order may mean nothing."""


def unordered(items):
    """Any iterable of these items, a set included."""
    return Opaque(Record(Unordered, {"items": items}))


def _read_once(machine, stand_in):
    if next(machine.calls[stand_in]):
        raise Unsupported("reading an iterable twice")
    return stand_in.example


def as_ordered(machine, value, what, limit):
    if _stands_for(Listed, value):
        value = _read_once(machine, value).fields["items"]
    value, limit = _sequence(machine, value), machine.number(limit)
    text_of(machine, what)
    machine.need(Below(limit, 2**30), "a limit below 0, or a huge one", is_modelled=False)
    _refuse_unless(machine, length(value) <= limit)
    return library.FUNCTIONS[tuple](machine, value)


def as_tuple(machine, value, what, limit):
    """A stand-in that may be a set lists its members in any order, and so in Python's."""
    if _stands_for(frozenset, value):
        value = Items(tuple, entries(_read_once(machine, value)))
    elif _stands_for(Unordered, value):
        value = _read_once(machine, value).fields["items"]
    return as_ordered(machine, value, what, limit)


def require_identical(machine, given, right, causes):
    is_record = isinstance(opened(right), Record) and kind_of(given) is kind_of(right)
    if not is_record or {tuple(map(type, pair)) for pair in causes} != {(str, str)}:
        raise Unsupported("these arguments")
    _refuse_unless(machine, _identical(given, right))


def _identical(a, b):
    if a is b and isinstance(a, Text):
        return True
    if isinstance(a, Either) or isinstance(b, Either):
        return Or(And(g, h, _identical(x, y)) for g, x in options(a) for h, y in options(b))
    a = a.example if _stands_for(frozenset, a) else a
    if {kind_of(a), kind_of(b)} & {Opaque, Sorted}:
        raise Unsupported("comparing a stand-in")
    if (kind := kind_of(a)) is not kind_of(b):
        return False
    if kind is tuple:
        places = range(min(most(a), most(b)))
        alike = [Implies(i < length(a), _identical(item_at(a, i), item_at(b, i))) for i in places]
        return And(Equal(length(a), length(b)), *alike)
    if attrs.has(kind):  # each field, for == goes on past one that differs only in its type
        return And(*[_identical(part, opened(b).fields[k]) for k, part in opened(a).fields.items()])
    if kind is frozenset:  # which the library sorts
        members = {kind_of(each) for _, each in entries(a) + entries(b)}
        kind = int if members <= {int} or members <= {Card} else kind
    if kind not in (int, bool) and not is_unique(a):
        raise Unsupported(f"comparing a {kind.__name__}")
    return equal(a, b)


def _refuse_unless(machine, holds):
    machine.under(
        Not(holds), partial(machine.throw, Record(InvalidSetupError, {"args": (Text(),)}))
    )


def shown(machine, value):
    """Some text. Making it looks at the value, and runs the caller's own ``__repr__``."""
    for _, each in options(value):
        if isinstance(each, Opaque) and not _stands_for(Index, each):
            raise Unsupported("showing a stand-in")
        parts = [item for _, item in entries(each)] if is_collection(each) else []
        for part in [*parts, *getattr(each, "fields", {}).values()]:
            shown(machine, part)
    return Text()


def fraction(machine, numerator, denominator):
    """The two numbers, not reduced."""
    numerator, denominator = machine.number(numerator), machine.number(denominator)
    machine.need(Not(Equal(denominator, 0)), "ZeroDivisionError")
    return Record(Fraction, {"args": (numerator, denominator)})


@attrs.frozen(slots=False)
class Draws:
    """A generator whose draws are given: a deck's new order, then (ticket, out of how many)."""

    tickets: tuple = ()
    shuffle: tuple = ((), ())  # the cards before, and after

    @cached_property
    def random(self):
        before, after = self.shuffle
        numbers = [after.index(card) / len(after) for card in before]
        numbers += [(ticket + 0.5) / count for ticket, count in self.tickets]
        return chain(numbers, repeat(0.5)).__next__


def any_rng(tickets=(), shuffle=((), ())):
    """Any generator that gives these draws."""
    return Opaque(Record(Draws, {"tickets": tickets, "shuffle": shuffle}))


def _draws(rng):
    if not _stands_for(Draws, rng):
        raise Unsupported("a draw from what is not the generator")
    return rng.example.fields


def require_rng(machine, rng):
    _draws(rng)
    return rng


def below(machine, count, rng):
    """The next ticket, which must be drawn on every path and out of as many as were foreseen."""
    tickets, number = _draws(rng)["tickets"], next(machine.calls[below])
    if number >= len(tickets):
        machine.crash("one draw too many")
    machine.faults.append(Fault(Not(machine.path), "a draw on only some paths", False))
    ticket, foreseen = tickets[number]
    machine.need(Equal(machine.number(count), foreseen), "a draw out of the wrong number")
    return ticket


def shuffled(machine, things, rng):
    before, after = _draws(rng)["shuffle"]
    if next(machine.calls[shuffled]) or below in machine.calls:
        raise Unsupported("a shuffle after another draw")
    machine.faults.append(Fault(Not(machine.path), "a shuffle on only some paths", False))
    machine.need(same(things, before), "a shuffle of the wrong cards")
    return library.FUNCTIONS[list](machine, after)


FUNCTIONS = {
    (Refusal, "__call__"): refuse,
    Fraction: fraction,
    cards.sorted_cards: sorted_cards,
    cards.spell: spell,
    draws.below: below,
    draws.require_rng: require_rng,
    draws.shuffled: shuffled,
    arguments.as_integer: as_integer,
    arguments.as_ordered: as_ordered,
    arguments.as_tuple: as_tuple,
    arguments.require_identical: require_identical,
    arguments.brief_repr: shown,
}
