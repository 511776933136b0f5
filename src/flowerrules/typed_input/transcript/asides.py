"""Titles and notes: the lines that are no part of a game, unless they look as if they were."""

import re
import warnings
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from functools import partial
from typing import TypeVar

from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules._games import EitherGame
from flowerrules.bella_bluemchen.board import DEFAULT_MEADOW
from flowerrules.core.arguments import brief_repr
from flowerrules.core.errors import FlowerRulesError, InvalidRecordError
from flowerrules.core.options import options_of
from flowerrules.core.text import fold, match_name, strip_end_punctuation
from flowerrules.render.words import flower_names
from flowerrules.typed_input.boxes import split_die, split_meadow
from flowerrules.typed_input.numbers import in_digits
from flowerrules.typed_input.transcript.header import Header
from flowerrules.typed_input.transcript.lines import Line
from flowerrules.typed_input.transcript.option_line import option_labels, parse_options

T = TypeVar("T")
NOTES = (
    *("date", "note", "notes", "place", "time"),
    *("datum", "notiz", "ort", "zeit"),
    *("tanggal", "catatan", "tempat", "waktu"),
)
# What a line of the game would hold: a switch, a die, a turn, or cards.
_GAME_DATA = re.compile(
    r"true|false|yes|no|ja|nein|ya|tidak|pass|.*=.*"
    r"|((\d|bella)[,; ]+)+(\d|bella)"
    r"|(roll|move|reveal) .*"
    r"|(\d\d? ?[-/] ?\d\d?\b[,; ]*)+"
)
_CARD = re.compile(r"(?<![\d/])([1-9]|10)/([1-9]|10)(?![\d/])")
_ROLL = re.compile(r"(\S+ )?(\d\d?|bella)( \S+)?")  # such as "3", "a 3" or "3 dots"
_NO_FLOWERS = ("none", "keine", "tidak ada")
# A box with a slip in it is still a box, so these ask for no quotation marks or commas.
_BOX_READERS: dict[str, Callable[[str], Iterable[object]]] = {
    "Meadow": split_meadow,
    "Die": split_die,
}
_BEGINS = re.compile(r"first|start|begin|anfang|erste|mulai|pertama")
_ENOUGH = 300  # characters to judge a line by


def is_note(line: Line, header: Header, is_turn: Callable[[str], bool]) -> bool:
    """Whether an unknown line is like ``Round: 2``, and no slip for a header line or a turn."""
    if line.among(NOTES):
        return not (header.moves and is_turn(line.value))
    value, seats = fold(line.value[:_ENOUGH]), header.seats
    return (
        line.has_colon
        and not header.moves
        and not get_close_matches(line.unmarked, [*header.labels, *seats], n=1, cutoff=0.75)
        and not match_name(value, seats)
        and not _GAME_DATA.fullmatch(strip_end_punctuation(value))
    )


def ignore(lines: list[Line], header: Header, game: EitherGame) -> None:
    """Refuse a line that could change the game. Name any other whose label we don't know."""
    for line in lines:
        if label := header.absent_like(line) or _label_for(line, header, game):
            raise slip(line, label)
    for line in lines:
        if line.has_colon and line.unmarked not in NOTES:
            warnings.warn(
                f"line {line.number}: {brief_repr(f'{line.label}: {line.value}')} is no header or turn, "
                "and is ignored. If it is a note, start it with #",
                stacklevel=6,  # whoever called load_match
            )


def slip(line: Line, label: str) -> InvalidRecordError:
    return line.error(
        f"{brief_repr(line.label)} is no player or header; did you mean '{label}:'? "
        "If it is a title or a note, start it with #"
    )


def _label_for(line: Line, header: Header, game: EitherGame) -> str | None:
    """The header line that this one's content would belong in."""
    text = strip_end_punctuation(fold(f"{line.label} {line.value}"[:_ENOUGH]))
    word, _, rest = text.partition(" ")
    value = fold(line.value[:_ENOUGH]) if line.has_colon else rest
    for option in options_of(game.Rules)[1:]:
        spelt = option.name.replace("_", "[-_ ]")
        if re.search(rf"\b{spelt} ?=", text) or ("_" in option.name and option.name in text):
            return "Options"
    if line.unmarked in NOTES:
        return None
    if game.ID == kota.ID and _CARD.search(text):  # where no hand is missed, it could go unseen
        if header.is_position:
            return "Trick"
        if "first" in header.labels:
            return "Hand NAME"
    if _are_options(game, text) or (
        (line.has_colon or "opt" in word) and _are_options(game, value)
    ):
        return "Options"
    for label in option_labels(game):
        is_named = bool(get_close_matches(word, [label.lower()], n=1, cutoff=0.75))
        items = _items(_BOX_READERS[label], value) if is_named or line.has_colon else []
        is_score = any(str(item[0]) in header.seats for item in items if isinstance(item, tuple))
        is_few_numbers = len(items) < 4 and all(isinstance(item, int) for item in items)
        if len(items) > 1 and not is_score and (is_named or not is_few_numbers):
            return label
    if game.ID == bella.ID and header.is_position and (line.has_colon or word == "rolled"):
        if _holds_flowers(strip_end_punctuation(value), header):
            return "Face up"
        if _ROLL.fullmatch(in_digits(strip_end_punctuation(value))):
            return "Rolled"
    begins = _BEGINS.match(word) and text.endswith(
        tuple(f" {strip_end_punctuation(name)}" for name in header.seats)
    )
    is_short = line.has_colon or match_name(rest.removeprefix("player "), header.seats)
    return "First" if begins and is_short and "first" in header.labels else None


def _holds_flowers(value: str, header: Header) -> bool:
    """Whether it names a flower of this meadow, in any of our languages, or says there is none."""
    own = header.lines.get("Meadow")
    meadow = _items(split_meadow, own.value) if own else DEFAULT_MEADOW
    names = {name for flower, _ in meadow for name in (fold(flower), *flower_names(flower))}
    is_named = any(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", value) for name in names)
    return is_named or value in _NO_FLOWERS


def _are_options(game: EitherGame, text: str) -> bool:
    return bool(_items(partial(parse_options, game), text))


def _items(read: Callable[[str], Iterable[T]], text: str) -> list[T]:
    try:
        return list(read(text))
    except FlowerRulesError:
        return []
