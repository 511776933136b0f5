"""Prove each theorem, and see its proof fail once a rule is broken."""

import pytest

from proofs.catalogue import THEOREMS, spec_of
from proofs.prover.checks import Refuted


@pytest.mark.parametrize("check", THEOREMS, ids=lambda check: check.id, indirect=True)
def test_theorem_holds(check):
    check.run(spec_of(check))


@pytest.mark.parametrize(
    ("theorem", "fault"),
    [
        pytest.param(theorem, fault, id=f"{theorem.id}: {fault.name}")
        for theorem in THEOREMS
        for fault in theorem.planted
    ],
)
def test_broken_rule_gives_a_counterexample(theorem, fault):
    broken = fault.planted_in(spec_of(theorem))
    with pytest.raises(Refuted):
        theorem.run(broken)
