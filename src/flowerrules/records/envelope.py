"""What every JSON document says of itself: its format, its game and its type."""

from typing import Final

from flowerrules._games import GAMES, EitherGame, Rules, game_of
from flowerrules.core.arguments import brief_repr
from flowerrules.core.errors import InvalidRecordError
from flowerrules.core.limits import MAX_STEPS
from flowerrules.core.options import house_rules_in
from flowerrules.core.text import did_you_mean
from flowerrules.records.converter import Json, require_fields, structure, tag_of, unexpected
from flowerrules.records.decoding import errors_at

# The newest format. A document is labelled with the oldest format that can hold it, so that older
# releases can read as much as possible. Format 2 added house rules, auto_chance and names that no
# transcript can carry. Format 3 added steps and scoresheets.
FORMAT: Final = 3
_ENVELOPE = ("format", "game", "type")


def format_for(rules: Rules) -> int:
    """The first format that can hold a record with these rules."""
    return 2 if house_rules_in(rules) else 1


def envelope(rules: Rules, cls: type) -> Json:
    """The opening fields of a document that holds a ``cls`` with these rules."""
    return {"format": format_for(rules), "game": game_of(rules).ID, "type": tag_of(cls)}


def require_format(data: object) -> Json:
    """``data``, if this release reads its format.

    Check this first, because in a newer format every other field may differ.
    """
    fields = require_fields(data, ["format"], others=True)
    with errors_at("format"):
        version: int = structure(fields["format"], int)
        if version > FORMAT:
            raise InvalidRecordError(
                f"version {version} is newer than this release's {FORMAT}; upgrade flowerrules"
            )
        if version < 1:
            raise InvalidRecordError("there is no version 0")
    return fields


def open_document(data: object, cls: type) -> tuple[EitherGame, Json]:
    """The game and the remaining fields of a document that must hold a ``cls``."""
    fields = require_format(data)
    name = require_fields(fields, _ENVELOPE, others=True)["game"]
    if not isinstance(name, str) or name not in GAMES:
        name_as_text = brief_repr(name)
        hint = did_you_mean(name_as_text, GAMES)
        raise InvalidRecordError(f"there is no game {name_as_text}{hint}")
    if fields["type"] != tag_of(cls):
        raise unexpected(f"the type {tag_of(cls)!r}", fields["type"])
    return GAMES[name], {key: value for key, value in fields.items() if key not in _ENVELOPE}


def list_field(fields: Json, name: str) -> list[object]:
    """The field ``name``, if it is a list within the limit on steps."""
    with errors_at(name):
        items = fields[name]
        if not isinstance(items, list):
            raise unexpected("a list", items)
        require_within_steps(len(items))
    return items


def require_within_steps(count: int) -> None:
    """Refuse a record that is too long, before any of it is replayed."""
    if count > MAX_STEPS:
        raise InvalidRecordError(f"too many steps: the limit is {MAX_STEPS:,}")
