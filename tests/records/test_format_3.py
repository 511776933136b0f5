"""Files that were written as format 3. They are never renewed."""

import json
import pickle
from pathlib import Path

import jsonschema
import pytest

from flowerrules import Step, from_json, load_match, load_scoresheet, to_transcript
from tests.helpers import cards
from tools.schema import FILE

STORED = Path(__file__).with_name("format-3")


def test_a_scoresheet_opens_in_each_form():
    sheet = load_scoresheet((STORED / "scoresheet.txt").read_bytes())
    assert (sheet.names[0], sheet.view.hand, sheet.view.to_act) == ("Jörg", cards("1/4 2/6"), 2)
    assert load_scoresheet((STORED / "scoresheet.json").read_bytes()) == sheet
    assert pickle.loads((STORED / "scoresheet.pickle").read_bytes()).view == sheet.view
    assert from_json((STORED / "step.json").read_bytes(), Step) == sheet.history[0]


@pytest.mark.parametrize("name", ["kota-position.txt", "bella-position.txt"])
def test_a_position_opens_whole(name):
    text = (STORED / name).read_text(encoding="utf-8")
    assert to_transcript(load_match(text)) == text


@pytest.mark.parametrize("name", ["scoresheet.json", "step.json"])
def test_the_schema_describes_it_and_no_more(name):
    data, schema = (json.loads(path.read_bytes()) for path in (STORED / name, FILE))
    jsonschema.validate(data, schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(data | {"more": 1}, schema)
