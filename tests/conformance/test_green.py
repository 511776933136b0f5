"""Green means that all that was asked for conforms, and a failure names the clause that decided."""

import subprocess
import sys
from xml.etree import ElementTree

import pytest

from flowerrules.conformance import assert_conforms
from flowerrules.conformance.cases import shipped_cases
from flowerrules.conformance.protocol import library_engine
from tests.cli.helpers import run, unwrapped
from tests.conformance.plain_engine import engine
from tests.conformance.test_engines import EACH, PATIENT, program


def supporting(is_supported):
    plain = engine()
    return lambda request: plain(request) if is_supported(request) else {"unsupported": "not yet"}


@pytest.mark.parametrize("asks", [(), ("deck",)])
def test_an_engine_that_supports_nothing_or_only_the_deck_fails(asks):
    with pytest.raises(AssertionError, match=r"(?s)does not conform.*A skipped case does not pass"):
        assert_conforms(supporting(lambda request: request["ask"] in asks))


def test_skipped_cases_are_not_green_in_the_exit_status_or_in_junit(tmp_path):
    deck = "'deck': [f'{a}/{b}' for b in range(11) for a in range(1, b)]"
    only_one = EACH % f"**({{{deck}}} if r['rules']['players'] == 5 else {{'unsupported': 'no'}})"
    xml = tmp_path / "results.xml"
    done = run(
        "conform", "--clause", "kota.setup.deck", "--junit", xml, *PATIENT, *program(only_one)
    )
    assert (done.exit_code, "1 passed, 0 failed, 3 skipped" in done.stdout) == (1, True)
    assert ElementTree.parse(xml).getroot().get("failures") == "3"


@pytest.mark.parametrize(
    ("is_supported", "part", "said"),
    [
        (lambda r: r["ask"] == "deck", {"asks": ["deck"]}, "only the ask deck."),
        (
            lambda r: r["rules"].get("opening_alone") is False,
            {"game": "kota", "without": ["opening_alone"]},
            "only Kota Bunga; without opening_alone.",
        ),
        (
            lambda r: r["ask"] == "odds" and r["rules"].get("die") == [1, 2, 3, 4, 5, "bella"],
            {"game": "bella", "asks": ["odds"], "without": ["die"]},
            "only Bella Blümchen; only the ask odds; without die.",
        ),
    ],
    ids=range(3),
)
def test_a_part_conforms_where_it_is_named_and_the_report_says_which(is_supported, part, said):
    report = assert_conforms(supporting(is_supported), **part)
    assert f"This part conforms: {said}" in str(report)
    assert "and 12 random games of seed 0." in str(report)


def test_the_random_games_find_what_no_case_asks_about():
    def wrong_on_rings_of_seven(request):
        is_missed = len(request["rules"]["meadow"]) in (6, 7, 9, 10) and request["ask"] == "winners"
        return {"winners": []} if is_missed else engine()(request)

    assert assert_conforms(wrong_on_rings_of_seven, clauses=["bella"]).ok
    with pytest.raises(AssertionError, match="A random game found this"):
        assert_conforms(wrong_on_rings_of_seven, game="bella")


def test_a_case_has_bella_stay_on_a_blank_square():
    with pytest.raises(AssertionError, match=r"FAILED bella\.move\.free\.stay-blank"):
        assert_conforms(engine("Bella can't stay on a blank square"), clauses=["bella"])


def kind_of(request, action):
    """What allows a play, by the rules."""
    position = request["position"]
    if not position["trick"]:
        return "kota.opening.card" if position["opening"] else "kota.lead.any-set"
    is_longer = len(action["cards"]) > len(position["trick"][-1]["cards"])
    return "kota.beat.more-cards" if is_longer else "kota.beat.higher-number"


@pytest.mark.parametrize("ask", ["legal", "apply"])
@pytest.mark.parametrize(
    "clause",
    ["kota.opening.card", "kota.lead.any-set", "kota.beat.more-cards", "kota.beat.higher-number"],
)
def test_a_legal_set_that_is_missed_is_put_down_to_the_clause_that_allows_it(ask, clause):
    def missing_them(request):
        def is_missed(action):
            return action["type"] == "play" and kind_of(request, action) == clause

        answer = library_engine(request)
        if "actions" in answer:
            return {"actions": [action for action in answer["actions"] if not is_missed(action)]}
        return (
            {"refused": True} if "position" in answer and is_missed(request["action"]) else answer
        )

    with pytest.raises(AssertionError) as caught:
        assert_conforms(missing_them, game="kota", asks=[ask], fuzz=12)
    assert f"[{clause}]" in str(caught.value)
    assert "kota.set.from-hand" not in str(caught.value)


def test_no_generated_case_puts_an_allowed_play_down_to_the_hand():
    allowed = [c for c in shipped_cases() if c.origin == "generated" and "position" in c.expect]
    assert "kota.set.from-hand" not in {id for case in allowed for id in case.clauses}


def test_the_error_of_an_engine_that_is_a_function_is_chained():
    with pytest.raises(AssertionError) as caught:
        assert_conforms(lambda request: 1 / 0)
    assert isinstance(caught.value.__cause__, ZeroDivisionError)


def test_pytest_shows_a_failure_on_one_screen(tmp_path):
    (tmp_path / "test_mine.py").write_text(
        "from flowerrules.conformance import assert_conforms\n"
        "def test_mine():\n"
        "    assert_conforms(lambda request: {'refused': True})\n"
    )
    command = [sys.executable, "-m", "pytest", "-q", "-rN", "-p", "no:cacheprovider"]
    shown = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    assert "The engine does not conform." in shown
    assert len(shown.splitlines()) < 45


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--export x --game kota", "drop --game"),
        ("--export x --clause kota.beat", "drop --clause"),
        ("--export x --junit y", "drop --junit"),
        ("--export x -- node", "drop COMMAND"),
        ("--cases x --house-rules", "drop --house-rules"),
        ("--clause kota.beat --seed 3", "drop --seed"),
        ("--clause kota.beat --fuzz 3", "fuzzing excludes"),
        ("--clause kota.beat --clause kota.house.passes", "only with --house-rules"),
    ],
)
def test_an_option_that_would_be_ignored_is_refused(arguments, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    done = run("conform", *arguments.split())
    assert (done.exit_code, cause in unwrapped(done.stderr)) == (2, True)
    assert not list(tmp_path.iterdir())
