"""Where the interpreter notes no fault, it gives what CPython gives.

Here are the means of comparing, and random programs. The files beside this one list programs.
"""

import re
import textwrap
from collections import Counter
from random import Random

import attrs
import pytest
import z3

from proofs.prover.interpreter import Machine, builtin_models
from proofs.prover.interpreter.values import Either, Record, Row, in_model
from proofs.prover.terms import At, Or
from tests.proofs import programs

BOUND = 4  # rounds of a loop
LONGEST = 3  # items of the argument xs
BATCHES = 8
PROGRAMS = 40  # in each batch
INPUTS = 16  # for each program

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
    flag = rng.random() < 0.5
    is_none = rng.random() < 0.3
    size = rng.choice((0, 1, 2, 2, 3, 3))
    colour = rng.choice(list(PRELUDE["Colour"]))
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
    if isinstance(real, Exception):
        return agrees(found.args, real.args)
    if type(real) in (tuple, list):
        return len(found) == len(real) and all(map(agrees, found, real))
    if type(real) in (set, frozenset):
        return {(type(x), x) for x in found} == {(type(x), x) for x in real}
    return found == real or (type(real) is str and "some text" in found)


def in_cpython(function, arguments):
    try:
        return "returns", function(**arguments)
    except Exception as error:
        return "raises", error


def runs(source, samples, names=PRELUDE, **given):
    """For each input: the first fault, or else how the interpreter ends; and a call in CPython."""
    function = programs.load(source, names)["f"]
    outcome = Machine(BOUND, **given).run(function, **UNKNOWNS)
    is_faulty = Or(fault.when for fault in outcome.faults)
    for model, arguments in samples:
        if in_model(is_faulty, model):
            fault = next(fault for fault in outcome.faults if in_model(fault.when, model))
            yield fault, None, function, arguments
            continue
        ends = [
            ("raises", in_model(error, model))
            for when, error in outcome.raised
            if in_model(when, model)
        ]
        if in_model(outcome.returned, model):
            ends.append(("returns", in_model(outcome.value, model)))
        assert len(ends) == 1, f"{source}\n{arguments}\nends in {ends}"
        yield None, ends[0], function, arguments


def compare(source, samples, **given):
    """Check a program on some inputs, and count how they ended."""
    tally = Counter()
    # An iterator is worked out at once, and so may meet an error that CPython never gets to.
    is_lazy = re.search(r"map\(|\([^\n]* for ", source)
    for fault, found, function, arguments in runs(source, samples, **given):
        if not fault:
            real = in_cpython(function, arguments)
            assert agrees(found, real), f"{source}\n{arguments}\ngives {found}, not {real}"
            tally[found[0]] += 1
        elif fault.is_modelled and not is_lazy and "the bound" not in fault.what:
            how, error = in_cpython(function, arguments)
            assert how == "raises", f"{source}\n{arguments}\nhas no {fault.what}"
            name = fault.what.split()[0]
            if name.endswith("Error"):
                assert type(error).__name__ == name, f"{source}\n{arguments}\nhas no {fault.what}"
            tally["confirmed faults"] += 1
        else:
            tally["other faults"] += 1
    return tally


def program(body, before=""):
    body = textwrap.indent(textwrap.dedent(body).strip(), "    ")
    return f"{textwrap.dedent(before)}\ndef f({programs.PARAMETERS}):\n{body}\n"


def source_of(entry):
    """A listed program is a body, or a body and what comes before it."""
    return program(entry) if isinstance(entry, str) else program(*entry)


def require_agreement(entry, **given):
    """Every input gives what CPython gives, or a fault where CPython raises."""
    tally = compare(source_of(entry), SAMPLES[:30], **given)
    assert not tally["other faults"], tally


def require_refusal(entry, **given):
    faults = [fault for fault, *_ in runs(source_of(entry), SAMPLES[:10], **given)]
    assert all(fault and not fault.is_modelled for fault in faults)


def require_refusal_if_flag(entry, **given):
    """What is not modelled is a fault on the paths that meet it, and spoils no other."""
    for fault, found, function, arguments in runs(source_of(entry), SAMPLES[:10], **given):
        if arguments["flag"]:
            assert fault
            assert not fault.is_modelled
        else:
            assert agrees(found, in_cpython(function, arguments))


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
    names = {each.__name__ for each in builtin_models.FUNCTIONS} | {
        name for _, name in builtin_models.METHODS
    }
    assert {name for name in names if not re.search(rf"\b{name}\(", text)} == set()


@pytest.mark.parametrize(
    ("found", "real"),
    [(1, True), ((1,), [1]), ((0,), (False,)), ({1}, {True}), ((1,), (1, 2)), ("a", "b")],
)
def test_the_comparison_tells_near_misses(found, real):
    assert agrees(real, real)
    assert not agrees(found, real)
