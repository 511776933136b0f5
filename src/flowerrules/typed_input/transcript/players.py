"""The line of a transcript that says who plays."""

import re
from collections.abc import Callable

from flowerrules.core.limits import MAX_PLAYERS
from flowerrules.core.text import fold, straighten_apostrophes, strip_end_punctuation
from flowerrules.typed_input.lists import Test, has_link, read_list, two_readings
from flowerrules.typed_input.transcript.lines import Line

_NAME_LIKE_LABELS = ("game", "bella", "options", "meadow", "die", "face up", "first")


def read_players(text: str, is_used: Test) -> list[str]:
    """The names. Only in a list that has no comma, tab or link do spaces keep them apart."""
    is_listed = bool(re.search(r"[,;\uff0c\uff1b]", text))
    if not is_listed and not has_link(text):
        text, is_listed = text.replace("\t", ","), "\t" in text
    is_spaced = not is_listed and not has_link(text)
    names = read_list(
        text, "players", MAX_PLAYERS, lambda name: not is_spaced or " " not in name, is_used
    )
    may_be_three = [" " in name for name in names] == [True, False]  # Ana Ben and Cleo
    if may_be_three and not is_listed and not is_used(names[0]) and text.startswith(names[0]):
        raise two_readings(names, [*names[0].split(), names[1]])
    return names


def used_names(lines: list[Line], listed: Line, is_turn: Callable[[str], bool]) -> Test:
    """Whether a name has a hand or a turn in these lines, or is said to begin."""
    used: set[str] = set()
    for line in lines:
        is_header = line.unmarked in _NAME_LIKE_LABELS and not is_turn(line.value)
        if line.has_colon and line is not listed and not is_header:
            used.update((line.key, line.unmarked, line.unmarked.removeprefix("hand ")))
    first = [fold(line.value) for line in lines if line.unmarked == "first"]
    used.update([name for name in first if strip_end_punctuation(name) not in used])
    known = set(map(straighten_apostrophes, used))
    return lambda name: straighten_apostrophes(fold(name)) in known
