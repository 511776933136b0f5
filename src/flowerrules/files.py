"""The one way in which a file is written: checked before the work, and whole or not at all."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterable
from pathlib import Path

from flowerrules.core.errors import InvalidSetupError

_DRAFT = ".flowerrules-draft"


def require_writable(*paths: Path) -> None:
    """Raise :class:`OSError` now if :func:`write` would be refused, and clear what a kill left."""
    targets = {Path(os.path.realpath(path)): path for path in paths if not _is_stream(path)}
    for real, path in targets.items():
        if not real.parent.is_dir():
            raise FileNotFoundError(errno.ENOENT, f"there is no folder {path.parent}", str(path))
        for place, what in ((real, "it"), (real.parent, "its folder")):
            # The mode is looked at too, since the system lets an administrator write anywhere.
            if place.exists() and not (os.access(place, os.W_OK) and place.stat().st_mode & 0o222):
                raise PermissionError(errno.EACCES, f"{what} is read-only", str(path))
    stems = {_stem(real) for real in targets}
    for folder in {real.parent for real in targets}:
        for draft in folder.glob(f".*{_DRAFT}"):
            if draft.with_suffix("").with_suffix("") in stems:
                draft.unlink(missing_ok=True)


def require_replaceable(path: Path, mark: bytes | None = None) -> None:
    """As :func:`require_writable`, but spare someone's file.

    A file whose start holds ``mark`` is an earlier output of the same kind, and may be replaced.
    """
    require_writable(path)
    if path.is_file() and path.stat().st_size and not (mark is not None and is_marked(path, mark)):
        raise InvalidSetupError(f"{path} exists already, and is left as it is; choose another name")


def is_marked(path: Path, mark: bytes) -> bool:
    """Whether ``mark`` is near the start of the file."""
    with path.open("rb") as file:
        return mark in file.read(300)


def write(path: Path, content: bytes, *, private: bool = False) -> None:
    """Replace the file in one step. A new ``private`` one is for its owner's eyes alone."""
    write_all([(path, content)], private=private)


def write_all(files: Iterable[tuple[Path, bytes]], *, private: bool = False) -> None:
    """As :func:`write`. No file is replaced until all are on the disk, as drafts beside them."""
    drafts: dict[Path, Path] = {}
    path, mode = Path(), 0o600 if private else 0o666
    try:
        for path, content in files:
            if _is_stream(path):
                path.write_bytes(content)
                continue
            real = Path(os.path.realpath(path))
            draft = Path(f"{_stem(real)}.{secrets.token_hex(4)}{_DRAFT}")
            drafts[draft] = real  # noted before it exists, so that no Ctrl-C can leave it behind
            with open(draft, "xb", opener=lambda name, how: os.open(name, how, mode)) as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            if real.exists():
                shutil.copymode(real, draft)
        for draft, path in drafts.items():
            draft.replace(path)
    except OSError as error:  # the user knows nothing of a draft
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        for draft in drafts:
            draft.unlink(missing_ok=True)


def _stem(path: Path) -> Path:
    """What the names of this file's drafts start with."""
    return path.with_name(f".{path.name[:50]}")


def _is_stream(path: Path) -> bool:
    """A pipe or a device can't be replaced, and holds nothing to lose."""
    return path.is_fifo() or path.is_char_device()
