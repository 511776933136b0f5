"""Actions as text: ``roll 3``, ``roll bella``, ``move poppy`` and ``reveal rose``."""

from functools import lru_cache

from flowerrules.core.arguments import brief_repr
from flowerrules.core.errors import InvalidRecordError
from flowerrules.core.text import (
    clean_action_text,
    did_you_mean,
    fold,
    match_name,
    read_number,
    strip_end_punctuation,
)
from flowerrules.core.text.names import KEYWORDS

from .board import BELLA, Face, Meadow, flower_at
from .guards import ACTIONS, as_rules, not_an_action
from .model import Action, Move, Reveal, Roll, Rules


def parse_action(rules: Rules, text: str) -> Action:
    """Read a roll, move or reveal. :func:`check` judges it."""
    meadow = as_rules(rules).meadow
    keyword, _, rest = clean_action_text(text).partition(" ")
    if keyword not in KEYWORDS:
        hint = did_you_mean(keyword, KEYWORDS)
        raise InvalidRecordError(f"expected roll, move or reveal, not {brief_repr(keyword)}{hint}")
    if keyword == "roll":
        return Roll(parse_face(rest))
    square = parse_square(meadow, rest)
    return Move(square) if keyword == "move" else Reveal(square)


def format_action(rules: Rules, action: Action) -> str:
    """Write ``action`` as :func:`parse_action` reads it."""
    meadow = as_rules(rules).meadow
    if type(action) not in ACTIONS:
        raise not_an_action(action)
    if isinstance(action, Roll):
        return f"roll {action.face}"
    keyword = "move" if isinstance(action, Move) else "reveal"
    return f"{keyword} {flower_at(meadow, action.square)}"


def parse_square(meadow: Meadow, text: str) -> int:
    """Read a flower's name, or ``square 9``, which can also name one beyond the meadow."""
    name = fold(text)
    squares = _squares_by_name(meadow)
    known_name = match_name(name, squares)
    if known_name is not None:
        return squares[known_name]
    if name.startswith("square "):
        number = read_number(strip_end_punctuation(name).removeprefix("square "))
        if number is not None:
            return number
    hint = did_you_mean(name, (flower for flower, _ in meadow))
    raise InvalidRecordError(f"the meadow has no flower {brief_repr(name)}{hint}")


@lru_cache
def _squares_by_name(meadow: Meadow) -> dict[str, int]:
    return {fold(name): square for square, (name, _) in enumerate(meadow)}


def parse_face(text: str) -> Face:
    """Read a number of dots, or ``bella``."""
    word = strip_end_punctuation(fold(text))
    face = BELLA if word == BELLA.value else read_number(word)
    if face is None:
        hint = did_you_mean(word, [BELLA.value])
        raise InvalidRecordError(
            f"expected a number of dots or bella, not {brief_repr(word)}{hint}"
        )
    return face
