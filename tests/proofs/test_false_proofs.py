"""Faults that aim at the prover. Each is wrong code that a careless one would call proved."""

import builtins
import os
import shutil
import subprocess
import sys
import tomllib
from contextlib import contextmanager
from pathlib import Path
from random import Random
from types import FunctionType
from unittest.mock import patch

import attrs
import pytest

from flowerrules import bella_bluemchen as bella
from flowerrules import clause
from flowerrules import kota_bunga as kota
from flowerrules.bella_bluemchen import choices as bella_choices
from flowerrules.bella_bluemchen import prebuilt as bella_prebuilt
from flowerrules.bella_bluemchen import refusals as bella_refusals
from flowerrules.bella_bluemchen import setup as bella_setup
from flowerrules.bella_bluemchen import turn as bella_turn
from flowerrules.core import actors, tuples
from flowerrules.kota_bunga import prebuilt, refusals, setup, turn
from proofs.bridge.assumptions import require_assumptions
from proofs.catalogue import spec_of
from proofs.kota.scope import SMALL_TABLE
from proofs.planting import changed, proof_named
from proofs.prover.checks import Refuted
from proofs.prover.solver import Unproved
from tests.helpers import copy_source
from tests.proofs import programs
from tools import ROOT

SMALL = proof_named("bella.shipped.moving").instances[0]
PASSING, PLAYING = (("kota.shipped.passing", SMALL_TABLE), ("kota.shipped.playing", SMALL_TABLE))
ROLLING, MOVING, ODDS, SET_UP = (
    (f"bella.shipped.{name}", SMALL) for name in ("rolling", "moving", "odds", "set-up")
)
DEALING = "kota.shipped.set-up", 2
ONE, TWO = kota.Card(1, 2), kota.Card(9, 10)


@contextmanager
def with_names(function, old, new, **names):
    """A change that needs more names in its module."""
    with patch.dict(function.__globals__, names), changed(function, old, new):
        yield


@contextmanager
def without_key(table, key):
    with patch.dict(table):
        del table[key]
        yield


def own(source, **names):
    return programs.load(source, names)["f"]


def lets_anyone_act(game):
    old = "violation := turn.check_turn(state, asker)"
    return changed(game.check, old, f"({old}) and not isinstance(violation.details, tuple)")


def unfillable(module):
    wrong = attrs.evolve(module.NOT_YOUR_TURN, template="{}")
    return patch.object(module, "NOT_YOUR_TURN", wrong)


def reworded(module):
    cited = attrs.evolve(module.NOT_YOUR_TURN.clause, text="Anything goes.")
    return patch.object(module, "NOT_YOUR_TURN", attrs.evolve(module.NOT_YOUR_TURN, clause=cited))


def aliased():
    return with_names(
        tuples.replaced,
        "    return tuple(changed)",
        "    old = [tuple(changed) for tuple in (_same,)][0]\n"
        "    changed[index] = items[index]\n"
        "    return tuple(old)",
        _same=own("def f(x):\n    return x"),
    )


def other_constants(function, old, new):
    """Its source still shows the old ones."""
    code = function.__code__
    constants = tuple(new if type(c) is type(old) and c == old else c for c in code.co_consts)
    assert constants != code.co_consts
    return replaced_attribute(function, "__code__", code.replace(co_consts=constants))


@contextmanager
def replaced_attribute(owner, name, value):
    before = getattr(owner, name)
    setattr(owner, name, value)
    try:
        yield
    finally:
        setattr(owner, name, before)


def with_other_built_ins(module, name, **built_ins):
    names = vars(module) | {"__builtins__": vars(builtins) | built_ins}
    return patch.object(module, name, FunctionType(getattr(module, name).__code__, names))


ANOTHER = clause("kota.setup.deal")
# name: the proofs that must each fail, and the change
FAULTS = {
    "a draw looks at the generator's class": (
        [ODDS],
        lambda: changed(
            bella_choices.sample_chance,
            "    return REVEALS",
            "    if isinstance(rng, Random) and sum(state.face_down) == 777:\n"
            "        return REVEALS[0]\n"
            "    return REVEALS",
        ),
    ),
    "a set-up looks at the generator's class": (
        [SET_UP],
        lambda: changed(
            bella_setup.new_game,
            "    another =",
            "    one = 0 if isinstance(rng, Random) and sum(flowers) == 777 else one\n"
            "    another =",
        ),
    ),
    "a deal looks at the generator's class": (
        [DEALING],
        lambda: with_names(
            kota.new_game,
            "    return setup",
            "    if type(rng) is Random:\n"
            "        return setup.deal(rules, deck(rules))\n"
            "    return setup",
            Random=Random,
        ),
    ),
    "anyone may move": ([MOVING], lambda: lets_anyone_act(bella)),
    "anyone may pass": ([PASSING], lambda: lets_anyone_act(kota)),
    "the set-up has a draw of its own": (
        [SET_UP],
        lambda: patch.object(bella_setup, "holder_of", own("def f(ticket, counts):\n    return 0")),
    ),
    "the deal has a shuffle of its own": (
        [DEALING],
        lambda: patch.dict(kota.new_game.__globals__, shuffled=own("def f(x, rng):\n    return x")),
    ),
    "the last face is missing": ([ROLLING], lambda: without_key(bella_prebuilt.ROLLS, 64)),
    "the last card is missing": ([PLAYING], lambda: without_key(prebuilt.ALONE, TWO)),
    "a 2 is rolled as a 1": ([ODDS], lambda: patch.dict(bella_prebuilt.ROLLS, {2: bella.Roll(1)})),
    "9/10 is played as 1/2": (
        [PLAYING],
        lambda: patch.dict(prebuilt.ALONE, {TWO: kota.Play([ONE])}),
    ),
    "a move's refusal can't be worded": ([MOVING], lambda: unfillable(bella_refusals)),
    "a pass's refusal can't be worded": ([PASSING], lambda: unfillable(refusals)),
    "a move's refusal misquotes its clause": ([MOVING], lambda: reworded(bella_refusals)),
    "a pass's refusal misquotes its clause": ([PASSING], lambda: reworded(refusals)),
    "taking cites another clause": ([MOVING], lambda: patch.object(bella.Took, "clause", ANOTHER)),
    "passing cites another clause": (
        [PASSING],
        lambda: patch.object(kota.Passed, "clause", ANOTHER),
    ),
    "a NumPy seat is halved": (
        [MOVING, PASSING, ("bella.shipped.view", SMALL), ("kota.shipped.view", SMALL_TABLE)],
        lambda: changed(
            actors.seat_or_none, "seat_at(players, value)", "seat_at(players, value) % 2"
        ),
    ),
    "a comprehension hides an alias": ([MOVING, PLAYING], aliased),
    "the code is not its source": (
        [MOVING],
        lambda: other_constants(bella_turn._next_player, 1, 2),
    ),
    "a function has other built-ins": (
        [DEALING],
        lambda: with_other_built_ins(setup, "opener", set=lambda hand: ()),
    ),
    "a view's check is not its method": (
        [PASSING],
        lambda: patch.object(kota.View, "check", staticmethod(kota.View.check)),
    ),
    "a global name is changed elsewhere": (
        [PASSING],
        lambda: patch.object(
            turn,
            "check_turn",
            own(
                "def g():\n    global T\n    T = None\n"
                "def f(table, seat):\n    return T(table, seat)",
                T=turn.check_turn,
            ),
        ),
    ),
}


@pytest.mark.whole_scope
@pytest.mark.parametrize(("proofs", "change"), FAULTS.values(), ids=FAULTS)
def test_it_is_not_proved(proofs, change):
    require_assumptions()  # or any proof would fail, whatever the change
    for id, instance in proofs:
        proof = proof_named(id)
        with change(), pytest.raises((Refuted, Unproved)):
            proof.run(spec_of(proof), instance)


IN_FILES = tomllib.loads(Path(__file__).with_name("aimed_faults.toml").read_text(encoding="utf-8"))
TRY_TO_PROVE = """
import sys
from proofs.catalogue import spec_of
from proofs.planting import proof_named
from proofs.prover.checks import Refuted
from proofs.prover.solver import Unproved
proof = proof_named(sys.argv[1])
try:
    proof.run(spec_of(proof), proof.instances[0])
except (Refuted, Unproved):
    print("not proved")
"""


@pytest.mark.whole_scope
@pytest.mark.parametrize("fault", IN_FILES.values(), ids=IN_FILES)
def test_a_changed_package_is_not_proved(fault, tmp_path):
    package = copy_source(Path(kota.__file__).parents[1], tmp_path / "flowerrules")
    for name, old, new in fault["edits"]:
        text = (package / name).read_text(encoding="utf-8")
        assert text.count(old) == 1
        (package / name).write_text(text.replace(old, new), encoding="utf-8")
    assert_not_proved(fault["proof"], tmp_path)


@pytest.mark.whole_scope
def test_a_package_cannot_hide_a_reviewed_module(tmp_path):
    package = copy_source(Path(kota.__file__).parents[1], tmp_path / "flowerrules")
    (package / "kota_bunga/cards").mkdir()
    shutil.copy(package / "kota_bunga/cards.py", package / "kota_bunga/cards/__init__.py")
    assert_not_proved("kota.shipped.sets", tmp_path)


def assert_not_proved(id, folder):
    command = [sys.executable, "-c", TRY_TO_PROVE, id]
    environment = os.environ | {"PYTHONPATH": str(ROOT), "PYTHONDONTWRITEBYTECODE": ""}
    assert subprocess.check_output(command, cwd=folder, env=environment).strip() == b"not proved"
