"""The pictures in the README. ``python -m tests.render.test_pictures`` draws them anew."""

import pytest

from flowerrules import load_match, render
from tests.traceability.scan import ROOT

MOMENTS = {"kota-bunga": 3, "bella-bluemchen": 58}  # steps into the annotated games
PLAYERS_LABELS = {"assumed": "This meadow and die are our assumptions."}


def picture(game_id):
    match = load_match((ROOT / f"docs/games/{game_id}.txt").read_bytes())
    state = match.state_at(MOMENTS[game_id])
    view = match.game.view(state, match.game.to_act(state))
    return render.svg(view, names=match.names, labels=PLAYERS_LABELS) + "\n"


@pytest.mark.parametrize("game_id", MOMENTS)
def test_the_readmes_pictures_are_current(game_id):
    path = f"docs/pictures/{game_id}.svg"
    assert path in (ROOT / "README.md").read_text(encoding="utf-8")
    assert (ROOT / path).read_text(encoding="utf-8") == picture(game_id)


if __name__ == "__main__":
    for name in MOMENTS:
        (ROOT / f"docs/pictures/{name}.svg").write_text(picture(name), encoding="utf-8")
