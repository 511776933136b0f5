"""What the proofs take on trust: the stand-ins and the summaries."""

import copy
import inspect
import pickle
from enum import IntEnum
from fractions import Fraction
from functools import partial
from itertools import permutations, product
from math import nextafter
from random import Random
from string import Formatter
from types import SimpleNamespace

import attrs
import pytest
import z3

from flowerrules import InvalidSetupError, Violation
from flowerrules.bella_bluemchen import BELLA
from flowerrules.bella_bluemchen import refusals as bella_refusals
from flowerrules.core import draws
from flowerrules.core.actors import CHANCE, WHOEVER
from flowerrules.core.arguments import (
    as_integer,
    as_ordered,
    as_tuple,
    brief_repr,
    require_identical,
)
from flowerrules.core.citations import Refusal
from flowerrules.core.draws import below, pick, shuffled
from flowerrules.kota_bunga import Card, cards
from flowerrules.kota_bunga import refusals as kota_refusals
from flowerrules.kota_bunga.cards import ALL_CARDS
from proofs.bridge.lookup_tables import TABLE_MODELS, TABLES
from proofs.bridge.summaries import (
    FUNCTIONS,
    Draws,
    Index,
    Listed,
    any_rng,
    listed,
    non_int_number,
    sorted_as,
)
from proofs.prover.interpreter import Machine
from proofs.prover.interpreter.comparing import INTERNED
from proofs.prover.interpreter.values import (
    Opaque,
    in_model,
)
from proofs.prover.terms import Not
from tests.proofs import programs
from tests.proofs.test_interpreter import agrees

ONE, TWO, THREE = Card(1, 2), Card(2, 7), Card(9, 10)
REFUSALS = [
    each
    for module in (kota_refusals, bella_refusals)
    for each in vars(module).values()
    if isinstance(each, Refusal)
]
FAULT = "a fault"


def is_valid(claim):
    if type(claim) is bool:
        return claim
    solver = z3.SimpleSolver()
    solver.add(Not(claim))
    return solver.check() == z3.unsat


def interpreted(function, *arguments, **keywords):
    """How the interpreter ends a call that has no unknowns."""
    outcome = Machine(4, FUNCTIONS, TABLES).run(function, *arguments, **keywords)
    if any(fault.when for fault in outcome.faults):
        return FAULT
    if outcome.raised:
        return "raises", outcome.raised[0][1].cls
    return "returns", in_model(outcome.value, z3.Model())


def real(function, *arguments, **keywords):
    """How CPython ends a call."""
    try:
        return "returns", function(*arguments, **keywords)
    except Exception as error:
        return "raises", type(error)


def look_up(table, *keys):
    for key in keys:
        table = table[key]
    return table


# Tables


def all_keys(table, depth):
    if not depth:
        return [()]
    keys = range(-len(table), len(table)) if isinstance(table, tuple) else table
    return [(key, *rest) for key in keys for rest in all_keys(table[key], depth - 1)]


each_table = pytest.mark.parametrize(
    ("table", "stand_in"),
    [(row.table, row.function) for row in TABLE_MODELS],
    ids=[row.function.__name__ for row in TABLE_MODELS],
)


@each_table
def test_a_stand_in_is_interpreted_as_its_table(table, stand_in):
    keys = all_keys(table, len(inspect.signature(stand_in).parameters))
    assert keys
    for mix in Random(0).choices(keys, k=20):
        assert agrees(interpreted(stand_in, *mix), real(look_up, table, *mix)), mix


@each_table
def test_a_bad_key_is_a_fault_or_the_same_error(table, stand_in):
    strays = (None, True, "1", (), [], CHANCE, BELLA, ONE, THREE, 100, *range(-13, 14))
    for keys in product(strays, repeat=len(inspect.signature(stand_in).parameters)):
        found = interpreted(stand_in, *keys)
        wanted = real(look_up, table, *keys)
        # A list is no key at all, which is another error than a missing key.
        is_unhashable = [] in keys and found[0] == wanted[0] == "raises"
        assert found is FAULT or agrees(found, wanted) or is_unhashable, keys


# Functions

SELECTIONS = [(), (ONE,), (THREE, ONE), [TWO, THREE, ONE], (TWO, TWO), ALL_CARDS[::-1]]
NO_CARDS = [None, 3, "1/2", (1,), (ONE, None), ONE]
SEATS = [0, 3, -1, 10**30, None, CHANCE, WHOEVER, BELLA]
STRANGERS = [True, "1", 1.0, (1,), ONE, IntEnum("Seat", "FIRST").FIRST]
# For each function: arguments that must be modelled, and others that may be a fault.
CALLS = {
    Fraction: ([(1, 2), (2, 4), (0, 3), (3, -6)], [(1, 0), (None, 1), (True, 2), (1,)]),
    cards.sorted_cards: (
        [(each,) for each in SELECTIONS],
        [(each,) for each in (*NO_CARDS, (*ALL_CARDS, ONE), frozenset(ALL_CARDS))],
    ),
    cards.spell: ([(each,) for each in SELECTIONS], [(each,) for each in NO_CARDS]),
    draws.require_rng: ([], [(Draws(),), (None,), (7,), (ONE,)]),
    as_integer: ([(each,) for each in SEATS], [(each,) for each in STRANGERS]),
    as_ordered: (
        [(each, "things", limit) for each in ((), (1, 2), [1, 2, 3]) for limit in (0, 2, 3)],
        [(each, "things", 2) for each in (None, "ab", frozenset({1}), range(3))] + [((), "", -1)],
    ),
    as_tuple: ([((1, 2), "things", 1), ([1], "things", 1)], [(frozenset({1}), "things", 1)]),
    brief_repr: (
        [(each,) for each in (*SEATS, *STRANGERS, 10**5000, type("array", (), {})())],
        [()],
    ),
}


def test_every_summary_is_tested_here():
    by_themselves = {(Refusal, "__call__"), draws.below, draws.shuffled, require_identical}
    assert set(FUNCTIONS) == set(CALLS) | by_themselves


@pytest.mark.parametrize("function", CALLS, ids=lambda function: function.__name__)
def test_a_summary_gives_what_its_function_gives(function):
    modelled, others = CALLS[function]
    for arguments in modelled:
        assert agrees(interpreted(function, *arguments), real(function, *arguments))
    for arguments in others:
        found = interpreted(function, *arguments)
        assert found is FAULT or agrees(found, real(function, *arguments)), arguments


def test_a_whole_number_of_another_type_is_read_as_it_is():
    assert (
        interpreted(as_integer, non_int_number(3)) == real(as_integer, Index(3)) == ("returns", 3)
    )


def test_any_iterable_is_read_once_and_up_to_the_limit():
    twice = programs.load(
        "def f(x):\n    return read(x, '', 2), read(x, '', 2)", {"read": as_tuple}
    )
    for items, read in product([(), (1, 2), (1, 2, 3)], [as_tuple, as_ordered]):
        assert interpreted(read, listed(items), "", 2) == real(read, Listed(items), "", 2)
    assert interpreted(twice["f"], listed((1,))) is FAULT


def test_a_stand_in_for_a_set_has_no_order():
    members = Opaque(frozenset({1}))
    assert interpreted(as_tuple, members, "", 1) == real(as_tuple, members.example, "", 1)
    assert interpreted(as_ordered, members, "", 1) is FAULT


def test_only_the_foreseen_cards_are_sorted_and_an_iterable_only_once():
    given = Opaque()
    order = ONE, TWO
    machine = Machine(4, {cards.sorted_cards: partial(sorted_as, {given: order})})
    twice = programs.load("def f(x):\n    return sort(x), sort(x)", {"sort": cards.sorted_cards})
    assert machine.run(cards.sorted_cards, given) == (True, order, [], [])
    assert machine.run(cards.sorted_cards, Opaque()).faults
    assert machine.run(twice["f"], given).faults


@pytest.mark.parametrize(
    "stand_in", [any_rng(), non_int_number(1), listed((1,))], ids=["rng", "seat", "iterable"]
)
@pytest.mark.parametrize(
    "look",
    [
        *("isinstance(x, int)", "type(x) is str", "type(x) == int", "x is str", "not x"),
        *("x == 1", "x == None", "(x,) == (1,)", "x in (1,)", "1 in (x,)", "{x}", "x + 1"),
        *("x.tickets", "x.number", "x.example", "x()", "x[0]", "len(x)", "f'{x}'"),
    ],
)
def test_any_look_at_a_stand_in_is_a_fault(stand_in, look):
    assert interpreted(programs.load(f"def f(x):\n    return {look}\n")["f"], stand_in) is FAULT


def test_nothing_can_depend_on_the_order_of_sorted_cards():
    for use in ("s[0]", "s[:1]", "tuple(s)", "[c for c in s]", "s == given", "s + given"):
        source = f"def f(given):\n    s = sorted_cards(given)\n    return {use}\n"
        function = programs.load(source, {"sorted_cards": cards.sorted_cards})["f"]
        assert interpreted(function, (TWO, ONE)) is FAULT, use


# Draws


def two_draws(rng):
    return below(3, rng), pick((ONE, TWO), rng)


def draw_if(wanted, rng):
    return below(3, rng) if wanted else 0


def two_shuffles(things, rng):
    return shuffled(things, rng), shuffled(things, rng)


def test_the_real_draw_gives_the_ticket():
    for count in range(1, 130):
        rng = Draws(tuple((ticket, count) for ticket in range(count)))
        assert [draws.below(count, rng) for _ in range(count)] == list(range(count))


def test_draws_take_their_tickets_in_turn():
    for first, second in product(range(3), range(2)):
        rng = Draws(((first, 3), (second, 2)))
        wanted = "returns", (first, (ONE, TWO)[second])
        assert interpreted(two_draws, any_rng(rng.tickets)) == real(two_draws, rng) == wanted


@pytest.mark.parametrize("tickets", [(), ((0, 3),), ((0, 4), (0, 2)), ((0, 3), (0, 3))])
def test_a_draw_that_was_not_foreseen_is_a_fault(tickets):
    assert interpreted(two_draws, any_rng(tickets)) is FAULT


def test_a_draw_on_only_some_paths_is_a_fault():
    wanted = z3.Bool("wanted")
    outcome = Machine(4, FUNCTIONS).run(draw_if, wanted, any_rng(((1, 3),)))
    assert any(not is_valid(Not(fault.when)) for fault in outcome.faults)


def test_a_shuffle_gives_the_given_order():
    few = ALL_CARDS[:4]
    orders = [(few, order) for order in permutations(few)]
    for before, after in [*orders, (ALL_CARDS, tuple(Random(0).sample(ALL_CARDS, 45)))]:
        rng = Draws(shuffle=(before, after))
        found = interpreted(draws.shuffled, before, any_rng(shuffle=rng.shuffle))
        assert found == real(draws.shuffled, before, rng) == ("returns", list(after))


def test_a_shuffle_that_was_not_foreseen_is_a_fault():
    rng = any_rng(shuffle=((ONE, TWO), (TWO, ONE)))
    assert interpreted(draws.shuffled, (ONE, THREE), rng) is FAULT
    assert interpreted(draws.shuffled, (TWO, ONE), rng) is FAULT
    assert interpreted(two_shuffles, (ONE, TWO), rng) is FAULT


@pytest.mark.parametrize("number", [0.0, 0.5, nextafter(1, 0)])
def test_the_real_draw_is_below_its_count(number):
    # Rounding keeps order, so the least and the greatest random() stand for all between.
    rng = SimpleNamespace(random=lambda: number)
    for count in (*range(1, 5000), 2**31, 2**53 - 1):
        ticket = draws.below(count, rng)
        assert type(ticket) is int
        assert 0 <= ticket < count
        assert draws.pick(range(count), rng) == ticket


def test_the_real_shuffle_is_a_permutation():
    ties = SimpleNamespace(random=lambda: 0.5)
    for rng, size in product((ties, *map(Random, range(20))), (0, 1, 2, 45)):
        order = draws.shuffled(ALL_CARDS[:size], rng)
        assert type(order) is list
        assert sorted(order) == list(ALL_CARDS[:size])


# Cards


def test_there_is_one_card_for_any_two_numbers():
    assert set(INTERNED) == {Card}
    assert len({(card.low, card.high) for card in ALL_CARDS}) == len(ALL_CARDS)
    for card in ALL_CARDS:
        twins = [Card(card.low, card.high), Card(card.high, card.low), attrs.evolve(card)]
        twins += [copy.copy(card), copy.deepcopy(card)]
        twins += [pickle.loads(pickle.dumps(card, n)) for n in range(pickle.HIGHEST_PROTOCOL + 1)]
        assert all(twin is card for twin in twins)
        assert [other for other in ALL_CARDS if other == card] == [card]


@pytest.mark.parametrize("numbers", [(3, 3), (0, 1), (1, 11), (True, 2), (1.0, 2)])
def test_there_are_no_other_cards(numbers):
    with pytest.raises(InvalidSetupError):
        Card(*numbers)


# Refusals


def facts_for(refusal, fact):
    return {name: fact for _, name, _, _ in Formatter().parse(refusal.template) if name}


@pytest.mark.parametrize("refusal", REFUSALS, ids=lambda refusal: refusal.reason)
def test_a_refusal_gives_its_clause_whatever_the_facts(refusal):
    for fact in (3, "{1/2}", (), (1, 2), ("a", "b")):
        facts = {"spare": 0, **facts_for(refusal, fact)}
        real_ending, real_violation = real(refusal, **facts)
        ending, summarised = interpreted(refusal, **facts)
        assert real_ending == ending == "returns"
        for violation in (real_violation, summarised):
            assert type(violation) is Violation
            assert (violation.clause, violation.reason) == (refusal.clause, refusal.reason)
        assert real_violation.details == summarised.details.content == tuple(facts.items())
    for missing in facts_for(refusal, 0):
        facts = {name: 0 for name in facts_for(refusal, 0) if name != missing}
        assert real(refusal, **facts) == ("raises", KeyError)
        assert interpreted(refusal, **facts) is FAULT


def test_nothing_can_depend_on_the_wording_of_a_violation():
    for use in (
        "not v.details",
        "v.details == ()",
        "len(v.details)",
        "v.message == ''",
        "isinstance(v.details, tuple)",
        "v.details is None",
    ):
        source = f"def f():\n    v = REFUSAL(card='1/2')\n    return {use}\n"
        function = programs.load(source, {"REFUSAL": kota_refusals.NOT_IN_HAND})["f"]
        assert interpreted(function) is FAULT, use
