"""The one way in which a file is written: checked before the work, and whole or not at all.

Nothing is ever deleted. A report or a chart replaces only an earlier one of ours, and only if it is
of a whole run. A save replaces only itself.
"""

import errno
import os
import re
import secrets
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from zlib import crc32

from flowerrules.core.errors import InvalidSetupError, needs_extra

_LARGEST_REPORT = 1 << 24  # bytes
_UNSUPPORTED = {errno.EINVAL, errno.ENOSYS, errno.ENOTSUP, errno.EOPNOTSUPP}


def require_writable(path: Path) -> None:
    """Raise :class:`OSError` now if :func:`write` would be refused."""
    if _is_stream(path):
        return
    real = Path(os.path.realpath(path))
    with errors_naming(path):
        if not real.parent.is_dir():
            raise FileNotFoundError(errno.ENOENT, f"there is no folder {path.parent}")
        for place, what in ((real, "it"), (real.parent, "its folder")):
            if place.exists() and _is_read_only(place):
                raise PermissionError(errno.EACCES, f"{what} is read-only")


def require_replaceable(path: Path, mark: bytes | None = None) -> None:
    """As :func:`require_writable`, but spare any file that the pattern ``mark`` is not found in."""
    require_writable(path)
    if has_content(path):
        with errors_naming(path), path.open("rb") as file:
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
            with errors_naming(path):
                is_taken = has_content(path) and path.read_bytes() != content
            if is_taken:
                raise InvalidSetupError(
                    f"{path} exists already, and is left as it is; choose another folder"
                )
            yield path, content

    _write_all(checked(), mode=0o666)


def write(path: Path, content: bytes, *, private: bool = False) -> None:
    """Replace the file in one step. A new ``private`` one is for its owner's eyes alone."""
    _write_all([(path, content)], mode=0o600 if private else 0o666)


@contextmanager
def errors_naming(path: Path) -> Iterator[None]:
    """Let an :class:`OSError` name the user's file, and not a draft, a lock or nothing."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), str(path)) from error


@contextmanager
def locked(path: Path) -> Iterator[bool]:
    """Keep other runs from writing this file, and say whether its drive has locks to do that.

    The system lifts the lock of a run that is killed.
    """
    with needs_extra("plot"):  # without the command, only charts are written
        from filelock import FileLock, Timeout

    if _is_stream(path):
        yield False
        return
    marker = _beside(path, "lock")
    with errors_naming(path):
        lock = FileLock(marker, blocking=False, is_singleton=True)
        try:
            lock.acquire()
        except Timeout:
            raise InvalidSetupError(f"{path} is in use by another run of flowerrules") from None
        except PermissionError:  # the marker may be that of another user's run
            raise
        except OSError:  # drives without locks differ in their error; a real fault stops the write
            _discard(marker)
    if not lock.is_locked:
        yield False
        return
    try:
        yield True
    finally:
        if lock.lock_counter == 1:
            _discard(marker)  # while it is ours: afterwards it may be another run's
        with suppress(OSError):  # the work is done, and the lock ends with this process
            lock.release()
        if sys.platform == "win32":  # there a file can be removed only once nobody has it open
            _discard(marker)


def _write_all(files: Iterable[tuple[Path, bytes]], mode: int) -> None:
    """No file is replaced until all are on the disk, as drafts beside them."""
    drafts: dict[Path, Path] = {}
    kind = "draft"  # always the same name, so that kills don't pile drafts up
    with ExitStack() as at_the_end:
        for path, content in files:
            with errors_naming(path):
                if _is_stream(path):
                    path.write_bytes(content)
                    continue
                # A set of files is locked by its first. Runs without a lock must share no draft.
                if not drafts and not at_the_end.enter_context(locked(path)):
                    kind = f"draft-{secrets.token_hex(4)}"
                draft = _beside(path, kind)
                drafts[draft] = path
                at_the_end.callback(_discard, draft)
                _write_draft(draft, content, path, mode)
        for draft, path in drafts.items():
            with errors_naming(path):
                draft.replace(os.path.realpath(path))
    for folder in {draft.parent for draft in drafts}:
        _sync_folder(folder)


def _write_draft(draft: Path, content: bytes, path: Path, mode: int) -> None:
    """The draft gets the mode of ``path``, or ``mode`` if that file is new."""
    if is_replacement := path.exists():
        mode = stat.S_IMODE(path.stat().st_mode)
    draft.unlink(missing_ok=True)  # a kill may have left one
    with open(draft, "xb", opener=lambda name, how: os.open(name, how, mode)) as file:
        file.write(content)
        file.flush()
        try:
            os.fsync(file.fileno())
        except OSError as error:
            if error.errno not in _UNSUPPORTED:  # such as a full disk, which may show only now
                raise
    if is_replacement:
        with suppress(OSError):  # some drives have no modes; this only undoes the umask
            draft.chmod(mode)


def _discard(own_file: Path) -> None:
    """A draft or a marker that stays behind is no reason to fail, or to hide another error."""
    with suppress(OSError):
        own_file.unlink()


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


def _is_read_only(place: Path) -> bool:
    if not os.access(place, os.W_OK):
        return True
    if sys.platform == "win32":  # it marks folders such as Documents read-only, and writes in them
        return False
    return not place.stat().st_mode & 0o222  # the system lets an administrator write anywhere


def _is_stream(path: Path) -> bool:
    """A pipe or a device can't be replaced, and holds nothing to lose."""
    return path.is_fifo() or path.is_char_device()
