"""From bytes to text, and from text to JSON data, within the limits."""

import codecs
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import accumulate
from typing import Any, NoReturn

from flowerrules.core.errors import IllegalActionError, InvalidRecordError, InvalidSetupError
from flowerrules.core.inputs import show
from flowerrules.core.limits import MAX_NESTING, MAX_TEXT
from flowerrules.core.text import limited

MAX_BYTES = 4 * MAX_TEXT + 4  # no encoding that we read needs more
_NOT_BRACKETS = re.compile(r'(?:"(?:[^"\\]++|\\.)*+"?|[^"\[\]{}]++)++', re.DOTALL)
_DEPTH = {"[": 1, "{": 1, "]": -1, "}": -1}


@contextmanager
def reading(where: str) -> Iterator[None]:
    """Blame any of our errors inside on this place in a record."""
    try:
        yield
    except IllegalActionError as error:
        raise IllegalActionError(error.violation, where, error.advice) from None
    except (InvalidRecordError, InvalidSetupError) as error:
        raise InvalidRecordError(f"{where}: {error}") from None


def decode(data: object) -> str:
    """Text as it is, or bytes in UTF-8, UTF-16 or Windows-1252, without a byte-order mark."""
    if isinstance(data, bytes | bytearray | memoryview):
        if len(data) > MAX_BYTES:
            raise InvalidRecordError(f"the text is too long: the limit is {MAX_TEXT:,} characters")
        data = _decoded(bytes(data))
    if not isinstance(data, str):
        raise InvalidRecordError(f"expected a record's text or bytes, not {show(data)}")
    return limited(data.removeprefix("\ufeff"))


def _decoded(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif (
        data.count(0) > len(data) // 50
    ):  # UTF-16 without its mark: the zeros are the high bytes of ASCII
        encodings = ["utf-16-be" if data[::2].count(0) > data[1::2].count(0) else "utf-16-le"]
    else:
        encodings = ["utf-8"] if data.startswith(codecs.BOM_UTF8) else ["utf-8", "cp1252"]
    for encoding in encodings:
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    raise InvalidRecordError(
        "this is not text in UTF-8, UTF-16 or Windows-1252, or it is cut short"
    )


def parse_json(data: object) -> Any:
    """Strict JSON: no repeated key, no NaN, and no deep nesting."""
    text = decode(data)
    depths = accumulate(map(_DEPTH.__getitem__, _NOT_BRACKETS.sub("", text)))
    if MAX_NESTING + 1 in depths:
        raise InvalidRecordError(f"the JSON is nested too deep: the limit is {MAX_NESTING}")
    try:
        return json.loads(text, object_pairs_hook=_object, parse_constant=_not_a_number)
    except json.JSONDecodeError as error:
        cut = error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated")
        cause = "the JSON is cut short" if cut else f"this is not JSON ({error.msg})"
        if error.msg == "Extra data" and text[error.pos] == "{":
            cause = "a second record starts here, but a file holds one game"
        raise InvalidRecordError(f"line {error.lineno}, column {error.colno}: {cause}") from None
    except InvalidRecordError:
        raise
    except ValueError:
        raise InvalidRecordError("the JSON holds a number of thousands of digits") from None


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = {}
    for key, value in pairs:
        if key in found:
            raise InvalidRecordError(f"the field {show(key)} is given twice")
        found[key] = value
    return found


def _not_a_number(word: str) -> NoReturn:
    raise InvalidRecordError(f"{word} is not JSON")
