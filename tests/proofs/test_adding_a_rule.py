"""The proofs' verdict at each step of the guide to adding a rule."""

import attrs
import pytest

from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from proofs.bridge.assumptions import rules_record
from proofs.prover.solver import Unproved
from tests.docs.rule_recipe import Clone, commands

# The proofs that the guide edits, for the smallest tables.
PROOFS = """
from proofs.kota import acting, positions, spec, theorems
from proofs.kota.scope import SMALL_POSITION, TableSize
acting.playing.run(spec, TableSize(players=2, slots=2))
positions.positions.run(spec, SMALL_POSITION)
theorems.sets_rise.run(spec, [2])
theorems.whole_trick.run(spec, [2])
"""


@pytest.mark.parametrize("game", [kota, bella], ids=lambda game: game.ID)
def test_an_option_that_the_proofs_leave_out_stops_them(game):
    *known, newest = attrs.fields_dict(game.Rules)
    with pytest.raises(Unproved, match=f"don't know the option {newest}"):
        rules_record(game.Rules, dict.fromkeys(known))


@pytest.mark.whole_scope
def test_the_proofs_fail_until_the_rule_is_specified(tmp_path):
    review, prove = commands(5)
    clone = Clone(tmp_path)

    clone.edit(1, 2, 3, 4)
    assert "Unproved: What is trusted of" in clone.python(*prove, status=1)

    clone.python(*review)
    verdict = clone.python(*prove, status=1)
    assert "The proofs don't know the option low_wins" in verdict
    assert "kota.shipped.legal-actions: FAILED" in verdict

    clone.edit(5)
    verdict = clone.python(*prove, status=1)
    assert "kota.shipped.legal-actions fails for legal_actions" in verdict
    assert "low_wins=True" in verdict

    clone.edit(6)
    assert "kota.shipped.legal-actions: proved" in clone.python(*prove)
    clone.python("-c", PROOFS)
    assert clone.pytest("tests/proofs/test_catalogue.py")
