"""Bella Blümchen as text: the table, and its events."""

from itertools import zip_longest
from textwrap import wrap

import wcwidth

from flowerrules import bella_bluemchen as bella
from flowerrules.bella_bluemchen.board import DEFAULT_DIE, DEFAULT_MEADOW
from flowerrules.render.words import NOTE_WIDTH, Words, seat_lines


def status(view: bella.View, seat: int, words: Words) -> str:
    """What to say beside a seat."""
    if view.winners:
        return words["wins"] if seat in view.winners else ""
    return words[view.step.value] if seat == view.turn else ""


def rules_note(rules: bella.Rules, words: Words) -> str:
    """The note that the default meadow and die are assumptions, if either is in use."""
    is_assumed = rules.meadow == DEFAULT_MEADOW or rules.die == DEFAULT_DIE
    return words["assumed"] if is_assumed else ""


def table(view: bella.View, words: Words) -> str:
    supply = f"{words['face_down']}: {sum(view.face_down)}"
    if view.face is not None:
        supply += f"   {words['die']}: {face_name(view.face, words)}"
    statuses = [status(view, seat, words) for seat in range(view.rules.players)]
    towers = seat_lines(words.names, map(sum, view.collected), statuses)
    note = wrap(rules_note(view.rules, words), NOTE_WIDTH, break_on_hyphens=False)
    ring = _ring(view, words)
    return "\n".join([f"{words['face_up']}:", *ring, supply, f"{words['towers']}:", *towers, *note])


def face_name(face: bella.Face, words: Words) -> str:
    return words["bella"] if face is bella.BELLA else str(face)


def _ring(view: bella.View, words: Words) -> list[str]:
    """The meadow in two columns. The squares go down the right side and up the left."""
    flowers = [words.flower(name) for name, _ in view.rules.meadow]
    squares = [
        f"{pile or '-':>2} {flower}" for flower, pile in zip(flowers, view.face_up, strict=True)
    ]
    marker = f" [{words['bella']}]"
    squares[view.square] += marker
    # Room for Bella everywhere, so that the ring keeps its shape as she walks.
    digits = max(2, len(str(max(view.face_up))))
    width = digits + 1 + max(map(wcwidth.width, flowers)) + wcwidth.width(marker)
    half = (len(squares) + 1) // 2
    sides = zip_longest(reversed(squares[half:]), squares[:half], fillvalue="")
    rows = [
        f"  | {wcwidth.ljust(left, width)} {wcwidth.ljust(right, width)} |" for left, right in sides
    ]
    edge = "-" * (width + 1)
    return [f"  .{edge}>{edge}.", *rows, f"  '{edge}<{edge}'"]


def tell(event: bella.Event, words: Words, rules: bella.Rules) -> str:
    """An event as a sentence."""
    names = words.names
    flowers = [words.flower(name) for name, _ in rules.meadow]
    match event:
        case bella.Rolled(seat, face):
            return words.say("{name} rolls {face}.", name=names[seat], face=face_name(face, words))
        case bella.Moved(seat, path):
            return words.say(
                "{name} moves {bella} to {flower}.",
                name=names[seat],
                bella=words["bella"],
                flower=flowers[path[-1]],
            )
        case bella.Took(seat, _, count):
            return words.say_count(
                "{name} takes {count} flower.",
                "{name} takes {count} flowers.",
                count,
                name=names[seat],
            )
        case bella.Missed():
            return words.say("No flower lies there.")
        case bella.Revealed(square):
            return words.say("Turned up: {flower}.", flower=flowers[square])
    # The one event that is left is GameWon.
    return words.say("Every flower is taken.")
