"""Writing to the terminal."""

import shutil
import sys
import textwrap
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

from flowerrules.cli import windows
from flowerrules.core.text.names import escape_controls

_FEWEST_COLUMNS = 40
_MOST_COLUMNS = 100
_CLEAR_SCREEN_AND_SCROLLBACK = "\033[2J\033[3J\033[H"


def echo(text: str = "", *, bold: bool = False, colour: str | None = None) -> None:
    """Print ``text`` in the terminal's own encoding, with its control characters made harmless."""
    text = escape_controls(text)
    if bold or colour:
        text = click.style(text, fg=colour, bold=bold)
    click.echo(text, file=sys.stdout)


def echo_wrapped(text: str, *, indent: int = 0, colour: str | None = None) -> None:
    """Print a paragraph."""
    echo(wrap_to_terminal(text, indent), colour=colour)


def wrap_to_terminal(text: str, indent: int = 0) -> str:
    """``text`` in lines that fit the terminal."""
    columns = min(max(shutil.get_terminal_size().columns, _FEWEST_COLUMNS), _MOST_COLUMNS)
    margin = " " * indent
    return textwrap.fill(
        text,
        width=columns - 1,
        initial_indent=margin,
        subsequent_indent=margin,
        break_on_hyphens=False,
        break_long_words=False,
    )


@contextmanager
def progress_bar(length: int) -> Iterator[Callable[[int], None]]:
    """Yield a function that advances a bar. The bar shows if standard error is a terminal."""
    with click.progressbar(length=length, file=sys.stderr, hidden=not sys.stderr.isatty()) as bar:
        yield bar.update


def can_clear_screen() -> bool:
    """Whether :func:`clear_screen` takes what was printed out of sight."""
    return sys.stdout.isatty() and windows.enable_escape_codes()


def clear_screen() -> None:
    """Clear the screen and its scrollback, if that can be done."""
    if can_clear_screen():
        click.echo(_CLEAR_SCREEN_AND_SCROLLBACK, nl=False, color=True)
