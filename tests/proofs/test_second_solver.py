"""A sample of the goals goes to cvc5 in every run. ``--second`` sends it all of them."""

import pytest
import z3

from proofs.catalogue import spec_of
from proofs.planting import proof_named
from proofs.prover import second_solver
from proofs.prover.second_solver import Contradicted, confirm, confirming
from proofs.prover.solver import Goal, prove

x, y = z3.Ints("x y")


@pytest.mark.parametrize(
    "id", ["bella.shipped.moving", "bella.shipped.odds", "kota.shipped.status"]
)
def test_cvc5_confirms_a_sample(id):
    proof = proof_named(id)
    with confirming() as finished:
        proof.run(spec_of(proof), proof.instances[0])
    assert finished
    assert all(finished)


def test_a_goal_that_is_wrongly_called_unsat_is_caught():
    with confirming(), pytest.raises(Contradicted):
        confirm(z3.And(x > y, y > 3))


def test_a_goal_that_cvc5_does_not_finish_is_not_counted(monkeypatch):
    monkeypatch.setattr(second_solver, "WORK_LIMIT", 1)
    with confirming() as finished:
        prove(Goal([x > y, y > 3], x > 4))
    assert not finished[0]
