"""The catalogue names real clauses and invariants, and leaves none out."""

import inspect
import re

import pytest

import flowerrules
from flowerrules.core import limits
from flowerrules.testing import BellaMachine, KotaMachine
from proofs.bridge import lookup_tables
from proofs.catalogue import BELLA, CHECKS, KOTA, SHIPPED, SPECS, THEOREMS, game_of

CLAUSES = {clause.id for clause in flowerrules.clauses(house_rules=True)}
VIEWS = {"kota.view.public", "bella.view.public"}  # the theorems on views say it themselves
# What the constructors of rules and cards accept, and the default board, are only tested.
ONLY_TESTED = {"kota.setup.players", "kota.setup.cards", "bella.setup.players"}
ONLY_TESTED |= {"bella.setup.box", "bella.setup.meadow", "bella.setup.die"}


def test_ids_differ():
    assert len({check.id for check in CHECKS}) == len(CHECKS)


def test_checks_name_only_real_clauses():
    assert {id for check in CHECKS for id in check.clauses} <= CLAUSES


def test_every_clause_is_specified_and_proved_or_declared_not_to_be():
    text = "".join(map(inspect.getsource, SPECS.values()))
    labels = set(re.findall(r"\b(?:kota|bella)\.(?!ruling)[a-z]+\.[a-z-]+", text))
    assert labels == CLAUSES - VIEWS - {"bella.setup.box"}
    assert {id for proof in SHIPPED for id in proof.clauses} == CLAUSES - ONLY_TESTED


def test_the_boards_of_the_proofs_are_all_that_the_library_takes():
    largest = limits.MAX_PLAYERS, limits.MAX_SQUARES, limits.MAX_FACES, limits.MAX_DOTS
    assert largest == SPECS[BELLA].LIMITS
    assert limits.MAX_FLOWERS == SPECS[BELLA].MAX_FLOWERS


def test_the_tables_are_compared_for_every_card_and_seat_of_the_specification():
    assert lookup_tables.CARD_NUMBERS == SPECS[KOTA].NUMBERS
    assert max(SPECS[KOTA].PLAYERS) == lookup_tables.KOTA_SEATS


@pytest.mark.parametrize(("game", "machine"), [(KOTA, KotaMachine), (BELLA, BellaMachine)])
def test_checks_name_only_real_invariants(game, machine):
    named = {name for check in CHECKS if game_of(check) == game for name in check.invariants}
    assert named
    assert named <= {invariant.name for invariant in machine.game_invariants}


def test_every_theorem_has_a_short_formula_and_a_fault():
    for theorem in THEOREMS:
        lines = theorem.formula.splitlines()
        assert 1 <= len(lines) <= 4, theorem.id
        assert max(map(len, lines)) <= 70, theorem.id
        assert theorem.faults, theorem.id
