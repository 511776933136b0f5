"""The examples of the docs, as their copy buttons give them."""

import re
from code import InteractiveConsole
from textwrap import dedent

from tools import ROOT

PAGES = [
    ROOT / "README.md",
    *sorted((ROOT / "docs").glob("*.rst")),
    *sorted((ROOT / "docs/guides").glob("*.rst")),
]
_BLOCK = re.compile(r"^(>>> .*(?:\n.+)*)|^\.\. testcode::\n((?:\n|   .*)+)", re.MULTILINE)


def copied(page):
    """Each block's code, and whether it shows an error."""
    for session, code in _BLOCK.findall(page.read_text(encoding="utf-8")):
        lines = re.findall(r"^(?:>>> |\.\.\. ?)(.*)", session, re.MULTILINE)
        yield lines or dedent(code).strip().splitlines(), "Traceback" in session


class Prompt(InteractiveConsole):
    """Python's prompt, which raises what it would only print."""

    def showsyntaxerror(self, *arguments, **keywords):
        raise

    showtraceback = showsyntaxerror

    def paste(self, lines):
        for line in (*lines, ""):  # the reader presses Enter once more
            self.push(line)
