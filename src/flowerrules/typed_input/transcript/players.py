"""The line of a transcript that says who plays."""

import re

from flowerrules.core.limits import MAX_PLAYERS
from flowerrules.core.text import fold, straighten_apostrophes, strip_end_punctuation
from flowerrules.typed_input.lists import TextTest, ambiguity_error, has_link, read_list
from flowerrules.typed_input.transcript.lines import Line

# Header labels that could also be a player's name. A line with such a label is taken for a
# player's only if its value looks like a turn.
_NAME_LIKE_LABELS = ("game", "bella", "options", "meadow", "die", "face up", "first")


def read_players(text: str, is_known: TextTest) -> list[str]:
    """The names in a list. Spaces separate names only if the list has no comma, tab or link."""
    has_separators = bool(re.search(r"[,;\uff0c\uff1b]", text))
    is_separated_by_tabs = not has_separators and not has_link(text) and "\t" in text
    if is_separated_by_tabs:
        text = text.replace("\t", ",")
        has_separators = True
    spaces_separate_names = not has_separators and not has_link(text)

    def can_be_one_name(words: str) -> bool:
        if spaces_separate_names:
            return " " not in words
        return True

    names = read_list(text, "players", MAX_PLAYERS, can_be_one_name, is_known)
    if len(names) == 2 and not has_separators:
        _refuse_possible_missing_comma(text, names, is_known)
    return names


def _refuse_possible_missing_comma(text: str, names: list[str], is_known: TextTest) -> None:
    """Refuse "Ana Ben and Cleo", which was read as two names but may mean three."""
    first_name, second_name = names
    may_be_three = " " in first_name and " " not in second_name
    is_first_quoted = not text.startswith(first_name)  # a name comes without its quotation marks
    if may_be_three and not is_first_quoted and not is_known(first_name):
        raise ambiguity_error(names, [*first_name.split(), second_name])


def known_player_test(lines: list[Line], players_line: Line, is_turn: TextTest) -> TextTest:
    """A test of whether another line confirms a name as a player's.

    A name is confirmed if it is a line's label, as in ``Ana:`` or ``Hand Ana:``, or if it is the
    value of ``First:``.
    """
    known_names: set[str] = set()
    for line in lines:
        is_header = line.bare_key in _NAME_LIKE_LABELS and not is_turn(line.value)
        if line.has_colon and line is not players_line and not is_header:
            known_names.update((line.key, line.bare_key, line.bare_key.removeprefix("hand ")))
    first_players = [fold(line.value) for line in lines if line.bare_key == "first"]
    # The value of "First:" is a known name too. But "Ana." is left out if "Ana" is known already,
    # since the full stop is then no part of the name.
    known_names |= {
        name for name in first_players if strip_end_punctuation(name) not in known_names
    }
    spellings = set(map(straighten_apostrophes, known_names))
    return lambda name: straighten_apostrophes(fold(name)) in spellings
