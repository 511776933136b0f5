"""Short programs for each thing that is modelled. None may be refused, on any input."""

from itertools import product

import pytest
import z3

from proofs.prover.interpreter import Machine
from proofs.prover.interpreter.values import in_model
from tests.proofs.programs import load
from tests.proofs.test_interpreter import (
    BOUND,
    PRELUDE,
    SAMPLES,
    compare,
    program,
    require_agreement,
    runs,
)

# One of each way in which the interpreter holds a sequence.
SEQUENCES = ["xs", "(a, b, 1)", "[a, b]", "[x for x in xs if x]", "range(b % 3, len(xs))", "SPAN"]
USES = [
    "s, len(s), not s, tuple(s), list(s), type(s), (*s, a), [a, *s, *xs], (*xs, *s)",
    "s[a]",
    "s[0]",
    "s[1]",
    "s[-1]",
    "s[-2]",
    "s[1:], s[:1], s[a:b], s[-2:], s[:-1], s[1:2], s[:0]",
    "(*s, 7, 8)[a], (*s, *xs, 9)[b], (*s, 7)[1]",
    "sum(s), any(s), all(s), a in s, a not in s, set(s), len(set(s)), Counter(s)[a]",
    "max(s), min(s)",
    "s == xs, s != [a, b], s == s[:2], s[:1] == s, s == range(2), s == None",
    "list(enumerate(s, 1)), list(enumerate(s, -1)), list(enumerate(s, start=a))",
    "list(zip(s)), list(zip(s, xs, PRIMES))",
    "[x - y for x, y in zip(s, s[1:], strict=False)], tuple(zip(s, enumerate(s), strict=True))",
    "list(enumerate(s)), list(map(clamp, s)), list(dict.fromkeys(s))",
    "[x + 1 for x in s], [x for x in s if x > 0 if x != a], [x + y for x in s for y in (a, b)]",
    "s if flag else s[1:], s[:1] if flag else s, s if flag else xs, (s if a else s[:1])[b]",
]
EXPRESSIONS = [
    "a + b, a - b, a * b, -a, 7 // 2, 7 % 2, a // 2, a % 3, -7 // 2",
    "a // (b if b > 0 else 0)",
    "a % (b if b > 0 else 0)",
    "7 // max(b, 1), 7 % max(b, 1)",
    "a // 0",
    "maybe + 1",
    "None + 1",
    "a < b, a <= b, a > b, a >= b, a == b, a != b, a < b < 2, 0 <= a != b < 3",
    "flag == (a < b), a == colour, colour == Colour.RED, maybe == a, a == maybe, None == maybe",
    "point == Point(a), point == None, None == colour, Bag(xs, 9) == Bag(xs), point == xs",
    "maybe is None, None is not maybe, colour is Colour.RED, type(maybe) is int, a is None",
    "type(a) == int, type(maybe) == type(a), 'a' == 'a', 'a' == 'b', 'a' == a, a == 'a'",
    "WORD == 'a word', Word.ONE == 'one', 'two' == Word.ONE, str(a) == None, KeyError == None",
    "not a, not flag, not maybe, not colour, not point, not '', not 'a', not int, bool(KeyError())",
    "a and b, a or b, maybe or xs or flag, a and maybe and xs",
    "(n := a + 1) + n",
    "{a, b}, {a} | EVENS, EVENS | {a}, {a}.union(xs), EVENS.union({b}), len({a, b}), not set(xs)",
    "{a, b} == {b, 1}, set(xs) == EVENS, {a} == frozenset(xs), {a} == (a,), (a,) == {a}",
    "maybe in {None, a}, colour in {Colour.RED}, flag in {True}, any({a}), all({a, b})",
    "set(), frozenset(), tuple(), list(), (), []",
    "[a] in ([b], [1]), xs + xs, (a,) + (b,), (a,) + xs, [a] + [b], list(xs) + [a]",
    "xs.count(a), [a, b].count(1)",
    "max(a, b), min(a, b, 1), max(1, 2), min([a])",
    "sum([x for x in (maybe, a) if x is not None])",
    "sum(x for x in xs if x > 0), any(x > a for x in xs), a in (x for x in xs)",
    "sum(x > a for x in xs), sum([flag, a, True]), sum([flag])",
    "(a,) * b, [maybe] * 2, (a,) * -1, (xs,) * len(xs), xs + (a,) * b",
    "len(enumerate(xs))",
    "len(None)",
    "len(xs if flag else None)",
    "range(3), range(1, 3), range(3, 1), range(a), range(a, a + 2), range(a, 1), len(range(a))",
    "range(6), SPAN if flag else range(a)",
    "isinstance(maybe, int), isinstance(flag, int), isinstance(colour, (Point, Colour))",
    "type(flag), type(str(a)), type(point), type(KeyError(a))",
    "colour.value, point.x, ORIGIN.y, (point if flag else ORIGIN).x, Colour.RED.value",
    "point.z",
    "(point if flag else Bag(xs)).x",
    "(point if flag else None).x",
    "Point(a), Point(y=a, x=b), Bag([a, b]), Bag(xs, 5), Loose(a).n, Loose(a), Loose(a, xs)",
    "Point()",
    "clamp(a), clamp(a, 1, high=b), clamp(number=a), checked(a) + checked(b)",
    "clamp(a, b, 1)",
    "checked(2) if flag else 1",
    "[checked(x) for x in xs]",
    "[checked(2) for x in xs]",
    "checked(a), tuple(x for x in xs)",
    "find(xs, a), helpers.table is None",
    "KeyError(a, xs), KeyError(a) if flag else KeyError(b)",
    "missing",
    "None == str(a), clamp == None, (*xs, 1)[:-1] == (*xs, 2)[:-1]",
    "(*xs[5:], a, b), (*[a], *[b]), xs if flag else (1,), NESTED.x.y",
    "(Alike.ONE if flag else Alike.TWO) is Alike.ONE",
    "(a, b) if flag else (b, 1), (a,) if flag else (b, a), [a, b] if flag else [a, 1, b]",
    "[a, 1] if flag else [b, 1], {a} if flag else EVENS, xs if flag else PRIMES",
    "(PRIMES if flag else xs)[a], (xs if flag else (1, 2, 3, 4)), (xs if flag else (1,))[b]",
    "[x for x in PRIMES if x > a] if flag else [x for x in PRIMES if x < b + 3]",
    "WORD if flag else 'a word', 'a' if flag else 'b', clamp if flag else checked",
    "maybe if flag else colour, a if flag else maybe, maybe if flag else None, a if b else flag",
    "(WORD if flag else 'a word') == WORD, (ORIGIN if flag else point) == point",
    "[a for a in xs], a, [PRIMES for PRIMES in xs], PRIMES, [xs for xs in xs for y in PRIMES]",
    "[x for x in xs for y in PRIMES[:1]], [x for x in xs if True]",
    "[x for x in xs for y in [1] if a], [x for x in xs][a], [x for x in xs if x][a]",
    "[i * x for i, x in enumerate(xs)], [y for x in (xs, PRIMES) for y in x]",
]
STATEMENTS = [
    "pass",
    "checked(a)\nreturn",
    "n: int = a\nn += b\nt = xs\nt += (n,)\ns = EVENS\ns |= {a}\nreturn n, t, s",
    "x, y = xs\nreturn y, x",
    "x, (y, z) = a, [b, 1]\nreturn x, y, z",
    "x, y = (a,)",
    "p, q = [a], [b], 1\np.append(b)",
    "raise KeyError(a) if flag else KeyError(b)",
    "if flag:\n    p = [a]\np.append(b)\np[0] = 1\nreturn p",
    "p = [x for x in [None, a] if flag]\nreturn sum(p)",
    "if flag:\n    n = a\nreturn n",
    "if flag:\n    pass\nelse:\n    n = a\nreturn n",
    "return PRIMES\nPRIMES = 1",
    "return [PRIMES for _ in (1,)]\nPRIMES = 1",
    "if a > 0:\n    if b > 0:\n        return 1\n    a = 5\nelif flag:\n    return 2\nreturn a",
    "if a > 0:\n    if b > 0:\n        return 1\nelif flag:\n    return 2\nreturn xs[0]",
    "if flag:\n    return 1\nif a > 0:\n    raise KeyError(a)\nelse:\n    return xs[0]",
    "if flag:\n    return 1\nif a > 0:\n    b = 1\nraise KeyError(b)",
    "if flag:\n    raise KeyError(a)\nraise ValueError(b)",
    "if a > 0:\n    return 1\nelse:\n    if flag:\n        return 2\nraise KeyError()",
    "n = 0\nfor x in xs:\n    if x == a:\n        return n\n    n += x\nreturn n, x",
    "n = 0\nfor x in tuple(x for x in xs):\n    n += x\nreturn n",
    "while a > 0:\n    a -= 1\n    b += a\nreturn a, b",
    "for x in PRIMES:\n    continue\n    a += 1\nreturn x, a",
    "while a > 0:\n    a -= 1\n    if a == 1:\n        continue\n    b += a\nreturn a, b",
    """
    for x in xs:
        if x > 0:
            if flag:
                continue
            a += 1
        elif x == b:
            return a
        else:
            for y in PRIMES:
                if y > b:
                    continue
                a += y
            if a == 2:
                continue
        a *= 2
    return a
    """,
    """
    for x in xs:
        a += 1
        b += 2
        if x > 0:
            b += x
        else:
            continue
        a *= 2
    return a, b
    """,
    """
    for x in xs:
        if x == a:
            continue
        else:
            for y in PRIMES:
                if y > b:
                    continue
                a += y
        b += 1
    return a, b
    """,
    "p = []\nfor x in xs:\n    if x:\n        p.append(x)\nreturn p",
    "p = list(xs)\np.append(a)\np[b] = 9\nreturn p",
    "p: list = [x for x in xs]\nif p:\n    p[-1] = a\nreturn tuple(p), len(p), not p, p[:1]",
    "p, n = [a], 0\np.append(b)\np[n] = p[1] if p else 0\nreturn set(p), frozenset(p)",
    "p = [a]\np.append(b)\nreturn [p[0] for _ in xs]",
]
BEFORE = """
from tests import helpers

SPAN, ORIGIN, WORD = range(1, 4), Point(0, 0), " ".join(["a", "word"])
NESTED = Point(ORIGIN)

class Word(str, Enum):
    ONE = "one"

@attrs.frozen(slots=False)
class Loose:
    n: int
    rest: tuple = attrs.Factory(tuple)

class Alike(Enum):
    ONE, TWO = 1, 2
    __eq__, __hash__ = lambda self, other: True, lambda self: 0
"""
NAMES = load(BEFORE, PRELUDE)


@pytest.mark.parametrize(("sequence", "use"), list(product(SEQUENCES, USES)))
def test_every_use_of_every_sequence(sequence, use):
    require_agreement(f"s = {sequence}\nreturn {use}", names=NAMES)


@pytest.mark.parametrize("expression", EXPRESSIONS)
def test_an_expression(expression):
    require_agreement(f"return {expression}", names=NAMES)


@pytest.mark.parametrize("body", STATEMENTS)
def test_statements(body):
    require_agreement(body)


def test_text_with_no_format_is_known_exactly():
    body = "return f'{a} and {maybe}, {colour}', f'{colour}', str(flag), str('word'), f'{str(a)!s}'"
    for _, found, function, arguments in runs(program(body), SAMPLES[:10]):
        assert found == ("returns", function(**arguments))


@pytest.mark.parametrize(
    "before",
    [
        "def g(n):\n    return 1\ndef g(n):\n    return 2",
        "@property\ndef g(n):\n    return n\ng = g.fget",
        "def g(n=[]):\n    return n",
        "@attrs.frozen\nclass g:\n    n: int\n    m: int\ng.__wrapped__ = lambda n, m=1: 0",
    ],
)
def test_a_call_goes_by_what_is_called(before):
    require_agreement(("return g(a)", before))


def test_an_unknown_that_a_model_leaves_open_gets_a_value():
    function, model = load("def f(n):\n    return n - n")["f"], z3.Model()
    unknown = z3.Int("open")
    found = Machine(BOUND).run(function, unknown).value
    assert in_model(found, model) == function(in_model(unknown, model))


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
