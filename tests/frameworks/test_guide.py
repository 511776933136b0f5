import re
import subprocess
import sys
from io import BytesIO
from textwrap import dedent

import cairosvg
from matplotlib.image import imread

from tests.docs.examples import Prompt
from tools import ROOT


def test_every_snippet_of_the_guide_runs_when_pasted():
    text = (ROOT / "docs/guides/frameworks.rst").read_text(encoding="utf-8")
    snippets, prompt = (
        re.findall(r"^\.\. code-block:: python\n((?:\n|   .*)+)", text, re.MULTILINE),
        Prompt(),
    )
    assert len(snippets) == text.count("code-block::") > 0
    for snippet in snippets:
        prompt.paste(dedent(snippet).strip().splitlines())


def test_the_guides_png_shows_the_cards_numbers():
    text = (ROOT / "docs/guides/client.rst").read_text(encoding="utf-8")
    (snippet,), prompt = re.findall(r"code-block:: python\n((?:\n|   .*)+)", text), Prompt()
    prompt.paste(dedent(snippet).strip().splitlines())
    no_numbers = re.sub(r">\d+</text>", "></text>", prompt.locals["picture"])
    pngs = prompt.locals["png"], cairosvg.svg2png(no_numbers.encode(), scale=2)
    drawn, blank = (imread(BytesIO(png))[-130:] for png in pngs)  # the hand
    assert (drawn != blank).any(axis=2).sum() > 28 * 50  # pixels, for 28 numbers


def test_the_worked_example_runs_and_its_learner_learns():
    command = [
        sys.executable,
        ROOT / "examples/learning/learn.py",
        "--hand-size=2",
        "--episodes=600",
        "--games=400",
    ]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    shares = {
        name: float(share) for name, share in re.findall(r"(\w+) \(sat in .*?([\d.]+)%", output)
    }
    assert shares["learner"] > shares["random"]
    assert "The greedy bot's exploitability is 0." in output
