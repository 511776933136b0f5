import json
import pickle
from contextlib import suppress
from importlib.resources import files
from random import Random

import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from flowerrules import (
    FlowerRulesError,
    InvalidSetupError,
    Match,
    action_from_json,
    from_json,
    load_match,
    testing,
    to_json,
    to_transcript,
)
from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules.testing.kota_invariants import lookalike
from tests.helpers import AWKWARD_NAMES, played_on
from tests.typed_input.test_transcripts import BELLA, KOTA

SCHEMA = Draft202012Validator(
    json.loads((files("flowerrules.records") / "records.schema.json").read_text())
)
any_rules = testing.kota_rules() | testing.bella_rules()
seeds = st.integers(0, 2**512 - 1)
many = settings(max_examples=10 * settings().max_examples)


@st.composite
def matches(draw, starts=testing.starts):
    match = Match.from_state(
        draw(starts(any_rules)), seed=draw(seeds), real_dice=draw(st.booleans())
    )
    return played_on(match, draw(st.integers(0, 99)), moves=draw(st.integers(0, 120)))


@given(matches(testing.states))
def test_saving_and_loading_then_playing_on_is_the_same_as_never_saving(match):
    for loaded in (load_match(to_json(match)), pickle.loads(pickle.dumps(match))):
        assert (loaded, loaded.state) == (match, match.state)
        assert played_on(loaded, moves=40) == played_on(match, moves=40)


@given(matches(), st.data())
def test_a_transcript_holds_every_action_and_may_stop_anywhere(match, data):
    text = to_transcript(match)
    loaded = load_match(text)
    assert (loaded.history, loaded.state, loaded.real_dice) == (match.history, match.state, True)
    if "\n\n" in text:
        first_line_end = text.index("\n", text.index("\n\n") + 2)
        ends = [at for at, c in enumerate(text) if c in ",\n" and at >= first_line_end]
        early = text[: data.draw(st.sampled_from(ends))]
        assert load_match(early) == load_match(early)
        steps = tuple(load_match(early).history)
        assert steps == match.history[: len(steps)]


TRICKY = [
    "Bella",
    "Game",
    "Players",
    "Options",
    "Meadow",
    "Die",
    "First",
    "Face up",
    "Hand",
    "pass",
]
words = st.sampled_from(
    [*TRICKY, "1/2", "square 1", "we move on", 'Al "x"', "3", "and B", "A 2 B", "C.", "A & B"]
) | st.text(min_size=1, max_size=5)


@many
@given(st.lists(words, min_size=2, max_size=5, unique=True), st.integers(0, 9))
@example(list(AWKWARD_NAMES), 9)
@example(["1/2", "Players", "Game"], 9)
def test_any_name_that_is_accepted_survives_both_formats(names, moves):
    try:
        own_box = bella.Rules(len(names), meadow=[(name, 2) for name in names])
    except InvalidSetupError:
        assume(False)
    for rules in (kota.Rules(len(names)), own_box):
        match = played_on(Match.start(rules, seed=1, names=names), moves=moves)
        assert load_match(to_json(match).encode()) == match
        assert load_match(to_transcript(match).encode()).with_seed(1) == match


LIKE_SYNTAX = ["Endgame: Tom", "game :", "Game\uff1a", '{"a":', "# x", "and B", "A 2 B", "C.", "->"]
any_names = st.lists(
    st.sampled_from(LIKE_SYNTAX) | words | st.text(min_size=1, max_size=64),
    min_size=2,
    max_size=5,
    unique=True,
)


@many
@given(any_names, any_names, st.integers(0, 9), st.sampled_from(["auto", "real", "on request"]))
@example(["Endgame: Tom", "B"], ["rose", "iris"], 0, "auto")
def test_a_match_with_any_names_and_flowers_loads_from_its_own_json(names, flowers, moves, dice):
    tables = [kota.Rules(len(names)), bella.Rules(len(names))]
    with suppress(InvalidSetupError):
        tables.append(bella.Rules(len(names), meadow=[(name, 2) for name in flowers]))
    for rules in tables:
        chance = {"real_dice": dice == "real", "auto_chance": dice != "on request"}
        try:
            match = Match.start(rules, seed=1, names=names, **chance)
        except InvalidSetupError:
            assume(False)
        match = played_on(match, moves=moves if match.auto_chance else 0)
        pretty = json.dumps(json.loads(to_json(match)), indent=1, ensure_ascii=False)
        assert load_match(to_json(match)) == load_match(pretty.encode()) == match


@given(matches(testing.states), st.data())
def test_all_that_we_write_fits_the_schema_and_reads_back(match, data):
    view = match.view(data.draw(st.sampled_from([None, 0, 1])))
    action = data.draw(testing.actions(match.state))
    events = [event for step in match.history[-4:] for event in step.events]
    for value in (match.rules, match.state, view):
        assert from_json(to_json(value), type(value)) == value
    assert action_from_json(to_json(action), match.game) == action
    for value in filter(
        None, [match, match.rules, match.state, view, action, view.check(action), *events]
    ):
        written = json.loads(to_json(value))
        SCHEMA.validate(written)
    assert not SCHEMA.is_valid(written | {"extra": 1})


@given(testing.states(testing.kota_rules()), st.sampled_from([None, 0, 1]), st.data())
def test_no_json_for_a_seat_depends_on_what_it_cannot_know(state, seat, data):
    action = data.draw(testing.actions(state))

    def sent(state):
        refusal = kota.check(state, action, seat=seat)
        messages = [refusal] if refusal else kota.events(state, action)
        return [to_json(value) for value in (kota.view(state, seat), *messages)]

    assert sent(state) == sent(lookalike(state, seat, Random(data.draw(seeds))))


junk = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-1, 70)
    | st.floats()
    | st.text(max_size=4)
    | st.sampled_from(["1/2", "bella", "over"]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["type", "x"]), inner)
    ),
    max_leaves=4,
)
LOADED = [played_on(Match.start(game.Rules(3), seed=1), moves=4) for game in (kota, bella)]
DOCUMENTS = [v for m in LOADED for v in (m, m.rules, m.state, m.view(m.to_act), m.legal_actions[0])]


def places(data):
    if isinstance(data, dict | list):
        for key in data if isinstance(data, dict) else range(len(data)):
            yield data, key
            yield from places(data[key])


def read_as(value, text):
    if isinstance(value, Match):
        return load_match(text)
    if isinstance(value, kota.Action | bella.Action):
        return action_from_json(text, kota if isinstance(value, kota.Action) else bella)
    return from_json(text, type(value))


@many
@given(st.sampled_from(DOCUMENTS), st.data())
def test_damaged_json_raises_our_error_or_reads_as_what_it_now_says(value, data):
    document = json.loads(to_json(value))
    holder, key = data.draw(st.sampled_from(list(places(document))))
    if data.draw(st.booleans()):
        del holder[key]
    else:
        holder[key] = data.draw(junk)
    with suppress(FlowerRulesError):
        read = read_as(value, json.dumps(document))
        assert read_as(value, to_json(read)) == read


@many
@pytest.mark.filterwarnings("ignore:line .* is no header or turn")
@given(st.sampled_from([KOTA, BELLA, to_json(LOADED[1])]), st.data())
def test_damaged_bytes_raise_our_error_or_read_as_a_sound_match(text, data):
    start = data.draw(st.integers(0, len(text)))
    end = start + data.draw(st.integers(0, 3) | st.integers(0, len(text)))
    noise = data.draw(
        st.binary(max_size=4) | st.text('\n":,;#=/ 19A\0é', max_size=4).map(str.encode)
    )
    with suppress(FlowerRulesError):
        match = load_match(text[:start].encode() + noise + text[end:].encode())
        assert load_match(to_json(match)) == match


@pytest.mark.parametrize("value", DOCUMENTS, ids=lambda value: type(value).__name__)
def test_json_that_is_cut_short_anywhere_is_refused(value):
    text = to_json(value)
    for end in range(0, len(text), 7):
        with pytest.raises(FlowerRulesError):
            read_as(value, text[:end])
