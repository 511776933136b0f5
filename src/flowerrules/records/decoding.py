"""From bytes to text, and from text to JSON data, within the limits."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

from flowerrules.core.arguments import brief_repr
from flowerrules.core.errors import IllegalActionError, InvalidRecordError, InvalidSetupError
from flowerrules.core.limits import MAX_TEXT
from flowerrules.core.text import require_text

# In the encodings that we read, a character takes at most 4 bytes, and so does a byte-order mark.
MAX_BYTES = 4 * MAX_TEXT + 4


@contextmanager
def errors_at(where: str) -> Iterator[None]:
    """Add ``where``, a place in a record, to an error that the block raises.

    An :class:`IllegalActionError` keeps its class. An :class:`InvalidRecordError` or an
    :class:`InvalidSetupError` is raised as an :class:`InvalidRecordError`.
    """
    try:
        yield
    except IllegalActionError as error:
        raise IllegalActionError(error.violation, where, error.advice) from None
    except (InvalidRecordError, InvalidSetupError) as error:
        raise InvalidRecordError(f"{where}: {error}") from None


def decode(data: object) -> str:
    """``data`` as text, with any byte-order mark removed.

    ``data`` may be text already, or bytes in UTF-8, UTF-16 or UTF-32.
    """
    if isinstance(data, bytes | bytearray | memoryview):
        require_within_bytes(len(data))
        content = bytes(data)
        try:
            data = content.decode(json.detect_encoding(content))
        except UnicodeDecodeError:
            raise InvalidRecordError(
                "this is not text in UTF-8, UTF-16 or UTF-32, or it is cut short. Decode the bytes "
                "first, as with data.decode('cp1252')"
            ) from None
    if not isinstance(data, str):
        raise InvalidRecordError(f"expected a record's text or bytes, not {brief_repr(data)}")
    return require_text(data.removeprefix("\ufeff"))


def require_within_bytes(count: int) -> None:
    """Refuse input of ``count`` bytes if it would exceed ``MAX_TEXT`` in every encoding."""
    if count > MAX_BYTES:
        raise InvalidRecordError(f"the text is too long: the limit is {MAX_TEXT:,} characters")


def parse_json(data: object) -> object:
    """Strict JSON: no repeated key, and no NaN."""
    text = decode(data)
    try:
        return json.loads(text, object_pairs_hook=_without_repeats, parse_constant=_refuse_constant)
    except json.JSONDecodeError as error:
        cause = _describe_syntax_error(error)
        raise InvalidRecordError(f"line {error.lineno}, column {error.colno}: {cause}") from None
    except RecursionError:
        raise InvalidRecordError("the JSON is nested too deep") from None
    except InvalidRecordError:  # from our hooks; it is a ValueError too
        raise
    except ValueError:
        raise InvalidRecordError("the JSON holds a number of thousands of digits") from None


def _describe_syntax_error(error: json.JSONDecodeError) -> str:
    text = error.doc
    if error.msg == "Extra data" and text[error.pos] == "{":
        return "a second record starts here, but a file holds one game"
    if error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated"):
        return "the JSON is cut short"
    return f"this is not JSON ({error.msg})"


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields = {}
    for key, value in pairs:
        if key in fields:
            raise InvalidRecordError(f"the field {brief_repr(key)} is given twice")
        fields[key] = value
    return fields


def _refuse_constant(word: str) -> NoReturn:
    raise InvalidRecordError(f"{word} is not JSON")
