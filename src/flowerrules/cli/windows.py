"""What the command does differently on Windows: its console, its language and its shells."""

import locale
import os
import re
import sys

_STANDARD_OUTPUT = -11  # STD_OUTPUT_HANDLE
_ESCAPE_CODES = 0x1 | 0x4  # ENABLE_PROCESSED_OUTPUT and ENABLE_VIRTUAL_TERMINAL_PROCESSING
_LANGUAGE_ID_MASK = 0xFFFF  # a LANGID has 16 bits, but ctypes reads the result as an int
_POWERSHELL_APOSTROPHES = "'\u2018\u2019\u201a\u201b"
# The signs that keep a special meaning for PowerShell inside double quotation marks.
_SPECIAL_IN_POWERSHELL_QUOTES = "$`\u201c\u201d\u201e"


def enable_escape_codes() -> bool:
    """Ask the console to obey escape codes, and say whether it does. Other systems need not ask."""
    if sys.platform == "win32":
        import ctypes
        from ctypes import wintypes

        kernel32 = ctypes.WinDLL("kernel32")
        kernel32.GetStdHandle.restype = wintypes.HANDLE
        console = wintypes.HANDLE(kernel32.GetStdHandle(_STANDARD_OUTPUT))
        mode = wintypes.DWORD()
        if not kernel32.GetConsoleMode(console, ctypes.pointer(mode)):
            return False
        return bool(kernel32.SetConsoleMode(console, mode.value | _ESCAPE_CODES))
    return True


def display_language() -> str:
    """The language of Windows' own menus, such as ``de_AT``. It is empty on other systems."""
    if sys.platform == "win32":
        import ctypes

        language_id = ctypes.WinDLL("kernel32").GetUserDefaultUILanguage() & _LANGUAGE_ID_MASK
        return locale.windows_locale.get(language_id, "")
    return ""


def quote(path: str) -> str:
    """Quote a path as one word of a command.

    Most paths get a spelling that works in both cmd and PowerShell. One with a sign that is special
    to the running shell gets that shell's own spelling.
    """
    if re.fullmatch(r"\w[\w.-]*", path):
        return path
    if "PROMPT" in os.environ:  # cmd sets it, and PowerShell does not
        # cmd fills in a %NAME% even within quotation marks, and ^ works only outside them.
        return "^%".join(map(_in_quotation_marks, path.split("%")))
    if any(sign in path for sign in _SPECIAL_IN_POWERSHELL_QUOTES):
        # Inside single quotation marks, PowerShell reads a doubled apostrophe as a literal one.
        doubled = re.sub(f"[{_POWERSHELL_APOSTROPHES}]", r"\g<0>\g<0>", path)
        return f"'{doubled}'"
    return _in_quotation_marks(path)


def _in_quotation_marks(text: str) -> str:
    # A final backslash would escape the closing mark, unless it is doubled.
    backslashes = text[len(text.rstrip("\\")) :]
    return f'"{text}{backslashes}"'
