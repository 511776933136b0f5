"""Writing files without losing anyone's work."""

import os
import shutil
import tempfile
from pathlib import Path

from flowerrules.cli.terminal import Failure
from flowerrules.match import AnyMatch
from flowerrules.records import to_json


class SaveFile:
    """It is replaced whole or not at all, and only while it holds what we last saw in it."""

    def __init__(self, path: Path, loaded: bytes | None = None) -> None:
        self.name, self.path, self.known = path, path.resolve(), loaded
        if not self.path.parent.is_dir():
            raise Failure(f"there is no folder {path.parent}")
        if loaded is None and self.path.exists():
            raise Failure(f"{path} exists already: go on with --resume, or choose another name")

    def save(self, match: AnyMatch) -> None:
        content = f"{to_json(match)}\n".encode()
        handle, name = tempfile.mkstemp(dir=self.path.parent, prefix=f".{self.path.name[:50]}.")
        draft = Path(name)
        try:
            with os.fdopen(handle, "wb") as file:
                file.write(content)
                file.flush()
                os.fsync(handle)
            if self.path.exists():
                if self.known is None or self.path.read_bytes() != self.known:
                    kept = draft.rename(draft.with_name(f"{draft.name[1:]}.json"))
                    raise Failure(f"something else wrote to {self.name}, so your game is in {kept}")
                shutil.copymode(self.path, draft)
            draft.replace(self.path)
            self.known = content
        finally:
            draft.unlink(missing_ok=True)


def require_room(path: Path, mark: bytes | None = None) -> None:
    """Refuse, before any work, an output that has no folder or would replace someone's file.

    A file whose start holds ``mark`` is an earlier output of the same kind, and may be replaced.
    """
    if not path.parent.is_dir():
        raise Failure(f"there is no folder {path.parent}")
    if path.is_file():
        with path.open("rb") as file:
            start = file.read(200)
        if start and (mark is None or mark not in start):
            raise Failure(f"{path} exists already, and is left as it is; choose another name")
