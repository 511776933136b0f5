"""The lines of a transcript that list people: who plays, and who won."""

import re
from collections.abc import Callable
from itertools import pairwise

from flowerrules.core.errors import InvalidRecordError
from flowerrules.core.inputs import show
from flowerrules.core.limits import MAX_PLAYERS
from flowerrules.core.text import fold, loose, split_items
from flowerrules.match import SomeMatch
from flowerrules.records.lines import Line

RESULT_LABELS = ("winner", "winners", "result")
_NAME_LIKE_LABELS = ("game", "bella", "options", "meadow", "die", "face up")
_LINKS = r"and|und|dan|vs?\.?|versus|with|mit|gegen|lawan|[&+/|\-\u2013\u2014]"
_RESULT_WORDS = r"wins?|won|tie|draw|between|and|und|dan|[&+/]"


def read_players(listed: Line, lines: list[Line], is_turn: Callable[[str], bool]) -> list[str]:
    """The names in the line ``Players:``.

    ``B and C`` and ``Dan`` can be names as well as links between names. The other lines tell
    which: whoever has a hand or a turn is a player.
    """
    speakers = [
        line
        for line in lines
        if line.has_colon and line is not listed
        if line.unmarked not in _NAME_LIKE_LABELS or is_turn(line.value)
    ]
    known = {name for line in speakers for name in _names_in(line)}
    turns = set(pairwise(line.unmarked.removeprefix("hand ") for line in speakers))
    loosely = set(map(loose, known))

    def speaks(name: str) -> bool:
        return loose(fold(name)) in loosely

    spaced = not re.search(r"[,;\uff0c\uff1b]", listed.value)
    most = 2 * MAX_PLAYERS if spaced else MAX_PLAYERS  # a link may stand between any two
    words = split_items(listed.value, "players", most, or_spaces=True)
    names = []
    for place, word in enumerate(words):
        between = spaced and 0 < place < len(words) - 1
        if between and not speaks(word) and re.fullmatch(_LINKS, fold(word)):
            if fold(word) != "dan" or (word.islower() and not listed.value.islower()):
                continue
            if (fold(words[place - 1]), fold(words[place + 1])) in turns:
                raise InvalidRecordError(
                    f"{show(word)} has no turn, so it may be no name: put commas between names"
                )
        parts = [word] if fold(word) in known else _parts(word, last=place == len(words) - 1)
        unlisted = [part for part in parts if fold(part) not in map(fold, words)]
        names += parts if any(map(speaks, unlisted)) else [word]
    if len(names) > MAX_PLAYERS:
        raise InvalidRecordError(f"too many players: the limit is {MAX_PLAYERS}")
    return names


def _names_in(line: Line) -> set[str]:
    """Whatever might be a player's name in this line."""
    if line.unmarked == "first":
        return {line.key, fold(line.value)}
    return {line.key, line.unmarked, line.unmarked.removeprefix("hand ")}


def _parts(word: str, *, last: bool) -> list[str]:
    """``B and C.`` as B and C."""
    listed = word.removesuffix(".") if last else word
    return [part for part in re.split(rf"(?i)(?:^| )(?:{_LINKS}) ", listed) if part]


def check_result(line: Line, match: SomeMatch) -> None:
    """Hold a line such as ``Winner: A`` or ``Result: A and B win`` against the game."""
    winners = [match.names[seat] for seat in sorted(match.winners)]
    if not winners:
        raise line.error("it gives a result, but the game is not over")
    named, rest = set(), re.sub(r"\ba (?=tie|draw)", "", loose(fold(line.value)))
    for name in sorted(match.names, key=len, reverse=True):
        rest, count = re.subn(rf"(?<![^ ,;]){re.escape(loose(fold(name)))}(?![^ ,;.!])", " ", rest)
        if count:
            named.add(name)
    others = re.findall(r"[^ ,;.!]+", rest)
    says_tie = bool({"tie", "draw"}.intersection(others))
    right = named == set(winners) or (says_tie and not named)
    understood = all(re.fullmatch(_RESULT_WORDS, word) for word in others)
    if not right or not understood or (says_tie and len(winners) == 1):
        raise line.error(
            f"it says {show(line.value)}, but the result is 'Winner: {', '.join(winners)}'"
        )
