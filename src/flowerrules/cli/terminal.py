"""Writing to the terminal."""

import shutil
import sys
import textwrap
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from typing import TypeVar

import click

from flowerrules.core.names import plain

T = TypeVar("T")


class Failure(click.ClickException):
    """Input that can't be used. The exit status is 2, as for a wrong option."""

    exit_code = 2

    def format_message(self) -> str:
        return plain(self.message)


def say(text: str = "", *, bold: bool = False, colour: str | None = None) -> None:
    """Print ``text`` as text, in the terminal's own encoding."""
    styled = click.style(plain(text), fg=colour, bold=bold) if bold or colour else plain(text)
    click.echo(styled, file=sys.stdout)


def filled(text: str, indent: int = 0) -> str:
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


def progress(things: Collection[T]) -> Iterator[T]:
    """``things``, with such a bar."""
    with progress_bar(len(things)) as advance:
        for thing in things:
            yield thing
            advance(1)
