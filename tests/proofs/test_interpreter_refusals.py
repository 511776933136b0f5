"""What the interpreter does not model is a fault."""

import pytest

from tests.proofs.programs import PARAMETERS
from tests.proofs.test_interpreter import (
    SAMPLES,
    agrees,
    in_cpython,
    require_refusal,
    require_refusal_if_flag,
    runs,
    source_of,
)


def box(*lines, field="n: int", how="frozen"):
    """The source of an attrs class."""
    return "\n    ".join([f"@attrs.{how}\nclass Box:", field, *lines]) + "\n"


G = "def g(n=1):\n    return n\n"
ALWAYS_EQUAL = "def __eq__(self, other): return True"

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
    "is on a number that may be None": "return maybe is a",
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
    "enumerate from a truth value": "return list(enumerate(xs, flag))",
    "enumerate with its first keyword": "return list(enumerate(iterable=xs))",
    "zip of nothing": "return list(zip())",
    "zip of a set": "return list(zip(xs, {a, b}))",
    "strict zip of unequal lengths": "return list(zip(PRIMES, [a], strict=True))",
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
    "*args": ("return g(a)", "def g(first, *others):\n    return first"),
    "try": "try:\n    return xs[0]\nexcept IndexError:\n    return 0",
    "assert": "assert a\nreturn 1",
    "del": "del a\nreturn b",
    "break": "for x in PRIMES:\n    break\nreturn x",
    "else of a loop": "for x in xs:\n    pass\nelse:\n    return 1",
    "raising a class": "raise KeyError",
    "generator used twice": "g = (x for x in xs)\nreturn tuple(g), tuple(g)",
    "map used twice": "g = map(clamp, xs)\nreturn tuple(g), tuple(g)",
    "iterator within a tuple": "t = (enumerate(xs),)\nreturn tuple(t[0]), tuple(t[0])",
    "iterator as an argument": ("return g(enumerate(xs))", "def g(i):\n    return [*i, *i]"),
    "raising after a set has hashed": "return {*[[]], checked(2)}",
    "raising past the end of any": "return any(checked(x) for x in (0, 2))",
    ":= in a comprehension": "return [(a := x) for x in xs], a",
    "global list": ("return SEEN[0]", "SEEN = [1]"),
    "global list within a tuple": ("return SEEN[0]", "SEEN = ([1],)"),
    "global record that can change": (
        "return BOX.n",
        "@attrs.define\nclass Box:\n    n: int\nBOX = Box(1)",
    ),
    "list as a default": ("return g()", "def g(p=[]):\n    return p"),
    "decorator by name": ("return g(a)", "def d(g):\n    return g\n@d\ndef g(n):\n    return n"),
    "import that is never reached": "return a\nimport os",
    "global statement in another function": ("return a", "def g():\n    global N"),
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
    # Lists
    "list unpacked beside its alias": "q = [a]\np, r = q, [b]\np.append(b)\nreturn q",
    "list unpacked from a name": "t = [a], [b]\np, q = t\np.append(b)\nreturn t",
    "list unpacked twice": "p, q = r, s = [a], [b]\np.append(b)\nreturn r",
    "list unpacked out of line": "q = [a]\nr, p, s = *(), [b], *(q, 1)\np.append(b)\nreturn q",
    "list unpacked as it and its alias": "q = [a]\np, p = [b], q\np.append(b)\nreturn q",
    "list as an arm": "p = [a]\nq = p if xs else p\np.append(b)\nreturn q",
    "list given to a function": ("p = [a]\nq = g(p)\np.append(b)\nreturn q", G),
    "list from a function": ("q = [a]\np = g(q)\np.append(b)\nreturn q", G),
    "list as an index": "p = [a]\np.append(b)\nreturn xs[p]",
    "list with an annotated alias": "q = [a]\np: list = q\np.append(b)\nreturn q",
    "list that is global": ("SEEN.append(a)", "SEEN = []"),
    "append to a global tuple": "PRIMES.append(a)",
    "append to what has no name": "[a].append(b)",
    "append of an iterator": "p = []\np.append(enumerate(xs))",
    "iterator as an item": "p = [a]\np[0] = enumerate(xs)",
    "+= on a list or a number": "p = [a] if flag else a\np += p",
    # Iterators
    "iterator returned": "return enumerate(xs)",
    "iterator on one path": "g = enumerate(xs) if flag else None",
    "iterator as a keyword": ("g(n=enumerate(xs))", "def g(n):\n    pass"),
    "iterator in a comprehension": "return [enumerate(xs) for _ in PRIMES]",
    "iterator in a chain": "return (0, 2) in enumerate(PRIMES) is None",
    "iterator from a converter": (
        "box = Box(xs)\nreturn tuple(box.n), tuple(box.n)",
        box(field="n: object = attrs.field(converter=enumerate)"),
    ),
    "index into an iterator": "return enumerate(PRIMES)[1]",
    "type of an iterator": "return type(enumerate(xs))",
    "type of an iterator on one path": "return type(enumerate(xs) if flag else a)",
    "truth of an iterator": "return not enumerate(xs)",
    "iterators compared": "return enumerate(xs) == enumerate(xs)",
    # Collections
    "collection of either kind": "return len(xs if flag else [a])",
    "no collection on any path": "return len(a if flag else colour)",
    "count of a set": "return Counter({a, b})[a]",
    "count of a dict": "return Counter(dict.fromkeys(PRIMES))[2]",
    "count of a list": "return Counter(xs)[[a]]",
    "keys of a set": "return tuple(dict.fromkeys({a, b}))",
    "set of lists": "return {[a]}",
    "set or tuple": "return {a} | xs",
    "tuple or set": "return xs | {a}",
    "difference of sets": "return {a} - {b}",
    "tuple and list added": "return xs + [a]",
    "ranges added": "return range(2) + range(2)",
    "tuples subtracted": "return xs - xs",
    "index": "return xs.index(a)",
    "count with a keyword": "return xs.count(a, start=1)",
    "count of two things": "return xs.count(a, b)",
    "truth value as an index": "return [a, b][False]",
    "starred target": "x, *y = a, b",
    "range of nothing": "return range()",
    # Text
    "tuple as text": "return str(xs)",
    "repr in an f-string": "return f'{colour!r}'",
    "width in an f-string": "return f'{a:3}'",
    "commas in a tuple": "return f'{xs:,}'",
    # Calls
    "call of a number": "return a()",
    "call of another built-in": "return abs(a)",
    "call of a plain class": ("return Plain()", "class Plain:\n    pass"),
    "**keywords given": "return clamp(a, **xs)",
    "**keywords taken": ("return g()", "def g(**given):\n    return given"),
    "keyword for an exception": "raise ValueError(why=a)",
    "keyword that a summary knows": "return tuple(collection=xs)",
    "function with attributes": ("return g()", G + "g.__text_signature__ = '(n=2)'"),
    "class with a signature": (
        "return Box()",
        box() + "import inspect\nBox.__signature__ = inspect.signature(lambda n=1: 0)",
    ),
    "class with a metaclass": (
        "return Box(a)",
        "class Meta(type):\n    def __call__(cls, n): return n\n"
        "@attrs.frozen\nclass Box(metaclass=Meta):\n    n: int",
    ),
    "raising a record": "raise point",
    "raising what is no Exception": "raise KeyboardInterrupt()",
    "exception whose class depends on a number": "raise OSError(a, 'gone')",
    "raising from": "raise KeyError() from a",
    "isinstance of an abstract class": (
        "return isinstance(xs, (int, Sized))",
        "from collections.abc import Sized",
    ),
    "exception that gives another": (
        "raise Odd()",
        "class Odd(Exception):\n    def __new__(cls): return KeyError()",
    ),
    # Source
    "named lambda": ("return g()", "g = lambda: 1"),
    "lambda on a function's line": (
        "return h()",
        "def g(n=lambda: 1):\n    return 2\n(h,) = g.__defaults__",
    ),
    "coroutine": ("return g()", "async def g():\n    return 1"),
    "await that is never reached": "return tuple(x if True else await x for x in xs)",
    "await in an annotation": "x: (await a) = 1\nreturn x",
    "yield that is never reached": ("return g()", "def g():\n    return 1\n    yield"),
    "closure over a global's name": (
        "return g()",
        "n = 2\ndef make(n):\n    def g():\n        return n\n    return g\ng = make(1)",
    ),
    "code that is not its source": (
        "return g()",
        "def g():\n    return 1000\ng.__code__ = g.__code__.replace(co_consts=(None, 2000))",
    ),
    "mangled name": (
        "return g()",
        "__n, _C__n = 1, 2\nclass C:\n    def g():\n        return __n\ng = C.g",
    ),
    "built-in hidden by a parameter": ("return g(a)", "def g(len):\n    return 1"),
    "built-in hidden in a comprehension": "return [1 for tuple in xs]",
    "other built-ins": (
        "return g()",
        "def g():\n    return sum(())\ng = type(g)(g.__code__, {'__builtins__': {'sum': str}})",
    ),
    "name that a later loop binds": "return [1 for _ in [1] if b for y in [1] for b in [0]]",
    "generator that reads its own name early": "return tuple(a for _ in PRIMES for a in (a,))",
    ":= in a condition of a comprehension": "return [x for x in xs if (a := x)], a",
    # Classes
    "own __init__": ("return Box(a)", box("def __init__(self, n): self.__attrs_init__(n + 1)")),
    "own __new__": ("return Box(a)", box("def __new__(cls, n): return n")),
    "hook before __init__": ("return Box(a)", box("def __attrs_pre_init__(self): 1 / 0")),
    "hook after __init__": ("return Box(a)", box("def __attrs_post_init__(self): 1 / 0")),
    "field that __init__ skips": ("return Box()", box(field="n: int = attrs.field(init=False)")),
    "default asked for on one path": (
        "return Bag(xs, NOTHING if flag else 1).width",
        "from attrs import NOTHING",
    ),
    "another package's variable": (
        "return handlers.SYSLOG_UDP_PORT",
        "from logging import handlers",
    ),
    "own __getattribute__": ("return Box(a).n", box("def __getattribute__(self, name): return 0")),
    "own __getattr__": ("return Box(a).m", box("def __getattr__(self, name): return 0")),
    "attribute that is no field": (
        "return BOX.m",
        box(how="frozen(slots=False)") + "BOX = Box(1)\nvars(BOX)['m'] = 2",
    ),
    "field behind a property": (
        "return Box(a).n",
        box() + "Box.n = property(lambda self: 0, lambda self, n: None)",
    ),
    "field in another's slot": ("return Box(a, b).n", box("m: int") + "Box.n = Box.m"),
    "record with its own __bool__": ("return not Box(a)", box("def __bool__(self): return False")),
    "own equality on the left": ("return Box(a) == a", box(ALWAYS_EQUAL)),
    "own equality on the right": ("return a == Box(a)", box(ALWAYS_EQUAL)),
    "equality by identity": ("return Box(a) == Box(a)", box(how="frozen(eq=False)")),
    "equality by a key": (
        "return Box(a) == Box(-a)",
        box("m: int = 0", field="n: int = attrs.field(eq=abs)"),
    ),
    "global record that equals None": ("return BOX == None", box(ALWAYS_EQUAL) + "BOX = Box(1)"),
    "enum that equals None": (
        "return None == Odd.ONE",
        f"class Odd(Enum):\n    ONE = 1\n    {ALWAYS_EQUAL}",
    ),
    "exception that equals None": (
        "return Odd() == None",
        f"class Odd(Exception):\n    {ALWAYS_EQUAL}",
    ),
    "class that equals None": (
        "return Odd == None",
        f"class Meta(type):\n    {ALWAYS_EQUAL}\nOdd = Meta('Odd', (), {{}})",
    ),
    "name of a member": "return colour.name",
    "member with its own value": (
        "return Odd.ONE.value",
        "class Odd(Enum):\n    ONE = 1\n    value = property(lambda self: 2)",
    ),
    "member whose value can change": ("return Odd.ONE.value", "Odd = Enum('Odd', {'ONE': [1]})"),
    "global list within a record": ("return P.x", "P = Point([1])"),
    "changing record within a record": ("return P.x.n", box(how="define") + "P = Point(Box(1))"),
    "global range with a step": ("return ODD", "ODD = range(1, 9, 2)"),
    "attribute of a class": ("return Plain.n", "class Plain:\n    n = 1"),
    "truth of a function": "return not clamp",
}


@pytest.mark.parametrize("name", REFUSED)
def test_what_is_not_modelled_is_a_fault(name):
    require_refusal(REFUSED[name])


@pytest.mark.parametrize(
    "body",
    [
        "return a / 2 if flag else a",
        "return a if not flag else a / 2",
        "return (True if flag else a) + 1",
        "return sum([x for x in (a, 'word') if flag or type(x) is int])",
        "return a // (-1 if flag else 1)",
        "return len('word' if flag else xs)",
        "return (colour if flag else point).x",
        "return tuple(checked(x) for x in (0, 2 if flag else 1))",
        "return tuple(map(checked, (0, 2 if flag else 1)))",
        f"return str({10**100} if flag else {10**100 - 1})",
        f"return str(-{10**100} if flag else -{10**100 - 1})",
        f"return f'{{{10**100} if flag else 1:,}}'",
    ],
)
def test_a_fault_is_only_on_the_paths_that_meet_it(body):
    require_refusal_if_flag(body)


@pytest.mark.parametrize(
    "source",
    [
        "def f(*):\n    return g()\ndef g():\n    return (\n        abs(1),  # here\n    )",
        "def f(*):\n    return g()\ndef g():\n    for x in ():\n        break  # here",
        "def f(*):\n    return g()\ndef g():\n    p = []\n    q = p  # here\n    p.append(1)",
        "def f(*):\n    return g()\ndef g(\n    len=1,  # here\n):\n    pass",
        "def f(*):\n    return g()\ng = lambda: 1  # here",
        "def f(*):\n    return 1\ndef g():\n    global N  # here",
        "def f(*):\n    n = 0\n    while 1 // (1 - n) + n:  # here\n        n += 1",
        "def f(*):\n    for x, y in ((1, 2), (3,)):  # here\n        pass",
        "def f(*):\n    return (x async for x in xs)  # here",
        "def f(*):\n    return sum(  # here\n        (1,),\n        1,\n    )",
    ],
)
def test_a_fault_names_its_file_and_line(source):
    source = source.replace("*", PARAMETERS)
    (line,) = (number for number, text in enumerate(source.splitlines(), 1) if "# here" in text)
    ((fault, _, function, _),) = runs(source, SAMPLES[:1])
    assert fault.what.rstrip(")").endswith(f"{function.__code__.co_filename}:{line}")


def test_a_statement_that_is_not_modelled_is_quoted_by_its_first_line():
    ((fault, *_),) = runs(f"def f({PARAMETERS}):\n    with a:\n        return b", SAMPLES[:1])
    assert "`with a:`" in fault.what


def test_calls_go_only_so_deep():
    before = "def g(n):\n    return g(n - 1) + 1 if n else 0"
    require_refusal_if_flag(("return g(19) if flag else g(18)", before))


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
    "number added to a tuple": "return (a,) + 2",
    "slice of a range with a step": ("return ODD[1:]", "ODD = range(1, 9, 2)"),
}


@pytest.mark.parametrize("name", TRAPS)
def test_a_trap_gives_no_wrong_answer(name):
    for fault, found, function, arguments in runs(source_of(TRAPS[name]), SAMPLES[:10]):
        assert fault or agrees(found, in_cpython(function, arguments))
