"""The guide to adding a rule, followed in a copy. Its steps on the proofs are in tests/proofs."""

import json

import pytest

from tests.docs.rule_recipe import STEPS, Clone, commands

ROUND_TRIP = """
from flowerrules import Match, kota_bunga, load_match, to_json, to_transcript
match = Match.start(kota_bunga.Rules(2, low_wins=True), seed=1).play("1/2")
assert load_match(to_json(match)) == load_match(to_transcript(match)).with_seed(1) == match
print(to_transcript(match))
"""
CITATION = """
from flowerrules import allowed_by, kota_bunga
from tests.helpers import after, cards, table
led = after(table("1/6 1/2", "2/7 4/5", house={"low_wins": True}), "1/6")
print(allowed_by(led, kota_bunga.Play(cards("4/5")))[0].id)
"""
SCENE = """
from runpy import run_path
from tests.helpers import after
(scene,) = run_path("docs/_ext/ruledocs/scenes.py")["SCENES"]["kota.house.low-wins"]
assert after(scene.state, scene.action).trick[-1].number == 5
"""


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    clone = Clone(tmp_path_factory.mktemp("clone"))
    clone.edit(*STEPS)
    return clone


def test_the_option_reaches_the_commands_the_pictures_and_the_records(clone):
    def command(line, typed=""):
        return clone.python("-m", "flowerrules", *line.split(), typed=typed)

    assert "A lower number wins." in " ".join(command("demo --help").split())
    assert "wins." in command("demo kota --low-wins --seed 1")
    assert "kota.house.low-wins" in command("rules upside down variant")
    assert "Low wins" in command("playtest kota --games 8 --workers 1 --compare low_wins")

    assert "Low wins" in command("play kota --low-wins --seed 1 --save game.json", "quit\n")
    saved = json.loads((clone.folder / "game.json").read_bytes())
    assert saved["rules"]["low_wins"] is True
    assert saved["format"] == 4
    assert "Options: low_wins=true" in clone.python("-c", ROUND_TRIP)

    command("replay game.json --svg pictures")
    assert "Low wins" in min(clone.folder.glob("pictures/*.svg")).read_text(encoding="utf-8")


def test_a_lower_set_of_equal_size_wins_and_cites_the_rule(clone):
    assert len(clone.pytest("tests/kota_bunga/test_sets.py", "-k", "low_wins")) == 1
    assert clone.python("-c", CITATION) == "kota.house.low-wins\n"


@pytest.mark.parametrize(
    "comparison",
    [
        "test_solving.py::test_it_agrees_with_brute_force",
        "test_rating.py::test_certain_is_just_what_wins_against_every_deal_and_reply",
    ],
    ids=["solve", "hint"],
)
def test_the_advice_agrees_with_brute_force(clone, comparison):
    assert clone.pytest(f"tests/analysis/{comparison}", "-k", "low_wins")


@pytest.mark.slow
def test_the_state_machine_agrees_with_the_rule(clone):
    assert clone.pytest("tests/testing/test_machines.py::test_the_house_rules_keep_the_invariants")


@pytest.mark.slow
def test_the_generated_files_take_the_rule_in(clone):
    for arguments in commands(7):
        clone.python(*arguments)
    package = clone.folder / "src/flowerrules"
    assert b"low_wins" in (package / "records/records.schema.json").read_bytes()
    assert b"Low wins" in (package / "render/locale/de/LC_MESSAGES/flowerrules.po").read_bytes()
    clone.python("-m", "flowerrules", "conform", "--house-rules", "--clause", "kota.house.low-wins")
    assert clone.pytest("tests/stability/test_house_rules_everywhere.py", "-k", "second_engine")


def test_the_scene_shows_a_legal_play(clone):
    clone.python("-c", SCENE)
