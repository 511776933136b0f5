import json

import pytest

from tests.cli.helpers import run, unwrapped

THROWN_AWAY = """Game: kota
Players: Ana, Ben
Hand Ana: 3/4 5/8
Hand Ben: 5/6
To act: Ana
Ana: 3/4
Ben: 5/6
"""
ONE_HAND = "Game: kota\nPlayers: Ana, Ben\nOptions: hand_size=3\nHand Ana: 1/2 1/3 3/4\nAna: 1/2\n"


def test_it_charts_the_chances_and_draws_the_mistake():
    output = run("review", "-", input=THROWN_AWAY).output
    assert "   1 |....................|   0%  3/4 ?" in output
    assert "Hand (Ana): 3/4 5/8\n    Hand (Ben): 5/6" in output
    assert "Better: 5/8, which wins for certain. Nobody can beat a lone 8" in unwrapped(output)
    assert output.endswith("Ben wins.\n")


def test_json_is_the_same_in_any_language_and_replaces_only_a_review(tmp_path):
    path = tmp_path / "review.json"
    other = tmp_path / "other.json"
    other.write_text("{}")
    printed = run("review", "-", "--json", "-", "--seat", "ana", input=THROWN_AWAY).stdout
    for language in ("en", "de"):
        run(
            "review",
            "-",
            "--json",
            path,
            "--seat",
            "Ana",
            "--language",
            language,
            input=THROWN_AWAY,
        )
        assert path.read_text() == printed
    (verdict,) = json.loads(printed)["verdicts"]
    assert verdict["mistake"] is True
    assert verdict["best"]["action"]["cards"] == ["5/8"]
    assert "exists already" in run("review", "-", "--json", other, input=THROWN_AWAY).stderr


def test_an_unknown_player_is_refused():
    assert "choose Ana, Ben" in run("review", "-", "--seat", "Cleo", input=THROWN_AWAY).stderr


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("review", "Not reviewed, since their hands are not known: Ben."),
        ("replay", "Not checked for Ben"),
    ],
)
def test_with_one_hand_it_says_what_it_could_not_check(command, said):
    done = run(command, "-", input=ONE_HAND)
    assert done.exit_code == 0
    assert said in unwrapped(done.output)


def test_a_game_that_goes_on_is_not_spoilt_by_open_hands():
    output = run(
        "review", "-", "--seat", "Ana", input=THROWN_AWAY.removesuffix("Ben: 5/6\n")
    ).output
    assert "a mistake by Ana" in output
    assert "5/6" not in output


def test_once_first_place_is_taken_no_chance_is_given(tmp_path):
    text = THROWN_AWAY.replace(
        "Ben\n", "Ben, Cleo\nOptions: play_on\nHand Cleo: none\nFinished: Cleo\n", 1
    )
    assert run("review", "-", input=text).output.startswith("Only the play for first place")
    path = tmp_path / "game.txt"
    path.write_text(text.partition("Ana: 3/4\n")[0])
    assert "Try: 5/8. Nobody" in run("play", "--resume", path, input="\nhint\n").output
