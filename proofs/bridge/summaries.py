"""What the interpreter takes on trust in place of the library's own code. Each has a test.

A summary takes the machine, and then the arguments of the library function that it replaces.
``FUNCTIONS``, at the end, says which function that is. A summary is right only while the function's
source stays as it was reviewed, which ``assumptions.py`` checks.

Some summaries accept an ``Opaque`` argument, such as any random generator. Its ``example`` shows
what it stands for. ``non_int_number``, ``listed``, ``unordered`` and ``any_rng`` make such
arguments. A stand-in for a set is an ``Opaque`` whose example is a frozenset.
"""

from collections.abc import Callable, Iterator, Mapping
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
from proofs.bridge.refusals import violation
from proofs.prover.agreement import same
from proofs.prover.interpreter import builtin_models
from proofs.prover.interpreter.builtin_models import text_of
from proofs.prover.interpreter.comparing import INTERNED, equal
from proofs.prover.interpreter.machine import Machine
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
    Value,
    as_symbolic,
    entries,
    first,
    is_collection,
    is_singleton,
    item_at,
    kind_of,
    length,
    max_length,
    options,
)
from proofs.prover.terms import And, Below, Condition, Equal, Implies, Not, Number, Or

INTERNED.add(Card)  # the library has one ``Card`` for each pair of numbers

_HUGE_LIMIT = 2**30  # ``as_ordered`` is modelled only for limits below this


# Cards


def _sequence(machine: Machine, value: Value) -> Value:
    value = machine.collection(value)
    if kind_of(value) not in (tuple, list):
        raise Unsupported(f"reading a {kind_of(value).__name__}")
    return value


def _require_cards(machine: Machine, collection: Value) -> Value:
    """Return a collection, after recording a fault for any item that is not a card."""
    collection = machine.collection(collection, in_order=False)
    for present, item in entries(collection):
        machine.require_options(item, lambda option: kind_of(option) is Card, "a card", present)
    return collection


def sorted_cards(machine: Machine, given: Value) -> Items:
    """The same cards, in an order that the interpreter then refuses to look at."""
    given = _require_cards(machine, _sequence(machine, given))
    machine.fault_unless(length(given) <= len(cards.ALL_CARDS), "too many cards")
    return Items(Sorted, entries(given))


def sorted_as(orders: Mapping[Value, Value], machine: Machine, given: Value) -> Value:
    """A summary that a proof puts in place of ``sorted_cards`` when it needs the order.

    The proof binds ``orders`` with ``partial``. It maps each argument that the code may pass to
    the same cards, sorted. Any other argument is a fault.
    """
    if isinstance(given, Opaque):
        _read_once(machine, given)
    if not isinstance(given, Opaque | Row) or given not in orders:
        raise Unsupported("sorting other cards")
    return orders[given]


@attrs.frozen
class Spelling:
    """Cards as a message shows them."""

    cards: tuple

    def __str__(self) -> str:
        return " ".join(map(str, self.cards))


def spell(machine: Machine, given: Value) -> Text:
    """Cards as text. For a set of cards the text is unknown, since a set has no order."""
    given = _require_cards(machine, given)
    return Text() if kind_of(given) in SETS else Text((Record(Spelling, {"cards": given}),))


# Refusals


def fill_refusal(machine: Machine, refusal: Value, /, **facts: Value) -> Record:
    """A call of a ``Refusal``, which makes a violation by filling its template with the facts."""
    fields = as_symbolic(refusal).fields
    for when, template in options(fields["template"]):
        for _, name, form, conversion in Formatter().parse(template):
            if name is None:  # text without a placeholder
                continue
            can_be_filled = name in facts and name.isidentifier() and not form and not conversion
            if not can_be_filled:
                machine.fault_unless(Not(when), "a template that can't be filled")
    # A fact called "self" would clash with the first parameter of ``Refusal.__call__``.
    machine.fault_unless("self" not in facts, "TypeError")
    for fact in facts.values():
        _require_printable(machine, fact)
    clause_text = as_symbolic(fields["clause"]).fields["text"]
    machine.require_options(clause_text, lambda option: type(option) is str, "a text")
    return violation(fields["clause"], fields["reason"], fields["template"], facts)


def _require_printable(machine: Machine, fact: Value) -> None:
    for when, option in options(fact):
        items = entries(option) if kind_of(option) is tuple else [(True, option)]
        for present, item in items:
            machine.under(And(when, present), partial(text_of, machine, item))


# A caller's arguments


@attrs.frozen
class Index:
    """A whole number that is no ``int``, as NumPy's are."""

    number: int

    def __index__(self) -> int:
        return self.number


def non_int_number(number: Number) -> Opaque:
    """A stand-in for ``number`` in any integer type other than ``int`` and ``bool``."""
    example = Record(Index, {"number": number})
    return Opaque(example, is_not=(None, CHANCE, WHOEVER), cls=Opaque(is_not=(int, bool)))


def _is_stand_in_for(cls: type, value: Value) -> bool:
    return isinstance(value, Opaque) and kind_of(value.example) is cls


def as_integer(machine: Machine, value: Value) -> Value:
    """The number that a value stands for, or ``None`` if it is no whole number."""

    def is_modelled(option: Value) -> bool:
        if any(option is constant for constant in (None, CHANCE, WHOEVER, BELLA)):
            # The summary gives ``None`` for these, which is right only if they are no integers.
            return not hasattr(option, "__index__")
        return kind_of(option) is int or _is_stand_in_for(Index, option)

    def number(option: Value) -> Number | None:
        if isinstance(option, Opaque):
            return option.example.fields["number"]
        return option if kind_of(option) is int else None

    choices = machine.require_options(value, is_modelled, "a seat")
    return first([(when, number(option)) for when, option in choices])


@attrs.frozen
class Listed:
    """An iterable that is no tuple."""

    items: tuple

    def __iter__(self) -> Iterator:
        return iter(self.items)


def listed(items: Value) -> Opaque:
    """Any iterable that gives these items in order, though perhaps only once."""
    return Opaque(Record(Listed, {"items": items}))


@attrs.frozen
class Unordered(Listed):
    """An iterable whose order may mean nothing."""


def unordered(items: Value) -> Opaque:
    """Any iterable of these items, a set included."""
    return Opaque(Record(Unordered, {"items": items}))


def _read_once(machine: Machine, stand_in: Opaque) -> Value:
    """What an iterable stands for. It may be an iterator, so a second reading is not modelled."""
    if machine.count_use(stand_in) > 0:
        raise Unsupported("reading an iterable twice")
    return stand_in.example


def as_ordered(machine: Machine, value: Value, what: Value, limit: Value) -> Value:
    """The items as a tuple, or ``InvalidSetupError`` if there are more than ``limit``."""
    if _is_stand_in_for(Listed, value):
        value = _read_once(machine, value).fields["items"]
    value = _sequence(machine, value)
    limit = machine.number(limit)
    text_of(machine, what)  # the error's message would show it, so it must be printable
    machine.fault_unless(
        Below(limit, _HUGE_LIMIT), "a limit below 0, or a huge one", is_modelled=False
    )
    _raise_setup_error_unless(machine, length(value) <= limit)
    return builtin_models.FUNCTIONS[tuple](machine, value)


def as_tuple(machine: Machine, value: Value, what: Value, limit: Value) -> Value:
    """Like ``as_ordered``, but it also takes a stand-in that may be a set.

    A proof gives that set's members as unknowns, so it covers whichever order Python picks.
    """
    if _is_stand_in_for(frozenset, value):
        value = Items(tuple, entries(_read_once(machine, value)))
    elif _is_stand_in_for(Unordered, value):
        value = _read_once(machine, value).fields["items"]
    return as_ordered(machine, value, what, limit)


def require_identical(machine: Machine, given: Value, expected: Value, causes: Value) -> None:
    """Raise ``InvalidSetupError`` unless two records are equal and of the same types throughout.

    ``causes`` holds (field name, error message) pairs. The error's message is not modelled.
    """
    is_record = isinstance(as_symbolic(expected), Record) and kind_of(given) is kind_of(expected)
    if not is_record or not _are_pairs_of_strings(causes):
        raise Unsupported("these arguments")
    _raise_setup_error_unless(machine, _strictly_equal(given, expected))


def _are_pairs_of_strings(pairs: Value) -> bool:
    types_by_pair = {tuple(map(type, pair)) for pair in pairs}
    return types_by_pair == {(str, str)}


def _strictly_equal(a: Value, b: Value) -> Condition:
    """Whether two values are equal, and of the same types throughout."""
    if a is b and isinstance(a, Text):
        return True
    if isinstance(a, Either) or isinstance(b, Either):
        return Or(
            And(when_a, when_b, _strictly_equal(option_a, option_b))
            for when_a, option_a in options(a)
            for when_b, option_b in options(b)
        )
    if _is_stand_in_for(frozenset, a):
        a = a.example
    if {kind_of(a), kind_of(b)} & {Opaque, Sorted}:
        raise Unsupported("comparing a stand-in")
    kind = kind_of(a)
    if kind is not kind_of(b):
        return False
    if kind is tuple:
        places = range(min(max_length(a), max_length(b)))
        alike = [
            Implies(i < length(a), _strictly_equal(item_at(a, i), item_at(b, i))) for i in places
        ]
        return And(Equal(length(a), length(b)), *alike)
    if attrs.has(kind):
        # Compare every field before calling ``And``, which would stop at the first field of the
        # wrong type. The library's ``==`` may read the later fields, so they must be modelled too.
        other_fields = as_symbolic(b).fields
        alike = [
            _strictly_equal(part, other_fields[name])
            for name, part in as_symbolic(a).fields.items()
        ]
        return And(*alike)
    if kind is frozenset:  # the library sorts it, so its members must have an order
        member_kinds = {kind_of(member) for _, member in entries(a) + entries(b)}
        if member_kinds <= {int} or member_kinds <= {Card}:
            return equal(a, b)
    if kind not in (int, bool) and not is_singleton(a):
        raise Unsupported(f"comparing a {kind.__name__}")
    return equal(a, b)


def _raise_setup_error_unless(machine: Machine, holds: Condition) -> None:
    error = Record(InvalidSetupError, {"args": (Text(),)})
    machine.under(Not(holds), partial(machine.throw, error))


def brief_repr(machine: Machine, value: Value) -> Text:
    """Some unknown text.

    The real function runs the ``__repr__`` of every part, so no part may be a stand-in, except one
    that ``non_int_number`` has made.
    """
    for _, option in options(value):
        if isinstance(option, Opaque) and not _is_stand_in_for(Index, option):
            raise Unsupported("showing a stand-in")
        if is_collection(option):
            for _, item in entries(option):
                brief_repr(machine, item)
        for part in getattr(option, "fields", {}).values():
            brief_repr(machine, part)
    return Text()


# Chance


def fraction(machine: Machine, numerator: Value, denominator: Value) -> Record:
    """A ``Fraction``, kept as the numerator and denominator that were given, without reducing."""
    numerator = machine.number(numerator)
    denominator = machine.number(denominator)
    machine.fault_unless(Not(Equal(denominator, 0)), "ZeroDivisionError")
    return Record(Fraction, {"args": (numerator, denominator)})


@attrs.frozen(slots=False)
class Draws:
    """A random generator whose results are given in advance. The shuffle is drawn first."""

    tickets: tuple = ()  # for each later draw, (its result, the count that it is drawn from)
    shuffle: tuple = ((), ())  # the cards before, and after

    @cached_property
    def random(self) -> Callable[[], float]:
        """A ``random()`` whose numbers lead the library to these draws.

        The library shuffles by sorting on one random number for each card. It draws a ticket as
        ``int(random() * count)``.
        """
        before, after = self.shuffle
        numbers = [after.index(card) / len(after) for card in before]
        numbers += [(ticket + 0.5) / count for ticket, count in self.tickets]
        return chain(numbers, repeat(0.5)).__next__


def any_rng(tickets: tuple = (), shuffle: tuple = ((), ())) -> Opaque:
    """A stand-in for any random generator that gives these draws."""
    return Opaque(Record(Draws, {"tickets": tickets, "shuffle": shuffle}))


def require_rng(machine: Machine, rng: Value) -> Opaque:
    if not _is_stand_in_for(Draws, rng):
        raise Unsupported("a draw from what is not the generator")
    return rng


def _require_outside_iterator(machine: Machine) -> None:
    """Refuse a draw within a generator expression or ``map``.

    The interpreter works out all their items at once, while CPython may draw between the items.
    """
    if machine.is_in_iterator:
        raise Unsupported("a draw within a generator or map")


def below(machine: Machine, count: Value, rng: Value) -> Number:
    """The next of the generator's tickets.

    The draw must happen on every path, and ``count`` must be the one that ``any_rng`` was given
    with that ticket.
    """
    _require_outside_iterator(machine)
    require_rng(machine, rng)
    tickets = rng.example.fields["tickets"]
    draw = machine.count_use(below)
    if draw >= len(tickets):
        machine.crash("one draw too many")
    machine.record_unmodelled(Not(machine.path), "a draw on only some paths")
    ticket, expected_count = tickets[draw]
    machine.fault_unless(
        Equal(machine.number(count), expected_count), "a draw out of the wrong number"
    )
    return ticket


def shuffled(machine: Machine, things: Value, rng: Value) -> Value:
    """The shuffled cards, from the pair (cards before, cards after) that ``any_rng`` was given.

    The shuffle must be the first draw, happen on every path, and start from the cards before.
    """
    _require_outside_iterator(machine)
    require_rng(machine, rng)
    before, after = rng.example.fields["shuffle"]
    if machine.count_use(shuffled) > 0 or below in machine.uses:
        raise Unsupported("a shuffle after another draw")
    machine.record_unmodelled(Not(machine.path), "a shuffle on only some paths")
    machine.fault_unless(same(things, before), "a shuffle of the wrong cards")
    return builtin_models.FUNCTIONS[list](machine, after)


FUNCTIONS = {
    (Refusal, "__call__"): fill_refusal,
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
    arguments.brief_repr: brief_repr,
}
