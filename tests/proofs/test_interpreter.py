"""Where the interpreter notes no fault, it gives what CPython gives."""

import re
import textwrap
from collections import Counter
from itertools import product
from random import Random

import attrs
import pytest
import z3

from proofs.interpreter import Machine, library
from proofs.interpreter.values import Either, Record, Row, in_model
from proofs.terms import At, Or
from tests.proofs import programs

BOUND, LONGEST = 4, 3
BATCHES, PROGRAMS, INPUTS = 8, 40, 16

PRELUDE = programs.load(programs.PRELUDE)
A, B, SIZE, MAYBE, COLOUR, X, Y = z3.Ints("a b size maybe colour x y")
FLAG, IS_NONE = z3.Bools("flag is_none")
ITEMS = [z3.Int(f"item{i}") for i in range(LONGEST)]
UNKNOWNS = {
    "a": A,
    "b": B,
    "flag": FLAG,
    "xs": Row(tuple, SIZE, LONGEST, lambda i: At(ITEMS, i)),
    "maybe": Either([(IS_NONE, None), (z3.Not(IS_NONE), MAYBE)]),
    "colour": Either([(each.value == COLOUR, each) for each in PRELUDE["Colour"]]),
    "point": Record(PRELUDE["Point"], {"x": X, "y": Y}),
}


def random_input(rng):
    """A model, and the arguments that it stands for, which are made without the interpreter."""
    a, b, maybe, x, y, *items = (rng.choice((-3, -2, -1, 0, 0, 1, 1, 2, 3, 4)) for _ in range(8))
    flag, is_none = rng.random() < 0.5, rng.random() < 0.3
    size, colour = rng.choice((0, 1, 2, 2, 3, 3)), rng.choice(list(PRELUDE["Colour"]))
    model = z3.Model()
    for term, value in zip(
        (A, B, FLAG, SIZE, IS_NONE, MAYBE, COLOUR, X, Y, *ITEMS),
        (a, b, flag, size, is_none, maybe, colour.value, x, y, *items),
        strict=True,
    ):
        model.update_value(term, term.sort().cast(value))
    given = a, b, flag, tuple(items[:size]), None if is_none else maybe, colour
    return model, dict(zip(UNKNOWNS, (*given, PRELUDE["Point"](x, y)), strict=True))


SAMPLES = [random_input(Random(seed)) for seed in range(200)]


def agrees(found, real):
    """Equality with exact types throughout. Unknown text stands for any."""
    if type(found) is not type(real):
        return False
    if attrs.has(type(real)):
        return agrees(attrs.astuple(found, recurse=False), attrs.astuple(real, recurse=False))
    if type(real) in (tuple, list):
        return len(found) == len(real) and all(map(agrees, found, real))
    if type(real) in (set, frozenset):
        return {(type(x), x) for x in found} == {(type(x), x) for x in real}
    return found == real or (type(real) is str and "some text" in found)


def in_cpython(function, arguments):
    try:
        return "returns", function(**arguments)
    except Exception as error:
        return "raises", type(error)


def runs(source, samples):
    """For each input: the first fault, or else how the interpreter ends; and a call in CPython."""
    function = programs.load(source, PRELUDE)["f"]
    outcome = Machine(BOUND).run(function, **UNKNOWNS)
    is_faulty = Or(fault.when for fault in outcome.faults)
    for model, arguments in samples:
        if in_model(is_faulty, model):
            fault = next(fault for fault in outcome.faults if in_model(fault.when, model))
            yield fault, None, function, arguments
            continue
        ends = [("raises", error.cls) for when, error in outcome.raised if in_model(when, model)]
        if in_model(outcome.returned, model):
            ends.append(("returns", in_model(outcome.value, model)))
        assert len(ends) == 1, f"{source}\n{arguments}\nends in {ends}"
        yield None, ends[0], function, arguments


def compare(source, samples):
    """Check a program on some inputs, and count how they ended."""
    tally = Counter()
    # An iterator is worked out at once, and so may meet an error that CPython never gets to.
    is_lazy = re.search(r"map\(|\([^\n]* for ", source)
    for fault, found, function, arguments in runs(source, samples):
        if not fault:
            real = in_cpython(function, arguments)
            assert agrees(found, real), f"{source}\n{arguments}\ngives {found}, not {real}"
            tally[found[0]] += 1
        elif fault.is_modelled and not is_lazy and "the bound" not in fault.what:
            how, error = in_cpython(function, arguments)
            assert how == "raises", f"{source}\n{arguments}\nhas no {fault.what}"
            if (name := fault.what.split()[0]).endswith("Error"):
                assert error.__name__ == name, f"{source}\n{arguments}\nhas no {fault.what}"
            tally["confirmed faults"] += 1
        else:
            tally["other faults"] += 1
    return tally


def program(body, before=""):
    body = textwrap.indent(textwrap.dedent(body).strip(), "    ")
    return f"{textwrap.dedent(before)}\ndef f({programs.PARAMETERS}):\n{body}\n"


# Random programs


@pytest.mark.parametrize("batch", range(BATCHES))
def test_random_programs_agree_with_cpython(batch):
    tally = Counter()
    for seed in range(batch * PROGRAMS, (batch + 1) * PROGRAMS):
        tally += compare(programs.random_program(seed), Random(seed).sample(SAMPLES, INPUTS))
    assert tally["returns"] > 0.5 * PROGRAMS * INPUTS, tally
    assert tally["raises"], tally
    assert tally["confirmed faults"], tally


def test_the_random_programs_use_the_whole_library():
    text = "".join(map(programs.random_program, range(BATCHES * PROGRAMS)))
    names = {each.__name__ for each in library.FUNCTIONS} | {name for _, name in library.METHODS}
    assert {name for name in names if not re.search(rf"\b{name}\(", text)} == set()


@pytest.mark.parametrize(
    ("found", "real"),
    [(1, True), ((1,), [1]), ((0,), (False,)), ({1}, {True}), ((1,), (1, 2)), ("a", "b")],
)
def test_the_comparison_tells_near_misses(found, real):
    assert agrees(real, real)
    assert not agrees(found, real)


# Corners that random programs seldom reach


@pytest.mark.parametrize("sequence", ["xs", "PRIMES", "[x for x in xs if x]", "range(len(xs))"])
def test_every_slice_and_index(sequence):
    ends = ("", "-4", "-1", "0", "2", "a", "b")
    slices = ", ".join(f"s[{lower}:{upper}]" for lower, upper in product(ends, ends))
    body = f"s = {sequence}\nreturn {slices}, s[a] if -len(s) <= a < len(s) else None"
    assert compare(program(body), SAMPLES[:25]) == {"returns": 25}


@pytest.mark.parametrize(
    "body",
    [
        "n = 0\nwhile n < a + 2:\n    n += 1\nreturn n",
        "n = 0\nfor _ in range(-2, a):\n    n += 1\nreturn n",
    ],
)
def test_a_loop_is_a_fault_just_when_it_outlasts_the_bound(body):
    found = [
        (bool(fault and fault.is_modelled), function(**arguments) > BOUND)
        for fault, _, function, arguments in runs(program(body), SAMPLES[:60])
    ]
    assert set(found) == {(True, True), (False, False)}


# What must be refused

REFUSED = {
    "aliased list": "p = [a]\nq = p\np.append(b)\nreturn q",
    "list changed through its alias": "p = [a]\nq = p\nq[0] = b\nreturn p",
    "list with two names at once": "p = q = [a]\np.append(b)\nreturn q",
    "list within a tuple": "p = [a]\nq = (p,)\np.append(b)\nreturn q",
    "list within a list": "p = [[a]]\np[0].append(b)\nreturn p",
    "list within a record": "p = [a]\nq = Point(p)\np.append(b)\nreturn q",
    "list out of a tuple": "q = ([a],)\nfor p in q:\n    p.append(b)\nreturn q",
    "list named by :=": "q = (p := [a])\np.append(b)\nreturn q",
    "list passed on by or": "p = [a]\nq = p or 0\np.append(b)\nreturn q",
    "list changed in its loop": "p = [1, 2]\nfor x in p:\n    p[1] = a\nreturn x",
    "list changed by a callee": ("p = [a]\ng(p)\nreturn p", "def g(p):\n    p.append(1)"),
    "+= on a list": "p = [a]\nq = p\np += [b]\nreturn q",
    "|= on a set": "p = {a}\nq = p\np |= {b}\nreturn q",
    "assigning to a slice": "p = [a]\np[:] = xs\nreturn p",
    "pop": "return [a, b].pop()",
    "is on numbers": "return a is b",
    "is on records": "return point is Point(point.x, point.y)",
    "is on tuples": "return xs is tuple(xs)",
    "a truth value as a number": "return flag + 1",
    "a truth value against a number": "return flag == a",
    "a set of 1 and True": "return len({1, True})",
    "negative divisor": "return a // -2",
    "true division": "return a / 2",
    "power": "return a**2",
    "float": "return 0.5",
    "dict": "return {a: b}",
    "repeated tuple": "return xs * 2",
    "order of tuples": "return xs < (a,)",
    "subset": "return {a} <= {b}",
    "slice with a step": "return xs[::-1]",
    "range with a step": "return range(0, 4, 2)",
    "sum with a start": "return sum(xs, 1)",
    "max with a key": "return max(a, b, key=clamp)",
    "enumerate with a start": "return list(enumerate(xs, 1))",
    "unknown text compared": "return str(a) == '1'",
    "unknown text as a condition": "return not f'{a}'",
    "inner function": "def g():\n    return a\nreturn g()",
    "lambda": "return (lambda: a)()",
    "closure": (
        "return g()",
        "def make(n):\n    def g():\n        return n\n    return g\ng = make(1)",
    ),
    "generator function": ("return tuple(g())", "def g():\n    yield 1"),
    "decorated function": ("return g(a)", "@(lambda g: g)\ndef g(n):\n    return n"),
    "*args": ("return g(a)", "def g(*given):\n    return given"),
    "try": "try:\n    return xs[0]\nexcept IndexError:\n    return 0",
    "assert": "assert a\nreturn 1",
    "del": "del a\nreturn b",
    "break": "for x in PRIMES:\n    break\nreturn x",
    "continue": "for x in PRIMES:\n    continue\nreturn x",
    "else of a loop": "for x in xs:\n    pass\nelse:\n    return 1",
    "raising a class": "raise KeyError",
    "generator used twice": "g = (x for x in xs)\nreturn tuple(g), tuple(g)",
    "map used twice": "g = map(clamp, xs)\nreturn tuple(g), tuple(g)",
    "iterator within a tuple": "t = (enumerate(xs),)\nreturn tuple(t[0]), tuple(t[0])",
    "iterator as an argument": ("return g(enumerate(xs))", "def g(i):\n    return [*i, *i]"),
    "raising past the end of any": "return any(checked(x) for x in (0, 2))",
    ":= in a comprehension": "return [(a := x) for x in xs], a",
    "global list": ("return SEEN[0]", "SEEN = [1]"),
    "global list within a tuple": ("return SEEN[0]", "SEEN = ([1],)"),
    "global record that can change": (
        "return BOX.n",
        "@attrs.define\nclass Box:\n    n: int\nBOX = Box(1)",
    ),
    "list as a default": ("return g()", "def g(p=[]):\n    return p"),
    "global statement": "global N\nN = a\nreturn N",
    "loop over a set": "for x in {a, b}:\n    return x",
    "tuple of a set": "return tuple({a, b})",
    "unpacking a set": "x, y = {0, 8}\nreturn x",
    "comprehension over a set": "return [x for x in EVENS]",
    "list in a set": "return [a] in EVENS",
    "validator": (
        "return Small(a)",
        "@attrs.frozen\nclass Small:\n    n: int = attrs.field(validator=attrs.validators.lt(0))",
    ),
    "property": (
        "return Box(a).m",
        "@attrs.frozen\nclass Box:\n    n: int\n    m = property(lambda self: 1)",
    ),
    "record with its own truth": (
        "return not Box(a)",
        "@attrs.frozen\nclass Box:\n    n: int\n    def __len__(self):\n        return 0",
    ),
    "enum of numbers": ("return N.ONE == a", "import enum\nN = enum.IntEnum('N', 'ONE')"),
}


def source_of(entry):
    return program(entry) if isinstance(entry, str) else program(*entry)


@pytest.mark.parametrize("name", REFUSED)
def test_what_is_not_modelled_is_a_fault(name):
    faults = [fault for fault, *_ in runs(source_of(REFUSED[name]), SAMPLES[:10])]
    assert all(fault and not fault.is_modelled for fault in faults)


# Each of these is easy to get wrong. A fault will do, and so will CPython's answer.

TRAPS = {
    "generator that reads what its loop changes": """
        for x in (a for _ in PRIMES):
            a = x + 1
        return a
    """,
    "generator that reads the list that its loop changes": """
        out = []
        for _, x in enumerate(len(out) for _ in PRIMES):
            out.append(x)
        return out
    """,
    "iterators kept by map": "t = tuple(map(enumerate, (xs,)))\nreturn tuple(t[0]), tuple(t[0])",
    "comprehension that reads its own name early": "return [a for _ in PRIMES for a in (a,)]",
    "name bound twice in a comprehension": "return [y for x in [1] for y in xs if x for x in [0]]",
    "list among the keys of a dict": "return [a] in dict.fromkeys(xs)",
    "keyword for a built-in function": "return len(collection=xs)",
    "exception with the wrong arguments": (
        "raise Wrong()",
        "class Wrong(Exception):\n    def __init__(self, why):\n        self.why = why",
    ),
    "exception that checks its arguments": "raise UnicodeDecodeError()",
    "exception that picks its class": "raise OSError(2, 'gone')",
    "len that keeps the list": (
        "p = [a]\nq = len(p)\np.append(b)\nreturn q",
        "def len(p):\n    return p",
    ),
    "list that makes no copy": (
        "q = [a]\np = list(q)\np.append(b)\nreturn q",
        "def list(p):\n    return p",
    ),
    "global statement that is never reached": (
        "if False:\n    global N\nN = a\nreturn g()",
        "N = 9\ndef g():\n    return N",
    ),
    "asynchronous generator": "return tuple(x async for x in xs)",
    "equality from a base class": (
        "return Tagged(1, 1, a) == Tagged(1, 1, b)",
        "@attrs.frozen(eq=False)\nclass Tagged(Point):\n    tag: int = 0",
    ),
    "own equality against None": (
        "return Box(a) == None",
        "@attrs.frozen\nclass Box:\n    n: int\n    def __eq__(self, other):\n        return True",
    ),
    "slice of a range with a step": ("return ODD[1:]", "ODD = range(1, 9, 2)"),
}


@pytest.mark.parametrize("name", TRAPS)
def test_a_trap_gives_no_wrong_answer(name):
    for fault, found, function, arguments in runs(source_of(TRAPS[name]), SAMPLES[:10]):
        assert fault or agrees(found, in_cpython(function, arguments))
