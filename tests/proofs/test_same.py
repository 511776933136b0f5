"""When the proofs take two values to be the same."""

from collections import Counter
from itertools import permutations, product

import attrs
import z3

from flowerrules import Violation
from flowerrules.core.actors import CHANCE
from flowerrules.core.arguments import require_identical
from flowerrules.kota_bunga import refusals as kota_refusals
from proofs.bridge.refusals import Refused
from proofs.bridge.summaries import FUNCTIONS
from proofs.prover.agreement import same
from proofs.prover.interpreter import Machine
from proofs.prover.interpreter.values import (
    Either,
    Items,
    Record,
    Row,
    Text,
    Unsupported,
    as_symbolic,
)
from proofs.prover.solver import Unproved
from proofs.prover.terms import And, At, Implies, Not
from tests.proofs.test_summaries import FAULT, ONE, TWO, interpreted, is_valid, real


def is_proved_same(actual, expected, given=True):
    try:
        claim = same(actual, expected)
    except (TypeError, Unproved, Unsupported):  # which fails a proof as well
        return False
    return claim is not False and is_valid(Implies(given, claim))


@attrs.frozen
class Box:
    content: object
    note: int = attrs.field(default=0, eq=False)


@attrs.frozen
class Crate:
    content: object
    note: int = 0


VALUES = [
    *(0, 1, False, True, None, CHANCE, "a", "b", ONE, TWO),
    *((), (0,), (False,), (0, 1), (1, 0), (0, 1, 1), ((0,),), (None,), [], [0], range(1)),
    *(Box(0), Box(False), Box(0, note=1), Box((0,)), Crate(0)),
    *map(frozenset, ([], [0], [False], [0, 1], [ONE], [ONE, TWO], [0, None], [0, ONE])),
]
YES, ZERO = z3.Bool("yes"), z3.Int("zero")
GIVEN = And(YES, ZERO == 0)


def disguises(value):
    """The forms that a value can have in the interpreter, if ``GIVEN`` holds."""
    yield value
    yield Either([(YES, value), (Not(YES), Text())])
    kind = type(value)
    if kind in (int, bool):
        yield ZERO + value if kind is int else value == YES
    elif attrs.has(kind):
        yield Record(kind, as_symbolic(value).fields)
    elif kind in (tuple, list, range, frozenset):
        yield Items(kind, [*((YES, item) for item in value), (Not(YES), next(iter(value), 0))])
        if kind is not frozenset and all(type(item) is int for item in value):
            yield Row(kind, ZERO + len(value), 3, lambda i: At((*value, 7), i))


def test_same_is_never_valid_for_different_values():
    forms = [(value, list(disguises(value))) for value in VALUES]
    for (one, actual_forms), (other, expected_forms) in permutations(forms, 2):
        for actual, expected in product(actual_forms, expected_forms):
            assert not is_proved_same(actual, expected, GIVEN), (one, other)


def test_a_state_is_identical_just_if_the_library_says_so():
    verdicts = Counter()
    for one, other in product(VALUES, repeat=2):
        given = Box(one), Box(other), (("content", "a cause"),)
        actual = interpreted(require_identical, *given)
        assert actual is FAULT or actual == real(require_identical, *given), (one, other)
        verdicts[FAULT if actual is FAULT else actual[0]] += 1
    assert verdicts["returns"] > 15
    assert verdicts["raises"] > 5 * verdicts[FAULT]


def test_same_is_valid_for_most_equal_values():
    verdicts = [
        is_proved_same(actual, expected, GIVEN)
        for value in VALUES
        for actual, expected in permutations(disguises(value), 2)
    ]
    assert sum(verdicts) > 0.85 * len(verdicts)


def test_same_is_not_valid_for_what_is_only_sometimes_equal():
    assert not is_proved_same(ZERO, 0)
    assert not is_proved_same(Items(tuple, [(YES, 1)]), (1,))
    assert not is_proved_same(Items(frozenset, [(True, ZERO)]), frozenset({0}))
    assert not is_proved_same(Text(), Text())
    unknown = Text()
    assert not is_proved_same(unknown, unknown)
    assert not is_proved_same(Record(Box, {"content": Text(), "note": 0}), Box("a"))


def test_a_refusal_is_the_same_only_in_every_part():
    def made(refusal, **facts):
        return Machine(4, FUNCTIONS).run(refusal, **facts).value

    refusal = kota_refusals.NOT_IN_HAND
    expected = Refused(refusal.clause.id, [(True, refusal.reason, {"card": "1/2"})])
    right = made(refusal, card="1/2")
    assert is_proved_same(right, expected)
    for actual in (
        *(None, refusal.clause, refusal),
        made(kota_refusals.HAS_PASSED),
        made(kota_refusals.NAMED_TWICE, card="1/2"),
        made(refusal, card="1/3"),
        made(refusal, card="1/2", hand="3/4"),
        made(attrs.evolve(refusal, template="Try again."), card="1/2"),
        Record(Violation, right.fields | {"message": "Try again."}),
    ):
        assert not is_proved_same(actual, expected), actual
