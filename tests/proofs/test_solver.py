"""The prover takes nothing but a real proof, and the operations mean the same on both sides."""

from itertools import product

import pytest
import z3

from proofs.kota import spec as kota_spec
from proofs.prover import solver
from proofs.prover.checks import Refuted, SpecFault
from proofs.prover.solver import Goal, Unproved, prove
from proofs.prover.terms import (
    And,
    At,
    Below,
    Count,
    Equal,
    First,
    If,
    Implies,
    Marked,
    Mod,
    Not,
    Or,
    Put,
    Sum,
    Upto,
)

x, y = z3.Ints("x y")


def test_false_claim_is_refuted():
    with pytest.raises(Refuted):
        prove(Goal([x > 0], x > 1))


def test_false_claim_is_refuted_in_its_last_case():
    with pytest.raises(Refuted):
        prove(Goal([Below(x, 2)], x < 1, [[(x, 0)], [(x, 1)]]))


def test_contradictory_premises_prove_nothing():
    with pytest.raises(Unproved, match="contradict"):
        prove(Goal([x > 0, x < 0], x == 5))


def test_cases_must_cover_the_premises():
    with pytest.raises(Unproved, match="leave something out"):
        prove(Goal([Below(x, 3)], x < 2, [[(x, 0)], [(x, 1)]]))


def test_unknown_is_no_proof(monkeypatch):
    monkeypatch.setattr(z3.Solver, "check", lambda _: z3.unknown)
    with pytest.raises(Unproved, match="gave up"):
        prove(Goal([x > 1], x > 0))


def test_theorem_without_goals_is_no_proof():
    declare = solver.theorem("kota.none", [2], statement="", clauses="", covers="", planted=[])
    with pytest.raises(Unproved, match="no goal"):
        declare(lambda spec, n: []).run(kota_spec)


def test_fault_must_find_its_text():
    with pytest.raises(LookupError):
        SpecFault("stale", "no such text", "").planted_in(kota_spec)


OPERATIONS = {
    "And": lambda a, b: And(a > 0, True, b > 0),
    "Or": lambda a, b: Or(c > 0 for c in (a, 0, b)),
    "Implies": lambda a, b: Implies(a > 0, Not(b > 0)),
    "If": lambda a, b: If(a > b, (a, (b, 1)), (b, (a, 2)))[1][0],
    "Count": lambda a, b: Count([a > 0, True, False, b > 0]),
    "First": lambda a, b: First([(a > 0, 1), (b > 0, 2)], 3),
    "At": lambda a, b: At((5, b, 7), a),
    "Put": lambda a, b: Put((5, 6, 7), a, b)[1],
    "Marked": lambda a, b: sum(If(m, v, 0) for m, v in Marked([a > 0, b > 0], [1, 2])),
    "Below": lambda a, b: Below(a, b),
    "Equal": lambda a, b: Equal(Equal(a, b), b > 0),
    "Sum": lambda a, b: Sum([a, 0, 2, b]),
    "Mod": lambda a, b: Mod(a, b + 3),
    "Upto": lambda a, b: Sum(If(there, i + b, 0) for there, i in Upto(a, 4)),
    "remainder": lambda a, b: (a - b) % 3,
}


@pytest.mark.parametrize("operation", OPERATIONS.values(), ids=OPERATIONS)
def test_operation_is_the_same_on_values_and_terms(operation):
    term = operation(x, y)
    for a, b in product(range(-2, 5), repeat=2):
        value = z3.simplify(z3.substitute(term, (x, z3.IntVal(a)), (y, z3.IntVal(b))))
        assert value.py_value() == operation(a, b)
