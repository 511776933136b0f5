"""Drives that lack locks, modes or fsync. A stand-in makes the system call fail as theirs does."""

import errno
import os
import stat
from contextlib import nullcontext
from pathlib import Path
from types import SimpleNamespace

import click
import pytest

from flowerrules import files
from tests.cli.helpers import run
from tests.cli.test_files import WRITERS, contents

fcntl = pytest.importorskip("fcntl")


def failing(number):
    def call(*arguments, **options):
        raise OSError(number, os.strerror(number))

    return call


@pytest.mark.parametrize("number", [errno.ENOLCK, errno.EOPNOTSUPP])
@pytest.mark.parametrize("writer", WRITERS)
def test_a_drive_without_locks_gets_every_file_and_no_litter(writer, number, tmp_path, monkeypatch):
    monkeypatch.setattr(fcntl, "flock", failing(number))
    done = run(*WRITERS[writer](tmp_path / "out"))
    assert done.exit_code == (1 if writer == "case" else 0)
    assert done.stderr == ""
    assert contents(tmp_path)
    assert all(content and name[0] != "." for name, content in contents(tmp_path).items())


@pytest.mark.filterwarnings("ignore:flock not supported")  # filelock then locks by a file alone
@pytest.mark.parametrize(
    ("module", "call", "number"),
    [
        (fcntl, "flock", errno.ENOLCK),
        (fcntl, "flock", errno.EINVAL),
        (fcntl, "flock", errno.ENOSYS),
        (os, "fsync", errno.EINVAL),
        (os, "fsync", errno.EOPNOTSUPP),
        (os, "chmod", errno.EPERM),
        (os, "chmod", errno.EOPNOTSUPP),
    ],
)
def test_a_game_is_saved_move_by_move(module, call, number, tmp_path, monkeypatch):
    save = tmp_path / "game.json"
    monkeypatch.setattr(module, call, failing(number))
    done = run("play", "kota", "--humans", 2, "--save", save, input="\n1/2\n")
    assert done.exit_code == 0
    assert list(contents(tmp_path)) == ["game.json"]
    assert run("replay", save).output.count("plays 1/2") == 1


def test_a_private_file_stays_private_without_chmod(tmp_path, monkeypatch):
    report = tmp_path / "out"
    report.touch(0o600)
    monkeypatch.setattr(os, "chmod", failing(errno.EPERM))
    files.write(report, b"new")
    assert report.read_bytes() == b"new"
    assert stat.S_IMODE(report.stat().st_mode) == 0o600


def test_two_runs_without_locks_do_not_take_each_others_draft(tmp_path, monkeypatch):
    report = tmp_path / "out"

    def let_another_run_write(handle):
        monkeypatch.setattr(os, "fsync", lambda handle: None)
        files.write(report, b"second")

    monkeypatch.setattr(fcntl, "flock", failing(errno.ENOLCK))
    monkeypatch.setattr(os, "fsync", let_another_run_write)
    files.write(report, b"first")
    assert contents(tmp_path) == {"out": b"first"}


@pytest.mark.parametrize(
    ("module", "call", "number"),
    [
        (os, "open", errno.EACCES),
        (os, "open", errno.EROFS),
        (os, "unlink", errno.EIO),
        (os, "fsync", errno.EIO),
        (os, "replace", errno.EACCES),
    ],
)
@pytest.mark.parametrize("writer", ["save", "json"])
def test_an_error_names_the_file_as_it_was_typed(
    writer, module, call, number, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    with monkeypatch.context() as drive:
        drive.setattr(module, call, failing(number))
        done = run(*WRITERS[writer](Path("out")))
    assert done.exit_code == 2
    assert done.stderr == f"Error: out: {os.strerror(number)}\n"


def test_of_several_files_the_error_names_the_one_at_fault(tmp_path):
    read_only = tmp_path / "b"
    read_only.touch(0o444)
    with pytest.raises(PermissionError) as raised:
        files.write_new([(tmp_path / "a", b"a"), (read_only, b"b")])
    assert raised.value.filename == str(read_only)


def test_a_failed_read_names_its_file(tmp_path, monkeypatch):
    game = tmp_path / "game.txt"
    game.touch()
    broken = SimpleNamespace(read=failing(errno.EIO))
    monkeypatch.setattr(click, "open_file", lambda path, mode: nullcontext(broken))
    assert run("replay", game).stderr == f"Error: {game}: {os.strerror(errno.EIO)}\n"
