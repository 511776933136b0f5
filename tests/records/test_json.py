import json

import pytest

from flowerrules import (
    IllegalActionError,
    InvalidRecordError,
    Match,
    action_from_json,
    from_data,
    from_json,
    load_match,
    to_data,
    to_json,
)
from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from tests.helpers import act, after, meadow, played_on, raises, table

KOTA = played_on(Match.start(kota.Rules(2), seed=1))
BELLA = played_on(Match.start(bella.Rules(2), seed=1))
GONE = object()


def damaged(value, path, new):
    """The JSON of ``value``, with what is at a dotted path replaced or taken out."""
    data = holder = json.loads(to_json(value))
    *parents, last = (int(part) if part.isdigit() else part for part in path.split("."))
    for part in parents:
        holder = holder[part]
    if new is GONE:
        del holder[last]
    elif last == "+":
        holder.append(new)
    else:
        holder[last] = new
    return json.dumps(data)


def test_the_json_of_actions_events_and_violations():
    state = table("2/7 2/5 1/3", "3/4")
    play = act(state, "2/7 2/5")
    assert to_json(play) == '{"type":"play","cards":["2/5","2/7"]}'
    assert to_json(bella.Roll(bella.BELLA)) == '{"type":"roll","face":"bella"}'
    won = bella.GameWon(frozenset({17, 9, 1}))
    assert to_json(won) == '{"type":"game-won","seats":[1,9,17],"clause":"bella.end.highest-tower"}'
    violation = kota.check(state, act(state, "3/4"))
    assert json.loads(to_json(violation)) == {
        "type": "violation",
        "clause": "kota.set.from-hand",
        "reason": "not-in-hand",
        "message": violation.message,
        "details": {"card": "3/4"},
    }
    with raises("expected a match, scoresheet, step, state, view, action"):
        to_json(kota.Card(1, 2))


def test_json_from_javascript_or_godot_reads_the_same():
    for match in (KOTA, BELLA):
        floats = json.loads(to_json(match), parse_int=float)
        text = json.dumps(floats, sort_keys=True, indent=2).replace("\n", "\r\n")
        assert load_match(text.encode("utf-16")) == load_match("\ufeff" + text) == match
    assert action_from_json('{"square": 3.0, "type": "move"}', bella) == bella.Move(3)


@pytest.mark.parametrize(
    ("match", "path", "new", "cause"),
    [
        (KOTA, "format", 4, "version 4 is newer than this release's 3"),
        (KOTA, "format", 0, "there is no version 0"),
        (KOTA, "format", True, "format: expected a whole number, not true"),
        (KOTA, "format", GONE, "the field 'format' is missing"),
        (KOTA, "game", "chess", "there is no game 'chess'"),
        (KOTA, "type", "view", "expected the type 'match', not 'view'"),
        (KOTA, "names", GONE, "the field 'names' is missing"),
        (KOTA, "nmes", [], "unknown field 'nmes'; did you mean 'names'?"),
        (KOTA, "names", "AB", "names: expected a list, not 'AB'"),
        (KOTA, "names.1", "a", "names: the player 'a' is named twice"),
        (KOTA, "seed", 1, "seed: expected null, or the digits"),
        (KOTA, "seed", str(2**512), "of at most 512 bits"),
        (KOTA, "rules.opening_alone", GONE, "rules: the field 'opening_alone' is missing"),
        (KOTA, "rules.opening_alone", 0, "expected true or false, not 0 (at opening_alone)"),
        *((KOTA, "rules.players", bad, "expected a whole number") for bad in (True, "3", 3.5, -2)),
        (KOTA, "rules.players", 6, "the number of players must be"),
        (KOTA, "start.hands.0.0", "1/2", "the card 1/2 appears twice"),
        (KOTA, "start.hands.0.0", GONE, "must hold each card of the deck once"),
        (KOTA, "start.hands.1.3", "2/1", "lower number first, not '2/1' (at hands[1][3])"),
        (KOTA, "start.passed", [0, 0], "0 appears twice (at passed)"),
        (KOTA, "start.rules", {}, "start: unknown field 'rules'"),
        (KOTA, "actions", {}, "actions: expected a list"),
        (KOTA, "actions.0", "1/2", "action 1: expected an action"),
        (KOTA, "actions.1.type", "roll", "action 2: expected the type play or pass, not 'roll'"),
        (KOTA, "actions.0.seat", 1, "action 1: unknown field 'seat'"),
        (BELLA, "rules.meadow.0", ["daisy"], "expected a list of 2"),
        (BELLA, "rules.die.0", "1", "expected dots or \"bella\", not '1'"),
        (BELLA, "start.step", "jump", "expected roll or move or reveal or over"),
        (BELLA, "start.face_down.0", 9, "must add up to the meadow's flowers"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_a_damaged_match_names_the_cause(match, path, new, cause):
    with raises(cause, InvalidRecordError):
        load_match(damaged(match, path, new))


def test_an_illegal_action_gives_its_number_and_clause():
    for text, number, clause in [
        (damaged(BELLA, "actions.3.face", 6), 4, "bella.die.faces"),
        (damaged(KOTA, "actions.+", {"type": "pass"}), len(KOTA.history) + 1, "kota.end.first-out"),
    ]:
        with pytest.raises(IllegalActionError, match=rf"^action {number}: .*\[{clause}\]$"):
            load_match(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (to_json(KOTA)[:-1], "the JSON is cut short"),
        (to_json(KOTA)[:25], "the JSON is cut short"),
        ('{"format": 1,\n}', "this is not JSON"),
        ('{"format": 1, "format": 1}', "the field 'format' is given twice"),
        ('{"format": NaN}', "NaN is not JSON"),
        ('{"format": 1e999}', "expected a whole number"),
        ('{"format": ' + "9" * 5000 + "}", "thousands of digits"),
        ("[]", "expected an object"),
    ],
    ids=range(8),
)
def test_broken_json_names_the_cause(text, cause):
    with raises(cause, InvalidRecordError):
        load_match(text)


OPENING = kota.view(table("1/2 1/3", "3/4", opening=True), 1)


@pytest.mark.parametrize(
    ("value", "path", "new", "cause"),
    [
        (OPENING, "hand_sizes", [0, 1], "leaves the opener no card"),
        (OPENING, "hand_sizes", [3, 1], "hand_sizes contradicts the other fields"),
        (OPENING, "hand_sizes", [2], "expected 2 hands"),
        (OPENING, "legal_actions", [{"type": "pass"}], "legal_actions contradicts"),
        (OPENING, "out_of_play.+", "3/4", "the card 3/4 appears twice"),
        (bella.view(meadow(), 0), "winners", [0], "winners contradicts"),
        (bella.view(meadow(), 0), "seat", 2, "the seat must be"),
        (after(meadow(), "roll 1"), "face", 6, "the die has no face 6"),
        (meadow().rules, "game", "kota-bunga", "expected a record of Bella Blümchen"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_impossible_state_or_view_is_refused(value, path, new, cause):
    with raises(cause, InvalidRecordError):
        from_json(damaged(value, path, new), type(value))


def test_from_json_says_what_it_reads():
    with raises("a game's Action, Event, Rules, State or View"):
        from_json(to_json(kota.Pass()), kota.Pass | bella.Roll)


@pytest.mark.parametrize("match", [KOTA, BELLA], ids=["kota", "bella"])
def test_an_action_or_event_is_read_by_its_union_or_its_class(match):
    for step in match.history:
        for value in (step.action, *step.events):
            union = match.game.Action if value is step.action else match.game.Event
            for cls in (union, type(value)):
                assert from_data(to_data(value), cls) == from_json(to_json(value), cls) == value


def test_an_action_of_another_class_or_game_is_refused():
    with raises("expected the type play, not 'pass'", InvalidRecordError):
        from_data({"type": "pass"}, kota.Play)
    with raises("expected the type roll or move or reveal, not 'pass'", InvalidRecordError):
        from_data({"type": "pass"}, bella.Action)
