"""A subclass of ``str`` counts as its text. One of our values is refused, so no field is lost."""

from enum import Enum

import attrs
import pytest

import flowerrules
from flowerrules import Match, render, to_json
from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota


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
def test_a_subclass_of_a_value_is_refused(game):
    match = Match.start(game.Rules(2), seed=1)
    with pytest.raises(flowerrules.InvalidSetupError, match="Noted"):
        match.play(noted(match.legal_actions[0]))
    with pytest.raises(flowerrules.InvalidSetupError, match="Noted"):
        Match.start(noted(match.rules))
    with pytest.raises(flowerrules.InvalidSetupError, match="Noted"):
        to_json(noted(match.state))
