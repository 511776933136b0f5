import json
import re
from pathlib import Path
from string import ascii_uppercase

import pytest

from flowerrules import Match, load_match, load_scoresheet, to_json
from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules.typed_input.loading import load
from tests.cli.helpers import Terminal, run, typed, unwrapped

GERMAN = {"LANGUAGE": "", "LC_ALL": "de_DE.UTF-8", "PYTHONUTF8": "1"}


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_whole_game_in_german_with_slips_an_undo_a_kill_and_a_resume():
    with Terminal("follow", "--hand-size", "5", **GERMAN) as table:
        table.answer("Uhrzeigersinn:", "Jörg, Ana und Ben")
        table.answer("Enter:", "jö")
        table.answer("37 78:", "12 13 56 46")
        assert "Jede Person hat 5 Karten" in table.answer("37 78:", "21, 1-3 56 4/6  35")
        assert "Tipp: " in table.answer("Jörg>", "zwei Einsen")
        table.answer("Ana>", "56 26")
        assert "Die Karte 5/6 hast du selbst." in table.answer("Ana>", "44")
        assert "2/4 3/4" in table.answer("Ana>", "14 24")
        table.answer("Ben>", "zurück")
        table.answer("Ana>", "24 34")
        table.answer("Ben>", "passe")
        table.until("Jörg>")
    (save,) = Path().glob("*.json")
    assert len(load_scoresheet(save.read_bytes()).history) == 3
    with Terminal("follow", "--resume", save.name, **GERMAN) as table:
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


@pytest.mark.parametrize(
    ("game", "before"),
    [("kota", ()), ("kota", ("Ana, Ben",)), ("bella", ()), ("bella", ("", "", "Ana, Ben"))],
)
def test_quit_leaves_the_questions(game, before):
    done = run("follow", game, "--save", "game.json", input=typed(*before, "q", "A, B", "", "a"))
    assert done.exit_code == 0
    assert "Choose one of" not in done.output
    assert not Path("game.json").exists()


def test_bella_bluemchen_takes_the_real_die_and_advises():
    lines = "", "", "Ana, Ben", "Rose", "mohn", "mawar", "ben", "6", "bella", "mohn", "Klee", "3"
    done = run("follow", "bella", "--save", "game.json", input=typed(*lines))
    assert "[bella.die.faces]" in done.output
    assert "It takes 1 flower" in unwrapped(done.output)
    match = load_match(Path("game.json").read_bytes())
    assert list(map(sum, match.state.collected)) == [0, 1]
    assert match.state.face == 3


def test_the_same_real_position_gets_the_same_advice():
    lines = "", "", "A, B", "rose", "mohn", "rose", "b"
    run("follow", "bella", "--save", "game.json", input=typed(*lines))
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


def saved(name="game.json"):
    return load(Path(name).read_bytes())


def test_undo_goes_back_one_question_at_a_time_also_from_the_first_turn():
    set_up = "Ana, Ben, Cleo", "ana", "13 14", "ben"
    back = "undo", "cleo", "undo", "undo", "23 24", "undo", "undo", "ben", "12 34"
    done = run("follow", "--hand-size", 2, "--save", "game.json", input=typed(*set_up, *back))
    asked = re.findall("Who plays|are you|Your cards|Who holds", done.output)
    assert asked == [
        *("Who plays", "are you", "Your cards", "Who holds"),
        *("Who holds", "Who holds", "Your cards", "Who holds"),
        *("Your cards", "are you", "Your cards"),
    ]
    assert saved().view.seat == 1
    assert saved().view.hand == kota.parse_cards("1/2 3/4")


def test_undo_at_the_first_question_asks_it_again():
    done = run("follow", "--save", "game.json", input=typed("undo", "A, B", "", "a"))
    assert "This is the first question." in done.output
    assert saved().names == ("A", "B")


def test_the_box_is_asked_for_first_and_enter_takes_ours():
    lines = "", "", "A, B", "rose", "mohn", "rose", "b"
    output = unwrapped(run("follow", "bella", "--save", "game.json", input=typed(*lines)).output)
    order = ["Your meadow", "8 squares and 24 flowers", "your die", "6 faces", "Who plays"]
    assert sorted(order, key=output.index) == order
    assert "our assumptions" not in output
    assert saved().rules == bella.Rules(2)


@pytest.mark.parametrize(
    ("options", "first"),
    [
        ((), ("Mohn 2, Klee 1", "1, 2, 34")),
        (("--die", "1, 2, 34"), ("Mohn 2, Klee 1",)),
        (("--meadow", "Mohn 2, Klee 1", "--die", "1, 2, 34"), ()),
    ],
)
def test_a_wrong_box_is_read_back_and_corrected_with_undo(options, first):
    again = "undo", "undo", "Mohn 2, Klee 4", "1, 2, 3, 4"
    lines = *first, *again, "A, B", "mohn", "klee", "klee", "a"
    done = run("follow", "bella", *options, "--save", "game.json", input=typed(*lines))
    for read_back in ("Mohn (2), Klee (1).", "3 faces: 1, 2, 34.", "Klee (4).", "1, 2, 3, 4."):
        assert read_back in unwrapped(done.output)
    assert saved().rules == bella.Rules(2, meadow=[("Mohn", 2), ("Klee", 4)], die=[1, 2, 3, 4])


def test_a_meadow_that_the_given_die_cannot_walk_is_asked_again():
    lines = "Mohn 1, Klee 1, Rose 1", "Mohn 1, Klee 1"
    output = unwrapped(run("follow", "bella", "--die", "3", input=typed(*lines)).output)
    assert "can't reach every square" in output
    assert "Who plays?" in output


@pytest.mark.parametrize(
    "command",
    [("demo", "bella"), ("play", "bella"), ("play", "--resume"), ("follow", "--resume")],
)
def test_a_box_is_read_back_before_play(command):
    box = "--meadow", "Mohn 2, Stein 0, Klee 3", "--die", "1, 34, bella"
    run("play", "bella", *box, "--real-dice", "--save", "game.json")
    output = unwrapped(run(*command, *(["game.json"] if "--resume" in command else box)).output)
    before_play = output.partition("Face up")[0]
    assert "3 squares and 5 flowers: Mohn (2), Stein (0), Klee (3)." in before_play
    assert "The die has 3 faces: 1, 34, Bella." in before_play


def test_a_second_game_keeps_the_people_and_the_box_and_replaces_no_file():
    Path("game-2.json").write_text("precious")
    game = "mohn", "klee", "klee", "a", "1", "", ""
    lines = "Mohn 0, Klee 2", "1", "A, B", *game, "maybe", "yes", *game, ""
    done = run("follow", "bella", "--save", "game.json", input=typed(*lines))
    assert done.exit_code == 0
    assert done.output.count("A wins.") == 2
    assert done.output.count("The meadow has") == 2
    assert Path("game-2.json").read_text() == "precious"
    assert saved("game-3.json") == saved("game.json")


def test_a_second_game_is_offered_after_a_resumed_one():
    set_up = typed("A, B, C", "b", "14 24", "a")
    run("follow", "--hand-size", 2, "--save", "game.json", input=set_up)
    run("follow", "--resume", "game.json", input=typed("12 13", "", "y", "12 34"))
    (second,) = Path().glob("kota-bunga-*.json")
    assert saved().view.winners == {0}
    assert saved(second).names == ("A", "B", "C")
    assert saved(second).view.to_act == 1


@pytest.mark.parametrize(
    ("names", "english", "german"),
    [
        ("ana ben and cleo", "Put commas between them", "wo jeder Name endet"),
        ("Ana, ana", "'ana' is there twice", "'ana' kommt zweimal vor"),
        ("Ana, B#n", "because of the #", "wegen des Zeichens #"),
        ("Ana, Roll", "can't begin with 'Roll'", "nicht mit 'Roll' beginnen"),
        ("Ana, B\x1b[Dn", "has a control character", "enthält ein Steuerzeichen"),
        ("Ana, " + "n" * 65, "at most 64 characters", "höchstens 64 Zeichen"),
        (", ".join(ascii_uppercase), "the limit is 24", "höchstens 24 Namen"),
    ],
)
def test_a_fault_in_the_names_gives_its_true_cause(names, english, german):
    for language, cause in (("en", english), ("de", german)):
        done = run("follow", "--language", language, input=typed(names))
        assert cause in unwrapped(done.output)


@pytest.mark.parametrize(("answer", "played"), [("17", "1/7"), ("18", "1/8"), ("17 27", "1/7 2/7")])
def test_after_a_list_of_meanings_an_answer_means_what_it_always_does(answer, played):
    Path("game.txt").write_text("Game: kota\nPlayers: A, B, C, D\nA: 1/2\n")
    done = run("follow", "--resume", "game.txt", "--save", "game.json", input=typed("77", answer))
    assert "1/7 2/7, 1/7 3/7" in done.output
    assert saved().history[-1].action == kota.Play(kota.parse_cards(played))


def test_a_second_run_takes_the_next_name_while_the_first_still_asks():
    with Terminal("follow") as first:
        assert "-1.json" in first.until("clockwise:")
        assert "-2.json" in run("follow", input=typed("A, B", "", "a")).output
    assert [path.name[-6:] for path in Path().glob("*.json")] == ["2.json"]


@pytest.mark.parametrize(
    ("lines", "prompt"),
    [
        ((), "clockwise:"),
        (("A, B", "a", "12 13"), "A>"),
        (("A, B", "a", "12 13", "hand"), "nothing:"),
        (("A, B", "a", "12 13", "11", ""), "to stop:"),
    ],
)
def test_ctrl_c_exits_with_130_at_any_prompt(lines, prompt):
    with Terminal("follow", "--hand-size", "2") as table:
        table.type(typed(*lines))
        table.until(prompt)
        assert table.interrupt() == 130
