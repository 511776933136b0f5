"""A lemma or a contract can be used only where it was proved."""

import pytest
import z3

from flowerrules import kota_bunga
from proofs.bridge.scope import Case, Scope
from proofs.prover.checks import Refuted
from proofs.prover.contracts import Contract
from proofs.prover.lemmas import Lemma, assumed, lemma
from proofs.prover.solver import Unproved

x, y = z3.Ints("x y")


def scope(*premises):
    return Scope(kota_bunga, "a test", premises, bound=1, likely=[])


def test_a_lemma_serves_where_its_premises_hold():
    grows = lemma([x > 0], 2 * x > x)
    assert lemma([y > 5], 2 * y + 2 > y + 1, using=[grows.at([(x, y + 1)])]).premises
    scope(x > 5).use(grows)


def test_a_wrong_lemma_is_caught():
    with pytest.raises(Refuted):
        lemma([x > 0], x > 1)
    with pytest.raises(Refuted):
        lemma([x > 0], x > 1, using=[lemma([x > 0], x >= 1)])


def test_a_missing_premise_is_caught():
    grows = lemma([x > 0], 2 * x > x)
    for use in (
        lambda: scope(x >= 0).use(grows),
        lambda: scope(x > 0).use(grows.at([(x, y)])),
        lambda: lemma([], 2 * x > x, using=[grows]),
    ):
        with pytest.raises(Unproved, match="without its premises"):
            use()


def test_nothing_can_rest_on_itself():
    with pytest.raises(Unproved, match="without its premises"):
        lemma([], x > 1, using=[assumed(x > 1)])
    with pytest.raises(Unproved, match="not proved"):
        Lemma((), x > 1, None)


@pytest.mark.parametrize("term", [x + 1, z3.IntVal(1)])
def test_only_an_unknown_can_be_replaced(term):
    with pytest.raises(Unproved, match="no unknown"):
        lemma([], x + 1 > x).at([(term, y)])


def half(number):
    return 100 // number


def quarter(number):
    return half(number) // 2


def halving():
    return scope(x == 2).contract(half, (x,), [Case(True, 50, "a clause")])


def test_a_contract_stands_in_for_its_call():
    user = scope(y == 1)
    user.rely_on(halving().at([(x, y + 1)]))
    user.expect(quarter, (2 * y,), {}, [Case(True, 25, "a clause")])
    assert [each.function for each in user.used_contracts] == [half]


@pytest.mark.parametrize(("premise", "argument"), [(x == 3, x), (x == 2, x + 1)])
def test_a_contract_demands_its_premises_and_its_arguments(premise, argument):
    user = scope(premise)
    user.rely_on(halving())
    with pytest.raises(Unproved, match="confirms no counterexample"):
        user.expect(quarter, (argument,), {}, [Case(True, 25, "a clause")])


def test_no_contract_comes_before_its_proof():
    with pytest.raises(Unproved, match="not proved"):
        Contract(half, (x,), (), ((True, 0),), None)
    with pytest.raises(Unproved, match="confirms no counterexample"):
        scope(x == 2).contract(half, (x,), [Case(True, 0, "a clause")])
