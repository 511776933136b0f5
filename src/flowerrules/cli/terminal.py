"""The terminal: its streams, its signals, and the files that it names."""

import shlex
import shutil
import signal
import sys
import textwrap
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from flowerrules import files
from flowerrules.cli import windows
from flowerrules.core.text.names import escape_controls

INTERRUPTED = 128 + signal.SIGINT  # the exit status after Ctrl-C

FILE = click.Path(dir_okay=False, path_type=Path)
FILE_OR_DASH = click.Path(dir_okay=False, allow_dash=True, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)


class Failure(click.ClickException):
    """Input that can't be used. The exit status is 2, as for a wrong option."""

    exit_code = 2

    def format_message(self) -> str:
        return escape_controls(self.message)


def echo(text: str = "", *, bold: bool = False, colour: str | None = None) -> None:
    """Print ``text`` as text, in the terminal's own encoding."""
    styled = (
        click.style(escape_controls(text), fg=colour, bold=bold)
        if bold or colour
        else escape_controls(text)
    )
    click.echo(styled, file=sys.stdout)


def wrap_to_terminal(text: str, indent: int = 0) -> str:
    """``text`` wrapped to the terminal."""
    width, margin = min(max(shutil.get_terminal_size().columns, 40), 100) - 1, " " * indent
    return textwrap.fill(
        text,
        width,
        initial_indent=margin,
        subsequent_indent=margin,
        break_on_hyphens=False,
        break_long_words=False,
    )


@contextmanager
def progress_bar(length: int) -> Iterator[Callable[[int], None]]:
    """A function that advances a bar, which shows if standard error is a terminal."""
    with click.progressbar(length=length, file=sys.stderr, hidden=not sys.stderr.isatty()) as bar:
        yield bar.update


def can_clear_screen() -> bool:
    """Whether :func:`clear_screen` takes what was printed out of sight."""
    return sys.stdout.isatty() and windows.enable_escape_codes()


def clear_screen() -> None:
    """Clear the screen and its scrollback, if that can be done."""
    if can_clear_screen():
        click.echo("\033[2J\033[3J\033[H", nl=False, color=True)


def quote_for_shell(text: str) -> str:
    """``text`` as one word of a command that can be pasted into this system's shells."""
    return windows.quote(text) if sys.platform == "win32" else shlex.quote(text)


def require_input() -> None:
    if sys.stdin is None:
        raise Failure("standard input is closed")


def may_write(path: Path, interrupted: bool) -> bool:
    """An interrupted run never overwrites a file."""
    if interrupted and files.has_content(path):
        click.echo(
            escape_controls(f"{path} is left as it is, since this run was cut short."), err=True
        )
        return False
    return True


class Interruption:
    """Within it, a kill or a closed terminal acts as Ctrl-C, so that child processes are ended.

    It is only for work that is done in children: Python can't interrupt C code in this process.
    """

    status = INTERRUPTED

    def __enter__(self) -> None:
        wanted = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
        # One that is ignored, as under nohup, stays so.
        self.caught = [each for each in wanted if signal.getsignal(each) is signal.SIG_DFL]
        for each in self.caught:
            signal.signal(each, self._interrupt)

    def __exit__(self, *error: object) -> None:
        for each in self.caught:
            signal.signal(each, signal.SIG_DFL)

    def _interrupt(self, number: int, frame: object) -> None:
        for each in self.caught:  # a second one must not cut the clearing up short
            signal.signal(each, signal.SIG_IGN)
        self.status = 128 + number
        raise KeyboardInterrupt
