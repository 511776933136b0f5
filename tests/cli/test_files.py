"""Every command that writes a file checks it first, writes it whole, and only then prints."""

import errno
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from flowerrules import load_match
from flowerrules.bots import BY_NAME
from tests.cli.helpers import COMMAND, run
from tests.typed_input.test_transcripts import GAMES, KOTA

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX modes, pipes and signals")

WRONG = ["--timeout", 600, "--", sys.executable, "-m", "tests.conformance.process_engine"]
WRONG.append("an equal set beats")
WRITERS = {
    "json": lambda path: ["playtest", "kota", "--games", 3, "--workers", 1, "--json", path],
    "junit": lambda path: ["conform", "--clause", "kota.beat", "--junit", path],
    "case": lambda path: ["conform", "--clause", "kota.beat", "--save", path, *WRONG],
    "save": lambda path: ["play", "kota", "--save", path],
    "pictures": lambda path: ["replay", GAMES / "kota-3-players.txt", "--svg", path.parent],
    "export": lambda path: ["conform", "--export", path.parent],
}


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def fail_with(error):
    def fsync(handle):
        raise error

    return fsync


@pytest.mark.parametrize("writer", WRITERS)
def test_files_are_written_before_anything_is_printed(writer, tmp_path):
    reader, closed = os.pipe()
    os.close(reader)
    subprocess.run([*COMMAND, *map(str, WRITERS[writer](tmp_path / "out"))], stdout=closed)
    os.close(closed)
    assert contents(tmp_path)
    assert all(contents(tmp_path).values())


@pytest.mark.parametrize("writer", WRITERS)
def test_a_read_only_folder_is_refused_before_the_work(writer, tmp_path, monkeypatch):
    monkeypatch.setattr("flowerrules.cli.playtest.run", None)
    monkeypatch.setattr("flowerrules.cli.conform.check", None)
    tmp_path.chmod(0o555)
    done = run(*WRITERS[writer](tmp_path / "out"))
    assert done.exit_code == 2
    assert done.stdout == ""
    assert contents(tmp_path) == {}
    assert "its folder is read-only" in done.stderr


@pytest.mark.parametrize("error", [OSError(errno.ENOSPC, "No space left"), KeyboardInterrupt()])
@pytest.mark.parametrize("writer", ["json", "junit", "pictures", "export", "save"])
def test_a_full_disk_or_ctrl_c_keeps_the_old_file_and_leaves_no_draft(
    writer, error, tmp_path, monkeypatch
):
    command = WRITERS[writer](tmp_path / "out")
    run(*command)
    before = contents(tmp_path)
    monkeypatch.setattr(os, "fsync", fail_with(error))
    done = run(*(["play", "--resume", tmp_path / "out"] if writer == "save" else command))
    assert done.exit_code != 0
    assert contents(tmp_path) == before
    assert "draft" not in done.stderr
    assert writer != "json" or "3 games" in done.stdout


def test_any_number_of_kills_leave_one_draft(tmp_path):
    save = tmp_path / "game.json"
    run("play", "kota", "--save", save)
    code = "import os; from flowerrules.cli import main; os.fsync = lambda _: os._exit(9); main()"
    for _ in range(3):
        subprocess.run([sys.executable, "-c", code, "play", "--resume", save])
        assert len(contents(tmp_path)) == 3  # the save, its draft and its lock
    run("play", "--resume", save)
    assert list(contents(tmp_path)) == ["game.json"]


def test_a_read_only_save_is_refused_by_its_name(tmp_path):
    save = tmp_path / "game.json"
    run("play", "kota", "--humans", 2, "--save", save)
    save.chmod(0o444)
    done = run("play", "--resume", save, input="\n1/2\n")
    assert done.exit_code == 2
    assert f"{save}: it is read-only" in done.stderr
    assert (
        run("play", "--resume", save, "--save", tmp_path / "copy", input="\n1/2\n").exit_code == 0
    )
    assert [len(load_match(text).history) for _, text in sorted(contents(tmp_path).items())] == [
        1,
        0,
    ]


@pytest.mark.parametrize(
    "games", [("bella-tie", "kota-3-players"), ("kota-3-players", "bella-tie")]
)
def test_a_second_games_pictures_neither_replace_the_firsts_nor_join_them(games, tmp_path):
    first, second = (GAMES / f"{name}.txt" for name in games)
    run("replay", first, "--svg", tmp_path)
    before = contents(tmp_path)
    done = run("replay", second, "--svg", tmp_path)
    assert done.exit_code == 2
    assert "choose another folder" in done.stderr
    assert contents(tmp_path) == before


def test_a_game_that_has_gone_on_adds_its_new_pictures(tmp_path):
    run("replay", "-", "--svg", tmp_path, input=KOTA.split("C: 3/9")[0])
    (tmp_path / "notes.txt").write_text("mine")
    assert run("replay", "-", "--svg", tmp_path, input=KOTA).exit_code == 0
    assert set(contents(tmp_path)) == {"notes.txt", *(f"{step:03}.svg" for step in range(34))}


@pytest.mark.parametrize("writer", ["json", "junit", "case", "save"])
@pytest.mark.parametrize(
    "theirs",
    [
        b'<?xml version="1.0"?>\n<testsuites><testsuite name="pytest"/>',
        b'notes: "type": "playtest"',
    ],
    ids=["pytest", "notes"],
)
def test_no_output_replaces_a_strangers_file(writer, theirs, tmp_path):
    (tmp_path / "out").write_bytes(theirs)
    done = run(*WRITERS[writer](tmp_path / "out"))
    assert done.exit_code == 2
    assert contents(tmp_path) == {"out": theirs}


def interrupt(*arguments):
    raise KeyboardInterrupt


@pytest.mark.parametrize("writer", ["json", "junit"])
def test_a_whole_report_replaces_an_earlier_one_and_a_part_never_does(
    writer, tmp_path, monkeypatch
):
    command = WRITERS[writer](tmp_path / "out")
    assert run(*command).exit_code == 0
    assert run(*command).exit_code == 0
    before = contents(tmp_path)
    monkeypatch.setattr("flowerrules.cli.conform.library_engine", interrupt)
    monkeypatch.setitem(BY_NAME, "greedy", interrupt)
    done = run(*command)
    assert done.exit_code == 130
    assert contents(tmp_path) == before
    assert "interrupted" in done.stdout
    assert "is left as it is" in done.stderr


def test_of_two_runs_on_one_save_the_first_goes_on_and_the_second_says_why_not(tmp_path):
    save = tmp_path / "game.json"
    run("play", "kota", "--humans", 2, "--save", save)
    command = [*COMMAND, "play", "--resume", save]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as first:
        first.stdout.readline()
        second = run("play", "--resume", save, "--humans", 0)
        first.communicate(b"\n1/2\n")
    assert second.exit_code == 2
    assert "is in use by another run" in second.stderr
    assert first.returncode == 0
    assert len(load_match(save.read_bytes()).history) == 1
    assert list(contents(tmp_path)) == ["game.json"]


def test_the_folder_is_synced_once_the_file_is_in_its_place(tmp_path, monkeypatch):
    synced = []
    monkeypatch.setattr(
        os, "fsync", lambda handle: synced.append((os.fstat(handle).st_ino, report.exists()))
    )
    run(*WRITERS["json"](report := tmp_path / "out"))
    assert synced == [(report.stat().st_ino, False), (tmp_path.stat().st_ino, True)]


def test_a_link_stays_a_link_a_mode_stays_and_a_device_is_written_to(tmp_path):
    real = tmp_path / "real"
    link = tmp_path / "link"
    real.touch(0o640)
    link.symlink_to(real)
    run(*WRITERS["json"](link))
    assert link.is_symlink()
    assert real.stat().st_mode & 0o777 == 0o640
    assert json.loads(real.read_text())["games"] == 3
    assert run(*WRITERS["json"](os.devnull)).exit_code == 0


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("play kota <&-", b"standard input is closed"),
        ("replay - <&-", b"standard input is closed"),
        ("conform --cases - <&-", b"standard input is closed"),
        ("demo >&-", b"standard output is closed"),
        ("playtest kota --games 0 2>&-", b""),
    ],
)
def test_a_closed_stream_gets_a_message(line, cause):
    done = subprocess.run(["sh", "-c", f'"$@" {line}', "sh", *COMMAND], capture_output=True)
    assert done.returncode == 2
    assert done.stderr.strip().removeprefix(b"Error: ") == cause


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_one_output_that_fails_does_not_cost_the_others(tmp_path):
    case = tmp_path / "case.json"
    done = run("conform", "--game", "kota", "--junit", "/dev/full", "--save", case, *WRONG)
    assert done.exit_code == 2
    assert case.exists()
    assert "kota.beat.higher-number" in done.stdout
