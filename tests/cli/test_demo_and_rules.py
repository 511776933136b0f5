import re

import pytest

import flowerrules
from tests.cli.helpers import run, unwrapped


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(
    ("game", "players", "table"), [("kota", 5, "Cards:"), ("bella", 3, "Towers:")]
)
def test_the_demo_plays_to_the_end_with_one_refusal(game, players, table, seed):
    done = run("demo", game, "--players", players, "--seed", seed)
    assert done.exit_code == 0
    assert len(re.findall(rf"Refused: .*? \[{game}\.[\w.-]+\]", unwrapped(done.output))) == 1
    assert done.output.count(table) > 2
    assert re.search(r"\b[A-E] wins?\.\n+$", done.output)


def test_the_demo_plays_both_games_and_says_how_to_repeat_them():
    first = run("demo").output
    assert "Kota Bunga, 2 players" in first
    assert "our assumptions" in first
    assert run("demo", "--seed", re.search(r"--seed (\d+)", first)[1]).output == first


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("demo kota-bonga", "did you mean 'kota-bunga'?"),
        ("demo kota --players 6", "from 2 to 5, not 6"),
        ("demo --seed -1", "the seed must be"),
        ("demo kota --either-direction", "--either-direction is not an option of Kota Bunga"),
        ("demo bella --die 2,4", "can't reach every square"),
        ("demo bella --meadow rose", "such as 'daisy 3'"),
    ],
)
def test_a_bad_option_names_its_cause(arguments, cause):
    done = run(*arguments.split())
    assert done.exit_code == 2
    assert done.stdout == ""
    assert cause in unwrapped(done.stderr)


def test_rules_are_found_by_id_game_or_word():
    clause = flowerrules.clause("kota.lead.must-play")
    by_id = unwrapped(run("rules", clause.id).output)
    assert clause.text in by_id
    assert "Our ruling: May the leader pass?" in by_id
    by_game = run("rules", "Bella", "Blümchen").output
    assert all((f"[{c.id}]" in by_game) == c.id.startswith("bella") for c in flowerrules.clauses())
    assert "[bella.end.highest-tower]" in run("rules", "TOWER").output
    assert all(c.id in run("rules").output for c in flowerrules.clauses())


@pytest.mark.parametrize(
    ("typed", "meant"), [("kota.pas.binding", "kota.pass.binding"), ("towr", "tower")]
)
def test_rules_suggests_what_was_meant(typed, meant):
    done = run("rules", typed)
    assert done.exit_code == 1
    assert f"did you mean '{meant}'?" in done.stderr
