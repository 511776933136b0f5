"""Reading the files that a command is given, in whatever encoding people saved them."""

import sys
from contextlib import suppress
from pathlib import Path

import click
from attrs import frozen

from flowerrules import files
from flowerrules.cli.exits import Failure
from flowerrules.cli.parameters import DASH
from flowerrules.core.errors import InvalidRecordError
from flowerrules.records.decoding import MAX_BYTES, decode, require_within_bytes
from flowerrules.typed_input.loading import is_json

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")


@frozen
class GameFile:
    """A stored game as it was read: either a save, which is JSON, or a transcript."""

    content: bytes
    text: str
    is_save: bool


def read_game_file(path: Path) -> GameFile:
    """Read a stored game from a file, or from standard input for ``-``."""
    content = _read_bytes(path)
    text = _decode(content)
    return GameFile(content, text, is_save=is_json(text))


def read_resumed_file(path: Path) -> GameFile:
    """Read the file of ``--resume``."""
    # Standard input carries the moves. Making the path absolute turns "-" into a file name.
    return read_game_file(path.absolute())


def read_text(path: Path) -> str:
    """Read a file, or standard input for ``-``."""
    return _decode(_read_bytes(path))


def require_stdin() -> None:
    if sys.stdin is None:
        raise Failure("standard input is closed")


def _read_bytes(path: Path) -> bytes:
    """Read up to just past the size limit, so that an endless stream can be refused too."""
    if path == DASH:
        require_stdin()
    with files.errors_naming(path), click.open_file(path, "rb") as file:
        content: bytes = file.read(MAX_BYTES + 1)
    return content


def _decode(content: bytes) -> str:
    from chardet import detect  # slow to import, and a new game reads no file

    require_within_bytes(len(content))
    encoding = detect(content, include_encodings=_ENCODINGS, max_bytes=MAX_BYTES)["encoding"]
    if encoding:
        with suppress(UnicodeDecodeError):
            text = content.decode(encoding)
            return decode(text)  # given text, it drops a byte-order mark and checks the length
    raise InvalidRecordError(
        "this is not text in UTF-8, UTF-16 or Windows-1252, or it is cut short"
    )
