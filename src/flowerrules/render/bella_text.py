"""Bella Blümchen as text: the table, and its events."""

from itertools import zip_longest
from textwrap import wrap

import wcwidth

from flowerrules import bella_bluemchen as bella
from flowerrules.bella_bluemchen.board import DEFAULT_DIE, DEFAULT_MEADOW
from flowerrules.render.words import Words, seat_lines


def statuses(view: bella.View, words: Words) -> list[str]:
    """What to say beside each seat."""
    keys = dict.fromkeys(view.winners, "wins") or {view.turn: view.step.value}
    return [words[keys[seat]] if seat in keys else "" for seat in range(view.rules.players)]


def assumption(rules: bella.Rules, words: Words) -> str:
    return words["assumed"] if rules.meadow == DEFAULT_MEADOW or rules.die == DEFAULT_DIE else ""


def table(view: bella.View, words: Words) -> str:
    supply = f"{words['face_down']}: {sum(view.face_down)}"
    if view.face is not None:
        supply += f"   {words['die']}: {words['bella'] if view.face is bella.BELLA else view.face}"
    towers = seat_lines(words.names, map(sum, view.collected), statuses(view, words))
    note = wrap(assumption(view.rules, words), 78, break_on_hyphens=False)
    ring = _ring(view, words)
    return "\n".join([f"{words['face_up']}:", *ring, supply, f"{words['towers']}:", *towers, *note])


def _ring(view: bella.View, words: Words) -> list[str]:
    """The squares go down the right side and up the left."""
    squares = [
        f"{pile or '-':>2} {words.flower(name)}" + f" [{words['bella']}]" * (square == view.square)
        for square, ((name, _), pile) in enumerate(
            zip(view.rules.meadow, view.face_up, strict=True)
        )
    ]
    half = (len(squares) + 1) // 2
    # Room for Bella everywhere, so that the ring keeps its shape as she walks.
    width = max(wcwidth.width(words.flower(name)) for name, _ in view.rules.meadow)
    width += wcwidth.width(words["bella"]) + len(str(max(*view.face_up, 10))) + 4
    sides = zip_longest(reversed(squares[half:]), squares[:half], fillvalue="")
    rows = [
        f"  | {wcwidth.ljust(left, width)} {wcwidth.ljust(right, width)} |" for left, right in sides
    ]
    edge = "-" * (width + 1)
    return [f"  .{edge}>{edge}.", *rows, f"  '{edge}<{edge}'"]


def tell(event: bella.Event, words: Words, rules: bella.Rules) -> str:
    names, flowers = words.names, [words.flower(name) for name, _ in rules.meadow]
    match event:
        case bella.Rolled(seat, face):
            shown = words["bella"] if face is bella.BELLA else face
            return words.say("{name} rolls {face}.", name=names[seat], face=shown)
        case bella.Moved(seat, path):
            facts = {"name": names[seat], "bella": words["bella"], "flower": flowers[path[-1]]}
            return words.say("{name} moves {bella} to {flower}.", **facts)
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
    return words.say("Every flower is taken.")
