"""The line of a transcript that says who plays."""

import re

from flowerrules.core.limits import MAX_PLAYERS
from flowerrules.core.text import fold, straighten_apostrophes, strip_end_punctuation
from flowerrules.typed_input.lists import TextTest, ambiguity_error, has_link, read_list
from flowerrules.typed_input.transcript.lines import Line

# Header labels that are a player's name only where the line holds a turn.
_NAME_LIKE_LABELS = ("game", "bella", "options", "meadow", "die", "face up", "first")


def read_players(text: str, is_used: TextTest) -> list[str]:
    """The names. Only in a list that has no comma, tab or link do spaces keep them apart."""
    has_separators = bool(re.search(r"[,;\uff0c\uff1b]", text))
    if not has_separators and not has_link(text) and "\t" in text:
        text = text.replace("\t", ",")
        has_separators = True
    spaces_separate = not has_separators and not has_link(text)

    def is_name(words: str) -> bool:
        return not (spaces_separate and " " in words)

    names = read_list(text, "players", MAX_PLAYERS, is_name, is_used)
    if len(names) == 2 and not has_separators:
        first, second = names
        may_be_three = " " in first and " " not in second  # Ana Ben and Cleo
        is_quoted = not text.startswith(first)
        if may_be_three and not is_quoted and not is_used(first):
            raise ambiguity_error(names, [*first.split(), second])
    return names


def used_names(lines: list[Line], players_line: Line, is_turn: TextTest) -> TextTest:
    """A test of whether a name has a hand or a turn in these lines, or is said to begin."""
    used: set[str] = set()
    for line in lines:
        is_header = line.bare_key in _NAME_LIKE_LABELS and not is_turn(line.value)
        if line.has_colon and line is not players_line and not is_header:
            used.update((line.key, line.bare_key, line.bare_key.removeprefix("hand ")))
    first_players = [fold(line.value) for line in lines if line.bare_key == "first"]
    # In "First: Ana." the full stop is no part of the name if Ana has a line of her own.
    used |= {name for name in first_players if strip_end_punctuation(name) not in used}
    spellings = set(map(straighten_apostrophes, used))
    return lambda name: straighten_apostrophes(fold(name)) in spellings
