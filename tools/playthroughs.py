"""``python -m tools.playthroughs`` writes OpenSpiel's record of one game of each."""

from open_spiel.python.algorithms import generate_playthrough

import flowerrules.adapters.openspiel  # noqa: F401 (registers the games)
from tools import ROOT

FOLDER = ROOT / "tests/frameworks/playthroughs"
GAMES = {
    "kota.txt": "flowerrules_kota_bunga(hand_size=3,play_on=True,players=3)",
    "bella.txt": "flowerrules_bella_bluemchen(die=1;2;bella,meadow=aster 2;iris 1;rose 1)",
}

if __name__ == "__main__":
    for name, game in GAMES.items():
        text = generate_playthrough.playthrough(game, None, seed=1)
        (FOLDER / name).write_text(text, encoding="utf-8")
