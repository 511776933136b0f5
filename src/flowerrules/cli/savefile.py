"""Saving a game after every move."""

import secrets
from pathlib import Path

from flowerrules.cli.terminal import Failure
from flowerrules.records import files
from flowerrules.records.json_documents import to_json
from flowerrules.scoresheet import Kept


class SaveFile:
    """It is replaced only while it holds what we last saw in it."""

    def __init__(self, path: Path, loaded: bytes | None = None) -> None:
        self.path, self.known = path, loaded
        if loaded is None and path.exists():
            raise Failure(f"{path} exists already: go on with --resume, or choose another name")
        files.require_writable(path)

    def save(self, kept: Kept) -> None:
        content = f"{to_json(kept)}\n".encode()
        if self.path.is_file() and self.path.read_bytes() != self.known:
            spare = self.path.with_name(f"{self.path.name[:50]}.{secrets.token_hex(4)}.json")
            files.write(spare, content, private=True)
            raise Failure(f"something else wrote to {self.path}, so your game is in {spare}")
        files.write(self.path, content, private=True)
        self.known = content
