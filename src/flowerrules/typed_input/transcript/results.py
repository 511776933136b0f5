"""The line of a transcript that says who won."""

import re

from flowerrules.core.arguments import brief_repr
from flowerrules.core.text import fold, strip_end_punctuation
from flowerrules.render.standing import describe_standing
from flowerrules.render.words import LANGUAGES, Words
from flowerrules.scoresheet import MatchOrSheet, fullest_view
from flowerrules.typed_input.transcript.lines import Line

RESULT_LABELS = ("winner", "winners", "result")
_WORDS = r"wins?|won|tie|draw|between|and|und|dan|[&+/]"
_REMARK = re.compile(r"\([^()]*\)|\bwith \d+ flowers( each)?")


def check_result(line: Line, match: MatchOrSheet) -> None:
    """Hold a line such as ``Winner: A`` or ``Result: A and B win`` against the game."""
    said, view = strip_end_punctuation(fold(line.value)), fullest_view(match)
    ours = [describe_standing(view, Words(match.names, {}, language)) for language in LANGUAGES]
    if any(said == strip_end_punctuation(fold(each)) for each in ours):
        return
    winners = [match.names[seat] for seat in sorted(view.winners)]
    if not winners:
        raise line.error(f"it gives a result, but the game is not over: {ours[0]}")
    named, rest = _names_in(re.sub(r"\ba (?=tie|draw)", "", said), match.names)
    others = re.findall(r"[^ ,;.!]+", _REMARK.sub(" ", rest))
    says_tie = bool({"tie", "draw"}.intersection(others))
    right = named == set(winners) or (says_tie and not named)
    understood = all(re.fullmatch(_WORDS, word) for word in others)
    if not right or not understood or (says_tie and len(winners) == 1):
        raise line.error(
            f"it says {brief_repr(line.value)}, but the result is 'Winner: {', '.join(winners)}'"
        )
    towers = getattr(view, "collected", None)
    counted = re.search(r"(?:\(|with )(\d{1,4}) flowers( each)?(\)|$)", rest)
    if towers and counted and int(counted[1]) != (highest := max(map(sum, towers))):
        raise line.error(f"it says {counted[1]} flowers, but the highest tower has {highest}")


def _names_in(text: str, names: tuple[str, ...]) -> tuple[set[str], str]:
    """The names that stand in ``text`` outside its brackets, and the rest of it."""
    named = set()
    for name in sorted(names, key=len, reverse=True):
        spelt = re.escape(strip_end_punctuation(fold(name)) or name)
        text, count = re.subn(rf"(?<![^ ,;]){spelt}(?![^ ,;.!(])(?![^()]*\))", " ", text)
        if count:
            named.add(name)
    return named, text
