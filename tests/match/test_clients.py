"""What a client needs of a match and of JSON."""

import json
import pickle

import pytest
from attrs import evolve
from jsonschema import Draft202012Validator

from flowerrules import (
    CHANCE,
    IllegalActionError,
    InvalidRecordError,
    Match,
    Violation,
    event_from_json,
    from_json,
    load_match,
    to_json,
    to_transcript,
)
from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules.render.standing import describe_standing
from flowerrules.render.words import Words
from tests.cli.helpers import run
from tests.helpers import played_on, raises
from tests.translation.examples import EVENTS, VIOLATIONS
from tools.schema import records_schema

RULES = bella.Rules(3)


def waiting(**options):
    return Match.start(RULES, seed=5, auto_chance=False, **options)


def drawn(match):
    while match.to_act is CHANCE:
        match = match.draw(seat=match.seat_to_act)
    return match


@pytest.mark.clause("bella.setup.first")
def test_the_table_says_who_begins_and_nothing_else_changes():
    for seat in range(3):
        assert waiting(first=seat).state == evolve(waiting().state, turn=seat)
        assert Match.start(RULES, seed=5, first=seat).to_act == seat
    with raises("the first player's seat must be a whole number from 0 to 2"):
        waiting(first=3)
    with raises("whoever holds 1/2 begins"):
        Match.start(kota.Rules(2), first=0)


def test_chance_on_request_is_the_same_game_through_undo_save_and_load():
    match = waiting()
    auto = Match.start(RULES, seed=5)
    assert (match.to_act, len(match.history), len(match.draw().history)) == (CHANCE, 0, 1)
    while (match := drawn(match)).to_act is not None:
        assert match.history == auto.history
        move = match.legal_actions[-1]
        match = drawn(match.play(move)).undo().play(move)
        auto = auto.play(move)
        for copy in (load_match(to_json(match)), pickle.loads(pickle.dumps(match))):
            assert (copy, copy.to_act) == (match, match.to_act)
        match = copy if len(match.history) % 2 else load_match(to_json(match))
    assert (match.history, match.seat_to_act, match.places) == (auto.history, None, auto.places)
    assert match != auto
    assert load_match(to_transcript(match)).history == auto.history


def test_such_a_match_saves_as_format_2_and_needs_a_seed():
    data = json.loads(to_json(waiting()))
    Draft202012Validator(records_schema()).validate(data)
    assert (data["format"], data["auto_chance"]) == (2, False)
    with raises("auto_chance: it can't be false without a seed", InvalidRecordError):
        load_match(json.dumps(data | {"seed": None}))
    with raises("excludes real_dice"):
        waiting(real_dice=True)


@pytest.mark.clause("bella.turn.order")
def test_only_the_seat_whose_turn_it_is_draws_and_nobody_chooses_a_roll():
    match = waiting(first=1)
    for attempt, reason in [
        (lambda: match.draw(seat=0), "not-your-turn"),
        (lambda: match.draw(seat=None), "not-your-turn"),
        (lambda: match.draw().draw(seat=1), "wrong-step"),
        (lambda: match.play("move rose", seat=0), "not-your-turn"),
        (lambda: match.play("roll 3"), "chance-to-act"),
        (lambda: match.play(bella.Roll(3), seat=CHANCE), "chance-to-act"),
    ]:
        with pytest.raises(IllegalActionError) as refused:
            attempt()
        assert refused.value.violation.reason == reason
    end = played_on(Match.start(RULES, seed=1)).state
    with raises("The game is over", IllegalActionError):
        Match.from_state(end, auto_chance=False).draw()
    with raises("only a match with auto_chance=False"):
        Match.start(RULES, real_dice=True).draw()
    with raises("there is nothing to draw"):
        Match.start(kota.Rules(2), auto_chance=False).draw()


def test_the_terminal_resumes_a_match_that_draws_on_request(tmp_path):
    (file := tmp_path / "game.json").write_text(to_json(waiting()))
    assert run("play", "--resume", file, "--humans", 0).exit_code == 0
    assert load_match(file.read_bytes()).winners


def test_other_names_leave_the_game_as_it_is():
    match = played_on(Match.start(RULES, seed=1), moves=3)
    renamed = match.with_names(["Ana", "Ben", "Cleo"])
    assert (renamed.names[2], renamed.history, renamed.with_names(match.names)) == (
        "Cleo",
        match.history,
        match,
    )
    with raises("expected 3 player names, not 2"):
        match.with_names(["Ana", "Ben"])


def test_every_event_and_violation_reads_back():
    for event, rules in EVENTS:
        read = event_from_json(to_json(event), kota if isinstance(rules, kota.Rules) else bella)
        assert (read, read.clause) == (event, event.clause)
    for violation in VIOLATIONS:
        assert from_json(to_json(violation).encode("utf-16"), Violation) == violation


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"type": "rolled"}, "expected the type set-played or passed or"),
        ({"clause": "kota.pass.free"}, "its clause is kota.pass.binding, not kota.pass.free"),
        ({"clause": "x"}, "there is no clause 'x'"),
        ({"seat": 24}, "the event's seat must be"),
        ({"seat": "1"}, "expected a whole number"),
        ({"place": 1}, "unknown field 'place'"),
    ],
)
def test_a_damaged_event_names_the_cause(change, cause):
    with raises(cause, InvalidRecordError):
        event_from_json(json.dumps(json.loads(to_json(kota.Passed(0))) | change), kota)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"type": "passed"}, "expected the type violation"),
        ({"reason": 1}, "expected a string"),
        ({"details": []}, "expected an object"),
        ({"details": {"card": [1, "a"]}}, "expected a whole number"),
    ],
)
def test_a_damaged_violation_names_the_cause(change, cause):
    with raises(cause, InvalidRecordError):
        from_json(json.dumps(json.loads(to_json(VIOLATIONS[0])) | change), Violation)


@pytest.mark.parametrize("rules", [kota.Rules(2), bella.Rules(2)])
def test_one_loop_plays_either_game_to_its_result(rules):
    match = Match.start(rules, seed=1)
    while (seat := match.seat_to_act) is not None:
        match = match.play(match.view(seat).legal_actions[0], seat=seat)
    assert {seat for seat, place in enumerate(match.places) if place == 1} == match.winners
    assert describe_standing(match.view(None), Words(match.names, {})).startswith(
        match.names[min(match.winners)]
    )
