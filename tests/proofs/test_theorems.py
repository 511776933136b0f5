"""Prove each theorem, and see its proof fail once a rule is broken."""

import pytest

from proofs.catalogue import THEOREMS
from proofs.prover.checks import Refuted


@pytest.mark.parametrize("check", THEOREMS, ids=lambda check: check.id, indirect=True)
def test_theorem_holds(check):
    check.run(check.spec)


@pytest.mark.parametrize(
    ("theorem", "fault"),
    [pytest.param(t, fault, id=f"{t.id}: {fault.name}") for t in THEOREMS for fault in t.planted],
)
def test_broken_rule_gives_a_counterexample(theorem, fault):
    broken = fault.planted_in(theorem.spec)
    with pytest.raises(Refuted):
        theorem.run(broken)
