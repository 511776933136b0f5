"""Saving a game after every move."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from flowerrules.cli.terminal import Failure
from flowerrules.match import EitherMatch
from flowerrules.records import files
from flowerrules.records.json_documents import to_json


class SaveFile:
    """It is replaced only while it holds what we last saw in it."""

    def __init__(self, path: Path, loaded: bytes | None = None) -> None:
        self.path, self.known = path, loaded
        if loaded is None and path.exists():
            raise Failure(f"{path} exists already: go on with --resume, or choose another name")
        files.require_writable(path)

    @contextmanager
    def held(self) -> Iterator[None]:
        """While it lasts, no other run plays this game."""
        with files.locked(self.path):
            if self._has_changed():
                raise Failure(f"{self.path} is in use: another run has just written to it")
            yield

    def _has_changed(self) -> bool:
        return self.path.is_file() and self.path.read_bytes() != self.known

    def save(self, match: EitherMatch) -> None:
        content = f"{to_json(match)}\n".encode()
        if self._has_changed():
            kept = self.path.with_name(f"{self.path.name[:50]}.{secrets.token_hex(4)}.json")
            files.write(kept, content, private=True)
            raise Failure(f"something else wrote to {self.path}, so your game is in {kept}")
        files.write(self.path, content, private=True)
        self.known = content
