import pytest

from tools import ROOT
from tools.pictures import MOMENTS, picture


@pytest.mark.parametrize("game_id", MOMENTS)
def test_the_readmes_pictures_are_current(game_id):
    path = f"docs/pictures/{game_id}.svg"
    assert path in (ROOT / "README.md").read_text(encoding="utf-8")
    assert (ROOT / path).read_text(encoding="utf-8") == picture(game_id)
