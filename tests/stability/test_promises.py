"""What must stay the same in every release. A failure here is a broken promise."""

import os
import subprocess
import sys
from hashlib import sha256

import pytest

from flowerrules import Match
from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from tests.helpers import played_on
from tests.stability.surface import pinned, surface


def test_no_public_name_or_signature_is_lost_and_none_appears_by_accident():
    assert set(surface()) == pinned()


@pytest.mark.parametrize(
    ("rules", "seed", "steps", "digest"),
    [
        (kota.Rules(2), 0, 29, "dd48846bcb13"),
        (kota.Rules(3), 7, 28, "ff87cf50e029"),
        (kota.Rules(4, opening_alone=True), 1, 64, "abb9dfd51584"),
        (kota.Rules(5), 2**200, 28, "7bd8e3cf6c77"),
        (bella.Rules(2), 0, 104, "5872ce5152f7"),
        (bella.Rules(4, either_direction=True), 7, 102, "3c61c4e8d474"),
        (bella.Rules(3, may_stay=False, reveal_after_miss=False), 2**200, 222, "b9800a255987"),
    ],
)
def test_a_seed_and_the_order_of_legal_actions_give_the_same_game(rules, seed, steps, digest):
    match = played_on(Match.start(rules, seed=seed))
    moves = "\n".join(match.game.format_action(rules, step.action) for step in match.history)
    assert (len(match.history), sha256(moves.encode()).hexdigest()[:12]) == (steps, digest)


def python(code, *flags, **environment):
    command = [sys.executable, *flags, "-c", code]
    return subprocess.check_output(command, env=os.environ | environment)


def test_the_game_depends_on_no_hash_seed_assert_or_global_generator():
    code = """if True:
        import random, sys
        from flowerrules.cli import commands
        before = random.getstate()
        commands(["demo", "--players", "4", "--seed", "11"], standalone_mode=False)
        sys.exit(random.getstate() != before)
    """
    games = {python(code, PYTHONHASHSEED=seed) for seed in ("0", "1", "4242")}
    assert games == {python(code, "-OO")}


@pytest.mark.parametrize("names", ["kota_bunga", "bella_bluemchen", "Match, Game, CHANCE, clause"])
def test_the_rules_load_only_attrs(names):
    code = f"""if True:
        import sys
        before = set(sys.modules)
        from flowerrules import {names}
        loaded = {{name.partition(".")[0] for name in set(sys.modules) - before}}
        print(*sorted(loaded - sys.stdlib_module_names))
    """
    assert python(code).split() == [b"attr", b"attrs", b"flowerrules"]
