import json
import os
import re
import signal
import subprocess
from contextlib import suppress

import pytest

from flowerrules.bots import BY_NAME
from tests.cli.helpers import COMMAND, default_signals, run, unwrapped

OWN = "tests.playtest.own_bots"


def test_a_table_and_json_for_any_rules_and_a_users_bot(tmp_path):
    options = ["--players", 3, "--either-direction", "--no-may-stay", "--no-reveal-after-miss"]
    options += [
        "--meadow",
        "Mohn 2, 李 3, Stein 0",
        "--die",
        "1, bella",
        "--games",
        30,
        "--workers",
        1,
    ]
    done = run(
        "playtest",
        "bella",
        *options,
        "--bot",
        f"{OWN}:last",
        "--bot",
        "greedy",
        "--json",
        tmp_path / "r",
    )
    assert done.exit_code == 0
    assert "greedy_bot (2 of 3 seats)" in done.stdout
    report = json.loads((tmp_path / "r").read_text())
    assert report["games"] == 30
    assert report["bots"] == ["last", "greedy_bot", "greedy_bot"]
    assert report["rules"] == {
        "players": 3,
        "either_direction": True,
        "meadow": [["Mohn", 2], ["李", 3], ["Stein", 0]],
        "die": [1, "bella"],
        "may_stay": False,
        "reveal_after_miss": False,
    }


def test_a_failing_bot_prints_a_transcript_that_replay_takes():
    done = run("playtest", "kota", "--bot", f"{OWN}:always_passes", "--workers", 1)
    assert done.exit_code == 1
    assert "always_passes failed" in done.stderr
    assert "[kota.lead.must-play]" in run("replay", "-", input=done.stdout).stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--bot gredy", "did you mean 'greedy'?"),
        ("--bot nowhere:f", "can't load 'nowhere:f'"),
        (f"--bot {OWN}:os", "is not a function"),
        ("--players 2 --bot random --bot random --bot random", "two bots are called random_bot"),
        ("--bot a=random --bot a=greedy", "two bots are called a"),
        ("--bot =random", "a bot's name must be one line"),
        ("--compare hand_size", "expected hand_size=a number"),
        ("--compare play_on=none", "expected play_on=true or false"),
        ("--compare players=3", "has no option 'players'"),
        ("--players 5 --compare hand_size=10", "from 2 to 9, not 10"),
        ("--games 0", "the number of games must be"),
        ("--json nowhere/report.json", "there is no folder nowhere"),
    ],
)
def test_a_bad_option_names_its_cause(arguments, cause):
    done = run("playtest", "kota", *arguments.split())
    assert done.exit_code == 2
    assert cause in unwrapped(done.stderr)


@pytest.mark.skipif(os.name != "posix", reason="needs a POSIX terminal")
def test_a_terminal_shows_progress_and_ctrl_c_reports_what_was_played():
    screen, terminal = os.openpty()
    command = [*COMMAND, "playtest", "kota", "--games", "200000", "--workers", "2", "--json", "-"]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=terminal,
        start_new_session=True,
        preexec_fn=default_signals,
    ) as child:
        os.close(terminal)
        shown = b""
        while not re.search(rb" [1-9]\d?%", shown):
            shown += os.read(screen, 4096)
        os.killpg(child.pid, signal.SIGINT)
        report = json.loads(child.stdout.read())
    assert child.returncode == 130
    assert report["interrupted"] is True
    assert 2_000 <= report["games"] < 200_000
    assert b"Traceback" not in os.read(screen, 65_536)
    os.close(screen)


@pytest.mark.skipif(os.name != "posix", reason="needs SIGKILL")
def test_workers_end_with_a_killed_parent_and_their_prints_stay_out_of_the_report():
    command = [
        *COMMAND,
        "playtest",
        "kota",
        "--games",
        "9999999",
        "--workers",
        "2",
        "--bot",
        f"{OWN}:chatty",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        assert child.stderr.readline().startswith(b"hello")
        child.kill()
        assert child.communicate(timeout=600)[0] == b""  # the pipes end only when all workers have


@pytest.mark.skipif(os.name != "posix", reason="needs SIGTERM")
def test_sigterm_ends_workers_that_are_stuck_in_c_code():
    command = [*COMMAND, "playtest", "kota", "--workers", "2", "--bot", f"{OWN}:stuck"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, start_new_session=True
    ) as child:
        try:
            assert child.stderr.read(5) == b"stuck"
            child.terminate()
            report = child.communicate(timeout=120)[0]  # the pipes end only when all workers have
        finally:
            with suppress(ProcessLookupError):
                os.killpg(child.pid, signal.SIGKILL)
    assert child.returncode == 128 + signal.SIGTERM
    assert b"0 games (interrupted)" in report


def test_unfinished_games_are_kept_apart_and_named_first():
    options = ["--players", 4, "--max-steps", 34, "--games", 200, "--workers", 1]
    lines = run("playtest", "kota", *options, "--compare", "play_on").stdout.splitlines()
    assert re.match(r"\d+ of A's 200 games and 1\d\d of B's 200 did not finish", lines[0])
    rows = [re.findall(r"([\d.]+)%", line)[:2] for line in lines if line.startswith("  place")][:4]
    assert [sum(map(float, side)) for side in zip(*rows, strict=True)] == pytest.approx(
        [100] * 2, 0.01
    )


@pytest.mark.parametrize("options", ["--no-binding-passes", "--compare binding_passes=false"])
def test_by_default_a_rule_about_passing_gets_a_bot_that_can_judge_it(options):
    small = ["--players", 3, "--hand-size", 3, "--games", 2, "--workers", 1, "--json", "-"]
    report = run("playtest", "kota", *small, *options.split()).stdout
    assert "search_bot" in report
    assert "greedy" not in report


OWN_BOX = ["playtest", "bella", "--games", 2, "--workers", 1, "--meadow", "Mohn 3, Klee 2"]


def test_an_own_box_is_read_back_before_play(monkeypatch):
    monkeypatch.setitem(BY_NAME, "greedy", lambda view, rng: 1 / 0)
    assert run(*OWN_BOX).stdout.startswith("The meadow has 2 squares and 5 flowers: Mohn (3)")


def test_the_read_back_stays_out_of_the_json():
    done = run(*OWN_BOX, "--json", "-")
    assert json.loads(done.stdout)["games"] == 2
    assert "2 squares and 5 flowers" in done.stderr


def test_an_own_die_is_read_back_too_and_our_assumed_box_is_not():
    assert "The die has 3 faces" in run(*OWN_BOX[:-2], "--die", "1, 2, bella").stdout
    assert "The die has" not in run(*OWN_BOX[:-2]).stdout
