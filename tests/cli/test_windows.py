"""The command on a stand-in for Windows: its name in ``sys.platform``, and a made-up kernel32."""

import ctypes
import os
import sys
from types import SimpleNamespace

import filelock
import pytest
from click import testing

from flowerrules import files
from flowerrules.cli import commands, shell
from tests.cli.helpers import run, unwrapped
from tests.cli.test_files import WRITERS

ESCAPE_CODES = 0x4
CLEAR = "\x1b[2J\x1b[3J\x1b[H"


@pytest.fixture
def windows(monkeypatch):
    system = SimpleNamespace(mode=0x3, is_legacy=False, language=0x0409)

    def get_mode(handle, pointer):
        pointer.contents.value = system.mode
        return 1

    def set_mode(handle, mode):
        if system.is_legacy:
            return 0
        system.mode = mode
        return 1

    kernel32 = SimpleNamespace(
        GetStdHandle=lambda number: {-11: 7}[number],
        GetConsoleMode=get_mode,
        SetConsoleMode=set_mode,
        GetUserDefaultUILanguage=lambda: system.language,
    )
    monkeypatch.setattr(ctypes, "WinDLL", lambda name: kernel32, raising=False)
    # Only our modules are told, since the libraries would call on the real system.
    list(commands.commands.values())  # imports them all
    pretender = PretendedSys()
    for name, module in list(sys.modules.items()):
        if name.startswith("flowerrules.") and getattr(module, "sys", None) is sys:
            monkeypatch.setattr(module, "sys", pretender)
    for name in ("LANG", "PROMPT", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)
    return system


class PretendedSys:
    platform = "win32"

    def __getattr__(self, name):
        return getattr(sys, name)


@pytest.fixture
def console(monkeypatch):
    """The runner's streams pass for a terminal, and click strips no escape code from them."""
    monkeypatch.setattr(testing._NamedTextIOWrapper, "isatty", lambda self: self.name == "<stdout>")

    def play():
        arguments = ["play", "kota", "--humans", "2", "--seed", "1"]
        return testing.CliRunner().invoke(commands, arguments, "\n1/2\n", color=True).output

    return play


def test_the_console_is_told_to_obey_escape_codes_and_a_hand_is_cleared(windows, console):
    assert CLEAR in console()
    assert windows.mode == 0x3 | ESCAPE_CODES


def test_a_console_that_refuses_gets_no_escape_code_and_the_players_are_told(windows, console):
    windows.is_legacy = True
    output = console()
    assert "\x1b" not in output
    assert "can't be cleared" in unwrapped(output)


@pytest.mark.parametrize(
    ("language", "variables", "said"),
    [
        (0x0407, {}, "Personen"),
        (0x0C07, {}, "Personen"),  # Austria
        (0x0421, {}, "pemain"),
        (0x040C, {}, "players"),  # French
        (0x1400, {}, "players"),  # a language that has no number
        (0x0407, {"LANG": "id_ID"}, "pemain"),
        (0x0407, {"LC_ALL": "C"}, "players"),
    ],
)
def test_the_language_is_that_of_windows(language, variables, said, windows, monkeypatch):
    windows.language = language
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert said in run("demo", "kota", "--seed", 1).output


@pytest.mark.parametrize(
    ("path", "for_cmd", "for_powershell"),
    [
        ("game-1.json", "game-1.json", "game-1.json"),
        (r"C:\Spiele\a.json", r'"C:\Spiele\a.json"', r'"C:\Spiele\a.json"'),
        ("Ana's & Ben's (2).json", "\"Ana's & Ben's (2).json\"", "\"Ana's & Ben's (2).json\""),
        ("-a.json", '"-a.json"', '"-a.json"'),
        ("Ana's $home`.json", '"Ana\'s $home`.json"', "'Ana''s $home`.json'"),
        (r"a\%OS%.json", r'"a\\"^%"OS"^%".json"', r'"a\%OS%.json"'),
    ],
)
def test_a_path_is_quoted_for_the_shell(path, for_cmd, for_powershell, windows, monkeypatch):
    assert shell.quote_for_shell(path) == for_powershell
    monkeypatch.setenv("PROMPT", "$P$G")
    assert shell.quote_for_shell(path) == for_cmd


@pytest.mark.parametrize(("writer", "option"), [("save", "--resume"), ("case", "--cases")])
def test_a_hint_is_quoted_for_windows(writer, option, windows, tmp_path):
    file = tmp_path / "our game.json"
    assert f'{option} "{file}"' in run(*WRITERS[writer](file)).output


def test_a_folders_read_only_mark_does_not_keep_files_out(windows, tmp_path, monkeypatch):
    tmp_path.chmod(0o555)
    monkeypatch.setattr(os, "access", lambda path, mode: path.is_dir())  # as Windows answers
    files.require_writable(tmp_path / "game.json")
    tmp_path.chmod(0o755)
    (tmp_path / "game.json").touch()
    with pytest.raises(PermissionError, match="it is read-only"):
        files.require_writable(tmp_path / "game.json")


def test_no_lock_stays_behind_though_an_open_file_cannot_be_removed(windows, tmp_path, monkeypatch):
    class Lock:
        """As filelock 3.25 on Windows, which leaves its file."""

        is_locked = False
        lock_counter = 1

        def __init__(self, marker, **options):
            self.marker = marker

        def acquire(self):
            self.marker.touch()
            Lock.is_locked = True

        def release(self):
            Lock.is_locked = False

    def unlink(path, unlink=os.unlink):
        if Lock.is_locked:
            raise PermissionError
        unlink(path)

    monkeypatch.setattr(filelock, "FileLock", Lock)
    monkeypatch.setattr(os, "unlink", unlink)
    with files.locked(tmp_path / "game.json"):
        assert len(list(tmp_path.iterdir())) == 1
    assert list(tmp_path.iterdir()) == []
