"""What is Bella Blümchen's own in a transcript: the set-up, and a turn to a line."""

import re
from collections.abc import Iterator
from itertools import groupby

from flowerrules import bella_bluemchen as bella
from flowerrules.bella_bluemchen import refusals
from flowerrules.bella_bluemchen.notation import parse_square
from flowerrules.bella_bluemchen.positions import square_of
from flowerrules.core.errors import IllegalActionError
from flowerrules.core.limits import MAX_STEPS
from flowerrules.core.names import KEYWORDS
from flowerrules.core.text import fold, split_items
from flowerrules.match import BellaMatch
from flowerrules.records.header import Header

_BEFORE_KEYWORD = re.compile(rf"\s(?=(?:{'|'.join(KEYWORDS)})\s)", re.IGNORECASE)


def labels(names: tuple[str, ...]) -> list[str]:
    return ["First", "Bella", "Face up"]


def reads_as_move(text: str) -> bool:
    """No name starts with a keyword, so a player may be called Bella, or after any header."""
    return fold(text[:20]).partition(" ")[0] in KEYWORDS


def split_moves(text: str) -> list[str]:
    """A turn's actions, with or without commas between them."""
    return split_items(_BEFORE_KEYWORD.sub(",", text), "steps", MAX_STEPS) or [""]


def read_start(
    header: Header, rules: bella.Rules, names: tuple[str, ...], first: int
) -> bella.State:
    line = header.required("Bella")
    with line.blamed():
        square = square_of(rules, parse_square(rules.meadow, line.value), "Bella's square")
    line = header.required("Face up")
    with line.blamed():
        flowers = split_items(line.value, "flowers face up", 2, or_spaces=True)
        revealed = [parse_square(rules.meadow, flower) for flower in flowers]
        return bella.set_up(rules, square=square, first=first, revealed=revealed)


def play(match: BellaMatch, seat: int, text: str) -> BellaMatch:
    """Play an item of a line. The name at its start also vouches for the roll and the reveal."""
    action = bella.parse_action(match.rules, text)
    # A step that was left out says more than whose turn it still is.
    if match.state.step == type(action).__name__.lower() and seat != match.state.turn:
        raise IllegalActionError(refusals.NOT_YOUR_TURN())
    return match.play(action)


def write_start(match: BellaMatch) -> list[str] | None:
    start, meadow = match.state_at(0), match.rules.meadow
    revealed = [square for square, count in enumerate(start.face_up) for _ in range(count)]
    if len(revealed) != 2 or start != bella.set_up(
        start.rules, square=start.square, first=start.turn, revealed=revealed
    ):
        return None
    lines = [] if match.history else [f"First: {match.names[start.turn]}"]
    face_up = ", ".join(meadow[square][0] for square in revealed)
    return [*lines, f"Bella: {meadow[start.square][0]}", f"Face up: {face_up}"]


def write_moves(match: BellaMatch) -> Iterator[tuple[int, str]]:
    for seat, steps in groupby(range(len(match.history)), lambda i: match.state_at(i).turn):
        actions = (match.history[index].action for index in steps)
        yield seat, ", ".join(bella.format_action(match.rules, action) for action in actions)
