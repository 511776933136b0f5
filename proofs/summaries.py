"""What the interpreter takes on trust in place of the library's own code. Each has a test.

A summary holds only for the text that it was written for: see ``premises.py``.
"""

from fractions import Fraction
from functools import cached_property, partial
from itertools import chain, repeat
from string import Formatter

import attrs

from flowerrules import Violation
from flowerrules.bella_bluemchen import BELLA
from flowerrules.core import arguments, draws
from flowerrules.core.actors import CHANCE, WHOEVER
from flowerrules.core.citations import Refusal
from flowerrules.kota_bunga import Card, cards
from proofs.interpreter.comparing import INTERNED, equal
from proofs.interpreter.library import text_of
from proofs.interpreter.machine import Fault
from proofs.interpreter.values import (
    TEXT,
    Items,
    Opaque,
    Record,
    Sorted,
    Unsupported,
    entries,
    first,
    kind_of,
    length,
    opened,
    options,
)
from proofs.terms import And, Equal, Not

INTERNED.add(Card)


def _cards(machine, collection):
    collection = machine.collection(collection, in_order=False)
    for there, item in entries(collection):
        machine.narrowed(item, lambda option: kind_of(option) is Card, "a card", there)
    return collection


def sorted_cards(machine, given):
    """The same cards, in an order that the interpreter then refuses to look at."""
    given = _cards(machine, machine.collection(given))
    machine.need(length(given) <= len(cards.ALL_CARDS), "too many cards")
    return Items(Sorted, entries(given))


def spell(machine, given):
    _cards(machine, given)
    return TEXT


def refuse(machine, refusal, /, **facts):
    """A violation with the refusal's clause. Its wording is not modelled, but it can be made."""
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
    return violation(fields["clause"], fields["reason"])


def violation(clause, reason=None):
    told = {"reason": reason or Opaque(""), "message": TEXT, "details": Opaque(())}
    return Record(Violation, {"clause": clause, **told})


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


def fraction(machine, numerator, denominator):
    """The two numbers, not reduced."""
    numerator, denominator = machine.number(numerator), machine.number(denominator)
    machine.need(Not(Equal(denominator, 0)), "ZeroDivisionError")
    return Record(Fraction, {"args": (numerator, denominator)})


@attrs.frozen(slots=False)
class Draws:
    """A generator whose draws are given: (ticket, out of how many) pairs, or a deck's new order."""

    tickets: tuple = ()
    shuffle: tuple = ((), ())  # the cards before, and after

    @cached_property
    def random(self):
        before, after = self.shuffle
        numbers = [(ticket + 0.5) / count for ticket, count in self.tickets]
        numbers += [after.index(card) / len(after) for card in before]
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
    machine.faults.append(Fault(Not(machine.path), "a draw on only some paths", False))
    if number >= len(tickets):
        machine.crash("one draw too many")
    ticket, foreseen = tickets[number]
    machine.need(Equal(machine.number(count), foreseen), "a draw out of the wrong number")
    return ticket


def shuffled(machine, things, rng):
    before, after = _draws(rng)["shuffle"]
    if next(machine.calls[shuffled]):
        raise Unsupported("a second shuffle")
    machine.faults.append(Fault(Not(machine.path), "a shuffle on only some paths", False))
    machine.need(equal(machine.collection(things), before), "a shuffle of the wrong cards")
    return Items(list, entries(after))


FUNCTIONS = {
    (Refusal, "__call__"): refuse,
    Fraction: fraction,
    cards.sorted_cards: sorted_cards,
    cards.spell: spell,
    draws.below: below,
    draws.require_rng: require_rng,
    draws.shuffled: shuffled,
    arguments.as_integer: as_integer,
    arguments.shown: lambda machine, value: TEXT,
}
