"""Short ways to write the pieces of a JSON Schema."""

import json
import re
from typing import Any, TypeAlias

Schema: TypeAlias = dict[str, Any]
Named: TypeAlias = dict[str, Schema]  # an object's fields, or a schema's definitions

BOOLEAN: Schema = {"type": "boolean"}
NULL: Schema = {"type": "null"}
NUMBER: Schema = {"type": "number"}
TEXT: Schema = {"type": "string"}


def ref(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


def integer(least: int, most: int) -> Schema:
    return {"type": "integer", "minimum": least, "maximum": most}


def word(text: str) -> Schema:
    return TEXT | {"const": text}


def array(item: Schema, least: int | None = None, most: int | None = None) -> Schema:
    limits = {"minItems": least, "maxItems": most}
    given = {keyword: limit for keyword, limit in limits.items() if limit is not None}
    return {"type": "array", "items": item} | given


def set_of(item: Schema) -> Schema:
    return array(item) | {"uniqueItems": True}


def map_of(value: Schema) -> Schema:
    """An object whose keys are data, such as the names of bots."""
    return {"type": "object", "additionalProperties": value}


def closed(required: Named, optional: Named | None = None) -> Schema:
    """An object with these fields and no others."""
    return {
        "type": "object",
        "properties": required | (optional or {}),
        "required": list(required),
        "additionalProperties": False,
    }


def any_of(*choices: Schema) -> Schema:
    return {"anyOf": list(choices)}


def one_of(*names: str) -> Schema:
    """A union of named objects."""
    return {"oneOf": [ref(name) for name in names]}


def described(description: str, schema: Schema) -> Schema:
    return {"description": description} | schema


def reachable(root: Schema, definitions: Named) -> Named:
    """The definitions that ``root`` leads to, in their given order."""
    found = set()
    waiting = [root]
    while waiting:
        for name in re.findall(r'"#/\$defs/([^"]+)"', json.dumps(waiting.pop())):
            if name not in found:
                found.add(name)
                waiting.append(definitions[name])
    return {name: schema for name, schema in definitions.items() if name in found}
