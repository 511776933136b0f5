import pytest

from flowerrules import Match, load_match, load_scoresheet, to_json
from flowerrules import kota_bunga as kota
from tests.cli.helpers import Terminal, run
from tests.helpers import table

LEFT = "\x1b[D"
UP = "\x1b[A"


@pytest.fixture
def save(tmp_path):
    return tmp_path / "game.json"


@pytest.mark.parametrize("locale", ["C.UTF-8", "C"])
def test_the_arrow_keys_edit_a_line_and_recall_one(save, locale):
    pytest.importorskip("readline")
    with Terminal("follow", "--hand-size", 3, "--save", save, LC_ALL=locale) as screen:
        screen.answer("clockwise:", f"Jörg, Bn{LEFT}e")
        screen.answer("Enter:", "jö")
        screen.answer("37 78:", "12 13")
        screen.answer("37 78:", f"{UP} 14")
        screen.until("Jörg>")
    sheet = load_scoresheet(save.read_bytes())
    assert sheet.names == ("Jörg", "Ben")
    assert sheet.view.hand == kota.parse_cards("1/2 1/3 1/4")


def test_the_history_shows_nobody_what_the_last_player_typed(save):
    pytest.importorskip("readline")
    save.write_text(to_json(Match.from_state(table("1/2 3/4 3/8", "5/6 7/8"), seed=1)))
    with Terminal("play", "--resume", save) as screen:
        screen.answer("press Enter.", "")
        screen.answer(">", "3/4 3/8 1/2")
        screen.answer(">", "1/2")
        screen.until("\x1b[2J")
        seen = screen.answer("press Enter.", f"{UP * 3}3/4")
        screen.answer("press Enter.", "")
        seen += screen.answer("B>", f"{UP * 3}5/6")
        seen += screen.until("\x1b[2J")
        screen.until("press Enter.")
    assert "3/4" not in seen
    assert len(load_match(save.read_bytes()).history) == 2


def test_the_prompts_work_where_python_has_no_readline(tmp_path, save):
    (tmp_path / "readline.py").write_text("raise ImportError")
    with Terminal("follow", "--save", save, PYTHONPATH=str(tmp_path)) as screen:
        screen.answer("clockwise:", "Ana, Ben")
        assert "Which of them are you?" in screen.until("Enter:")


def test_players_are_told_when_the_screen_cannot_be_cleared():
    assert "can't be cleared" in run("play", "kota", "--humans", 2).output
    assert "can't be cleared" not in run("play", "kota").output
