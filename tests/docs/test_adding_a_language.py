"""The guide to adding a language, followed in a copy of the package."""

import os
import re
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

from babel.messages.pofile import write_po

import flowerrules
from tests.helpers import copy_source
from tools import ROOT, catalogues

PAGE = (ROOT / "docs/guides/adding-a-language.rst").read_text(encoding="utf-8")
LIBRARY_CALLS = """
from flowerrules import Match, candidates, kota_bunga, render
match = Match.start(kota_bunga.Rules(2), seed=1)
assert "ходить" in render.svg(match.view(0), language="uk")

view = match.view(match.state.to_act)
assert candidates(view, "одиниця 2", language="uk") == candidates(view, "1/2") != ()
match = match.play("1/2")
assert candidates(match.view(match.state.to_act), "Пасую") == (kota_bunga.Pass(),)
"""


def examples(language):
    blocks = re.findall(rf"code-block:: {language}\n\n((?: {{6}}.*\n|\n)+)", PAGE)
    return [dedent(block).strip() for block in blocks]


def run(folder, *arguments, typed=""):
    environment = os.environ | {"PYTHONUTF8": "1", "PYTHONPATH": str(folder / "src")}
    return subprocess.check_output(
        [sys.executable, *arguments], cwd=folder, env=environment, input=typed, encoding="utf-8"
    )


def run_command(folder, line, typed=""):
    module_and_arguments = line.removeprefix("$ ").removeprefix("python -m ").split()
    return run(folder, "-m", *module_and_arguments, typed=typed)


def fill_in(path, translations):
    """Do what a translator's editor does: change entries, and add none."""
    catalogue = catalogues.read(path.read_text(encoding="utf-8"))
    for message in catalogues.read(translations):
        if message.id:
            catalogue.get(message.id, message.context).string = message.string
    with path.open("wb") as file:
        write_po(file, catalogue)


def entries_left(output):
    return int(re.search(r"^uk: (\d+) entries", output, re.MULTILINE)[1])


def test_a_new_language_reaches_the_commands_the_pictures_and_typed_moves(tmp_path):
    copy_source(Path(flowerrules.__file__).parent, tmp_path / "src/flowerrules")
    copy_source(ROOT / "tools", tmp_path / "tools")
    code_path, catalogue_path = (tmp_path / path for path in re.findall(r"``(src/\S+)``", PAGE))
    create, compile_, try_it = examples("console")

    code = code_path.read_text(encoding="utf-8")
    code = re.sub(r"(?m)^LANGUAGES\b.*", examples("python")[0], code)
    code_path.write_text(code, encoding="utf-8")
    left_at_first = entries_left(run_command(tmp_path, create))
    fill_in(catalogue_path, examples("po")[0])
    # The fifth entry is a setting of the search, which was never missing.
    assert entries_left(run_command(tmp_path, compile_)) == left_at_first - 4

    rules, play = try_it.splitlines()
    first_answer = run_command(tmp_path, rules).splitlines()[0]
    assert "[kota.pass.binding]" in first_answer
    typed = "\n".join(["1/2", "пасую", "пасую", "quit", ""])
    assert "пасує." in run_command(tmp_path, play, typed=typed)
    run(tmp_path, "-c", LIBRARY_CALLS)
