"""Reading the files that a command is given, in whatever encoding people saved them."""

from contextlib import suppress
from pathlib import Path

import click

from flowerrules import files
from flowerrules.cli.terminal import require_input
from flowerrules.core.errors import InvalidRecordError
from flowerrules.records.decoding import MAX_BYTES, decode, require_within_bytes

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")


def read_text(path: Path) -> str:
    """A file, or standard input for ``-``."""
    return decode_file(read_file(path))


def read_file(path: Path) -> bytes:
    """It stops just past the limit, so any file has an end."""
    if path == Path("-"):
        require_input()
    with files.errors_naming(path), click.open_file(path, "rb") as file:
        content: bytes = file.read(MAX_BYTES + 1)
    return content


def decode_file(content: bytes) -> str:
    from chardet import detect  # slow to import, and most commands read no file

    require_within_bytes(len(content))
    encoding = detect(content, include_encodings=_ENCODINGS, max_bytes=MAX_BYTES)["encoding"]
    if encoding:
        with suppress(UnicodeDecodeError):
            return decode(content.decode(encoding))
    raise InvalidRecordError(
        "this is not text in UTF-8, UTF-16 or Windows-1252, or it is cut short"
    )
