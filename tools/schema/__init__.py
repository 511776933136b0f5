"""``python -m tools.schema`` writes the packaged JSON Schemas.

They are shaped for code generators: every object is flat, closed and named, and every union lists
such names. Generators lose fields that arrive by ``allOf``, and number whatever has no name.
"""

import json

from tools import ROOT
from tools.schema import cases, records, reports
from tools.schema.shapes import Named, Schema, one_of, reachable

FILE = ROOT / "src/flowerrules/records/records.schema.json"
CASES_FILE = ROOT / "src/flowerrules/conformance/data/cases.schema.json"

_WIDTH = 100


def records_schema() -> Schema:
    about = {
        "$id": FILE.name,
        "title": "flowerrules records",
        "description": (
            "Everything that flowerrules.to_json writes, and reviews, playtests and comparisons. "
            "A reader also checks what a schema can't: that a position agrees with the rules, and "
            "that each action is legal."
        ),
    }
    root = one_of(*records.WRITTEN, *reports.WRITTEN)
    return _whole(about | root, records.definitions() | reports.definitions())


def cases_schema() -> Schema:
    about = {
        "$id": CASES_FILE.name,
        "title": "flowerrules conformance cases",
        "description": "A file of cases.",
    }
    return _whole(about | cases.FILE_OF_CASES, records.definitions() | cases.definitions())


def _whole(root: Schema, definitions: Named) -> Schema:
    """A schema that stands alone, with just the definitions that it needs."""
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return dialect | root | {"$defs": reachable(root, definitions)}


def laid_out(value: object, margin: str = "", used: int = 0) -> str:
    """JSON, with whatever fits on a line on one line."""
    flat = json.dumps(value)
    if used + len(flat) < _WIDTH or not isinstance(value, dict | list):
        return flat
    inner = margin + "  "
    if isinstance(value, list):
        lines = [inner + laid_out(item, inner, len(inner)) for item in value]
    else:
        by_start = {f'{inner}"{key}": ': item for key, item in value.items()}
        lines = [start + laid_out(item, inner, len(start)) for start, item in by_start.items()]
    return "\n".join([flat[0], ",\n".join(lines), margin + flat[-1]])
