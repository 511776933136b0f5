"""What must stay the same in every release. A failure here is a broken promise."""

import os
import subprocess
import sys

import pytest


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


@pytest.mark.parametrize(
    ("use", "unloaded"),
    [
        ("f.load_match(f.to_json(match))", ["render", "bots", "analysis", "typed_input.lists"]),
        ("f.render.svg(match.view(0)), f.load_match(f.to_transcript(match))", ["bots", "analysis"]),
    ],
    ids=["saving", "drawing"],
)
def test_a_program_loads_only_the_layers_that_it_uses(use, unloaded):
    code = f"""if True:
        import sys
        import flowerrules as f
        match = f.Match.start(f.bella_bluemchen.Rules(2))
        {use}
        print(*sys.modules)
    """
    assert {f"flowerrules.{name}" for name in unloaded}.isdisjoint(python(code).decode().split())
