import json
import os
import pty
import subprocess
from pathlib import Path

import pytest

from flowerrules import Match, load_match, load_scoresheet, to_json
from flowerrules import kota_bunga as kota
from tests.cli.helpers import COMMAND, run, unwrapped


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def typed(*lines):
    return "".join(f"{line}\n" for line in lines)


class Terminal:
    """The command on a real terminal, in a German locale."""

    def __init__(self, *arguments):
        self.end, theirs = pty.openpty()
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
        german = os.environ | {"LANGUAGE": "", "LC_ALL": "de_DE.UTF-8", "PYTHONUTF8": "1"}
        self.child = subprocess.Popen([*COMMAND, *arguments], env=german, **streams)
        os.close(theirs)

    def until(self, wanted):
        shown = b""
        while wanted.encode() not in shown:
            shown += os.read(self.end, 4096)  # which fails if the command has ended
        return unwrapped(shown.decode())

    def answer(self, prompt, line):
        shown = self.until(prompt)
        os.write(self.end, f"{line}\n".encode())
        return shown

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.child.kill()
        self.child.wait()
        os.close(self.end)


def test_a_whole_game_in_german_with_slips_an_undo_a_kill_and_a_resume():
    with Terminal("follow", "--hand-size", "5") as table:
        table.answer("Uhrzeigersinn:", "Jörg, Ana und Ben")
        table.answer("Enter:", "jö")
        table.answer("37 78:", "12 13 56 46")
        assert "Jede Person hat 5 Karten" in table.answer("37 78:", "21, 1-3 56 4/6  35")
        assert "Tipp: " in table.answer("Jörg>", "zwei Einsen")
        table.answer("Ana>", "56 26")
        assert "Die Karte 5/6 hast du selbst." in table.answer("Ana>", "44")
        assert "3) 2/4 3/4" not in table.answer("Abbrechen:", "1")
        table.answer("Ben>", "zurück")
        table.answer("Ana>", "24 34")
        table.answer("Ben>", "passe")
        table.until("Jörg>")
    (save,) = Path().glob("*.json")
    assert len(load_scoresheet(save.read_bytes()).history) == 3
    with Terminal("follow", "--resume", save.name) as table:
        assert "Noch nicht gesehen: 1/4 1/5 1/6" in table.answer("Jörg>", "66")
        table.answer("Ana>", "P")
        table.answer("Jörg [3/5]>", "")
        table.answer("zurück:", "")
        table.until("Jörg gewinnt.")
    sheet = load_scoresheet(save.read_bytes())
    played = [kota.format_action(sheet.rules, step.action) for step in sheet.history]
    assert played == ["1/2 1/3", "2/4 3/4", "pass", "4/6 5/6", "pass", "3/5"]


def test_an_onlooker_is_asked_who_opens_and_may_undo_the_last_set():
    lines = "C, c", "X Y", "undo", "A B", "", "x", "b", "12 13", "undo", "2", "quit"
    done = run("follow", "--hand-size", 2, "--save", "game.json", input=typed(*lines))
    assert "Choose one of: A, B" in done.output
    assert "Try:" not in done.output
    assert load_scoresheet(Path("game.json").read_bytes()).view.hand_sizes == (2, 1)


@pytest.mark.parametrize(("name", "short"), [("Quinn", "q"), ("Q", "Q"), ("Batal", "batal")])
def test_a_name_that_looks_like_a_command_can_be_chosen(name, short):
    run("follow", "--save", "game.json", input=typed(f"Ana, {name}", "", short, "quit"))
    assert load_scoresheet(Path("game.json").read_bytes()).view.to_act == 1


@pytest.mark.parametrize("game", ["kota", "bella"])
@pytest.mark.parametrize("before", [(), ("Ana, Ben",)])
def test_quit_leaves_the_questions(game, before):
    done = run("follow", game, "--save", "game.json", input=typed(*before, "q", "A, B", "", "a"))
    assert done.exit_code == 0
    assert "Choose one of" not in done.output
    assert not Path("game.json").exists()


def test_bella_bluemchen_takes_the_real_die_and_advises():
    lines = "Ana, Ben", "Rose", "mohn", "mawar", "ben", "6", "bella", "mohn", "Klee", "3"
    done = run("follow", "bella", "--save", "game.json", input=typed(*lines))
    assert "[bella.die.faces]" in done.output
    assert "It takes 1 flower" in unwrapped(done.output)
    match = load_match(Path("game.json").read_bytes())
    assert (list(map(sum, match.state.collected)), match.state.face) == ([0, 1], 3)


def test_the_same_real_position_gets_the_same_advice():
    run("follow", "bella", "--save", "game.json", input=typed("A, B", "rose", "mohn", "rose", "b"))
    run("follow", "--resume", "game.json", input=typed("bella"))
    [shown] = {run("follow", "--resume", "game.json", input="").output for _ in range(3)}
    assert "Try: " in shown


def test_each_game_gets_a_new_file_and_a_transcript_is_left_alone():
    text = "Game: kota\nPlayers: A, B\nA: 1/2\n"
    Path("game.txt").write_text(text)
    for _ in range(2):
        run("follow", "--resume", "game.txt", input="p\n")
    saves = [json.loads(path.read_bytes()) for path in Path().glob("*.json")]
    assert [len(each["actions"]) for each in saves] == [2, 2]
    assert Path("game.txt").read_text() == text


def test_a_game_that_we_dealt_is_not_followed_and_a_scoresheet_is_not_played():
    Path("match.json").write_text(to_json(Match.start(kota.Rules(2), seed=1)))
    Path("sheet.txt").write_text("Game: kota\nPlayers: A, B\nA: 1/2\n")
    assert "use flowerrules play --resume" in run("follow", "--resume", "match.json").stderr
    assert "'flowerrules follow' take" in run("play", "--resume", "sheet.txt").stderr
