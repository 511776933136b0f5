"""Commands that we print for the user to paste into a shell."""

import shlex
import sys

from flowerrules.cli import windows


def quote_for_shell(text: str) -> str:
    """``text`` as one word of a command in this system's shells."""
    return windows.quote(text) if sys.platform == "win32" else shlex.quote(text)
