"""``python -m tools.pictures`` draws the pictures in the README."""

from flowerrules import load_match, render
from tools import ROOT

MOMENTS = {"kota-bunga": 3, "bella-bluemchen": 58}  # steps into the annotated games
PLAYERS_LABELS = {"assumed": "This meadow and die are our assumptions."}


def picture(game_id: str) -> str:
    match = load_match((ROOT / f"docs/games/{game_id}.txt").read_bytes())
    state = match.state_at(MOMENTS[game_id])
    view = match.game.view(state, match.game.to_act(state))
    return render.svg(view, names=match.names, labels=PLAYERS_LABELS) + "\n"


if __name__ == "__main__":
    for name in MOMENTS:
        (ROOT / f"docs/pictures/{name}.svg").write_text(picture(name), encoding="utf-8")
