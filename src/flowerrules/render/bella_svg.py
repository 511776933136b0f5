"""Bella Blümchen as a picture."""

from collections.abc import Collection
from functools import partial

from flowerrules import bella_bluemchen as bella
from flowerrules.render import art, bella_text
from flowerrules.render.canvas import (
    GLOW,
    SMALL,
    WHITE,
    WIDTH,
    Canvas,
    Svg,
    button,
    clipped,
)
from flowerrules.render.shapes import INK, at, box, centred, tag
from flowerrules.render.words import Words

_GRASS, _BACK, _READY = "#d9ecc4", "#4f8a6b", "#c2410c"
_PIPS = ((-1, 1), (1, -1), (-1, -1), (1, 1), (-1, 0), (1, 0))
_ACROSS, _DOWN = 116, 82  # from one square to the next
_WIDE, _TALL = 110, 68


def picture(
    view: bella.View, words: Words, marked: Collection[int] = (), interactive: bool = False
) -> Svg:
    """The table. ``marked`` squares get a dashed edge, as do those that a player can tap now."""
    names = [words.flower(name) for name, _ in view.rules.meadow]
    captions = [clipped(name, SMALL, _WIDE + 8) for name in names]  # the estimate is wide
    columns, rows, cells = _track(len(names))
    canvas = Canvas(WIDTH + (columns - 3) * _ACROSS)
    if interactive:
        marked = [action.square for action in view.legal_actions if isinstance(action, bella.Move)]
    wide, tall = (columns - 1) * _ACROSS, (rows - 1) * _DOWN
    parts = [
        box(-_ACROSS / 2, -_DOWN / 2, wide + _ACROSS, tall + _DOWN, 14, fill=_GRASS),
        box(0, 0, wide, tall, 20, fill="none", stroke="#b9a77a", stroke_width=22),
        at(wide / 2, tall / 2, _middle(view, words, interactive)),
    ]
    for square, (column, row) in enumerate(cells):
        tile = _square(view, square, captions[square], square in marked)
        if interactive:
            move = bella.format_action(view.rules, bella.Move(square))
            tile = button(_name(view, square, words), tile, data_action=move)
        parts.append(at(column * _ACROSS, row * _DOWN, tile))
    canvas.parts.append(at((canvas.width - wide) / 2, 6 + _DOWN / 2, *parts))
    canvas.y = 8 + rows * _DOWN
    canvas.paragraph(f"{words['face_down']}: {sum(view.face_down)}")
    canvas.heading(words["towers"])
    statuses, in_front = bella_text.statuses(view, words), view.winners or frozenset({view.turn})
    towers, flowers = list(map(sum, view.collected)), sum(n for _, n in view.rules.meadow)
    own = view.seat if interactive else None
    canvas.seats(words.names, towers, statuses, in_front, partial(_tower, flowers), own)
    if note := bella_text.assumption(view.rules, words):
        canvas.paragraph(note)
    return canvas.document(bella.NAME, bella_text.table(view, words), words.language, interactive)


def _track(squares: int) -> tuple[int, int, list[tuple[int, int]]]:
    """The columns and rows of a grid, and the squares' cells, clockwise round its edge."""
    columns = max(3, squares // 6 + 1)
    rows = max(3, (squares + 1) // 2 + 2 - columns)
    out = [(x, 0) for x in range(columns - 1)] + [(columns - 1, y) for y in range(rows - 1)]
    edge = out + [(columns - 1 - x, rows - 1 - y) for x, y in out]
    return columns, rows, [edge[square * len(edge) // squares] for square in range(squares)]


def _art(view: bella.View, square: int) -> str:
    name, copies = view.rules.meadow[square]
    return art.flower(name) if copies else art.grass()


def _square(view: bella.View, square: int, caption: str, is_marked: bool) -> str:
    """Its flower in the middle, Bella to the left if she is there, and its pile to the right."""
    here, count = square == view.square, view.face_up[square]
    outline = -_WIDE / 2, -_TALL / 2, _WIDE, _TALL, 12
    parts = [
        box(*outline, fill=GLOW if here else WHITE, stroke=INK, stroke_width=2 if here else 1),
        at(0, -11, _art(view, square), scale=0.9),
        centred(0, 22, caption, SMALL),
        at(-35, -11, art.sheep(), scale=0.95) if here else "",
        at(33, -11, _pile(count, _art(view, square), WHITE)) if count else "",
    ]
    return "".join([*parts, _ready(*outline) if is_marked else ""])


def _name(view: bella.View, square: int, words: Words) -> str:
    flower, count = words.flower(view.rules.meadow[square][0]), view.face_up[square]
    name = words.say_count(
        "{flower}: {count} flower", "{flower}: {count} flowers", count, flower=flower
    )
    return f"{name}, {words['bella']}" if square == view.square else name


def _ready(x: float, y: float, width: float, height: float, corner: float) -> str:
    """The edge of what can be tapped. A child who can't read plays by it."""
    style = {"stroke": _READY, "stroke_width": 4, "stroke_dasharray": "8 5"}
    return box(x, y, width, height, corner, fill="none", **style)


def _pile(count: int, top: str, colour: str) -> str:
    """A stack of tiles, with its number."""
    tiles = [
        box(-17 + 2 * below, -19 + 2 * below, 30, 30, 6, fill=colour, stroke=INK)
        for below in reversed(range(min(count, 3)))
    ]
    wide = max(20, 8 * len(str(count)) + 8)
    badge = box(21 - wide, 2, wide, 20, 10, fill=INK)
    number = centred(21 - wide / 2, 12, count, 13, fill=WHITE, font_weight="bold")
    return "".join([*tiles, at(-2, -4, top, scale=0.62), badge, number])


def _middle(view: bella.View, words: Words, interactive: bool) -> str:
    """The supply, the die, and the way round."""
    arrow = tag("path", d="M22-39l12 8l-14 3Z", fill=INK)
    way = tag("path", d="M-28-34Q0-46 28-34", fill="none", stroke=INK, stroke_width=2) + arrow
    if view.rules.either_direction:
        way += tag("g", arrow, transform="scale(-1 1)")
    left = sum(view.face_down)
    gap = box(-24, -24, 48, 48, 9, fill="none", stroke=_BACK, stroke_width=2)
    supply = _pile(left, centred(0, 0, "?", 30, fill=WHITE) if left else gap, _BACK)
    parts = [way]
    for x, step, name, drawing in (
        (-27, bella.NextStep.REVEAL, words.say("Turn a flower"), supply),
        (27, bella.NextStep.ROLL, words.say("Roll the die"), _die(view.face)),
    ):
        if interactive and view.step is step:
            area = -26, -28, 52, 56, 10
            edge = _ready(*area) if view.seat in (view.turn, None) else ""
            drawing = button(name, box(*area, fill=_GRASS), drawing, edge, data_draw=step.value)
        parts.append(at(x, 6, drawing))
    return "".join(parts)


def _die(face: bella.Face | None) -> str:
    body = box(-19, -19, 38, 38, 8, fill=WHITE, stroke=INK, stroke_width=2)
    if face is None:  # seen from a corner, so that it shows no one number
        sides = "M0-22L19-11V11L0 22L-19 11V-11ZM-19-11L0 0L19-11M0 0V22"
        spots = (0, -11), (-13, -1), (-6, 12), (5, 13), (9.5, 5.5), (14, -2)
        cube = tag("path", d=sides, fill=WHITE, stroke=INK, stroke_width=2, stroke_linejoin="round")
        return cube + "".join(tag("circle", cx=x, cy=y, r=2.2) for x, y in spots)
    if not isinstance(face, int):
        return body + at(0, 0, art.sheep(), scale=0.8)
    if face > len(_PIPS):
        return body + centred(0, 0, face, 20, font_weight="bold")
    pips = [*_PIPS[: face - face % 2], *[(0, 0)] * (face % 2)]
    return body + "".join(tag("circle", cx=9.5 * x, cy=9.5 * y, r=3.6) for x, y in pips)


def _tower(flowers: int, height: int) -> str:
    """A tower on its side. Where tiles would be too thin to see, it is one bar."""
    pitch = min(9, 156 / flowers)
    count, width = (height, pitch - 1.5) if pitch >= 4 else (min(height, 1), pitch * height)
    return "".join(box(pitch * place, 0, width, 5, 1, fill="#e9679f") for place in range(count))
