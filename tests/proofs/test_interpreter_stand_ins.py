"""What a caller may supply: summaries, stand-ins, tables, interned classes and known classes."""

from contextlib import contextmanager

import pytest
import z3

from proofs.prover.interpreter import Machine
from proofs.prover.interpreter.comparing import INTERNED
from proofs.prover.interpreter.values import Either, Items, Opaque, Record, Sorted, entries
from tests.proofs.programs import load
from tests.proofs.test_interpreter import (
    BOUND,
    PRELUDE,
    require_agreement,
    require_refusal,
    require_refusal_if_flag,
)

SOURCE = """
def hidden(value):
    return value

def something(value):
    return value

def only(value):
    return value

def in_order(things):
    return tuple(sorted(things))

@attrs.frozen
class Adder:
    n: int

    def __call__(self, number):
        return self.n + number

@attrs.frozen(init=False, eq=False)
class Token:
    n: int = attrs.field(eq=False)

    def __new__(cls, n):
        if n not in TOKENS:
            TOKENS[n] = object.__new__(cls)
            object.__setattr__(TOKENS[n], "n", n)
        return TOKENS[n]

TOKENS = {}
ONE, FORGED = Token(1), object.__new__(Token)
object.__setattr__(FORGED, "n", 1)

PAIRS = {x: {y: (x, y) for y in range(-3, 5)} for x in range(-3, 5)}
TRIPLES = {1: {2: {3: (1, 2, 3)}}}
ORIGIN = Point(0, 0)

def pair(x, y):
    return x, y

def triple(x, y, z):
    return x, y, z
"""
NAMES = load(SOURCE, PRELUDE)
Adder, Token = NAMES["Adder"], NAMES["Token"]
NAMES["KEY"] = Adder, "__call__"  # of a summary, and no function
SUMMARIES = {
    NAMES["hidden"]: lambda machine, value: Opaque(value),
    NAMES["something"]: lambda machine, value: Opaque(value, (None, int), Opaque(int, (bool,))),
    NAMES["only"]: lambda machine, value: Either([(True, value)]),
    NAMES["in_order"]: lambda machine, things: Items(Sorted, entries(things)),
    Token: lambda machine, n: Record(Token, {"n": n}),
    (Adder, "__call__"): lambda machine, adder, number: adder.fields["n"] + number,
    (type, "__call__"): lambda machine, *given: None,  # which must not stand in for any class
}
TABLES = {id(NAMES["PAIRS"]): NAMES["pair"], id(NAMES["TRIPLES"]): NAMES["triple"]}
GIVEN = {"names": NAMES, "summaries": SUMMARIES, "tables": TABLES}


@contextmanager
def interned(cls):
    INTERNED.add(cls)
    try:
        yield
    finally:
        INTERNED.remove(cls)


@pytest.mark.parametrize(
    "expression",
    [
        "hidden(a), (hidden(xs), b), hidden(a) if flag else None",
        "something(a) is None, None is something(a), type(something(a)) is bool",
        "in_order(xs), len(in_order(xs)), a in in_order(xs), not in_order(xs), set(in_order(xs))",
        "type(in_order(xs)), isinstance(in_order(xs), tuple), Counter(in_order(xs))[a]",
        "(only(xs) if flag else PRIMES) + xs",
        "Adder(a)(b), Adder(a)(number=b)",
        "Token(a) == Token(b), Token(a) == ONE, len({Token(a), ONE}), Token(a) == None",
        "str(Token(a)), Token(a) if flag else ONE",
        "PAIRS[a][b], PAIRS[a][b][0], PRIMES[1], TRIPLES[1][2][3]",
    ],
)
def test_what_stands_in_agrees_with_cpython(expression):
    with interned(Token):
        require_agreement(f"return {expression}", **GIVEN)


@pytest.mark.parametrize(
    "expression",
    [
        "hidden(a) == a",
        "(hidden(None),) == (None,)",
        "(None,) == (hidden(None),)",
        "hidden(None) is None",
        "None is hidden(None)",
        "something(colour) is Colour.RED",
        "not hidden(a)",
        "hidden(a) + 1",
        "hidden(point).x",
        "type(hidden(a))",
        "type(something(a)) is int",
        "isinstance(something(a), int)",
        "isinstance(something(a) if flag else a, int)",
        "in_order(xs)[0]",
        "tuple(in_order(xs))",
        "in_order(xs) == xs",
        "Adder(a)(b, b)",
        "KEY(Adder(a), b)",
        "FORGED == ONE",
        "PAIRS[a]",
        "PAIRS[None][checked(2)]",
    ],
)
def test_a_look_at_what_is_not_known_is_a_fault(expression):
    with interned(Token):
        require_refusal(f"return {expression}", **GIVEN)


@pytest.mark.parametrize("look", ["x == b", "b != x", "x in xs"])
def test_a_stand_in_is_a_fault_only_on_the_paths_that_have_it(look):
    require_refusal_if_flag(f"x = hidden(a) if flag else a\nreturn {look}", **GIVEN)


@pytest.mark.parametrize(
    ("body", "cls"),
    [
        ("return Point(a)", NAMES["Point"]),
        ("return Bag(xs)", NAMES["Bag"]),
        ("return ORIGIN", NAMES["Point"]),
        ("return Colour.RED", NAMES["Colour"]),
        ("raise KeyError(a)", KeyError),
    ],
)
def test_only_a_listed_class_may_have_an_instance(body, cls):
    require_agreement(body, names=NAMES, classes={cls})
    require_refusal(body, names=NAMES, classes=set())


def test_a_summary_can_count_the_earlier_uses_of_each_thing():
    machine = Machine(BOUND, {NAMES["only"]: lambda machine, thing: machine.count_use(thing)})
    function = load("def f():\n    return only('a'), only('a'), only('b'), only('a')", NAMES)["f"]
    for _ in range(2):  # each run counts afresh
        assert machine.run(function).value == (0, 1, 0, 2)


def test_a_summary_can_tell_that_cpython_would_call_it_later():
    seen = []
    machine = Machine(
        BOUND, {NAMES["only"]: lambda machine, _: seen.append(machine.is_in_iterator)}
    )
    source = "def f():\n    return only(0), tuple(only(x) for x in (1,)), [only(x) for x in (2,)]"
    machine.run(load(source, NAMES)["f"])
    assert seen == [False, True, False]


def test_each_function_that_is_interpreted_is_noted():
    machine = Machine(BOUND, SUMMARIES)
    function = load("def f(x):\n    return pair(x, hidden(x))[0]", NAMES)["f"]
    assert machine.run(function, 1).value == function(1)
    assert machine.interpreted == {function, NAMES["pair"]}


@pytest.mark.parametrize("change", ["p.append(1)", "p[0] = 1", "p.append(1)\n    p = []"])
def test_a_list_from_the_caller_may_not_be_changed(change):
    outcome = Machine(BOUND).run(load(f"def f(p):\n    {change}")["f"], [0])
    assert [fault.when for fault in outcome.faults] == [True]
    assert outcome.returned is False


def test_a_value_cannot_have_two_options_of_one_shape():
    is_one = z3.Bool("is one")
    assert len(Either([(is_one, 1), (z3.Not(is_one), None)]).options) == 2
    with pytest.raises(ValueError, match="two options of one shape"):
        Either([(is_one, 1), (z3.Not(is_one), 2)])


def test_an_entry_that_is_never_there_may_be_of_any_kind():
    outcome = Machine(BOUND).run(sum, Items(tuple, [(False, None), (True, 2)]))
    assert outcome.value == 2
    assert not outcome.faults
