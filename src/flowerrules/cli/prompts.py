"""Asking a person for a line."""

import sys

from flowerrules.cli.keywords import Keyword, keyword_in
from flowerrules.cli.line_editing import enable_line_editing
from flowerrules.cli.reading import require_stdin
from flowerrules.cli.terminal import echo, echo_wrapped
from flowerrules.core.text.names import escape_controls


def read_line(prompt: str) -> str:
    """Prompt for a line, and return it even if it is a keyword such as ``quit``."""
    require_stdin()
    enable_line_editing()
    line = input(f"{escape_controls(prompt)} ")
    if not sys.stdin.isatty():
        echo()  # piped input is not echoed, so nothing has ended the prompt's line
    return line


def ask(prompt: str) -> str:
    """Prompt for a line. ``quit`` raises ``EOFError``, just as the end of the input does."""
    line = read_line(prompt)
    if keyword_in(line) is Keyword.QUIT:
        raise EOFError
    return line


def confirm(question: str) -> bool:
    """Ask until the answer is yes or no. Enter is no."""
    while line := ask(question).strip():
        answer = keyword_in(line)
        if answer in (Keyword.YES, Keyword.NO):
            return answer is Keyword.YES
    return False


def complain(text: str) -> None:
    """Say what is wrong with a line."""
    echo_wrapped(text, colour="red")
