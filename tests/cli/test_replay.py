from xml.etree import ElementTree

import pytest

from flowerrules import load_match, to_json
from tests.cli.helpers import run, spawn
from tests.typed_input.test_transcripts import BELLA, GAMES, KOTA


@pytest.mark.parametrize(
    ("name", "status", "start", "end"),
    [
        ("kota-3-players", 0, "C wins.", ""),
        ("bella-tie", 0, "A and B win.", ""),
        ("kota-not-higher", 1, "Illegal at line 15: ", "[kota.beat.higher-number]"),
    ],
)
def test_the_last_line_is_the_result(name, status, start, end):
    done = run("replay", GAMES / f"{name}.txt")
    last = done.stdout.splitlines()[-1]
    assert done.exit_code == status
    assert last[: len(start)] == start
    assert last.endswith(end)


@pytest.mark.parametrize(
    ("text", "last"),
    [
        (KOTA.split("C: 3/9")[0], "C is to act."),
        (BELLA.split("B: roll")[0], "B is to roll."),
        (to_json(load_match(KOTA)), "C wins."),
    ],
    ids=range(3),
)
def test_standard_input_and_unfinished_games(text, last):
    assert run("replay", "-", input=text.encode("utf-16")).stdout.splitlines()[-1] == last


def test_what_cannot_be_read_exits_2(tmp_path):
    (tmp_path / "file").write_bytes(b"\x1b[2J\xff{")
    for arguments in (
        [tmp_path / "file"],
        [tmp_path / "none"],
        [tmp_path],
        [GAMES / "bella-tie.txt", "--svg", tmp_path / "file" / "under"],
    ):
        done = run("replay", *arguments)
        assert done.exit_code == 2
        assert done.stdout == ""
        assert "Error: " in done.stderr


def test_a_picture_of_the_start_and_of_every_step(tmp_path):
    run("replay", GAMES / "kota-3-players.txt", "--svg", tmp_path / "new")
    pictures = sorted((tmp_path / "new").iterdir())
    assert [path.name for path in pictures] == [f"{step:03}.svg" for step in range(34)]
    assert "wins" in "".join(ElementTree.parse(pictures[-1]).getroot().itertext())


def test_a_name_that_the_terminal_lacks_is_spelt_out():
    done = spawn("replay", "-", input=KOTA.replace("C", "李").encode(), PYTHONIOENCODING="ascii")
    assert done.returncode == 0
    assert done.stdout.splitlines()[-1] == rb"\u674e wins."


def test_an_ignored_line_is_named_on_standard_error():
    done = run("replay", "-", input=f"Round 2: the \x1b[2J return\n{KOTA}")
    assert done.exit_code == 0
    assert done.stdout.splitlines()[-1] == "C wins."
    assert done.stderr.startswith(r"Warning: line 1: 'Round 2: the \x1b[2J return' is no header")


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
@pytest.mark.parametrize("command", ["replay", "review", "play --resume"])
def test_the_commands_open_a_file_as_people_save_it(tmp_path, command, encoding):
    text = "Game: kota\nPlayers: Zoë, Ben\nHand Zoë: 1/2\nHand Ben: 3/4\nTo act: Zoë\nZoë: 1/2\n"
    path = tmp_path / "game.txt"
    path.write_text(text, encoding=encoding)
    assert run(*command.split(), path).stdout.splitlines()[-1] == "Zoë wins."


@pytest.mark.parametrize("content", [b"\x81\xff", KOTA.encode("utf-16")[:-1]], ids=range(2))
def test_bytes_that_are_no_text_are_called_that(content):
    assert "not text in UTF-8, UTF-16 or Windows-1252" in run("replay", "-", input=content).stderr


def test_a_box_is_read_back():
    assert "The meadow has 8 squares and 24 flowers" in run("replay", "-", input=BELLA).stdout
