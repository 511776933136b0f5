"""The one way in which a file is written: checked before the work, and whole or not at all.

Nothing is ever deleted. A report or a chart replaces only an earlier one of ours, and only if it is
of a whole run. A save replaces only itself.
"""

import errno
import os
import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from zlib import crc32

from flowerrules.core.errors import InvalidSetupError

_LARGEST_REPORT = 1 << 24  # bytes


def require_writable(path: Path) -> None:
    """Raise :class:`OSError` now if :func:`write` would be refused."""
    if _is_stream(path):
        return
    real = Path(os.path.realpath(path))
    if not real.parent.is_dir():
        raise FileNotFoundError(errno.ENOENT, f"there is no folder {path.parent}", str(path))
    for place, what in ((real, "it"), (real.parent, "its folder")):
        # The mode is looked at too, since the system lets an administrator write anywhere.
        if place.exists() and not (os.access(place, os.W_OK) and place.stat().st_mode & 0o222):
            raise PermissionError(errno.EACCES, f"{what} is read-only", str(path))


def require_replaceable(path: Path, mark: bytes | None = None) -> None:
    """As :func:`require_writable`, but spare any file that the pattern ``mark`` is not found in."""
    require_writable(path)
    if has_content(path):
        with path.open("rb") as file:
            if mark and re.search(mark, file.read(_LARGEST_REPORT)):
                return
        raise InvalidSetupError(f"{path} exists already, and is left as it is; choose another name")


def has_content(path: Path) -> bool:
    return path.is_file() and path.stat().st_size > 0


def write_report(path: Path, content: bytes, mark: bytes | None = None) -> None:
    """Write a new file, or replace one that has the ``mark``."""
    require_replaceable(path, mark)  # again, since the work may have taken hours
    write(path, content)


def write_new(files: Iterable[tuple[Path, bytes]]) -> None:
    """Write all or none. A file that is there already must hold just what it would get."""

    def checked() -> Iterator[tuple[Path, bytes]]:
        for path, content in files:
            require_writable(path)
            if has_content(path) and path.read_bytes() != content:
                raise InvalidSetupError(
                    f"{path} exists already, and is left as it is; choose another folder"
                )
            yield path, content

    _write_all(checked(), mode=0o666)


def write(path: Path, content: bytes, *, private: bool = False) -> None:
    """Replace the file in one step. A new ``private`` one is for its owner's eyes alone."""
    _write_all([(path, content)], mode=0o600 if private else 0o666)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other runs from writing this file. The system lifts the lock of a run that is killed."""
    from filelock import FileLock, Timeout  # slow to import, and few commands write

    if _is_stream(path):
        yield
        return
    marker = _beside(path, "lock")
    lock = FileLock(marker, blocking=False, is_singleton=True)
    try:
        lock.acquire()
    except Timeout:
        raise InvalidSetupError(f"{path} is in use by another run of flowerrules") from None
    try:
        yield
    finally:
        if lock.lock_counter == 1:
            with suppress(OSError):  # on Windows the release removes it
                marker.unlink()
        lock.release()


def _write_all(files: Iterable[tuple[Path, bytes]], mode: int) -> None:
    """No file is replaced until all are on the disk, as drafts beside them."""
    drafts: dict[Path, Path] = {}
    path = Path()
    with ExitStack() as at_the_end:
        try:
            for path, content in files:
                if _is_stream(path):
                    path.write_bytes(content)
                    continue
                if not drafts:  # a set of files is locked by its first
                    at_the_end.enter_context(locked(path))
                draft = _beside(path, "draft")
                drafts[draft] = Path(os.path.realpath(path))
                at_the_end.callback(draft.unlink, missing_ok=True)
                _write_draft(draft, content, mode)
                if path.exists():
                    shutil.copymode(path, draft)
            for draft, path in drafts.items():
                draft.replace(path)
        except OSError as error:  # the user knows nothing of a draft
            raise OSError(error.errno, error.strerror, str(path)) from error
    for folder in {path.parent for path in drafts.values()}:
        _sync_folder(folder)


def _write_draft(draft: Path, content: bytes, mode: int) -> None:
    draft.unlink(missing_ok=True)  # a kill may have left one
    with open(draft, "xb", opener=lambda name, how: os.open(name, how, mode)) as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def _sync_folder(folder: Path) -> None:
    """Until its folder is on the disk, a power cut can take a replacement back."""
    with suppress(OSError):  # Windows and some file systems can't
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def _beside(path: Path, kind: str) -> Path:
    """A hidden neighbour of the file, whose name is short enough however long the file's is."""
    real = Path(os.path.realpath(path))
    return real.with_name(f".{real.name[:40]}.{crc32(os.fsencode(real.name)):x}.flowerrules-{kind}")


def _is_stream(path: Path) -> bool:
    """A pipe or a device can't be replaced, and holds nothing to lose."""
    return path.is_fifo() or path.is_char_device()
