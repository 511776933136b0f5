"""The house rules reach every layer, and none reaches anyone who does not ask."""

import json
import pickle
import re
from random import Random

import pytest
from jsonschema import Draft202012Validator

import flowerrules
from flowerrules import (
    InvalidRecordError,
    Match,
    from_json,
    load_match,
    render,
    to_json,
    to_transcript,
)
from flowerrules import kota_bunga as kota
from flowerrules._games.payoffs import rewards
from flowerrules.bots import search_bot
from flowerrules.conformance import assert_conforms
from flowerrules.conformance.cases import export, shipped_cases
from flowerrules.conformance.protocol import library_engine
from tests.cli.helpers import run, unwrapped
from tests.conformance.plain_engine import SOURCES, engine, engine_from
from tests.helpers import played_on, raises, table
from tools.schema import records_schema

RULES = kota.Rules(6, hand_size=7, play_on=True)
MATCH = played_on(Match.start(RULES, seed=3))
EVENTS = [event for step in MATCH.history for event in step.events]
HOUSE = [c for c in flowerrules.clauses(house_rules=True) if c not in flowerrules.clauses()]
NEW_WORDS = "hand_size|binding_passes|play_on|finished|leader|house"


def test_house_clauses_are_listed_on_request_and_say_whose_they_are():
    assert [c.id for c in HOUSE] == [f"kota.house.{x}" for x in ("hand-size", "passes", "play-on")]
    for clause in HOUSE:
        assert flowerrules.clause(clause.id) == clause
        assert "Source: our house rule, not the publisher's" in run("rules", clause.id).output
    assert "Option: play_on" in run("rules", "play_on").output


def test_records_say_format_2_and_load_equal():
    validator, state = Draft202012Validator(records_schema()), MATCH.state
    for value in (MATCH, state, MATCH.view(0), RULES, *EVENTS):
        data = json.loads(to_json(value))
        validator.validate(data)
        assert data.get("format", 2) == 2
        assert "places" not in data
        assert pickle.loads(pickle.dumps(value)) == value
    assert load_match(to_json(MATCH)) == MATCH
    for value in (state, MATCH.view(0), RULES):
        assert from_json(to_json(value), type(value)) == value


def test_a_transcript_carries_the_options():
    text = to_transcript(MATCH)
    assert "Options: hand_size=7, play_on=true\n" in text
    assert load_match(text).history == MATCH.history
    with raises(
        "line 3: hand_size for 6 players must be a whole number from 2 to 7", InvalidRecordError
    ):
        load_match(text.replace("hand_size=7", "hand_size=8"))
    small = to_transcript(Match.start(kota.Rules(2, hand_size=3)))
    with raises("other sizes need our house rule, as in 'Options: hand_size=", InvalidRecordError):
        load_match(small.replace("Options: hand_size=3\n", ""))


def test_sentences_and_pictures_tell_places_and_mark_the_rules_as_ours():
    told = " ".join(render.sentence(event, RULES) for event in EVENTS)
    assert re.findall(r"takes place (\d)", told) == list("12345")
    assert (
        render.sentence(kota.TrickWon(0, leader=2), RULES)
        == "A takes the trick but is out, so C leads."
    )
    for shown in (render.text(MATCH.view(None)), render.svg(MATCH.view(None))):
        assert set(re.findall(r"place (\d)", shown)) == set("123456")
        assert "Our house rules, not the publisher" in shown
        assert "7 cards each; playing on for" in shown


def test_six_play_on_in_the_terminal(tmp_path):
    save, options = tmp_path / "game.json", "--players 6 --hand-size 7 --play-on --humans 0"
    output = run("play", "kota", *options.split(), "--save", save).output
    match = load_match(save.read_bytes())
    assert sorted(match.places) == [1, 2, 3, 4, 5, 6]
    assert re.findall(r"(\d)\. ", output.splitlines()[-1]) == list("123456")
    assert run("replay", save).output.splitlines()[-1] == output.splitlines()[-1]
    assert "the largest that fits is 7" in unwrapped(run("demo", "kota", "--players", 6).output)
    assert "our house rule: Play on" in unwrapped(run("play", "--help").output)


def test_a_playtest_compares_and_holds_tournaments_on_the_command_line():
    quick = ["playtest", "kota", "--games", 40, "--workers", 1]
    output = run(*quick, "--players", 4, "--compare", "play_on=true").output
    assert len(set(re.findall(r"4 players: 40 games, seed (\d+)", output))) == 2
    assert re.search(r"players' actions .* differs", output)
    output = run(*quick, "--hand-size", 3, "--compare", "hand_size=None").output
    assert "B: hand_size=none, 40 games" in output
    entrants = ["--bot", "one=random", "--bot", "two=random", "--bot", "greedy"]
    output = run(*quick, "--players", 2, *entrants, "--games", 30).output
    assert re.findall(r"(\w+) \(sat in 20 games", output) == ["one", "two", "greedy_bot"]


def test_rewards_follow_places_and_sum_to_0():
    assert rewards(MATCH.state) == pytest.approx([(7 - 2 * place) / 10 for place in MATCH.places])
    assert rewards(MATCH.state_at(len(MATCH.history) - 1)) == [0] * 6


def test_the_search_bot_plays_for_second_place():
    # Leading 1/3 lets seat 2 go out. Leading 7/8 keeps the lead, and the greedy bot misses that.
    state = table(
        "", "1/3 7/8", "4/5", to_act=1, finished=[0], house={"hand_size": 10, "play_on": True}
    )
    assert search_bot(kota.view(state, 1), Random(0)) == kota.Play(kota.parse_cards("7/8"))


def test_an_engine_hears_of_house_rules_only_on_request(tmp_path):
    heard = []

    def listening(request):
        heard.append(json.dumps(request))
        return library_engine(request)

    for fuzz in (0, 6):
        assert_conforms(listening, game="kota", fuzz=fuzz)
    assert not re.search(NEW_WORDS, "".join(heard))
    assert not re.search(NEW_WORDS, "".join(path.name for path in export(tmp_path)))
    assert_conforms(listening, game="kota", fuzz=8, house_rules=True)
    assert set(re.findall(NEW_WORDS, "".join(heard))) == set(NEW_WORDS.split("|")[:4])
    with raises("only with --house-rules"):
        assert_conforms(listening, clauses=["kota.house"])


def test_a_second_engine_passes_the_house_cases():
    report = assert_conforms(engine(), house_rules=True)
    assert report.passed > len(shipped_cases(house_rules=True)) > len(shipped_cases())
    assert assert_conforms(engine(), game="kota", fuzz=6, house_rules=True).ok
    assert run("conform", "--house-rules", "--clause", "kota.house").exit_code == 0


@pytest.mark.parametrize(
    ("option", "clause"),
    [("hand_size", "hand-size"), ("binding_passes", "passes"), ("play_on", "play-on")],
)
def test_an_engine_that_ignores_a_house_rule_is_told_which(option, clause):
    deaf = engine_from(SOURCES | {"kota": SOURCES["kota"].replace(f'"{option}"', '"unheard"')})

    def answer(request):
        if option == "hand_size" and request["ask"] == "deck" and request["rules"]["players"] > 5:
            return {"deck": []}
        return deaf(request)

    with pytest.raises(AssertionError, match=f"Look first at kota.house.{clause}"):
        assert_conforms(answer, house_rules=True, cases=["kota.house"])
