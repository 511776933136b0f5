"""Engines that misbehave, support little, or write JSON their own way."""

import asyncio
import os
import select
import signal
import subprocess
import sys
from threading import Condition
from xml.etree import ElementTree

import pytest

from flowerrules.conformance import assert_conforms
from flowerrules.conformance.breakdown import Breakdown
from flowerrules.conformance.cases import read_cases, shipped_cases
from flowerrules.conformance.process import Process
from flowerrules.conformance.protocol import library_engine
from tests.cli.helpers import COMMAND, default_signals, run
from tests.conformance.plain_engine import engine

PLAIN = [sys.executable, "-m", "tests.conformance.process_engine"]
PATIENT = ("--timeout", 600, "--")
FIRST = shipped_cases()[0]
ANSWER_ONE = f"input(); print(json.dumps({{'id': 1, **{FIRST.expect}}}), flush=True); "
EACH = "for r in map(json.loads, sys.stdin): print(json.dumps({'id': r['id'], %s}), flush=True)"
REFUSE, ACCEPT = "'refused': True", "'position': r.get('position')"


def program(code):
    return [sys.executable, "-c", f"import json, os, subprocess, sys, time\n{code}"]


@pytest.mark.parametrize(
    ("code", "status", "message"),
    [
        ("1 / 0", 2, "crashed with exit status 1\nIts standard error ended with:"),
        (ANSWER_ONE + "os._exit(3)", 1, "crashed with exit status 3"),
        (ANSWER_ONE + "input()", 1, "ended before it answered"),
        ("pass", 2, "said nothing and ended"),
        ("sys.stdin.read()", 1, "said nothing, and hangs"),
        ("print('\\x1b[2Jready', flush=True); input()", 1, r"printed nonsense: expected a JSON"),
        (EACH % "'result': 'ok'", 1, "answered nonsense"),
        ("while True: print('y')", 1, "floods its output"),
        ("print('y', flush=True); time.sleep(1.5)\nwhile True: print('y')", 1, "floods its output"),
        (ANSWER_ONE + "os.close(1); time.sleep(1.5); os._exit(3)", 1, "exit status 3"),
        ("while True: sys.stdout.write('y' * 999)", 1, "floods its output"),
        ("while True: sys.stderr.write('y' * 99999)", 1, "floods its standard error"),
        (EACH % REFUSE, 1, "refuses every action"),
        (EACH % ACCEPT, 1, "accepts every action"),
        (EACH % "'unsupported': 'no'", 1, "Nothing was checked"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_broken_engine_fails_with_a_message_that_says_how(code, status, message):
    # An engine that never speaks hangs however slowly it starts. No other waits for the clock.
    done = run("conform", "--timeout", 0.2 if "hangs" in message else 600, "--", *program(code))
    assert message in done.output
    assert done.exit_code == status
    assert "\x1b" not in done.output


def test_an_engine_that_stops_answering_hangs():
    process = Process(program(ANSWER_ONE + "time.sleep(1000)"), timeout=600)
    try:
        process.ask(FIRST.request)
        process.timeout = 0.1  # only now, so that its start may take as long as it needs
        with pytest.raises(Breakdown, match=r"hangs: it has not answered in 0\.1 seconds"):
            process.ask(FIRST.request)
    finally:
        process.stop()


@pytest.mark.parametrize("apart", [False, True])
def test_an_engine_that_dies_while_its_child_holds_the_pipes_gives_its_status(apart, monkeypatch):
    waits = []
    wait_for = Condition.wait_for

    def watched(condition, predicate, seconds):
        happened = wait_for(condition, predicate, min(seconds, 60))
        waits.append(bool(happened) or seconds < 10)
        return happened

    monkeypatch.setattr(Condition, "wait_for", watched)
    child = f"subprocess.Popen({program('sys.stdin.read()')}, start_new_session={apart})"
    with pytest.raises(AssertionError, match="crashed with exit status 3"):
        assert_conforms(program(f"input(); {child}; os._exit(3)"), timeout=120)
    assert set(waits) == {True}  # nothing waited out the timeout


def test_no_event_loop_needs_to_start_processes(monkeypatch):
    # The selector loop can't on Windows, where notebooks run it.
    monkeypatch.setattr(asyncio.BaseEventLoop, "subprocess_exec", None)
    assert assert_conforms(PLAIN, cases=["kota.setup.deck"], timeout=600).passed == 4


def test_an_engine_can_be_checked_where_an_event_loop_is_running():
    async def in_a_notebook():
        return assert_conforms(PLAIN, cases=["kota.setup.deck"], timeout=600)

    assert asyncio.run(in_a_notebook()).passed == 4


def test_a_function_that_exits_has_crashed():
    with pytest.raises(AssertionError, match="the engine crashed: SystemExit"):
        assert_conforms(lambda request: sys.exit(0))


def test_an_engine_that_is_not_there():
    done = run("conform", "--", "./no-such-engine")
    assert (done.exit_code, "could not be started" in done.stderr) == (2, True)


def test_a_crash_is_no_refusal():
    with pytest.raises(AssertionError, match="the engine crashed: ZeroDivisionError"):
        assert_conforms(lambda request: 1 / 0, cases=["kota.set.adjacent.gap"])


@pytest.mark.skipif(os.name != "posix", reason="needs process groups")
@pytest.mark.parametrize("ending", ["breakdown", "SIGTERM", "SIGHUP", "SIGINT"])
def test_no_process_is_left_behind(ending, tmp_path):
    # The engine and its child hold a pipe open. It reads as ended only when both are gone.
    os.mkfifo(tmp_path / "pipe")
    code = f"""
pipe = open({str(tmp_path / "pipe")!r}, "w")
subprocess.Popen([sys.executable, "-c", "import time; time.sleep(1000)"], stdout=pipe)
print("up", file=pipe, flush=True)
if {ending == "breakdown"}:
    print('{{"id": 1}}', flush=True)
time.sleep(1000)"""
    xml = tmp_path / "results.xml"
    command = [*COMMAND, "conform", "--timeout", "900", "--junit", xml, "--", *program(code)]
    with (
        subprocess.Popen(command, stdout=subprocess.DEVNULL, preexec_fn=default_signals) as kit,
        (tmp_path / "pipe").open() as pipe,
    ):
        assert pipe.readline() == "up\n"
        if ending != "breakdown":
            kit.send_signal(signal.Signals[ending])
        assert kit.wait() == (1 if ending == "breakdown" else 128 + signal.Signals[ending])
        assert select.select([pipe], [], [], 300)[0]
        assert pipe.read() == ""
    assert ElementTree.parse(xml).getroot().get("errors") == str(len(shipped_cases()))


def test_a_clause_is_checked_when_it_is_named():
    def naming(request):
        return {"refused": True, "clause": "kota.set.adjacent"}

    assert assert_conforms(naming, cases=["kota.set.adjacent.gap"]).passed == 1
    with pytest.raises(AssertionError, match=r"Got: +refused by kota\.set\.adjacent"):
        assert_conforms(naming, cases=["kota.set.same-number.none"])


def test_floats_and_unreduced_odds_are_right_but_booleans_are_not():
    def odds(request):
        listed = library_engine(request)["odds"][::-1]
        return {"odds": [o | {"numerator": 2.0, "denominator": 12} for o in listed], "log": "hi"}

    assert assert_conforms(odds, cases=["bella.die.faces.odds"]).passed == 1
    with pytest.raises(AssertionError, match=r"winners \[true\]"):
        assert_conforms(lambda _: {"winners": [True]}, cases=["kota.end.first-out.winner.2p"])


def test_a_failure_teaches_and_is_in_the_junit_file(tmp_path):
    xml, id = tmp_path / "results.xml", "kota.beat.higher-number"
    done = run("conform", "--clause", id, "--junit", xml, *PATIENT, *PLAIN, "an equal set beats")
    assert done.exit_code == 1
    for line in (
        f"FAILED {id}.lone-equal: 5 does not beat 5.",
        "seat 2: 4/5, worth 5",
        "Hand (seat 0): 1/5 3/4",
        "Asked:    1/5, from seat 0",
        f"Expected: refused by {id}",
        "Got:      accepted",
        "only a strictly higher number wins.",
    ):
        assert line in done.output
    suite = ElementTree.parse(xml).getroot()
    assert suite.get("failures") == "2"
    assert suite.get("errors") == "0"
    assert all(float(each.get("time")) > 0 for each in (suite, *suite.iter("testcase")))
    assert "Expected: refused" in suite.find("*/failure").text


def test_the_command_checks_the_library_and_exports(tmp_path):
    done = run("conform", "--clause", "bella")
    assert (done.exit_code, done.stdout.endswith(" passed, 0 failed, 0 skipped\n")) == (0, True)
    assert run("conform", "--export", tmp_path).exit_code == 0
    assert len(list(tmp_path.glob("*.json"))) == 6


def test_fuzzing_finds_no_fault_in_a_right_engine():
    assert assert_conforms(engine(), fuzz=4).passed > 400


def test_a_disagreement_is_shrunk_saved_and_run_again(tmp_path):
    saved, wrong = tmp_path / "found.json", [*PLAIN, "an equal set beats"]
    assert (
        run("conform", "--game", "kota", "--fuzz", 20, "--save", saved, *PATIENT, *wrong).exit_code
        == 1
    )
    (case,) = read_cases(saved.read_bytes())
    position = case.request["position"]
    assert (case.clauses, len(position["trick"])) == (("kota.beat.higher-number",), 1)
    assert max(map(len, position["hands"])) == len(case.request["action"]["cards"])
    assert run("conform", "--cases", saved, *PATIENT, *wrong).exit_code == 1
    assert run("conform", "--cases", saved, *PATIENT, *PLAIN).exit_code == 0
    assert "exists already" in run("conform", "--fuzz", 1, "--save", saved).stderr


def test_a_disagreement_in_bella_bluemchen_shrinks_to_a_small_board():
    with pytest.raises(AssertionError) as caught:
        assert_conforms(engine("only one flower of a pile is taken"), game="bella", fuzz=20)
    assert "[bella.take.pile]" in str(caught.value)
    assert "Face down: 0" in str(caught.value)


@pytest.mark.parametrize(
    ("case", "spoil", "cause"),
    [
        ("bella.take", lambda answer: answer["position"].pop("face"), "field 'face' is missing"),
        ("kota.hand", lambda answer: answer["position"].update(score=0), "unknown field 'score'"),
        ("kota.hand", lambda answer: answer["position"].update(passed=None), "passed: expected a"),
        ("kota.hand", lambda answer: answer["position"].update(to_act="1"), "to_act: expected a"),
        ("kota.hand", lambda answer: answer["position"].update(opening=0), "opening: expected"),
        ("kota.hand", lambda a: a["position"]["trick"][0].update(size=1), "unknown field 'size'"),
        ("kota.game.2p.001.legal", lambda a: a["actions"][0].update(n=2), "unknown field 'n'"),
        ("bella.die.faces.odds", lambda a: a["odds"][0]["action"].pop("type"), "'type' is missing"),
    ],
)
def test_a_slip_in_the_json_is_a_protocol_error_and_blames_no_clause(case, spoil, cause):
    def slipping(request):
        spoil(answer := library_engine(request))
        return answer

    with pytest.raises(AssertionError, match=cause) as caught:
        assert_conforms(slipping, cases=[case])
    assert "PROTOCOL ERROR" in str(caught.value)
    assert "FAILED" not in str(caught.value)


@pytest.mark.parametrize("stop", [KeyboardInterrupt, ZeroDivisionError])
@pytest.mark.parametrize("options", [[], ["--fuzz", 5]])
def test_a_run_that_is_cut_short_is_never_green(stop, options, tmp_path, monkeypatch):
    def stopping(request):
        if next(count) == 5:
            raise stop
        return library_engine(request)

    count = iter(range(9))
    monkeypatch.setattr("flowerrules.cli.conform.library_engine", stopping)
    run("conform", *options, "--junit", tmp_path / "results.xml")
    suite, unrun = ElementTree.parse(tmp_path / "results.xml").getroot(), len(shipped_cases()) - 5
    counts = [int(suite.get(name)) for name in ("tests", "failures", "errors")]
    assert counts == ([1 + (stop is KeyboardInterrupt), 0, 1] if options else [5 + unrun, 0, unrun])


def test_ctrl_c_reports_what_was_checked(monkeypatch):
    def interrupted(request):
        if request["ask"] == "winners":
            raise KeyboardInterrupt
        return library_engine(request)

    monkeypatch.setattr("flowerrules.cli.conform.library_engine", interrupted)
    for options in ([], ["--fuzz", 5]):
        done = run("conform", *options)
        assert (done.exit_code, "The run was interrupted." in done.stdout) == (130, True)


def test_an_export_replaces_no_edited_file(tmp_path):
    (tmp_path / "kota-bunga-worked.json").write_text("mine")
    assert "is left as it is" in run("conform", "--export", tmp_path).stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
