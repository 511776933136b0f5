"""What is Bella Blümchen's own in a transcript: the set-up, and a turn to a line."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby

from attrs import evolve

from flowerrules import bella_bluemchen as bella
from flowerrules.bella_bluemchen import refusals
from flowerrules.bella_bluemchen.notation import parse_face, parse_square
from flowerrules.bella_bluemchen.positions import square_of
from flowerrules.core.errors import IllegalActionError, InvalidRecordError, InvalidSetupError
from flowerrules.core.limits import MAX_SQUARES, MAX_STEPS
from flowerrules.core.text import fold, match_name, read_number, strip_end_punctuation
from flowerrules.core.text.names import KEYWORDS
from flowerrules.match import BellaMatch, Match
from flowerrules.typed_input.boxes import require_quotes, split_die, split_meadow
from flowerrules.typed_input.lists import Test, read_list, split_items
from flowerrules.typed_input.transcript.header import TO_ACT, Header
from flowerrules.typed_input.transcript.lines import Line

_BEFORE_KEYWORD = re.compile(rf"\s(?=(?:{'|'.join(KEYWORDS)})\s)", re.IGNORECASE)
_ADVICE = {
    "meadow": "This meadow is our assumption, since the rulebook shows none. Give your own box's, "
    "clockwise, in a line such as 'Meadow: daisy 3, rose 4, stone 0'.",
    "die": "This die is our assumption, since the rulebook shows none. Give your own box's in a "
    "line such as 'Die: 1, 2, 3, bella'.",
}


def labels(header: Header) -> list[str]:
    if header.is_position:
        return [TO_ACT, "Bella", "Face up", "Rolled", *_tower_labels(header.names)]
    return ["First", "Bella", "Face up"]


def _tower_labels(names: tuple[str, ...]) -> list[str]:
    return [f"Tower {name}" for name in names]


def reads_as_move(text: str) -> bool:
    """No name starts with a keyword, so a player may be called Bella, or after any header."""
    return fold(text[:20]).partition(" ")[0] in KEYWORDS


def split_moves(text: str) -> list[str]:
    """A turn's actions, with or without commas between them."""
    return split_items(_BEFORE_KEYWORD.sub(",", text), "steps", MAX_STEPS) or [""]


def begin(header: Header, rules: bella.Rules) -> BellaMatch:
    return Match.from_state(_start(header, rules), names=header.names, real_dice=True)


def _start(header: Header, rules: bella.Rules) -> bella.State:
    start, face_up = header.required("Bella"), header.required("Face up")
    if line := header.lines.get("Meadow"):
        is_used = _used_flowers(header, start, face_up)
        with line.blamed():
            rules = evolve(rules, meadow=_meadow(line.value, is_used))
    if line := header.lines.get("Die"):
        with line.blamed():
            rules = evolve(rules, die=split_die(line.value))
    first = header.read(TO_ACT, header.seat_of) if header.is_position else header.first()
    flowers = {fold(name) for name, _ in rules.meadow}
    with start.blamed(), _on_our_box(header):
        square = square_of(rules, parse_square(rules.meadow, start.value), "Bella's square")
    if header.is_position:
        return _position(header, rules, square, first)
    with face_up.blamed(), _on_our_box(header):
        named = _face_up(face_up.value, lambda name: match_name(fold(name), flowers) is not None)
        revealed = [parse_square(rules.meadow, flower) for flower in named]
        return bella.set_up(rules, square=square, first=first, revealed=revealed)


def _meadow(text: str, is_used: Test) -> list[tuple[str, int]]:
    """We write no quotation marks, so a square that is alone between commas needs none."""
    squares = split_meadow(text, is_used)
    parts = split_items(text.removesuffix("."), "squares", MAX_SQUARES)
    alone = [name for name, copies in squares if len(parts) > 1 and f"{name} {copies}" in parts]
    require_quotes(text, [name for name, _ in squares if name not in alone and not is_used(name)])
    return squares


def _position(header: Header, rules: bella.Rules, square: int, turn: int) -> bella.State:
    def counts(text: str) -> list[int]:
        """From ``poppy 2, rose``."""
        found = [0] * len(rules.meadow)
        for item in [] if fold(text) == "none" else split_items(text, "piles", MAX_SQUARES):
            name, _, last = item.rpartition(" ")
            count = read_number(strip_end_punctuation(last)) if name else None
            found[parse_square(rules.meadow, item if count is None else name)] += (
                1 if count is None else count
            )
        return found

    labels = ["Face up", *_tower_labels(header.names)]
    up, *towers = (header.read(label, counts, needed=True) for label in labels)
    with header.required(TO_ACT).blamed():
        state = bella.position(rules, square=square, turn=turn, face_up=up, collected=towers)
    if "Rolled" not in header.lines:
        return state
    return header.read(
        "Rolled", lambda face: bella.apply(state, bella.Roll(parse_face(fold(face))))
    )


def _face_up(text: str, is_flower: Test) -> list[str]:
    parts = split_items(text, "flowers face up", 2)
    return (
        parts
        if len(parts) == 2 and all(map(is_flower, parts))
        else read_list(text, "flowers face up", 2, lambda name: is_flower(name) or " " not in name)
    )


def _used_flowers(header: Header, start: Line, face_up: Line) -> Test:
    named = [start.value, *split_items(face_up.value, "flowers face up", MAX_SQUARES)]
    named += [" ".join(move.split()[1:]) for move in {move for _, _, move in header.moves}]
    used = {strip_end_punctuation(fold(name)) for name in named}
    return lambda name: header.is_literal or strip_end_punctuation(fold(name)) in used


@contextmanager
def _on_our_box(header: Header) -> Iterator[None]:
    """An error inside says so, if it rests on a meadow or a die that the header does not give."""
    try:
        yield
    except IllegalActionError as error:
        part = refusals.BOX_PARTS.get(error.clause.id)
        is_ours = part and part.capitalize() not in header.lines
        raise IllegalActionError(
            error.violation, advice=_ADVICE[part] if part and is_ours else ""
        ) from None
    except (InvalidRecordError, InvalidSetupError) as error:
        if "Meadow" in header.lines or "the meadow has" not in str(error):
            raise
        raise InvalidRecordError(f"{error}\n{_ADVICE['meadow']}") from None


def play(header: Header, match: BellaMatch, seat: int, text: str) -> BellaMatch:
    """Play an item of a line. The name at its start also vouches for the roll and the reveal."""
    with _on_our_box(header):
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
        return _write_position(start, match.names)
    lines = [] if match.history else [f"First: {match.names[start.turn]}"]
    face_up = ", ".join(meadow[square][0] for square in revealed)
    return [*lines, f"Bella: {meadow[start.square][0]}", f"Face up: {face_up}"]


def _write_position(start: bella.State, names: tuple[str, ...]) -> list[str] | None:
    if start.step not in (bella.NextStep.ROLL, bella.NextStep.MOVE):
        return None
    flowers = [name for name, _ in start.rules.meadow]
    lines = [f"Bella: {flowers[start.square]}"]
    labels = ["Face up", *_tower_labels(names)]
    for label, counts in zip(labels, (start.face_up, *start.collected), strict=True):
        piles = [f"{name} {count}" for name, count in zip(flowers, counts, strict=True) if count]
        lines.append(f"{label}: {', '.join(piles) or 'none'}")
    lines.append(f"{TO_ACT}: {names[start.turn]}")
    return lines if start.face is None else [*lines, f"Rolled: {start.face}"]


def write_moves(match: BellaMatch) -> Iterator[tuple[int, str]]:
    for seat, steps in groupby(range(len(match.history)), lambda i: match.state_at(i).turn):
        actions = (match.history[index].action for index in steps)
        yield seat, ", ".join(bella.format_action(match.rules, action) for action in actions)
