"""The guide's recipes for PyInstaller and zipapp."""

import json
import shutil
from ast import literal_eval

import pytest

from tests.shipping.helpers import GAME, follow_recipe, fresh_venv, run

EXTRAS = {"chardet", "click", "filelock", "hypothesis", "loky", "matplotlib", "numpy", "psutil"}


@pytest.fixture(scope="module")
def frozen(wheel, tmp_path_factory):
    """The folder of a build. Extras are installed, as on a developer's machine."""
    folder = tmp_path_factory.mktemp("frozen")
    python = fresh_venv(folder / "venv", f"{wheel}[cli,plot,testing]", "pyinstaller", "pip")
    shutil.copy(GAME, folder)
    follow_recipe("pyinstaller", python, wheel, folder)
    shutil.rmtree(folder / "venv")
    return folder


def test_a_frozen_game_gives_the_same_results_and_starts_once(frozen, expected, tmp_path):
    assert json.loads(run(frozen / "dist/game/game", cwd=tmp_path).stdout) == expected
    assert (tmp_path / "starts.txt").read_text() == "started\n"


def test_a_frozen_game_holds_no_extra_that_it_does_not_use(frozen):
    _, modules = literal_eval((frozen / "build/game/PYZ-00.toc").read_text(encoding="utf-8"))
    packages = {name.split(".")[0] for name, *_ in modules}
    assert {"flowerrules", "cattrs"} <= packages
    assert not packages & EXTRAS


def test_a_zipapp_gives_the_same_results(wheel, expected, tmp_path):
    python = fresh_venv(tmp_path / "venv", "pip")
    shutil.copy(GAME, tmp_path)
    follow_recipe("zipapp", python, wheel, tmp_path)
    shutil.rmtree(tmp_path / "app")
    assert json.loads(run(python, "game.pyz", cwd=tmp_path).stdout) == expected
