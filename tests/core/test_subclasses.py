"""A user's subclass of one of our values, or of ``str``, counts as what it is."""

from enum import Enum

import attrs
import pytest

import flowerrules
from flowerrules import Match, from_json, load_match, render, to_json, to_transcript
from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from tests.helpers import played_on


class Word(str, Enum):  # noqa: UP042 (unlike a StrEnum, it prints as Word.ANA)
    ANA = "Ana"
    BEN = "Ben"
    KEY = "flower:Ana"
    CLAUSE = "kota.pass.free"


def test_members_of_an_enum_are_their_text():
    names = [Word.ANA, Word.BEN]
    rules = bella.Rules(2, meadow=[(name, 2) for name in names])
    match = Match.start(rules, seed=1, names=names)
    assert repr((match.names, rules.meadow)) == "(('Ana', 'Ben'), (('Ana', 2), ('Ben', 2)))"
    labels = {Word.KEY: Word.BEN, "towers": Word.ANA}
    for draw in (render.text, render.svg):
        assert "Word" not in draw(match.view(0), names=names, labels=labels)
    assert flowerrules.clause(Word.CLAUSE).id == "kota.pass.free"


def noted(value):
    """``value`` as an instance of a subclass with a field of its own."""
    note = {"note": attrs.field(default="mine", kw_only=True)}
    cls = attrs.make_class("Noted", note, (type(value),), frozen=True)
    return cls(**attrs.asdict(value, recurse=False))


@pytest.mark.parametrize("game", [kota, bella])
def test_a_match_played_with_subclasses_is_the_same_match(game):
    plain = played_on(Match.start(game.Rules(2), seed=1), moves=9)
    match = Match.from_state(plain.state_at(0), real_dice=True)
    for step in plain.history:
        match = match.play(noted(step.action))
    match = match.with_seed(1)
    assert match.history[0].action.note == "mine"
    assert (to_json(match), to_transcript(match)) == (to_json(plain), to_transcript(plain))
    assert load_match(to_json(match)) == match
    assert played_on(match) == played_on(plain)


@pytest.mark.parametrize("game", [kota, bella])
def test_subclasses_of_rules_and_events_are_written_as_ours(game):
    plain = Match.start(game.Rules(2), seed=1)
    match = Match.start(noted(plain.rules), seed=1)
    assert to_json(match) == to_json(plain)
    assert from_json(to_json(match.view(0)), game.View) == plain.view(0)
    event = played_on(plain).history[0].events[0]
    assert to_json(noted(event)) == to_json(event)
