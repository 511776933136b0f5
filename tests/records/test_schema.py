import gzip
import json
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from tests.records import written
from tools import schema

STORED = Path(__file__).parent
RECORDS = json.loads(schema.FILE.read_bytes())
CASES = json.loads(schema.CASES_FILE.read_bytes())


def validator(whole, name):
    return Draft202012Validator({"$ref": f"#/$defs/{name}", "$defs": whole["$defs"]})


def kinds(whole, union):
    """The names of the objects that a union comes down to."""
    for choice in union["oneOf"]:
        name = choice["$ref"].removeprefix("#/$defs/")
        definition = whole["$defs"][name]
        yield from kinds(whole, definition) if "oneOf" in definition else [name]


def objects_in(data):
    if isinstance(data, dict):
        yield data
    if isinstance(data, dict | list):
        for item in data.values() if isinstance(data, dict) else data:
            yield from objects_in(item)


def test_the_packaged_schemas_are_current():
    assert schema.records_schema() == RECORDS, schema.__doc__
    assert schema.cases_schema() == CASES, schema.__doc__


@pytest.mark.parametrize("whole", [RECORDS, CASES], ids=["records", "cases"])
def test_every_object_is_named_flat_and_closed(whole):
    Draft202012Validator.check_schema(whole)
    named = [whole, *whole["$defs"].values()]
    for part in objects_in(whole):
        assert not {"allOf", "unevaluatedProperties"} & set(part)
        if "properties" in part:
            assert part in named
            assert part["additionalProperties"] is False


def test_all_that_we_write_fits():
    for data in written.records():
        Draft202012Validator(RECORDS).validate(data)
    Draft202012Validator(CASES).validate(written.cases())


@pytest.mark.parametrize("name", list(kinds(RECORDS, RECORDS)))
def test_each_kind_is_written_and_needs_its_type_and_takes_no_other_field(name):
    fits = validator(RECORDS, name).is_valid
    data = next(filter(fits, written.records()), None)
    assert data
    assert not fits(data | {"more": 1})
    assert not fits({key: value for key, value in data.items() if key != "type"})


@pytest.mark.parametrize("name", list(kinds(CASES, CASES["$defs"]["case"])))
def test_each_kind_of_case_is_shipped_and_needs_every_field(name):
    fits = validator(CASES, name).is_valid
    case = next(filter(fits, written.cases()["cases"]), None)
    assert case
    assert not fits(case | {"more": 1})
    for missing in case:
        assert not fits({key: value for key, value in case.items() if key != missing})


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("meadow", [["Rose", 1], [1, "Tulip"]]),
        ("meadow", [["Rose", 1], ["Tulip", 1, 1]]),
        ("meadow", [["Rose", 1], ["Tulip"]]),
        ("details", {"card": None}),
        ("details", {"targets": [1, "Rose"]}),
    ],
)
def test_a_value_of_the_wrong_shape_does_not_fit(name, data):
    assert not validator(RECORDS, name).is_valid(data)


def test_stored_files_of_every_format_fit():
    texts = [path.read_text("utf-8") for path in STORED.glob("format-*/*.json")]
    for path in STORED.glob("format-*/*.jsonl"):
        texts += path.read_text("utf-8").splitlines()[::5]
    for path in STORED.glob("format-*/everything.txt.gz"):
        lines = gzip.decompress(path.read_bytes()).decode().splitlines()
        texts += [line for line in lines if line.startswith("{")][::25]
    documents = list(map(json.loads, texts))
    assert {data.get("format") for data in documents} >= {1, 2, 3}
    for data in documents:
        Draft202012Validator(CASES if "cases" in data else RECORDS).validate(data)
