"""Models that datamodel-code-generator makes of the schemas."""

import json
import re
import subprocess
import sys
from importlib import import_module

import pydantic
import pytest

from tests.records import written


@pytest.fixture(scope="module")
def folder(exported, tmp_path_factory):
    folder = tmp_path_factory.mktemp("pydantic")
    for name in ("records", "cases"):
        command = [sys.executable, "-m", "datamodel_code_generator"]
        command += ["--input", exported / f"{name}.schema.json", "--input-file-type", "jsonschema"]
        command += ["--output", folder / f"{name}_models.py"]
        command += ["--output-model-type", "pydantic_v2.BaseModel"]
        subprocess.run(command, check=True)
    return folder


@pytest.fixture
def models(folder, monkeypatch):
    monkeypatch.syspath_prepend(folder)
    return lambda name: import_module(f"{name}_models")


@pytest.mark.parametrize("name", ["records", "cases"])
def test_every_model_has_a_real_name_and_typed_fields(folder, name):
    source = (folder / f"{name}_models.py").read_text(encoding="utf-8")
    assert "class KotaRules(" in source
    assert not re.findall(r"class \w+\d\(|\bAny\b", source)


def test_real_json_of_every_kind_is_read_whole(models):
    pairs = [(models("records").FlowerrulesRecords, data) for data in written.records()]
    pairs.append((models("cases").FlowerrulesConformanceCases, written.cases()))
    for model, data in pairs:
        parsed = model.model_validate_json(json.dumps(data))
        assert parsed.model_dump(mode="json", exclude_unset=True) == data


def test_an_event_is_told_by_its_type(models):
    records = models("records")
    fields = {"seat": 0, "clause": "bella.take.miss"}
    assert type(records.Event.model_validate(fields | {"type": "missed"}).root) is records.Missed
    with pytest.raises(pydantic.ValidationError):
        records.Event.model_validate(fields)
