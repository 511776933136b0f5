import os
import shlex
import subprocess

import click
import pytest

import flowerrules
from flowerrules.cli import commands
from tests.cli.helpers import COMMAND, run, spawn
from tests.cli.test_files import WRITERS, interrupt

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX terminals and pipes")


def test_help_and_version():
    assert (
        spawn("--version").stdout.decode().strip()
        == f"flowerrules, version {flowerrules.__version__}"
    )
    for name in commands.commands:
        assert name in run("--help").output
        assert run(name, "--help").output.startswith("Usage:")


@pytest.mark.parametrize("arguments", [["demo", "bella"], ["--help"], ["rules", "李"]])
def test_a_terminal_that_is_not_utf_8(arguments):
    done = spawn(*arguments, PYTHONIOENCODING="ascii")
    assert b"Traceback" not in done.stderr
    assert done.returncode == (arguments[0] == "rules")


@posix_only
@pytest.mark.parametrize("arguments", [["demo"], ["rules"], ["--help"]])
def test_a_closed_pipe_is_quiet(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, *arguments], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert done.stderr == b""


@posix_only
@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_colour_on_a_terminal_unless_no_color(no_color, coloured):
    screen, terminal = os.openpty()
    environment = os.environ | {"NO_COLOR": no_color}
    subprocess.run(
        [*COMMAND, "rules", "kota.pass.free"], stdout=terminal, env=environment, check=True
    )
    assert (b"\x1b[" in os.read(screen, 4096)) == coloured
    os.close(screen)
    os.close(terminal)


@pytest.mark.parametrize("name", commands.commands)
def test_ctrl_c_exits_with_130_in_every_command(name, monkeypatch):
    monkeypatch.setattr(commands.commands[name], "parse_args", interrupt)
    assert run(name).exit_code == 130


def test_ctrl_c_exits_with_130_in_a_review_and_in_the_questions_of_follow(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(click, "open_file", interrupt)
    monkeypatch.setattr("builtins.input", interrupt)
    assert run("review", "-").exit_code == 130
    assert run("follow").exit_code == 130


@posix_only
def test_the_hint_to_run_a_saved_case_can_be_pasted(tmp_path):
    case = tmp_path / "Ana's $case.json"
    hint = run(*WRITERS["case"](case)).stdout.rpartition("again: ")[2]
    assert shlex.split(hint) == ["--cases", str(case)]
