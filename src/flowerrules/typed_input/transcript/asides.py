"""Titles and notes, which are the lines of a transcript that the reader ignores.

Ignoring a mistyped header line would silently change the game. So a line that looks like part of
the game is refused, with a guess at the label that was meant.
"""

import re
import warnings
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from functools import partial
from typing import NamedTuple, TypeVar

from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules._games import EitherGame
from flowerrules.bella_bluemchen.board import DEFAULT_MEADOW
from flowerrules.core.arguments import brief_repr
from flowerrules.core.errors import FlowerRulesError, InvalidRecordError
from flowerrules.core.text import fold, match_name, strip_end_punctuation
from flowerrules.typed_input.boxes import split_die, split_meadow
from flowerrules.typed_input.lists import TextTest
from flowerrules.typed_input.numbers import in_digits
from flowerrules.typed_input.transcript.header import TYPO_SIMILARITY, Header
from flowerrules.typed_input.transcript.lines import Line
from flowerrules.typed_input.transcript.option_line import (
    option_labels,
    options_except_players,
    parse_options,
)
from flowerrules.typed_input.vocabulary import (
    FIRST_PLAYER_PREFIXES,
    NO,
    NONE,
    NOTE_LABELS,
    YES,
    any_of,
)

T = TypeVar("T")
# The values that belong in a line of the game, and not in a note.
_GAME_DATA = re.compile(
    rf"{any_of(YES + NO)}"  # the value of a switch
    r"|pass"
    r"|.*=.*"  # an option
    r"|((\d|bella)[,; ]+)+(\d|bella)"  # the faces of a die
    r"|(roll|move|reveal) .*"  # a turn of Bella Blümchen
    r"|(\d\d? ?[-/] ?\d\d?\b[,; ]*)+"  # cards
)
_CARD = re.compile(r"(?<![\d/])([1-9]|10)/([1-9]|10)(?![\d/])")
_ROLL = re.compile(r"(\S+ )?(\d\d?|bella)( \S+)?")  # such as "3", "a 3" or "3 dots"
# These readers ask for no quotation marks or commas, so that a sloppy meadow or die is recognized.
_LENIENT_BOX_READERS: dict[str, Callable[[str], Iterable[object]]] = {
    "Meadow": split_meadow,
    "Die": split_die,
}
_JUDGED_LENGTH = 300  # how many characters of a line are looked at
_FEWEST_BOX_ITEMS = 2  # one square or one face is no list
# A shorter list of numbers is more likely a date or a score, unless its label resembles "Die".
_FEWEST_NUMBERS_FOR_A_DIE = 4


class _Wording(NamedTuple):
    """The folded text of a line that is to be ignored."""

    text: str  # all of it, without the colon
    first_word: str
    after_first_word: str
    value: str  # what follows the colon or, without one, what follows the first word
    has_colon: bool


def is_note(line: Line, header: Header, is_turn: TextTest) -> bool:
    """Whether an unknown line is like ``Round: 2``, and not a mistyped header line or turn."""
    if line.match_label(NOTE_LABELS):
        is_stray_turn = header.has_turns and is_turn(line.value)
        return not is_stray_turn
    # A note with any other label needs a colon, and must stand before the first turn.
    if not line.has_colon or header.has_turns:
        return False
    if _is_misspelling(line.bare_key, [*header.labels, *header.seats]):
        return False
    value = fold(line.value[:_JUDGED_LENGTH])
    names_a_player = match_name(value, header.seats)
    holds_game_data = _GAME_DATA.fullmatch(strip_end_punctuation(value))
    return not names_a_player and not holds_game_data


def check_ignored(lines: list[Line], header: Header, game: EitherGame) -> None:
    """Check the lines that are about to be ignored.

    A line that looks like part of the game is refused. Any other line with a colon gives a warning,
    unless it has the label of a note, such as ``Date:``.
    """
    for line in lines:
        label = header.misspelt_label(line) or _label_by_content(line, header, game)
        if label:
            raise wrong_label_error(line, label)
    for line in lines:
        if line.has_colon and line.bare_key not in NOTE_LABELS:
            text = brief_repr(f"{line.label}: {line.value}")
            warnings.warn(
                f"line {line.number}: {text} is no header or turn, "
                "and is ignored. If it is a note, start it with #",
                stacklevel=6,  # whoever called load_match
            )


def wrong_label_error(line: Line, label: str) -> InvalidRecordError:
    return line.error(
        f"{brief_repr(line.label)} is no player or header; did you mean '{label}:'? "
        "If it is a title or a note, start it with #"
    )


def _label_by_content(line: Line, header: Header, game: EitherGame) -> str | None:
    """The label of the header line that this line's content would belong in, if any."""
    wording = _wording_of(line)
    if _mentions_an_option(wording.text, game):
        return "Options"
    if line.bare_key in NOTE_LABELS:
        return None
    if game.ID == kota.ID and _CARD.search(wording.text):
        # It may be a mistyped "Trick:", or a scoresheet's hand. Those lines are optional, so no
        # other check would notice that one is absent.
        if header.is_position:
            return "Trick"
        is_scoresheet = header.allows("First")  # a match of Kota Bunga has no such line
        if is_scoresheet:
            return "Hand NAME"
    if _reads_as_options(wording, game):
        return "Options"
    for label in option_labels(game):
        if _reads_as_box_part(wording, label, header):
            return label
    if game.ID == bella.ID and header.is_position:
        label_in_position = _bella_position_label(wording, header)
        if label_in_position:
            return label_in_position
    if header.allows("First") and _says_who_begins(wording, header):
        return "First"
    return None


def _wording_of(line: Line) -> _Wording:
    text = strip_end_punctuation(fold(f"{line.label} {line.value}"[:_JUDGED_LENGTH]))
    first_word, _, after_first_word = text.partition(" ")
    value = fold(line.value[:_JUDGED_LENGTH]) if line.has_colon else after_first_word
    return _Wording(text, first_word, after_first_word, value, line.has_colon)


def _mentions_an_option(text: str, game: EitherGame) -> bool:
    """Whether ``text`` has an option in a form that prose lacks: ``may stay =`` or ``may_stay``."""
    for option in options_except_players(game):
        spellings = option.name.replace("_", "[-_ ]")
        if re.search(rf"\b{spellings} ?=", text):
            return True
        if "_" in option.name and option.name in text:
            return True
    return False


def _reads_as_options(wording: _Wording, game: EitherGame) -> bool:
    read_options = partial(parse_options, game)
    if _items_or_nothing(read_options, wording.text):
        return True
    resembles_options_label = "opt" in wording.first_word  # as in "Options may stay"
    starts_with_a_label = wording.has_colon or resembles_options_label
    return starts_with_a_label and bool(_items_or_nothing(read_options, wording.value))


def _reads_as_box_part(wording: _Wording, label: str, header: Header) -> bool:
    """Whether the line reads as a meadow or as a die. ``label`` says which of the two to try."""
    resembles_label = _is_misspelling(wording.first_word, [label.lower()])
    if not resembles_label and not wording.has_colon:
        return False
    # A meadow's items are pairs of a name and a number, and a die's items are faces.
    items = _items_or_nothing(_LENIENT_BOX_READERS[label], wording.value)
    squares = [item for item in items if isinstance(item, tuple)]
    is_score = any(name in header.seats for name, _ in squares)  # Ana 3, Ben 2
    if len(items) < _FEWEST_BOX_ITEMS or is_score:
        return False
    if resembles_label:
        return True
    has_only_numbers = all(isinstance(item, int) for item in items)
    if has_only_numbers:
        return len(items) >= _FEWEST_NUMBERS_FOR_A_DIE
    return True


def _bella_position_label(wording: _Wording, header: Header) -> str | None:
    """The label ``Face up`` or ``Rolled``, if the line's value would suit that line."""
    starts_with_a_label = wording.has_colon or wording.first_word == "rolled"  # as in "Rolled 3"
    if not starts_with_a_label:
        return None
    value = strip_end_punctuation(wording.value)
    if value in NONE or _names_a_flower(value, header):
        return "Face up"
    if _ROLL.fullmatch(in_digits(value)):
        return "Rolled"
    return None


def _says_who_begins(wording: _Wording, header: Header) -> bool:
    if not wording.first_word.startswith(FIRST_PLAYER_PREFIXES):
        return False
    if not any(wording.text.endswith(f" {strip_end_punctuation(name)}") for name in header.seats):
        return False
    # Without a colon it may be a title, such as "First game of Ana".
    name = wording.after_first_word.removeprefix("player ")
    return wording.has_colon or bool(match_name(name, header.seats))


def _names_a_flower(value: str, header: Header) -> bool:
    """Whether ``value`` names a flower of this meadow, in any of our languages."""
    # Imported here, so that an ordinary transcript does not load the code that draws.
    from flowerrules.render.words import flower_names

    meadow_line = header.lines.get("Meadow")
    meadow = _items_or_nothing(split_meadow, meadow_line.value) if meadow_line else DEFAULT_MEADOW
    for flower, _ in meadow:
        names = any_of([fold(flower), *flower_names(flower)])
        if re.search(rf"(?<!\w){names}(?!\w)", value):
            return True
    return False


def _is_misspelling(word: str, known: list[str]) -> bool:
    return bool(get_close_matches(word, known, n=1, cutoff=TYPO_SIMILARITY))


def _items_or_nothing(read: Callable[[str], Iterable[T]], text: str) -> list[T]:
    try:
        return list(read(text))
    except FlowerRulesError:
        return []
