"""The wheel that ``nox -s shipping`` names, and what the game gives with it in CPython."""

import json
import os
from pathlib import Path

import pytest

from tests.shipping.helpers import GAME, fresh_venv, run


@pytest.fixture(scope="session")
def wheel():
    return Path(os.environ["FLOWERRULES_WHEEL"]).resolve()


@pytest.fixture(scope="session")
def plain_python(wheel, tmp_path_factory):
    """A Python with the wheel alone."""
    return fresh_venv(tmp_path_factory.mktemp("plain"), wheel)


@pytest.fixture(scope="session")
def expected(plain_python, tmp_path_factory):
    return json.loads(run(plain_python, GAME, cwd=tmp_path_factory.mktemp("game")).stdout)
