"""How a match stands, in a line: as we say it, and as a transcript may."""

import re

from flowerrules._games.payoffs import is_for_places
from flowerrules.core.actors import CHANCE
from flowerrules.core.arguments import shown
from flowerrules.core.text import fold, loose
from flowerrules.match import EitherMatch
from flowerrules.records.transcript.lines import Line

RESULT_LABELS = ("winner", "winners", "result")
_WORDS = r"wins?|won|tie|draw|between|and|und|dan|[&+/]"
_REMARK = re.compile(r"\([^()]*\)|\bwith \d+ flowers( each)?")


def result(match: EitherMatch) -> str:
    """The winners by name, with the places if those were played for, or who is to act."""
    if (seat := match.seat_to_act) is not None:
        due = getattr(match.state, "step", "") if match.to_act is CHANCE else "act"
        return f"{match.names[seat]} is to {due}."
    *others, last = (match.names[seat] for seat in sorted(match.winners))
    won = f"{', '.join(others)} and {last} win." if others else f"{last} wins."
    if not is_for_places(match.rules):
        return won
    order = sorted(zip(match.places, match.names, strict=True))
    return f"{won} Places: {', '.join(f'{place}. {name}' for place, name in order)}."


def check_result(line: Line, match: EitherMatch) -> None:
    """Hold a line such as ``Winner: A`` or ``Result: A and B win`` against the game."""
    said = loose(fold(line.value))
    if said == loose(fold(result(match))):
        return
    winners = [match.names[seat] for seat in sorted(match.winners)]
    if not winners:
        raise line.error(f"it gives a result, but the game is not over: {result(match)}")
    named, rest = _names_in(re.sub(r"\ba (?=tie|draw)", "", said), match.names)
    others = re.findall(r"[^ ,;.!]+", _REMARK.sub(" ", rest))
    says_tie = bool({"tie", "draw"}.intersection(others))
    right = named == set(winners) or (says_tie and not named)
    understood = all(re.fullmatch(_WORDS, word) for word in others)
    if not right or not understood or (says_tie and len(winners) == 1):
        raise line.error(
            f"it says {shown(line.value)}, but the result is 'Winner: {', '.join(winners)}'"
        )
    towers = getattr(match.state, "collected", None)
    counted = re.search(r"(?:\(|with )(\d{1,4}) flowers( each)?(\)|$)", rest)
    if towers and counted and int(counted[1]) != (highest := max(map(sum, towers))):
        raise line.error(f"it says {counted[1]} flowers, but the highest tower has {highest}")


def _names_in(text: str, names: tuple[str, ...]) -> tuple[set[str], str]:
    """The names that stand in ``text`` outside its brackets, and the rest of it."""
    named = set()
    for name in sorted(names, key=len, reverse=True):
        spelt = re.escape(loose(fold(name)) or name)
        text, count = re.subn(rf"(?<![^ ,;]){spelt}(?![^ ,;.!(])(?![^()]*\))", " ", text)
        if count:
            named.add(name)
    return named, text
