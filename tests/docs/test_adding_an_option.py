"""The architecture page's example, followed in a copy of the package."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from textwrap import dedent, indent

import flowerrules
from tools import ROOT

PAGE = (ROOT / "docs/architecture.rst").read_text(encoding="utf-8")
ROUND_TRIP = """
from flowerrules import Match, kota_bunga, load_match, to_json, to_transcript
match = Match.start(kota_bunga.Rules(2, low_wins=True), seed=1).play("1/2")
assert load_match(to_json(match)) == load_match(to_transcript(match)).with_seed(1) == match
print(to_transcript(match))
"""


def example(language):
    return dedent(re.search(rf"code-block:: {language}\n\n((?: {{6}}.*\n)+)", PAGE)[1])


def test_a_new_option_reaches_the_commands_the_pictures_and_the_records(tmp_path):
    game = shutil.copytree(Path(flowerrules.__file__).parent, tmp_path / "flowerrules")
    game /= "kota_bunga"
    with (game / "rulebook.toml").open("a", encoding="utf-8") as rulebook:
        rulebook.write(example("toml"))
    model, after = (game / "model.py").read_text(encoding="utf-8"), "\n    def __attrs_post_init__"
    model = model.replace(after, indent(example("python"), "    ") + after, 1)
    (game / "model.py").write_text(model, encoding="utf-8")

    def python(*words, typed=""):
        command, environment = [sys.executable, *words], os.environ | {"PYTHONUTF8": "1"}
        return subprocess.check_output(
            command, cwd=tmp_path, env=environment, input=typed, encoding="utf-8"
        )

    def command(line, typed=""):
        return python("-m", "flowerrules", *line.split(), typed=typed)

    assert "A lower number wins." in " ".join(command("demo --help").split())
    assert "wins." in command("demo kota --low-wins --seed 1")
    assert "kota.house.low-wins" in command("rules upside down variant")
    assert "Low wins" in command("playtest kota --games 8 --workers 1 --compare low_wins")

    assert "Low wins" in command("play kota --low-wins --seed 1 --save game.json", "quit\n")
    assert json.loads((tmp_path / "game.json").read_bytes())["rules"]["low_wins"] is True
    assert "Options: low_wins=true" in python("-c", ROUND_TRIP)

    command("replay game.json --svg pictures")
    assert "Low wins" in min(tmp_path.glob("pictures/*.svg")).read_text(encoding="utf-8")
