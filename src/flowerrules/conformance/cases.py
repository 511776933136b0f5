"""Cases: one question for an engine, with the right answer."""

import json
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Self

from attrs import frozen

from flowerrules._games import clause
from flowerrules.conformance.answers import read_answer
from flowerrules.conformance.protocol import read_request
from flowerrules.core.errors import InvalidRecordError
from flowerrules.files import write_new
from flowerrules.records.converter import Json, require_fields, structure, unexpected
from flowerrules.records.decoding import errors_at, parse_json
from flowerrules.records.envelope import format_for, require_format

_DATA = files("flowerrules.conformance") / "data"
# In a file, a case has these fields, then those of its request, and then "expect".
_METADATA: dict[str, type] = {
    "id": str,
    "description": str,
    "origin": str,
    "clauses": tuple[str, ...],
    "rulings": tuple[str, ...],
}
_REQUEST_FIELDS = ("ask", "game", "rules", "position", "action", "seat")


@frozen
class Case:
    id: str
    description: str
    # "model-labelled" if a language model worked out the expected answer from the clauses, without
    # asking the library. "generated" if the expected answer is the library's own.
    origin: str
    clauses: tuple[str, ...]
    rulings: tuple[str, ...]
    request: Json
    expect: Json

    @property
    def is_generated(self) -> bool:
        """Whether the expected answer is the library's, and was not worked out from the rules."""
        return self.origin == "generated"

    @classmethod
    def from_data(cls, data: Json) -> Self:
        return cls(
            id=data["id"],
            description=data["description"],
            origin=data["origin"],
            clauses=tuple(data["clauses"]),
            rulings=tuple(data["rulings"]),
            request={name: value for name, value in data.items() if name in _REQUEST_FIELDS},
            expect=data["expect"],
        )

    def to_data(self) -> Json:
        metadata = {name: getattr(self, name) for name in _METADATA}
        return metadata | self.request | {"expect": self.expect}


def cases_to_json(cases: Sequence[Case]) -> str:
    """A file of cases, one to a line."""
    lines = ",\n".join(json.dumps(case.to_data(), separators=(",", ":")) for case in cases)
    version = max((format_for(read_request(case.request).rules) for case in cases), default=1)
    return f'{{"format":{version},"cases":[\n{lines}\n]}}\n'


def _data_files(house_rules: bool) -> list[Traversable]:
    """The files of cases, and their schema. A file for house rules has "house" in its name."""
    paths = sorted(_DATA.iterdir(), key=lambda path: path.name)
    return [path for path in paths if house_rules or "house" not in path.name]


@cache
def shipped_cases(house_rules: bool = False) -> tuple[Case, ...]:
    """The cases in the package. They are validated by our tests, and not on each load."""
    cases = []
    for path in _data_files(house_rules):
        if "schema" not in path.name:
            cases += [Case.from_data(item) for item in json.loads(path.read_bytes())["cases"]]
    return tuple(sorted(cases, key=lambda case: case.is_generated))  # the generated ones go last


def read_cases(text: str | bytes) -> list[Case]:
    """Cases from a file that a user kept or wrote."""
    data = parse_json(text)
    require_format(data)
    items = require_fields(data, ["format", "cases"])["cases"]
    if not isinstance(items, list):
        raise unexpected("a list of cases", items)
    cases = []
    for number, item in enumerate(items, 1):
        with errors_at(f"case {number}"):
            cases.append(_read_case(item))
    return cases


def _read_case(item: object) -> Case:
    data = require_fields(item, (*_METADATA, "expect"), optional=_REQUEST_FIELDS)
    for name, field_type in _METADATA.items():
        structure(data[name], field_type)  # raises if it has another type
    case = Case.from_data(data)
    question = read_request(case.request)
    if not case.clauses:
        raise InvalidRecordError("it names no clause")
    for clause_id in case.clauses:
        clause(clause_id)  # raises if there is no such clause
    if "unsupported" in read_answer(question.ask, case.expect):
        raise InvalidRecordError("it expects no answer")
    return case


def export(folder: Path, house_rules: bool = False) -> list[Path]:
    """Write the cases and their schemas into ``folder``."""
    folder.mkdir(parents=True, exist_ok=True)
    contents = {folder / path.name: path.read_bytes() for path in _data_files(house_rules)}
    contents |= {folder / name: text.encode() for name, text in schemas().items()}
    write_new(contents.items())
    return sorted(contents)


def schemas() -> dict[str, str]:
    """Both JSON Schemas by name. Each stands alone."""
    paths = (files("flowerrules.records") / "records.schema.json", _DATA / "cases.schema.json")
    return {path.name: path.read_text(encoding="utf-8") for path in paths}
