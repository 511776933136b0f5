import pytest

from benchmarks.oversized import OVERSIZED
from flowerrules import InvalidRecordError, Match, load_match, to_json, to_transcript
from flowerrules import bella_bluemchen as bella
from tests.helpers import raises


@pytest.mark.parametrize("name", OVERSIZED)
def test_each_limit_refuses_by_name_before_anything_is_replayed(name, monkeypatch):
    make, cause = OVERSIZED[name]
    monkeypatch.setattr(Match, "play", None)
    with raises(cause, InvalidRecordError):
        load_match(make())


def test_nesting_of_32_is_read():
    with raises("expected an object", InvalidRecordError):
        load_match("[" * 32 + '"[[[["' + "]" * 32)


def test_the_longest_match_saves_and_loads(longest_match):
    assert load_match(to_json(longest_match)) == longest_match


def test_the_longest_transcript_that_we_can_write_is_within_the_limit():
    names = [f"{number:0>64}" for number in range(64)]
    meadow = [(name, 1000 if name == names[0] else 0) for name in names]
    rules = bella.Rules(24, meadow=meadow, die=[bella.BELLA])
    match = Match.from_state(
        bella.set_up(rules, square=0, first=0, revealed=(0, 0)), seed=1, names=names[:24]
    )
    while len(match.history) < 3_100:  # past the last reveal
        match = match.play(bella.Move(1))
    text = to_transcript(match)
    assert load_match(text).history == match.history
    turns_to_come = (50_000 - len(match.history)) // 2 + 1
    turn = text.splitlines(True)[-2]
    assert len(text) + turns_to_come * len(turn) < 4_000_000
