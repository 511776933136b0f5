"""Saving a game after every move."""

import secrets
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from flowerrules import files
from flowerrules.cli.exits import Failure
from flowerrules.core.errors import InvalidSetupError
from flowerrules.records.json_documents import to_json
from flowerrules.scoresheet import MatchOrSheet

_LONGEST_NAME_PREFIX = 50  # characters; file systems limit the length of a name


class SaveFile:
    """The file that a game is saved to.

    If something else changes the file, it is not overwritten, and the game goes to a spare file
    beside it.

    ``resumed_content`` is what the file held when it was resumed. Without that, the file must be
    new.
    """

    def __init__(self, path: Path, resumed_content: bytes | None = None) -> None:
        self.path = path
        self.last_content = resumed_content
        if resumed_content is None and path.exists():
            raise Failure(f"{path} exists already: go on with --resume, or choose another name")
        files.require_writable(path)

    def save(self, record: MatchOrSheet) -> None:
        content = f"{to_json(record)}\n".encode()
        with files.errors_naming(self.path):
            has_changed = self.path.is_file() and self.path.read_bytes() != self.last_content
        if has_changed:
            prefix = self.path.name[:_LONGEST_NAME_PREFIX]
            spare_path = self.path.with_name(f"{prefix}.{secrets.token_hex(4)}.json")
            files.write(spare_path, content, private=True)
            raise Failure(f"something else wrote to {self.path}, so your game is in {spare_path}")
        files.write(self.path, content, private=True)
        self.last_content = content


@contextmanager
def first_free_file(paths: Iterable[Path]) -> Iterator[SaveFile]:
    """Lock the first of ``paths`` that does not exist and that no other run has locked."""
    for path in paths:
        if path.exists():
            continue
        files.require_writable(path)
        with ExitStack() as lock:
            try:
                lock.enter_context(files.locked(path))
            except InvalidSetupError:  # another run has taken the name, and has yet to save
                continue
            if not path.exists():  # that run may have saved and ended meanwhile
                yield SaveFile(path)
                return
