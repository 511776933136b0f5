"""Checks on the names of players and flowers.

A player's name may be any printable text. A flower's name must also be readable in a transcript.
"""

import unicodedata
from collections.abc import Iterable
from string import ascii_uppercase

from flowerrules.core.arguments import as_text, brief_repr, exactly
from flowerrules.core.errors import InvalidSetupError
from flowerrules.core.limits import MAX_NAME
from flowerrules.core.text import fold

_SEPARATORS = ",;:#"
# These words begin the actions in a transcript, so a name in a transcript may not begin with one.
KEYWORDS = ("roll", "move", "reveal")
_JOINERS = "\u200c\u200d"  # invisible, but Persian, Indic scripts and emoji need them
# Unicode's controls, format characters, surrogates, and line and paragraph separators.
_CONTROL_CATEGORIES = ("Cc", "Cf", "Cs", "Zl", "Zp")
_NONCHARACTERS = "\ufffe\uffff"


def is_control(character: str) -> bool:
    """Whether ``character`` could steer a terminal, or is barred from XML."""
    if character in _JOINERS:
        return False
    return unicodedata.category(character) in _CONTROL_CATEGORIES or character in _NONCHARACTERS


def escape_controls(text: str) -> str:
    """``text`` with each control character as a backslash escape. Line breaks stay."""
    return "".join(map(_escape_control, text))


def _escape_control(character: str) -> str:
    if character == "\n" or not is_control(character):
        return character
    return ascii(character).strip("'")


def _printing_fault(name: object) -> str | None:
    """Why ``name`` can't be shown as a name, if it can't."""
    if not isinstance(name, str):
        return "is not text"
    if len(name) > MAX_NAME:
        return f"is too long: the limit is {MAX_NAME} characters"
    if any(map(is_control, name)):
        return "has a control character"
    if not fold(name).strip(_JOINERS + " "):
        return "is empty"
    return None


def transcript_fault(name: str) -> str | None:
    """Why a transcript can't carry this printable name, if it can't."""
    folded = fold(name)
    if name != " ".join(name.split()):
        return "may have only single plain spaces, between its words"
    if any(separator in folded for separator in _SEPARATORS):
        return f"has a separator (one of {' '.join(_SEPARATORS)})"
    if name.startswith('"'):
        return "starts with a quotation mark, as a spreadsheet's cell does"
    # In a transcript, "hand Ana:" introduces Ana's cards. The name "hand" alone can't be misread.
    if folded.startswith("hand ") or folded.split()[0] in KEYWORDS:
        return f"starts with {folded.split()[0]!r}, which is a keyword of transcripts"
    return None


def distinct_names(
    names: Iterable[object], kind: str, *, for_transcript: bool = True
) -> tuple[str, ...]:
    """``names``, if each is fit to be a name and no two differ only in case or Unicode form."""
    by_folded_name: dict[str, str] = {}
    for name in names:
        fault = _printing_fault(name)
        if not fault and for_transcript:
            fault = transcript_fault(as_text(name, "a name"))
        if fault:
            raise InvalidSetupError(f"the {kind} name {brief_repr(name)} {fault}")
        text = as_text(name, "a name")
        if fold(text) in by_folded_name:
            raise InvalidSetupError(f"the {kind} {text!r} is named twice")
        by_folded_name[fold(text)] = text
    return tuple(by_folded_name.values())


def player_names(players: int, names: Iterable[str] | None) -> tuple[str, ...]:
    """One name for each seat: the given ones, or A, B, C and so on."""
    if names is None:
        return tuple(ascii_uppercase[:players])
    return distinct_names(exactly(players, names, "player names"), "player", for_transcript=False)
