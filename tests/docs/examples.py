"""The examples of the docs, as their copy buttons give them."""

import ast
import re
from code import InteractiveConsole
from textwrap import dedent

from tools import ROOT

PAGES = [
    ROOT / "README.md",
    *sorted((ROOT / "docs").glob("*.rst")),
    *sorted((ROOT / "docs/guides").glob("*.rst")),
]
_BLOCK = re.compile(
    r"^(>>> .*(?:\n.+)*)|^\.\. testcode::\n(?!   :hide:)((?:\n|   .*)+)", re.MULTILINE
)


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

    def paste_at_once(self, lines):
        """From Python 3.13 on, a paste is one input, and only its last value is shown."""
        *first, last = ast.parse("\n".join(lines)).body
        self.runcode(compile(ast.Module(first, []), "<paste>", "exec"))
        self.runcode(compile(ast.Interactive([last]), "<paste>", "single"))
