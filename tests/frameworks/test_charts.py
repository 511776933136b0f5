"""Charts with names that their font lacks, and on a drive without locks."""

import errno
from xml.etree import ElementTree

import matplotlib
import pytest
from attrs import evolve

from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules.bots import greedy_bot, random_bot
from flowerrules.playtest import compare, run
from tests.cli.helpers import run as command
from tests.cli.test_review import THROWN_AWAY


def drawn_texts(draw, file):
    """A missing glyph is a warning, which fails the test."""
    with matplotlib.rc_context({"svg.fonttype": "none"}):
        draw(file)
    return [text.strip() for text in ElementTree.parse(file).getroot().itertext()]


@pytest.mark.parametrize(("other", "fallback"), [("Zoë", "A"), ("A", "(A)")])
def test_a_player_whose_name_the_font_lacks_is_drawn_as_the_seats_letter(other, fallback, tmp_path):
    game = THROWN_AWAY.replace("Ana", "李").replace("Ben", other)
    texts = drawn_texts(
        lambda file: command("review", "-", "--plot", file, input=game), tmp_path / "a.svg"
    )
    assert {other, fallback} <= set(texts)
    assert "李" not in texts


def test_bots_and_flowers_whose_names_the_font_lacks_are_numbered(tmp_path):
    rules = bella.Rules(2, meadow=[("菊", 3), ("Mohn", 3)])
    a = run(rules, {"李": greedy_bot, "李白": random_bot}, games=20, workers=1)
    assert {"bot 1", "bot 2"} <= set(drawn_texts(a.plot, tmp_path / "a.svg"))
    b = run(evolve(rules, meadow=[("菊", 2), ("梅", 2)]), random_bot, games=20, seed=1, workers=1)
    texts = "\n".join(drawn_texts(compare(a, b).plot, tmp_path / "b.svg"))
    assert "flower 1 3, Mohn 3" in texts
    assert "flower 1 2, flower 3 2" in texts


def test_a_name_is_drawn_if_any_configured_font_has_it(tmp_path):
    name = "\N{SCRIPT SMALL G}"  # matplotlib ships both fonts, and only the second has this
    report = run(kota.Rules(2), {name: random_bot}, games=3, workers=1)
    assert "bot 1" in drawn_texts(report.plot, tmp_path / "a.svg")
    with matplotlib.rc_context({"font.family": ["DejaVu Sans", "STIXGeneral"]}):
        assert name in drawn_texts(report.plot, tmp_path / "b.svg")


def test_the_stronger_bots_name_stays_text_in_the_note(tmp_path):
    report = run(kota.Rules(2), {r"$\oops$": greedy_bot, "b": random_bot}, games=100, workers=1)
    assert r"$\oops$ is the stronger" in " ".join(drawn_texts(report.plot, tmp_path / "a.svg"))


def test_a_chart_is_written_to_a_drive_without_locks(tmp_path, monkeypatch):
    def flock(*arguments):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr(pytest.importorskip("fcntl"), "flock", flock)
    run(kota.Rules(2), random_bot, games=3, workers=1).plot(tmp_path / "a.png")
    assert [path.name for path in tmp_path.iterdir()] == ["a.png"]
