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
from flowerrules.conformance.protocol import canonical, read_answer, read_request
from flowerrules.core.errors import InvalidRecordError
from flowerrules.files import write_new
from flowerrules.records.converter import Json, require_fields, structure, unexpected
from flowerrules.records.decoding import errors_at, parse_json
from flowerrules.records.envelope import format_for, require_format

_DATA = files("flowerrules.conformance") / "data"
_ABOUT = ("id", "description", "origin", "clauses", "rulings")


@frozen
class Case:
    id: str
    description: str
    origin: str  # "model-labelled" or "generated"
    clauses: tuple[str, ...]
    rulings: tuple[str, ...]
    request: Json
    expect: Json

    @classmethod
    def of(cls, data: Json) -> Self:
        request = {key: value for key, value in data.items() if key not in (*_ABOUT, "expect")}
        cited = tuple(data["clauses"]), tuple(data["rulings"])
        return cls(data["id"], data["description"], data["origin"], *cited, request, data["expect"])

    def to_data(self) -> Json:
        return {key: getattr(self, key) for key in _ABOUT} | self.request | {"expect": self.expect}


def cases_to_json(cases: Sequence[Case]) -> str:
    """A file of cases, one to a line."""
    lines = ",\n".join(json.dumps(case.to_data(), separators=(",", ":")) for case in cases)
    version = max((format_for(read_request(case.request).rules) for case in cases), default=1)
    return f'{{"format":{version},"cases":[\n{lines}\n]}}\n'


def _files(house_rules: bool) -> list[Traversable]:
    paths = sorted(_DATA.iterdir(), key=lambda path: path.name)
    return [path for path in paths if house_rules or "house" not in path.name]


@cache
def shipped_cases(house_rules: bool = False) -> tuple[Case, ...]:
    """The cases in the package. The tests check them as :func:`read_cases` checks a user's."""
    paths = [path for path in _files(house_rules) if "schema" not in path.name]
    cases = [Case.of(data) for path in paths for data in json.loads(path.read_bytes())["cases"]]
    return tuple(sorted(cases, key=lambda case: case.origin == "generated"))


def read_cases(text: str | bytes) -> list[Case]:
    """Cases from a file that a user kept or wrote."""
    data = parse_json(text)
    require_format(data)
    if not isinstance(listed := require_fields(data, ["format", "cases"])["cases"], list):
        raise unexpected("a list of cases", listed)
    cases = []
    for number, item in enumerate(listed, 1):
        with errors_at(f"case {number}"):
            cases.append(_checked(item))
    return cases


def _checked(item: object) -> Case:
    asked = ("ask", "game", "rules", "position", "action", "seat")
    data = require_fields(item, (*_ABOUT, "expect"), optional=asked)
    for key in _ABOUT:
        structure(data[key], tuple[str, ...] if key in ("clauses", "rulings") else str)
    case = Case.of(data)
    read_request(case.request)
    if not [clause(id) for id in case.clauses]:
        raise InvalidRecordError("it names no clause")
    if "unsupported" in read_answer(case.request["ask"], canonical(case.expect)):
        raise InvalidRecordError("it expects no answer")
    return case


def export(folder: Path, house_rules: bool = False) -> list[Path]:
    """Write the cases and their schemas into ``folder``."""
    folder.mkdir(parents=True, exist_ok=True)
    contents = {folder / path.name: path.read_bytes() for path in _files(house_rules)}
    contents |= {folder / name: text.encode() for name, text in schemas().items()}
    write_new(contents.items())
    return sorted(contents)


def schemas() -> dict[str, str]:
    """Both JSON Schemas by name. Each stands alone."""
    paths = (files("flowerrules.records") / "records.schema.json", _DATA / "cases.schema.json")
    return {path.name: path.read_text(encoding="utf-8") for path in paths}
