"""Writing to the terminal."""

import shutil
import sys
import textwrap

import click

from flowerrules.core.names import is_control


def plain(text: str) -> str:
    """``text`` with whatever could steer a terminal spelt out. Line breaks stay."""
    return "".join(ascii(c)[1:-1] if is_control(c) and c != "\n" else c for c in text)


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
