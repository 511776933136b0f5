"""The arrow keys at a prompt, where Python has ``readline``."""

import sys
from functools import cache
from importlib import import_module
from types import ModuleType


def enable_line_editing() -> None:
    """Let ``input`` edit a line and recall earlier ones. The history is never written to disk."""
    if sys.stdin.isatty() and sys.stdout.isatty():  # elsewhere the import may print escape codes
        _load_readline()


def forget_typed_lines() -> None:
    """Empty the history."""
    if readline := sys.modules.get("readline"):
        readline.clear_history()


@cache
def _load_readline() -> ModuleType | None:
    try:
        readline = import_module("readline")
    except ImportError:
        return None
    # Where the locale is C or is not installed, readline would take the bytes of "ö" for commands.
    for setting in ("input-meta on", "output-meta on", "convert-meta off"):
        readline.parse_and_bind(f"set {setting}")
    return readline
