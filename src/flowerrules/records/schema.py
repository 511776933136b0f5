"""The JSON Schema of our records: the packaged file, with the options as ``Rules`` has them."""

import json
from importlib.resources import files
from typing import Any

from flowerrules.core.options import Listing, Number, Option, options_of
from flowerrules.games import GAMES
from flowerrules.records.documents import FORMAT


def records_schema() -> dict[str, Any]:
    schema: dict[str, Any] = json.loads((files(__package__) / "records.schema.json").read_bytes())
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
