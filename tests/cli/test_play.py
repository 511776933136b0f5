import os
import subprocess

import pytest

from flowerrules import Match, load_match, to_json
from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules.cli.exits import Failure
from flowerrules.cli.savefile import SaveFile
from flowerrules.records import json_documents
from tests.cli.helpers import COMMAND, run, unwrapped
from tests.helpers import table
from tests.typed_input.test_transcripts import BELLA, KOTA


@pytest.fixture
def save(tmp_path):
    return tmp_path / "game.json"


def resumed(save, state, *lines, names=("A", "B (greedy bot)")):
    save.write_text(to_json(Match.from_state(state, seed=1, names=names)))
    return run("play", "--resume", save, input="".join(f"{line}\n" for line in lines))


def test_help_a_hint_a_refusal_and_a_win(save):
    done = resumed(save, table("1/2 7/8", "5/6"), "?", "hint", "pass", "hnit", "8-7", "")
    output = unwrapped(done.output)
    for told in (
        "Legal: 1/2, 7/8",
        "Try: 7/8",
        "[kota.lead.must-play]",
        "did you mean 'hint'?",
        "A [1/2]>",
    ):
        assert told in output
    assert "5/6" not in output
    assert done.exit_code == 0
    assert done.output.splitlines()[-1] == "A wins."
    assert load_match(save.read_bytes()).winners == {0}


def test_undo_goes_back_past_the_bot(save):
    done = resumed(save, table("1/2 3/4 1/7", "5/6 7/8"), "undo", "1/2", "undo")
    assert "there is no move to undo" in done.output
    assert "B (greedy bot) plays" in done.output
    assert len(load_match(save.read_bytes()).history) == 0


def test_at_one_keyboard_a_hand_shows_only_after_its_owner_takes_over(save):
    done = resumed(save, table("1/2 3/4", "5/6 7/8"), "", "1/2", "", names=("A", "B"))
    before, first, second = done.output.split("Pass the keyboard to ")
    assert "Hand" not in before
    assert "3/4" in first
    assert "5/6" not in first
    assert second[0] == "B"
    assert "5/6 7/8" in second
    assert "3/4" not in second


@pytest.mark.parametrize("game", ["kota", "bella"])
def test_leaving_and_resuming_gives_the_same_game(game, save, tmp_path):
    start = ["play", game, "--players", 3, "--bot", "random", "--seed", 4]
    # Trying every move in turn finishes a game, as wrong ones are asked again.
    moves = ["pass", *map(str, kota.deck(kota.Rules(3)))] if game == "kota" else ["", "rose"]
    lines = [f"{move}\n" for move in moves * 200]
    whole = run(*start, "--save", tmp_path / "whole.json", input="".join(lines))
    assert whole.output.rstrip().endswith(("wins.", "win."))
    assert "Saved. To go on" in run(*start, "--save", save, input="".join(lines[:4])).output
    run("play", "--resume", save, input="".join(lines[4:]))
    assert save.read_bytes() == (tmp_path / "whole.json").read_bytes()


def test_a_save_that_draws_on_request_is_played_and_stays_one(tmp_path):
    ended = []
    for auto_chance in (True, False):
        save = tmp_path / f"{auto_chance}.json"
        save.write_text(to_json(Match.start(bella.Rules(2), seed=4, auto_chance=auto_chance)))
        run("play", "--resume", save, input="\nundo\n" + "\nrose\n" * 200)
        ended.append(load_match(save.read_bytes()))
    assert ended[0].winners
    assert ended[0].history == ended[1].history
    assert [match.auto_chance for match in ended] == [True, False]


def test_real_dice_on_an_own_board(save):
    options = ["--real-dice", "--meadow", "Mohn 2, Klee 0", "--die", "bella", "--humans", 2]
    done = run("play", "bella", *options, "--save", save, input="3\nbella\nundo\n\nmohn\n")
    assert "[bella.die.faces]" in done.output
    assert "our assumption" not in done.output
    assert len(load_match(save.read_bytes()).winners) == 1


def test_no_file_is_overwritten_that_was_not_loaded(save):
    save.write_text(BELLA)
    assert "exists already" in run("play", "kota", "--save", save).stderr
    assert "is left as it is" in run("play", "--resume", save).stdout
    assert save.read_text() == BELLA


def test_a_save_that_someone_else_changed_is_kept_and_so_is_ours(save):
    file = SaveFile(save)
    match = Match.start(kota.Rules(2), seed=1)
    file.save(match)
    save.write_text("theirs")
    with pytest.raises(Failure, match="something else wrote"):
        file.save(match.play("1/2"))
    (ours,) = set(save.parent.iterdir()) - {save}
    assert save.read_text() == "theirs"
    assert load_match(ours.read_bytes()) == match.play("1/2")


def test_a_save_that_fails_halfway_leaves_the_last_one_whole(save, monkeypatch):
    file = SaveFile(save)
    match = Match.start(kota.Rules(2), seed=1)
    file.save(match)
    monkeypatch.setattr(os, "fsync", lambda handle: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        file.save(match.play("1/2"))
    assert list(save.parent.iterdir()) == [save]
    assert load_match(save.read_bytes()) == match


def test_a_kill_loses_nothing(save):
    command = [*COMMAND, "play", "kota", "--humans", "2", "--save", save]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        child.stdin.write(b"\n1/2\n")
        child.stdin.flush()
        assert any(b"plays 1/2" in line for line in child.stdout)
        child.kill()
    assert len(load_match(save.read_bytes()).history) == 1


def test_a_users_bot_is_never_imported_on_the_word_of_a_file(save):
    bot = "tests.playtest.own_bots:last"
    run("play", "kota", "--bot", bot, "--save", save)
    assert "name it again with --bot" in run("play", "--resume", save).stderr
    assert run("play", "--resume", save, "--bot", bot).exit_code == 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "name a GAME, or give --resume FILE"),
        ("kota --humans 3", "--humans must be a whole number from 0 to 2"),
        ("kota --humans 2 --bot search", "there is none for --bot"),
        ("kota --real-dice", "which has no dice"),
        ("kota --resume x", "--resume takes the game"),
        ("--resume no-such-file", "No such file"),
        ("kota --save nowhere/game.json", "there is no folder"),
        ("kota --humans 0 --bot tests.playtest.own_bots:raises", "failed: ZeroDivisionError"),
        ("kota --bot tests.playtest.own_bots:exits --humans 0", "failed: SystemExit"),
    ],
)
def test_a_bad_option_names_its_cause(arguments, cause):
    done = run("play", *arguments.split())
    assert done.exit_code == 2
    assert cause in unwrapped(done.stderr)


def test_only_a_bare_enter_takes_over_the_keyboard(save):
    done = resumed(
        save, table("1/2 3/4", "5/6 7/8"), "", "1/2", "hint", "undo", "exit", names=("A", "B")
    )
    assert "5/6" not in done.output
    assert len(load_match(save.read_bytes()).history) == 0


def test_a_seed_does_not_replace_the_dice_of_a_save(save):
    run("play", "bella", "--real-dice", "--save", save)
    assert "add --save NEW-FILE" in run("play", "--resume", save, "--seed", 3).stderr
    assert load_match(save.read_bytes()).real_dice


def test_a_bot_that_exits_has_failed_and_the_game_is_kept(save):
    bot = "tests.playtest.own_bots:exits"
    save.write_text(to_json(Match.from_state(table("1/2 3/4", "5/6"), seed=1)))
    done = run("play", "--resume", save, "--humans", 1, "--bot", bot, input="1/2\n")
    assert done.exit_code == 2
    assert f"The game so far is in {save}" in done.stderr
    assert len(load_match(save.read_bytes()).history) == 1


def test_a_module_that_exits_is_no_bot(tmp_path, monkeypatch):
    (tmp_path / "leaver.py").write_text("raise SystemExit(0)")
    monkeypatch.syspath_prepend(tmp_path)
    assert (
        "can't load 'leaver:bot': SystemExit" in run("play", "kota", "--bot", "leaver:bot").stderr
    )


def test_autosave_encodes_each_action_once_and_follows_an_undo(save, monkeypatch):
    encoded = []
    tagged = json_documents.tagged
    json_documents._action_to_json.cache_clear()
    monkeypatch.setattr(
        json_documents, "tagged", lambda action: encoded.append(action) or tagged(action)
    )
    file = SaveFile(save)
    match = Match.from_state(table("1/2 3/4 1/3", "5/6 7/8"), seed=1)
    line = [match := match.play(move) for move in ("1/2", "5/6", "pass")]
    for match in [*line, line[0].play("7/8").play("pass"), line[0]]:
        file.save(match)
        assert load_match(save.read_bytes()) == match
    assert len(encoded) == len(set(encoded)) == 4


def test_a_bot_takes_the_other_seats_of_a_transcript(save):
    save.write_text(KOTA.split("C: 3/9")[0])
    assert "C (search bot) p" in run("play", "--resume", save, "--bot", "search").stdout


def test_a_real_roll_that_our_die_lacks_is_told_how_to_give_another():
    done = run("play", "bella", "--real-dice", input="6\n")
    assert "This die is our assumption. For yours, start anew with --die." in done.stdout


MARKED_TRANSCRIPT = """Game: kota
Players: A, "B (greedy bot)"
Hand A: 1/2 3/4
Hand B (greedy bot): 5/6 7/8
To act: B (greedy bot)
"""


def test_a_name_in_a_transcript_seats_no_bot_even_once_it_is_saved(save, tmp_path):
    transcript = tmp_path / "game.txt"
    transcript.write_text(MARKED_TRANSCRIPT)
    assert "Pass the keyboard to B (greedy bot)" in run("play", "--resume", transcript).stdout
    run("play", "--resume", transcript, "--save", save)
    assert "Pass the keyboard to B [greedy bot]" in run("play", "--resume", save).stdout


def test_a_bot_in_a_marked_seat_of_a_transcript_is_marked_once(save):
    save.write_text(MARKED_TRANSCRIPT)
    assert "\nB (random bot) plays" in run("play", "--resume", save, "--bot", "random").stdout
