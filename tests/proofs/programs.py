"""Programs to try the interpreter on: random ones from a grammar, and a way to load any."""

import linecache
import re
import textwrap
from itertools import count
from random import Random

PARAMETERS = "a, b, flag, xs, maybe, colour, point"

# What every program can use.
PRELUDE = """
from collections import Counter
from enum import Enum

import attrs

PRIMES = (2, 3, 5)
EVENS = frozenset({0, 2, 4})

class Colour(Enum):
    RED = 0
    GREEN = 1
    BLUE = 2

@attrs.frozen
class Point:
    x: int
    y: int = 1

def width_of(bag):
    return len(bag.things)

@attrs.frozen
class Bag:
    things: tuple = attrs.field(converter=tuple)
    width: int = attrs.field(default=attrs.Factory(width_of, takes_self=True), eq=False)

def clamp(number, low=0, *, high=2):
    if number < low:
        return low
    return high if number > high else number

def checked(number):
    if number == 2:
        raise ValueError(f"not {number:,}")
    return number + 1

def find(things, wanted):
    for place, thing in enumerate(things):
        if thing == wanted:
            return place
"""

# Each <kind> is replaced by one of its forms, and in the end by one of its leaves.
LEAVES = {
    "int": "a|b|a|b|n|n|i|j|0|1|2|3|-1|-2|point.x|len(xs)|len(out)",
    "bool": "flag|ok|a < b|n > 0|i == 1|maybe is None|True|False",
    "tuple": "xs|xs|xs|ys|ys|()|PRIMES|(a, b)|tuple(out)",
    "list": "[]|[a]|list(xs)|out[:]",
    "range": "range(3)|range(a)|range(a, b)|range(len(xs))",
    "set": "seen|EVENS|set()|set(xs)|{a, b}",
    "colour": "colour|colour|Colour.RED|Colour.BLUE",
    "point": "point|p|Point(a)",
    "option": "maybe|None|a",
    "sequence": "xs|ys|list(xs)|range(b)",
    "iterable": "xs|ys|range(a)",
    "any": "maybe|thing|xs|a|flag|colour",
}
FORMS = {
    "int": [
        "(<int> + <int>)",
        "(<int> - <int>)",
        "(<int> * b)",
        "(-<int>)",
        "(<int> // 2)",
        "(<int> % 3)",
        "(<int> // <int>)",
        "(<int> % <int>)",
        "(<int> % (len(xs) + 1))",
        "(<int> // max(b, 1))",
        "(<int> if <any> else <int>)",
        "(<int> or <int>)",
        "(<int> and <int>)",
        "(<option> or <int>)",
        "(<option> + 1)",
        "(n := <int>)",
        "len(<sequence>)",
        "len(<set>)",
        "sum(<iterable>)",
        "max(<iterable>)",
        "min(<int>, <int>)",
        "max(<int>, <int>, <int>)",
        "min([<int>, *<iterable>])",
        "<sequence>[<int>]",
        "<sequence>[0]",
        "<sequence>[-1]",
        "(*<iterable>, 7, 8)[<int> % 4 - 2]",
        "(out[-1] if out else <int>)",
        "<tuple>.count(<int>)",
        "<list>.count(<int>)",
        "Counter(<sequence>)[<int>]",
        "<point>.y",
        "<colour>.value",
        "Bag(<iterable>).width",
        "clamp(<int>)",
        "clamp(<int>, high=<int>, low=-1)",
        "checked(<int>)",
    ],
    "bool": [
        "(<int> < <int>)",
        "(<int> >= <int>)",
        "(<int> != <int>)",
        "(<int> <= <int> < <int>)",
        "(<int> > <int> == <int>)",
        "(<bool> and <bool>)",
        "(<bool> or <bool> or <bool>)",
        "(<bool> == <bool>)",
        "(not <any>)",
        "(ok := <bool>)",
        "bool(<any>)",
        "(<int> in <iterable>)",
        "(<option> not in <set>)",
        "(<sequence> == <sequence>)",
        "(<tuple> != <tuple>)",
        "(<set> == <set>)",
        "(<point> == <point>)",
        "(<option> == <option>)",
        "(<any> == <any>)",
        "(Bag(<tuple>, 9) == Bag(<list>))",
        "(<any> is not None)",
        "(<colour> is <colour>)",
        "(<colour> in {Colour.GREEN, <colour>})",
        "(type(<any>) is tuple)",
        "isinstance(<any>, int)",
        "isinstance(<any>, (Point, Colour, list))",
        "any(<iterable>)",
        "all(<set>)",
        "all(<bool> for i in <sequence>)",
        "any([<any> for j in <sequence>])",
    ],
    "tuple": [
        "(<int>,)",
        "(<int>, *<iterable>)",
        "(*<iterable>, <int>)",
        "(<tuple> + <tuple>)",
        "(<tuple> if <bool> else <tuple>)",
        "(<tuple> or <tuple>)",
        "<tuple>[<int>:]",
        "<tuple>[:<int>]",
        "<tuple>[<int>:<int>]",
        "tuple(<iterable>)",
        "Bag(<iterable>).things",
    ],
    "list": [
        "[<int>, <int>]",
        "(<list> + <list>)",
        "(<list> if <bool> else <list>)",
        "<list>[<int>:<int>]",
        "out[<int>:]",
        "list(<iterable>)",
        "[<int> for i in <iterable>]",
        "[<int> for i in <iterable> if <bool>]",
        "[i - j for i in <sequence> if <bool> if <any> for j in xs if <bool>]",
        "[i * j + k for (i, j), k in zip(enumerate(<iterable>), xs + PRIMES)]",
    ],
    "range": ["range(<int>)", "range(<int>, <int>)", "<range>[<int>:<int>]"],
    "set": [
        "{<int>, <int>}",
        "set(<iterable>)",
        "frozenset(<iterable>)",
        "frozenset(<set>)",
        "(<set> | <set>)",
        "<set>.union(<iterable>)",
    ],
    "colour": ["(<colour> if <bool> else <colour>)"],
    "point": ["Point(<int>, <int>)", "Point(y=<int>, x=<int>)", "(<point> if <bool> else <point>)"],
    "option": ["(<int> if <bool> else None)", "find(<sequence>, <int>)", "(<option> and <int>)"],
    "sequence": ["<tuple>", "<tuple>", "<list>", "<range>"],
    "iterable": [
        "<tuple>",
        "<list>",
        "<range>",
        "(<int> for i in <sequence> if <bool>)",
        "map(clamp, <sequence>)",
        "dict.fromkeys(<sequence>)",
    ],
    "any": [
        *(f"<{kind}>" for kind in ("int", "bool", "sequence", "set", "colour", "point", "option")),
        "(<any> if <bool> else <any>)",
        "(<any> or <any>)",
        "(<any> and <any>)",
        "(<any>, <any>)",
        "type(<any>)",
        "(str(<int>), f'{<option> } and {<colour> }', 'word')",
    ],
}
SIMPLE = [
    "n = <int>",
    "n += <int>",
    "n, j = <int>, <int>",
    "i, j = (*<iterable>, 1)[:2]",
    "ok = <bool>",
    "ys = <tuple>[:3]",
    "seen = frozenset(<set>)",
    "p: Point = <point>",
    "thing = <any>",
    "out.append(<int>)",
    "out.append(<int>)",
    "late = <int>",
    "if <bool>:\n    return <any>",
    "if <bool> and <bool>:\n    raise KeyError(<int>)",
    "if <bool> and <bool>:\n    return late",  # which may have no value yet
    "pass",
]
# The work doubles each time that one of these is reached, so they stay out of inner blocks.
COSTLY = ["ys += (<int>,)", "out[<int>] = <int>", "out[-1] = <int>"]
COMPOUND = [
    "if <any>:\n<block>",
    "if <bool>:\n<block>\nelse:\n<block>",
    "if <bool>:\n<block>\nelif <bool>:\n<block>\nelse:\n    return <any>",
    "for i in <sequence>:\n<block>",
    "for j, i in enumerate(<sequence>):\n<block>",
    "left<depth> = <int>\nwhile left<depth> > 0 and <bool>:\n    left<depth> -= 1\n<block>",
]
START = """\
n, i, j, ok, ys, seen, p, thing = a, 0, 1, not flag, xs[1:], EVENS, Point(b, a), None
out = [b]
if a == 4:
    late = 0"""
END = "return <any>, <int>, <bool>, n, i, j, ok, ys, seen, p, thing, tuple(out)"

_HOLE = re.compile(r"<([a-z]+)>")
_files = count()


def random_program(seed):
    """The source of a function ``f`` of ``PARAMETERS``. It always ends."""
    rng = Random(seed)

    def pick(things):  # only random() gives the same on every Python
        return things[int(rng.random() * len(things))]

    def fill(form, depth, in_comprehension=False):
        in_comprehension = in_comprehension or " for " in form
        return _HOLE.sub(lambda hole: expression(hole[1], depth, in_comprehension), form)

    def expression(kind, depth, in_comprehension):
        if depth <= 0 or rng.random() < 0.2:
            leaf = pick(LEAVES[kind].split("|"))
            return f"({leaf})" if " " in leaf else leaf
        form = pick([each for each in FORMS[kind] if not (in_comprehension and ":=" in each)])
        return fill(form, depth if _HOLE.fullmatch(form) else depth - 1, in_comprehension)

    def statement(depth):
        if not depth or rng.random() < 0.55:
            return fill(pick(SIMPLE + COSTLY if depth else SIMPLE), 2 if depth else 1)
        head, *rest = pick(COMPOUND).replace("<depth>", str(depth)).split("<block>")
        return fill(head, 1) + "".join(block(depth - 1, 2) + fill(part, 1) for part in rest)

    def block(depth, most):
        lines = [statement(depth) for _ in range(pick(range(1, most + 1)))]
        return textwrap.indent("\n".join(lines), "    ")

    start = textwrap.indent(START, "    ")
    end = textwrap.indent(fill(END, 2), "    ")
    return f"def f({PARAMETERS}):\n{start}\n{block(2, 3)}\n{end}\n"


def load(source, names=()):
    """The names that some source defines, such that ``inspect`` can find its functions."""
    name = f"program-{next(_files)}"
    names = {"__name__": __name__, **dict(names)}
    # With no time of modification, the entry is never checked against a file.
    linecache.cache[name] = len(source), None, source.splitlines(keepends=True), name
    exec(compile(source, name, "exec"), names)
    return names
