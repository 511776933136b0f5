"""Bella Blümchen in a transcript: the set-up, and a turn to a line.

The public functions are those of :class:`dialects.Dialect`, which describes them.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import groupby

from attrs import evolve

from flowerrules import bella_bluemchen as bella
from flowerrules.bella_bluemchen import refusals
from flowerrules.bella_bluemchen.notation import parse_face, parse_square
from flowerrules.bella_bluemchen.positions import square_of
from flowerrules.core.errors import IllegalActionError, InvalidRecordError, InvalidSetupError
from flowerrules.core.limits import MAX_SQUARES, MAX_STEPS
from flowerrules.core.text import (
    clean_action_text,
    fold,
    match_name,
    read_number,
    strip_end_punctuation,
)
from flowerrules.core.text.names import KEYWORDS
from flowerrules.match import BellaMatch, Match
from flowerrules.typed_input.boxes import require_quotes, split_die, split_meadow
from flowerrules.typed_input.lists import TextTest, read_list, split_parts
from flowerrules.typed_input.transcript.header import TO_ACT, Header
from flowerrules.typed_input.transcript.lines import folded_start

_BEFORE_KEYWORD = re.compile(rf"\s(?=(?:{'|'.join(KEYWORDS)})\s)", re.IGNORECASE)
_STEP_OF_ACTION = {
    bella.Roll: bella.NextStep.ROLL,
    bella.Move: bella.NextStep.MOVE,
    bella.Reveal: bella.NextStep.REVEAL,
}
_FACE_UP_AT_START = 2  # how many flowers the set-up turns over
# Added to an error that may be due to our default meadow or die, if the header gives none.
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


def looks_like_turn(text: str) -> bool:
    """Whether ``text`` starts with a keyword, which no name of a player or a flower may do.

    So ``Bella: roll 3`` is the turn of a player called Bella, and ``Bella: rose`` is a header line.
    """
    first_word, _, _ = folded_start(text).partition(" ")
    return first_word in KEYWORDS


def split_actions(text: str) -> list[str]:
    """A turn's actions, with or without commas between them."""
    actions = split_parts(_BEFORE_KEYWORD.sub(",", text), "steps", MAX_STEPS)
    return actions or [""]  # an empty turn is refused when it is parsed


def begin(header: Header, rules: bella.Rules) -> BellaMatch:
    return Match.from_state(_start(header, rules), names=header.names, real_dice=True)


def _start(header: Header, rules: bella.Rules) -> bella.State:
    bella_line = header.required("Bella")
    face_up_line = header.required("Face up")
    rules = _with_own_box(header, rules)
    first = header.read(TO_ACT, header.seat_of) if header.is_position else header.first_seat()
    with bella_line.numbered_in_errors():
        with _meadow_advice_in_errors(header):
            square = parse_square(rules.meadow, bella_line.value)
        square = square_of(rules, square, "Bella's square")  # refuses a number beyond the meadow
    if header.is_position:
        return _position(header, rules, square, first)
    with face_up_line.numbered_in_errors():
        flowers = _face_up_flowers(rules, face_up_line.value)
        with _meadow_advice_in_errors(header):
            revealed = [parse_square(rules.meadow, flower) for flower in flowers]
        # Advice on the meadow does not help if the fault is the number of flowers.
        with _meadow_advice_in_errors(header, applies=len(revealed) == _FACE_UP_AT_START):
            return bella.set_up(rules, square=square, first=first, revealed=revealed)


def _with_own_box(header: Header, rules: bella.Rules) -> bella.Rules:
    """The rules with the meadow and the die that the header gives, if it does."""
    if line := header.lines.get("Meadow"):
        is_known = _known_flower_test(header)
        with line.numbered_in_errors():
            rules = evolve(rules, meadow=_meadow(line.value, is_known))
    if line := header.lines.get("Die"):
        with line.numbered_in_errors():
            rules = evolve(rules, die=split_die(line.value))
    return rules


def _known_flower_test(header: Header) -> TextTest:
    """A test of whether a name is known as a flower, because the set-up or an action has it."""
    names = split_parts(header.required("Face up").value, "flowers face up", MAX_SQUARES)
    names.append(header.required("Bella").value)
    for text in {action.text for action in header.actions}:
        after_keyword = text.split()[1:]
        names.append(" ".join(after_keyword))
    known_names = {strip_end_punctuation(fold(name)) for name in names}

    def is_known(name: str) -> bool:
        if header.is_literal:  # we wrote the transcript, so every name is as it should be
            return True
        return strip_end_punctuation(fold(name)) in known_names

    return is_known


def _meadow(text: str, is_known: TextTest) -> list[tuple[str, int]]:
    """The squares of a ``Meadow:`` line.

    A name that may be two squares run together must stand in quotation marks. Known names are
    exempt, and so is a square that stands alone between commas, which is how we write a meadow.
    """
    squares = split_meadow(text, is_known)
    parts = split_parts(text.removesuffix("."), "squares", MAX_SQUARES)
    has_commas = len(parts) > 1
    exempt_names = set()
    for name, copies in squares:
        stands_alone = has_commas and f"{name} {copies}" in parts
        if stands_alone or is_known(name):
            exempt_names.add(name)
    require_quotes(text, [name for name, _ in squares if name not in exempt_names])
    return squares


def _face_up_flowers(rules: bella.Rules, text: str) -> list[str]:
    flowers = {fold(name) for name, _ in rules.meadow}

    def is_flower(name: str) -> bool:
        return match_name(fold(name), flowers) is not None

    def is_item(name: str) -> bool:
        # Any single word is an item too, so that the error for a misspelt flower can name it.
        return is_flower(name) or " " not in name

    parts = split_parts(text, "flowers face up", _FACE_UP_AT_START)
    if len(parts) == _FACE_UP_AT_START and all(map(is_flower, parts)):
        return parts
    return read_list(text, "flowers face up", _FACE_UP_AT_START, is_item)


def _position(header: Header, rules: bella.Rules, square: int, turn: int) -> bella.State:
    read_counts = partial(_flower_counts, rules)
    face_up = header.read("Face up", read_counts, is_required=True)
    towers = [
        header.read(label, read_counts, is_required=True) for label in _tower_labels(header.names)
    ]
    with header.required(TO_ACT).numbered_in_errors():
        state = bella.position(rules, square=square, turn=turn, face_up=face_up, collected=towers)
    if line := header.lines.get("Rolled"):
        with line.numbered_in_errors():
            state = bella.apply(state, bella.Roll(parse_face(fold(line.value))))
    return state


def _flower_counts(rules: bella.Rules, text: str) -> list[int]:
    """How many flowers of each square a text such as ``poppy 2, rose`` gives."""
    counts = [0] * len(rules.meadow)
    if fold(text) == "none":
        return counts
    for pile in split_parts(text, "piles", MAX_SQUARES):
        name, _, last_word = pile.rpartition(" ")
        count = read_number(strip_end_punctuation(last_word))
        if name and count is not None:
            counts[parse_square(rules.meadow, name)] += count
        else:
            counts[parse_square(rules.meadow, pile)] += 1
    return counts


@contextmanager
def _meadow_advice_in_errors(header: Header, applies: bool = True) -> Iterator[None]:
    """A context that adds the advice on our default meadow to errors, if that meadow is used."""
    try:
        yield
    except (InvalidRecordError, InvalidSetupError) as error:
        if not applies or "Meadow" in header.lines:
            raise
        raise _error_with_meadow_advice(error) from None


def _error_with_meadow_advice(error: Exception) -> InvalidRecordError:
    return InvalidRecordError(f"{error}\n{_ADVICE['meadow']}")


def _advice_for_refusal(header: Header, refusal: IllegalActionError) -> str:
    part = refusals.BOX_PARTS.get(refusal.clause.id)
    if part is None or part.capitalize() in header.lines:
        return ""
    return _ADVICE[part]


def _is_move_or_reveal(text: str) -> bool:
    keyword, _, _ = clean_action_text(text).partition(" ")
    return keyword in ("move", "reveal")


def _parse_action(header: Header, rules: bella.Rules, text: str) -> bella.Action:
    try:
        return bella.parse_action(rules, text)
    except (InvalidRecordError, InvalidSetupError) as error:
        if not _is_move_or_reveal(text) or "Meadow" in header.lines:
            raise
        raise _error_with_meadow_advice(error) from None


def play(header: Header, match: BellaMatch, seat: int, text: str) -> BellaMatch:
    """Play an action. Chance's rolls and reveals must stand in the line of the player on turn."""
    action = _parse_action(header, match.rules, text)
    # If a step was left out, the rules' own refusal is more helpful than "not your turn".
    is_the_step_due = match.state.step is _STEP_OF_ACTION[type(action)]
    if is_the_step_due and seat != match.state.turn:
        raise IllegalActionError(refusals.NOT_YOUR_TURN())
    try:
        return match.play(action)
    except IllegalActionError as refusal:
        advice = _advice_for_refusal(header, refusal)
        raise IllegalActionError(refusal.violation, advice=advice) from None


def write_start(match: BellaMatch) -> list[str] | None:
    start = match.state_at(0)
    revealed = []
    for square, count in enumerate(start.face_up):
        revealed += [square] * count
    if not _is_fresh_set_up(start, revealed):
        return _write_position(start, match.names)

    flowers = [name for name, _ in match.rules.meadow]
    lines = []
    if not match.history:  # otherwise the first turn says it
        lines.append(f"First: {match.names[start.turn]}")
    lines.append(f"Bella: {flowers[start.square]}")
    lines.append(f"Face up: {', '.join(flowers[square] for square in revealed)}")
    return lines


def _is_fresh_set_up(state: bella.State, revealed: list[int]) -> bool:
    if len(revealed) != _FACE_UP_AT_START:
        return False
    fresh = bella.set_up(state.rules, square=state.square, first=state.turn, revealed=revealed)
    return state == fresh


def _write_position(start: bella.State, names: tuple[str, ...]) -> list[str] | None:
    if start.step not in (bella.NextStep.ROLL, bella.NextStep.MOVE):
        return None
    flowers = [name for name, _ in start.rules.meadow]
    lines = [f"Bella: {flowers[start.square]}"]
    pile_labels = ["Face up", *_tower_labels(names)]
    for label, counts in zip(pile_labels, (start.face_up, *start.collected), strict=True):
        piles = [f"{name} {count}" for name, count in zip(flowers, counts, strict=True) if count]
        lines.append(f"{label}: {', '.join(piles) or 'none'}")
    lines.append(f"{TO_ACT}: {names[start.turn]}")
    if start.face is not None:
        lines.append(f"Rolled: {start.face}")
    return lines


def write_turns(match: BellaMatch) -> Iterator[tuple[int, str]]:
    turns = groupby(range(len(match.history)), key=lambda index: match.state_at(index).turn)
    for seat, indexes in turns:
        actions = [match.history[index].action for index in indexes]
        yield seat, ", ".join(bella.format_action(match.rules, action) for action in actions)
