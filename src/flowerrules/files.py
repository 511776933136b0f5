"""Writing files safely. Every file that the library writes goes through here.

The content goes into a hidden draft beside the file. The draft then replaces the file in one step,
so an interrupted run never leaves half a file. No user's file is ever deleted.

Call :func:`require_writable` or :func:`require_replaceable` before a game or a long computation, so
that a bad path is refused before there is a result to lose.

A report or a chart may replace only an earlier one that we wrote. The caller passes a ``mark``: a
regular expression that is found in the content of such a file. Without a mark, only an empty file
is replaced.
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

_BYTES_SEARCHED_FOR_MARK = 1 << 24
# What ``fsync`` fails with on a file system that lacks it.
_FSYNC_UNSUPPORTED = {errno.EINVAL, errno.ENOSYS, errno.ENOTSUP, errno.EOPNOTSUPP}


def require_writable(path: Path) -> None:
    """Raise :class:`OSError` if the file or its folder is read-only, or the folder is missing."""
    if _is_stream(path):
        return
    real = Path(os.path.realpath(path))
    with errors_naming(path):
        if not real.parent.is_dir():
            raise FileNotFoundError(errno.ENOENT, f"there is no folder {path.parent}")
        if real.exists() and _is_read_only(real):
            raise PermissionError(errno.EACCES, "it is read-only")
        if _is_read_only(real.parent):
            raise PermissionError(errno.EACCES, "its folder is read-only")


def require_replaceable(path: Path, mark: bytes | None = None) -> None:
    """As :func:`require_writable`, but an existing file must be empty or contain the ``mark``."""
    require_writable(path)
    if not has_content(path):
        return
    with errors_naming(path), path.open("rb") as file:
        is_ours = mark and re.search(mark, file.read(_BYTES_SEARCHED_FOR_MARK))
    if not is_ours:
        raise InvalidSetupError(f"{path} exists already, and is left as it is; choose another name")


def has_content(path: Path) -> bool:
    return path.is_file() and path.stat().st_size > 0


def write_report(path: Path, content: bytes, mark: bytes | None = None) -> None:
    """Write a new file, or replace one that has the ``mark``."""
    require_replaceable(path, mark)  # the caller's own check may have been hours ago
    write(path, content)


def write_new(files: Iterable[tuple[Path, bytes]]) -> None:
    """Write all the files or none. An existing file must be empty or have the same content."""

    # A generator, so that the contents are taken one at a time and never all held at once.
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
    """Write the file in one step, whatever it held before.

    With ``private``, a new file is readable only by its owner.
    """
    _write_all([(path, content)], mode=0o600 if private else 0o666)


@contextmanager
def errors_naming(path: Path) -> Iterator[None]:
    """Make any :class:`OSError` from the block name ``path``, the file that the user knows.

    The original error may name a draft or a lock file, or no file at all.
    """
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), str(path)) from error


@contextmanager
def locked(path: Path) -> Iterator[bool]:
    """Keep other runs from writing this file, and yield whether a lock is held.

    Streams, and drives without locks, give ``False``. The system releases a killed run's lock.
    """
    # Two extras bring filelock: "cli" and "plot". The command line doesn't start without it, so
    # only a program that saves a chart can find it missing here.
    with needs_extra("plot"):
        from filelock import FileLock, Timeout

    if _is_stream(path):
        yield False
        return
    lock_file = _hidden_sibling(path, "lock")
    with errors_naming(path):
        lock = FileLock(lock_file, blocking=False, is_singleton=True)
        try:
            lock.acquire()
        except Timeout:
            raise InvalidSetupError(f"{path} is in use by another run of flowerrules") from None
        except PermissionError:
            # Another user's run may own the lock file, so don't go on without the lock.
            raise
        except OSError:
            # A drive without locks may give any error. A real fault will stop the write itself.
            _discard(lock_file)
    if not lock.is_locked:
        yield False
        return
    try:
        yield True
    finally:
        if lock.lock_counter == 1:  # the outermost of nested uses
            # Remove the file before the release, after which another run may have locked it.
            _discard(lock_file)
        with suppress(OSError):  # the work is done, and the lock ends with this process
            lock.release()
        if sys.platform == "win32":  # there a file can be removed only once nobody has it open
            _discard(lock_file)


def _write_all(files: Iterable[tuple[Path, bytes]], mode: int) -> None:
    """Write a draft beside each file, and only then replace the files with their drafts."""
    path_by_draft: dict[Path, Path] = {}
    suffix = ""
    with ExitStack() as cleanup:
        for path, content in files:
            with errors_naming(path):
                if _is_stream(path):
                    path.write_bytes(content)
                    continue
                is_first_draft = not path_by_draft
                if is_first_draft:
                    # Only the first file is locked, on behalf of them all, so every draft gets the
                    # suffix that is chosen here.
                    has_lock = cleanup.enter_context(locked(path))
                    suffix = _draft_suffix(has_lock)
                draft = _hidden_sibling(path, suffix)
                path_by_draft[draft] = path
                cleanup.callback(_discard, draft)
                _write_draft(draft, content, path, mode)
        for draft, path in path_by_draft.items():
            with errors_naming(path):
                draft.replace(os.path.realpath(path))
    for folder in {draft.parent for draft in path_by_draft}:
        _sync_folder(folder)


def _draft_suffix(has_lock: bool) -> str:
    """How the names of this run's drafts end."""
    if has_lock:
        return "draft"  # the same in every run, so that killed runs don't leave many drafts behind
    return f"draft-{secrets.token_hex(4)}"  # unique, because another run may be writing too


def _write_draft(draft: Path, content: bytes, path: Path, mode: int) -> None:
    """Write ``draft`` with the permissions of ``path``, or with ``mode`` if ``path`` is new."""
    is_replacement = path.exists()
    if is_replacement:
        mode = stat.S_IMODE(path.stat().st_mode)
    draft.unlink(missing_ok=True)  # a killed run may have left one
    with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
        file.write(content)
        file.flush()
        try:
            os.fsync(file.fileno())
        except OSError as error:
            if error.errno not in _FSYNC_UNSUPPORTED:
                raise  # a real fault, such as a full disk, may show only now
    if is_replacement:
        # The umask may have taken some permissions from the draft, so give them back.
        with suppress(OSError):  # some drives have no modes
            draft.chmod(mode)


def _discard(temporary: Path) -> None:
    """Remove a draft or a lock file. A failure here must not hide the result or another error."""
    with suppress(OSError):
        temporary.unlink()


def _sync_folder(folder: Path) -> None:
    """Flush a folder to the disk, so that a power cut can't undo a replacement in it."""
    with suppress(OSError):  # Windows and some file systems can't
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def _hidden_sibling(path: Path, suffix: str) -> Path:
    """The path of a draft or a lock file for ``path``. A long file name is shortened."""
    real = Path(os.path.realpath(path))
    checksum = crc32(os.fsencode(real.name))  # tells apart long names that start alike
    return real.with_name(f".{real.name[:40]}.{checksum:x}.flowerrules-{suffix}")


def _is_read_only(place: Path) -> bool:
    if not os.access(place, os.W_OK):
        return True
    if sys.platform == "win32":  # it marks folders such as Documents read-only, and writes in them
        return False
    # os.access lets an administrator write anywhere, so look at the write permissions too.
    return not place.stat().st_mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH)


def _is_stream(path: Path) -> bool:
    """Whether ``path`` is a pipe or a device, which can't be replaced and has nothing to lose."""
    return path.is_fifo() or path.is_char_device()
