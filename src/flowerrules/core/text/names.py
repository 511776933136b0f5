"""Names. A player's is any printable text, and a flower's must also fit into a transcript."""

import unicodedata
from collections.abc import Iterable
from string import ascii_uppercase

from flowerrules.core.arguments import as_text, brief_repr, exactly
from flowerrules.core.errors import InvalidSetupError
from flowerrules.core.limits import MAX_NAME
from flowerrules.core.text import fold

_SEPARATORS = ",;:#"
KEYWORDS = ("roll", "move", "reveal")
_JOINERS = "\u200c\u200d"  # invisible, but Persian, Indic scripts and emoji need them


def is_control(character: str) -> bool:
    """Whether ``character`` could steer a terminal, or is barred from XML."""
    hidden = unicodedata.category(character) in ("Cc", "Cf", "Cs", "Zl", "Zp")
    return (hidden and character not in _JOINERS) or character in "\ufffe\uffff"


def escape_controls(text: str) -> str:
    """``text`` with any such character spelt out. Line breaks stay."""
    return "".join(ascii(c)[1:-1] if is_control(c) and c != "\n" else c for c in text)


def _unprintable(name: object) -> str | None:
    if not isinstance(name, str):
        return "is not text"
    if len(name) > MAX_NAME:
        return f"is too long: the limit is {MAX_NAME} characters"
    if any(map(is_control, name)):
        return "has a control character"
    return None if fold(name).strip(_JOINERS + " ") else "is empty"


def transcript_fault(name: str) -> str | None:
    """Why a transcript can't carry this printable name, if it can't."""
    key = fold(name)
    if name != " ".join(name.split()):
        return "may have only single plain spaces, between its words"
    if any(separator in key for separator in _SEPARATORS):
        return f"has a separator (one of {' '.join(_SEPARATORS)})"
    if name.startswith('"'):
        return "starts with a quotation mark, as a spreadsheet's cell does"
    if key.startswith("hand ") or key.split()[0] in KEYWORDS:
        return f"starts with {key.split()[0]!r}, which is a keyword of transcripts"
    return None


def distinct_names(
    names: Iterable[object], kind: str, *, for_transcript: bool = True
) -> tuple[str, ...]:
    """``names``, if each is fit to be a name and no two differ only in case or Unicode form."""
    seen: dict[str, str] = {}
    for name in names:
        if fault := _unprintable(name) or (
            for_transcript and transcript_fault(as_text(name, "a name"))
        ):
            raise InvalidSetupError(f"the {kind} name {brief_repr(name)} {fault}")
        text = as_text(name, "a name")
        if fold(text) in seen:
            raise InvalidSetupError(f"the {kind} {text!r} is named twice")
        seen[fold(text)] = text
    return tuple(seen.values())


def player_names(players: int, names: Iterable[str] | None) -> tuple[str, ...]:
    """One name for each seat: the given ones, or A, B, C and so on."""
    if names is None:
        return tuple(ascii_uppercase[:players])
    return distinct_names(exactly(players, names, "player names"), "player", for_transcript=False)
