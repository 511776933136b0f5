"""What the interpreter takes on trust in place of the library's own code. Each has a test.

A table's stand-in is a function in the interpreter's subset, which CPython can run as well.
"""

from fractions import Fraction
from functools import cached_property
from itertools import chain, repeat
from string import Formatter

import attrs

from flowerrules import Violation
from flowerrules.bella_bluemchen import BELLA, Roll, Rolled
from flowerrules.bella_bluemchen import prebuilt as bella_prebuilt
from flowerrules.core import arguments, draws
from flowerrules.core.citations import Refusal
from flowerrules.core.limits import MAX_DOTS, MAX_PLAYERS
from flowerrules.kota_bunga import Card, CardSet, Play, SetPlayed, cards, prebuilt
from proofs.interpreter.comparing import INTERNED, equal
from proofs.interpreter.machine import Fault
from proofs.interpreter.values import (
    TEXT,
    UNBOUND,
    Items,
    Record,
    Sorted,
    Unsupported,
    entries,
    first,
    is_unique,
    kind_of,
    length,
    opened,
    options,
)
from proofs.terms import Equal, Not

INTERNED.add(Card)
_SEATS = len(prebuilt.LONE_SETS)


def shared(one, other):
    if one.high == other.high or one.high == other.low:
        return one.high
    return one.low if one.low == other.high or one.low == other.low else 0


def alone(card):
    return Play((card,))


def pair(one, other):
    if not shared(one, other):
        raise KeyError()
    return Play((one, other))


def lone_set(seat, card):
    return CardSet(range(_SEATS)[seat], (card,), card.high)


def lone_play(seat, card):
    return SetPlayed(range(_SEATS)[seat], (card,), card.high)


def roll(face):
    if face is not BELLA and not 1 <= face <= MAX_DOTS:
        raise KeyError()
    return Roll(face)


def rolled(seat, face):
    if not -MAX_PLAYERS <= seat < MAX_PLAYERS:
        raise IndexError()
    return Rolled(seat if seat >= 0 else seat + MAX_PLAYERS, roll(face).face)


STAND_INS = [
    (prebuilt.SHARED, shared),
    (prebuilt.ALONE, alone),
    (prebuilt.PAIRS, pair),
    (prebuilt.LONE_SETS, lone_set),
    (prebuilt.LONE_PLAYS, lone_play),
    (bella_prebuilt.ROLLS, roll),
    (bella_prebuilt.ROLLED, rolled),
]
TABLES = {id(table): stand_in for table, stand_in in STAND_INS}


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


def refuse(machine, refusal, **facts):
    """A violation with the refusal's clause. Its wording is not modelled."""
    fields = opened(refusal).fields
    for when, template in options(fields["template"]):
        wanted = {name for _, name, _, _ in Formatter().parse(template) if name}
        machine.need(wanted <= set(facts) or Not(when), "KeyError")
    told = {"message": TEXT, "details": UNBOUND}
    return Record(Violation, {"clause": fields["clause"], "reason": fields["reason"], **told})


def as_integer(machine, value):
    known = machine.narrowed(
        value,
        lambda x: kind_of(x) is int or (is_unique(x) and not hasattr(x, "__index__")),
        "a seat",
    )
    return first([(when, x if kind_of(x) is int else None) for when, x in known])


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


def require_rng(machine, rng):
    machine.narrowed(rng, lambda option: kind_of(option) is Draws, "a generator")
    return rng


def below(machine, count, rng):
    """The next ticket, which must be drawn on every path and out of as many as were foreseen."""
    tickets, number = rng.fields["tickets"], next(machine.calls[below])
    machine.faults.append(Fault(Not(machine.path), "a draw on only some paths", False))
    if number >= len(tickets):
        machine.crash("one draw too many")
    ticket, foreseen = tickets[number]
    machine.need(Equal(machine.number(count), foreseen), "a draw out of the wrong number")
    return ticket


def pick_one(choices, rng):
    return choices[draws.below(len(choices), rng)]


def shuffled(machine, things, rng):
    before, after = rng.fields["shuffle"]
    if next(machine.calls[shuffled]):
        raise Unsupported("a second shuffle")
    machine.need(equal(machine.collection(things), before), "a shuffle of the wrong cards")
    return Items(list, entries(after))


FUNCTIONS = {
    (Refusal, "__call__"): refuse,
    Fraction: fraction,
    cards.sorted_cards: sorted_cards,
    cards.spell: spell,
    draws.below: below,
    draws.pick: lambda machine, choices, rng: machine.call(pick_one, choices, rng),
    draws.require_rng: require_rng,
    draws.shuffled: shuffled,
    arguments.as_integer: as_integer,
    arguments.shown: lambda machine, value: TEXT,
}
