"""The catalogue names real clauses and invariants, and leaves none out."""

import inspect
import re

import pytest

import flowerrules
from flowerrules.testing import BellaMachine, KotaMachine
from tests.proofs.bella_model import BellaBridge
from tests.proofs.catalogue import BRIDGES, CHECKS, THEOREMS, UNPROVED
from tests.proofs.checks import BELLA, KOTA, SPECS, LibraryFault, SpecFault
from tests.proofs.kota_bridge import SETS
from tests.proofs.kota_model import KotaBridge

CLAUSES = {clause.id for clause in flowerrules.clauses()}
UNSPECIFIED = {"kota.view.public", "bella.view.public", "bella.setup.box"}


def test_ids_differ():
    assert len({check.id for check in CHECKS}) == len(CHECKS)


def test_checks_name_only_real_clauses():
    assert {id for check in CHECKS for id in check.clauses} <= CLAUSES


def test_every_clause_is_specified_and_bridged_or_declared_not_to_be():
    text = "".join(map(inspect.getsource, SPECS.values()))
    labels = set(re.findall(r"\b(?:kota|bella)\.(?!ruling)[a-z]+\.[a-z-]+", text))
    assert labels == CLAUSES - UNSPECIFIED
    assert {id for check in BRIDGES for id in check.clauses} == labels
    assert all(id in " ".join(UNPROVED) for id in UNSPECIFIED)


@pytest.mark.parametrize(("game", "bridge"), [(KOTA, KotaBridge), (BELLA, BellaBridge)])
def test_bridge_waits_for_every_guard(game, bridge):
    guards = [getattr(SPECS[game], name, None) for name in ("guards", "move_guards")]
    text = "".join(map(inspect.getsource, filter(None, guards)))
    assert set(re.findall(r'yield "(.+?)"', text)) == set(bridge.refusals)


@pytest.mark.parametrize(("game", "machine"), [(KOTA, KotaMachine), (BELLA, BellaMachine)])
def test_checks_name_only_real_invariants(game, machine):
    named = {name for check in CHECKS if check.game == game for name in check.invariants}
    assert named
    assert named <= {invariant.name for invariant in machine.game_invariants}


def test_every_theorem_has_a_short_formula_and_a_fault():
    for theorem in THEOREMS:
        lines = theorem.formula.splitlines()
        assert 1 <= len(lines) <= 4, theorem.id
        assert max(map(len, lines)) <= 70, theorem.id
        assert theorem.faults, theorem.id


def test_every_bridge_check_has_a_fault_on_each_side():
    for bridge in BRIDGES:
        assert set(map(type, bridge.planted)) == {SpecFault, LibraryFault}, bridge.id


def test_all_sets_are_listed():
    # 45 lone cards, and for each of 10 numbers any two or more of its 9 cards.
    assert len(set(SETS)) == 45 + 10 * (2**9 - 9 - 1)
