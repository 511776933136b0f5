"""Bella Blümchen as a picture."""

from collections.abc import Collection
from math import cos, pi, sin

from flowerrules import bella_bluemchen as bella
from flowerrules.render import art, bella_text
from flowerrules.render.canvas import GLOW, MARGIN, WHITE, Canvas, Svg, width_of
from flowerrules.render.shapes import INK, at, box, centred, disc, label, tag
from flowerrules.render.words import Words

_GRASS, _BACK = "#d9ecc4", "#4f8a6b"
_PIPS = ((-1, 1), (1, -1), (-1, -1), (1, 1), (-1, 0), (1, 0))


def picture(view: bella.View, words: Words, marked: Collection[int] = ()) -> Svg:
    """The table. ``marked`` squares get a dashed ring."""
    names = [words.flower(name) for name, _ in view.rules.meadow]
    # Where names don't fit on the squares, the squares are numbered and a key follows.
    named = len(names) <= 12 and all(width_of(name, 11) <= 66 for name in names)
    tile = 40 if len(names) <= 12 else 26
    radius = max(158, (tile + 5) / sin(pi / len(names)))
    reach = radius + tile + 55
    canvas = Canvas(max(540, 2 * (reach + MARGIN)))
    captions = names if named else [str(square) for square in range(len(names))]
    ring = _ring(view, captions, marked, tile, radius)
    canvas.parts.append(at(canvas.width / 2, MARGIN + reach, ring, _middle(view)))
    canvas.y += 2 * reach
    if not named:
        _key(canvas, view, names)
    supply = f"{words['face_down']}: {sum(view.face_down)}"
    canvas.paragraph(supply)
    canvas.heading(words["towers"])
    statuses, in_front = bella_text.statuses(view, words), view.winners or frozenset({view.turn})
    canvas.seats(words.names, statuses, in_front, lambda seat: _tower(view, seat))
    if note := bella_text.assumption(view.rules, words):
        canvas.y += 6
        canvas.paragraph(note, 12)
    return canvas.document(bella.NAME, bella_text.table(view, words))


def _art(view: bella.View, square: int) -> str:
    name, copies = view.rules.meadow[square]
    return art.flower(name) if copies else art.grass()


def _ring(
    view: bella.View, captions: list[str], marked: Collection[int], tile: float, radius: float
) -> str:
    """Square 0 is at the top. Piles lie outside the ring, and Bella stands inside it."""
    parts = [
        tag("circle", r=radius + tile + 6, fill=_GRASS),
        tag("circle", r=radius, fill="none", stroke="#b9a77a", stroke_width=12),
    ]
    for square, caption in enumerate(captions):
        angle = 2 * pi * square / len(captions)
        x, y, here = sin(angle), -cos(angle), square == view.square
        spot = [
            disc(tile, GLOW if here else WHITE, edge=3 if here else 1),
            at(0, -tile * 0.3, _art(view, square), scale=tile / 40),
            centred(0, tile * 0.5, caption, 11),
        ]
        if square in marked:
            spot.append(disc(tile + 7, "none", edge=3, stroke_dasharray="7 5"))
        parts.append(at(x * radius, y * radius, *spot))
        if count := view.face_up[square]:
            out = radius + tile + 33
            parts.append(at(x * out, y * out, _pile(count, _art(view, square), WHITE)))
        if here:
            inside = radius - tile - 24
            parts.append(at(x * inside, y * inside, art.sheep(), scale=1.2))
    return "".join(parts)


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


def _middle(view: bella.View) -> str:
    """The supply, the die if it shows a face, and the way round."""
    arrow = tag("path", d="M22-40l12 8l-14 3Z", fill=INK)
    way = tag("path", d="M-28-36Q0-52 28-36", fill="none", stroke=INK, stroke_width=2) + arrow
    if view.rules.either_direction:
        way += tag("g", arrow, transform="scale(-1 1)")
    shift = 0 if view.face is None else 26
    left = sum(view.face_down)
    gap = box(-24, -24, 48, 48, 9, fill="none", stroke=_BACK, stroke_width=2)
    supply = at(-shift, 6, _pile(left, centred(0, 0, "?", 30, fill=WHITE) if left else gap, _BACK))
    return way + supply + ("" if view.face is None else at(shift, 4, _die(view.face)))


def _die(face: bella.Face) -> str:
    body = box(-19, -19, 38, 38, 8, fill=WHITE, stroke=INK, stroke_width=2)
    if not isinstance(face, int):
        return body + at(0, 0, art.sheep(), scale=0.8)
    if face > len(_PIPS):
        return body + centred(0, 0, face, 20, font_weight="bold")
    pips = [*_PIPS[: face - face % 2], *[(0, 0)] * (face % 2)]
    return body + "".join(tag("circle", cx=9.5 * x, cy=9.5 * y, r=3.6) for x, y in pips)


def _key(canvas: Canvas, view: bella.View, names: list[str]) -> None:
    across = int(canvas.width - 2 * MARGIN) // 200
    room = (canvas.width - 2 * MARGIN) / across
    for first in range(0, len(names), across):
        heights = []
        for column, square in enumerate(range(first, min(first + across, len(names)))):
            x = MARGIN + column * room
            canvas.parts.append(
                label(x + 20, canvas.y + 15, square, 14, text_anchor="end", font_weight="bold")
            )
            canvas.parts.append(at(x + 36, canvas.y + 10, _art(view, square), scale=0.5))
            heights.append(canvas.write(names[square], x + 52, canvas.y + 1, 14, room - 60))
        canvas.y += max(18, *heights) + 6
    canvas.y += 8


def _tower(view: bella.View, seat: int) -> str:
    """A tower on its side. Where tiles would be too thin to see, it is one bar."""
    height = sum(view.collected[seat])
    pitch = min(9, 175 / sum(copies for _, copies in view.rules.meadow))
    count, width = (height, pitch - 2) if pitch >= 5 else (min(height, 1), pitch * height)
    tiles = [
        box(44 + pitch * place, 2, width, 22, 2, fill="#e9679f", stroke=INK, stroke_width=0.7)
        for place in range(count)
    ]
    return label(36, 19, height, 16, text_anchor="end", font_weight="bold") + "".join(tiles)
