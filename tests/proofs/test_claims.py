"""Claims get the right verdicts, and the command reports them as the guide says."""

import re
from itertools import count, islice
from operator import attrgetter
from pathlib import Path
from random import Random
from textwrap import dedent

import pytest
from hypothesis import settings

from flowerrules import bella_bluemchen as bella
from flowerrules import load_match
from proofs import planting
from proofs.claims import deciding, examples, rewriting
from proofs.claims.__main__ import main
from proofs.claims.deciding import decide
from proofs.claims.games import bella_bluemchen, kota_bunga
from proofs.claims.loading import load_claims
from tools import ROOT

FOLDER = Path(__file__).with_name("claims")
SUBJECTS = {"kota": kota_bunga, "bella": bella_bluemchen}
BY_DEFAULT = {"whoever_acts_has_not_passed", "the_turn_always_moves", "no_pile_is_huge"}
FALSE_BY_SHORT_CUTS = load_claims(FOLDER / "kota_false_short_cuts.py")


def claims(truth):
    for game, subject in SUBJECTS.items():
        for claim in load_claims(FOLDER / f"{game}_{truth}.py"):
            marks = [] if claim.name in BY_DEFAULT else [pytest.mark.whole_scope]
            yield pytest.param(claim, subject, id=f"{game}-{claim.name}", marks=marks)


def arguments_of(claim, game, state, action):
    return (state, action, game.apply(state, action)) if claim.takes_action else (state,)


@pytest.mark.parametrize(("claim", "subject"), list(claims("true")))
def test_what_is_proved_holds_on_thousands_of_random_steps(claim, subject):
    subject = subject(4)
    assert decide(claim, subject, random_steps=0).outcome == "proved"
    for state, action in islice(examples.random_steps(subject.random_start, Random(1)), 3_000):
        if action or not claim.takes_action:
            assert claim.function(*arguments_of(claim, subject.game, state, action))


@pytest.mark.parametrize(("claim", "subject"), list(claims("false")))
def test_a_false_claim_is_refuted_with_a_record_that_shows_it(claim, subject):
    subject = subject(None)
    verdict = decide(claim, subject)
    assert verdict.outcome == "refuted"
    match = load_match(dedent(verdict.detail.partition("\n\n")[2]))
    state = match.state_at(0)
    subject.game.validate(state)
    arguments = (state, match.history[0].action, match.state) if claim.takes_action else (state,)
    if verdict.counterexample.error:
        with pytest.raises(type(verdict.counterexample.error)):
            claim.function(*arguments)
    else:
        assert not claim.function(*arguments)


def test_a_planted_source_does_not_take_the_place_of_a_claim(monkeypatch):
    # Both number the files that they make up. Here both get the same, unused number.
    monkeypatch.setattr(planting, "_file_numbers", count(1_000_000))
    monkeypatch.setattr(rewriting, "_file_numbers", count(1_000_000))
    claim = load_claims(FOLDER / "bella_true.py")[0]
    with planting.rewritten(bella.winners, planting.source_of(bella.winners)):
        assert decide(claim, bella_bluemchen(2), random_steps=0).outcome == "proved"


@pytest.mark.whole_scope
def test_the_solver_alone_refutes_a_rarely_false_claim():
    claim = load_claims(FOLDER / "kota_false.py")[0]
    subject = kota_bunga(3)
    assert decide(claim, subject, random_steps=0).counterexample.state.rules.play_on


@pytest.mark.whole_scope
@pytest.mark.parametrize("claim", FALSE_BY_SHORT_CUTS, ids=attrgetter("name"))
def test_the_short_cuts_prove_no_false_claim(claim):
    assert decide(claim, kota_bunga(3), random_steps=0).outcome == "refuted"


def test_a_large_tie_shrinks_to_a_flower_each_on_squares_with_usual_names():
    claim = load_claims(FOLDER / "bella_false.py")[0]
    subject = bella_bluemchen(2)
    rules = bella.Rules(2, meadow=[("first", 300), ("second", 100)], die=[1])
    tie = bella.State(
        rules, 0, 0, bella.NextStep.OVER, None, (0, 0), (0, 0), ((170, 30), (130, 70))
    )
    found = examples.confirm(claim, tie, None)
    small = examples.shrink(claim, found, subject.smaller_positions, keep_players=True).state
    assert list(map(sum, small.collected)) == [1, 1]
    assert [name for name, _ in small.rules.meadow] == ["daisy", "poppy"]


def test_a_claim_beyond_the_time_limit_is_undecided(monkeypatch):
    monkeypatch.setattr(deciding, "PROOF_SECONDS", 0)
    monkeypatch.setattr(deciding, "LAST_SEARCH_SECONDS", 0)
    verdict = decide(load_claims(FOLDER / "kota_true.py")[0], kota_bunga(2), random_steps=0)
    assert (verdict.outcome, "time ran out" in verdict.detail) == ("undecided", True)


@pytest.fixture
def prove(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(source, *arguments):
        Path("my_claims.py").write_text(dedent(source), encoding="utf-8")
        try:
            status = main(arguments or ["kota-bunga", "my_claims.py", "--players", "2"])
        except SystemExit as error:
            status = error.code
        output = capsys.readouterr()
        return status, output.out + output.err

    return run


def guide_blocks(language):
    text = (ROOT / "docs/guides/claims.rst").read_text(encoding="utf-8")
    blocks = re.findall(rf"code-block:: {language}\n\n((?:   .*\n|\n)+)", text)
    return [dedent(block).strip() for block in blocks]


@pytest.mark.parametrize(("example", "status"), [(0, 1), (1, 0), (2, 1)])
def test_the_guide_shows_what_the_command_prints(prove, example, status):
    command, _, shown = guide_blocks("console")[example].partition("\n")
    arguments = command.partition(" -- ")[2].split()
    assert prove(guide_blocks("python")[example], *arguments) == (status, shown + "\n\n")


def test_the_machine_in_the_guide_passes():
    source, *_, machine = guide_blocks("python")
    namespace = {}
    exec(source + "\n" + re.sub("from my_claims .*", "", machine), namespace)
    namespace["TestMine"].settings = settings(max_examples=5, deadline=None, derandomize=True)
    namespace["TestMine"]().runTest()


def test_python_that_the_interpreter_lacks_is_located(prove):
    source = '''\
        def _helper(state):
            """Two
            lines."""
            size = len(
                state.hands
            )

            return {1: size}

        def unsupported(state):
            return _helper(state)
        '''
    status, output = prove(source)
    assert (status, output.splitlines()[0]) == (1, "unsupported: undecided")
    assert "my_claims.py:8" in output


@pytest.mark.parametrize(
    ("source", "outcome", "detail"),
    [
        ("def c(state):\n    return 1 // 0", "refuted", "ZeroDivisionError"),
        ("def c(state):\n    state.hands", "refuted", "It is false"),
        ("def c(state):\n    raise SystemExit(0)", "refuted", "SystemExit"),
        ("def c(state):\n    assert state.opening\n    return True", "refuted", "my_claims.py:2"),
        ("def c(state):\n    while True:\n        pass", "undecided", "still running"),
        ("def c(state, seat):\n    return True", "undecided", "helper's name"),
        ("L = [1]\ndef c(state):\n    return L", "undecided", "a constant list"),
        ("def c(state):\n    return 0\ndef c(state):\n    return 1", "proved", "2 players"),
    ],
)
def test_odd_claims(prove, source, outcome, detail):
    status, output = prove(source)
    assert (status, output.splitlines()[0]) == (outcome != "proved", f"c: {outcome}")
    assert detail in output


@pytest.mark.parametrize(
    ("source", "arguments", "cause"),
    [
        ("from os.path import join", (), "defines no public function"),
        ("def broken(:", (), "SyntaxError"),
        ("", ("kota-bunga", "missing.py"), "can't load missing.py"),
        ("", ("kota-bunga", "my_claims.py", "--players", "9"), "number of players"),
        ("", ("bella-bluemchen", "my_claims.py", "--players", "0"), "number of players"),
        ("", ("chess", "my_claims.py"), "invalid choice"),
    ],
)
def test_bad_input_is_named(prove, source, arguments, cause):
    status, output = prove(source, *arguments)
    assert status == 2
    assert cause in output
