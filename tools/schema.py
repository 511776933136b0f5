"""``python -m tools.schema`` puts the options of ``Rules`` into the packaged JSON Schema."""

import json
from typing import Any

from flowerrules._games import GAMES
from flowerrules.core.options import Listing, Number, Option, options_of
from flowerrules.records.envelope import FORMAT
from tools import ROOT

FILE = ROOT / "src/flowerrules/records/records.schema.json"


def records_schema() -> dict[str, Any]:
    schema: dict[str, Any] = json.loads(FILE.read_bytes())
    schema["$defs"]["format"]["maximum"] = FORMAT
    for game in GAMES.values():
        options = {option.name: _describe(option) for option in options_of(game.Rules)}
        schema["$defs"][f"{game.ID.partition('-')[0]}-rules-fields"]["properties"] = options
    return schema


def _describe(option: Option) -> dict[str, Any]:
    if isinstance(option, Number):
        return {"type": "integer", "minimum": option.least, "maximum": option.most}
    return (
        {"$ref": f"#/$defs/{option.name}"} if isinstance(option, Listing) else {"type": "boolean"}
    )


def laid_out(value: object, margin: str = "", used: int = 0) -> str:
    """JSON, with whatever fits on a line on one line."""
    if used + len(flat := json.dumps(value)) < 100 or not isinstance(value, dict | list):
        return flat
    inner = margin + "  "
    if isinstance(value, list):
        return (
            "[\n"
            + ",\n".join(inner + laid_out(v, inner, len(inner)) for v in value)
            + f"\n{margin}]"
        )
    keys = {f'{inner}"{key}": ': item for key, item in value.items()}
    return (
        "{\n"
        + ",\n".join(k + laid_out(v, inner, len(k)) for k, v in keys.items())
        + f"\n{margin}}}"
    )


if __name__ == "__main__":
    FILE.write_text(laid_out(records_schema()) + "\n", encoding="utf-8")
