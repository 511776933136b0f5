"""Bella Blümchen as a picture."""

from collections.abc import Collection
from typing import NamedTuple

from attrs import frozen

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
from flowerrules.render.meadow_art import drawings_for
from flowerrules.render.seat_panels import STRIP_WIDTH, SeatPanel, draw_seats
from flowerrules.render.shapes import INK, at, box, centred, tag
from flowerrules.render.words import Words

_GRASS = "#d9ecc4"
_TILE_BACK = "#4f8a6b"
_TAPPABLE_COLOUR = "#c2410c"
_SELECTED_COLOUR = "#1d4ed8"
# A die's outer pips, which are added two at a time. An odd number has a pip in the middle too.
_OUTER_PIPS = ((-1, 1), (1, -1), (-1, -1), (1, 1), (-1, 0), (1, 0))
_MOST_PIPS = 6  # a higher face is shown as a numeral
_CELL_WIDTH, _CELL_HEIGHT = 116, 82  # from one square to the next
_SQUARE_WIDTH, _SQUARE_HEIGHT = 110, 68
_CAPTION_ROOM = _SQUARE_WIDTH + 8  # more than the square, since a text's width is overestimated
_FEWEST_COLUMNS = 3  # these fill a picture of the usual width
_MOST_TILES_DRAWN = 3  # in a pile
_NARROWEST_TOWER_TILE = 4  # with its gap


class _Outline(NamedTuple):
    """A rounded rectangle, as the first arguments of ``box``."""

    x: float
    y: float
    width: float
    height: float
    corner: float


_SQUARE_OUTLINE = _Outline(
    -_SQUARE_WIDTH / 2, -_SQUARE_HEIGHT / 2, _SQUARE_WIDTH, _SQUARE_HEIGHT, 12
)
_CHANCE_BUTTON_OUTLINE = _Outline(x=-26, y=-28, width=52, height=56, corner=10)


@frozen
class _Track:
    """A grid, and for each square its column and row, clockwise round the grid's edge."""

    columns: int
    rows: int
    cells: list[tuple[int, int]]


def picture(
    view: bella.View,
    words: Words,
    marked: Collection[int] = (),
    interactive: bool = False,
    selected: Collection[int] = (),
) -> Svg:
    """The table. An arrow points at each ``selected`` square.

    The ``marked`` squares get a dashed edge. An ``interactive`` picture ignores that argument, and
    marks the squares that the player can tap now.
    """
    track = _lay_track(len(view.rules.meadow))
    extra_columns = track.columns - _FEWEST_COLUMNS
    canvas = Canvas(WIDTH + extra_columns * _CELL_WIDTH)
    if interactive:
        marked = [action.square for action in view.legal_actions if isinstance(action, bella.Move)]
    _draw_meadow(canvas, view, track, marked, selected, words, interactive)
    canvas.paragraph(f"{words['face_down']}: {sum(view.face_down)}")
    canvas.heading(words["towers"])
    draw_seats(canvas, _panels(view, words, interactive))
    if note := bella_text.rules_note(view.rules, words):
        canvas.paragraph(note)
    return canvas.document(bella.NAME, bella_text.table(view, words), words.language, interactive)


def _lay_track(squares: int) -> _Track:
    # A long track has about twice as many rows as columns.
    columns = max(_FEWEST_COLUMNS, squares // 6 + 1)
    half_the_squares = (squares + 1) // 2
    rows = max(3, half_the_squares + 2 - columns)  # half of the edge has columns + rows - 2 cells
    top = [(column, 0) for column in range(columns - 1)]
    right = [(columns - 1, row) for row in range(rows - 1)]
    # The other two sides are the first two, rotated by half a turn.
    bottom_and_left = [(columns - 1 - column, rows - 1 - row) for column, row in top + right]
    edge = top + right + bottom_and_left
    # Where the edge has more cells than there are squares, the gaps are spread evenly.
    cells = [edge[square * len(edge) // squares] for square in range(squares)]
    return _Track(columns, rows, cells)


def _draw_meadow(
    canvas: Canvas,
    view: bella.View,
    track: _Track,
    marked: Collection[int],
    selected: Collection[int],
    words: Words,
    interactive: bool,
) -> None:
    # The path runs through the middles of the squares, and the first square is at the origin.
    width = (track.columns - 1) * _CELL_WIDTH
    height = (track.rows - 1) * _CELL_HEIGHT
    left, top = -_CELL_WIDTH / 2, -_CELL_HEIGHT / 2
    lawn = box(left, top, width + _CELL_WIDTH, height + _CELL_HEIGHT, 14, fill=_GRASS)
    path = box(0, 0, width, height, 20, fill="none", stroke="#b9a77a", stroke_width=22)
    parts = [lawn, path, at(width / 2, height / 2, _middle(view, words, interactive))]
    for square, (column, row) in enumerate(track.cells):
        drawing = _square(view, square, words, is_marked=square in marked)
        if square in selected:
            drawing += _selection_mark()
        if interactive:
            move = bella.format_action(view.rules, bella.Move(square))
            name = _describe_square(view, square, words)
            aria = {"aria_current": "true"} if square in selected else {}
            drawing = button(name, drawing, data_action=move, **aria)
        parts.append(at(column * _CELL_WIDTH, row * _CELL_HEIGHT, drawing))
    canvas.parts.append(at((canvas.width - width) / 2, 6 + _CELL_HEIGHT / 2, *parts))
    canvas.y = 8 + track.rows * _CELL_HEIGHT


def _panels(view: bella.View, words: Words, interactive: bool) -> list[SeatPanel]:
    flowers_in_game = sum(copies for _, copies in view.rules.meadow)
    highlighted = view.winners or frozenset({view.turn})
    return [
        SeatPanel(
            name=words.names[seat],
            count=collected,
            strip=_tower(collected, flowers_in_game),
            status=bella_text.status(view, seat, words),
            is_highlighted=seat in highlighted,
            has_won=seat in view.winners,
            is_own=interactive and seat == view.seat,
        )
        for seat, collected in enumerate(map(sum, view.collected))
    ]


def _art(view: bella.View, square: int) -> str:
    return drawings_for(view.rules.meadow)[square]


def _square(view: bella.View, square: int, words: Words, *, is_marked: bool) -> str:
    """A square, with its flower in the middle, Bella to the left, and its pile to the right."""
    has_bella = square == view.square
    fill = GLOW if has_bella else WHITE
    caption = clipped(_flower_name(view, square, words), SMALL, _CAPTION_ROOM)
    parts = [
        box(*_SQUARE_OUTLINE, fill=fill, stroke=INK, stroke_width=2 if has_bella else 1),
        at(0, -11, _art(view, square), scale=0.9),
        centred(0, 22, caption, SMALL),
    ]
    if has_bella:
        parts.append(at(-35, -11, art.sheep(), scale=0.95))
    if view.face_up[square]:
        parts.append(at(33, -11, _pile(view.face_up[square], _art(view, square), WHITE)))
    if is_marked:
        parts.append(_tappable_edge(_SQUARE_OUTLINE))
    return "".join(parts)


def _flower_name(view: bella.View, square: int, words: Words) -> str:
    name, _ = view.rules.meadow[square]
    return words.flower(name)


def _describe_square(view: bella.View, square: int, words: Words) -> str:
    """What a screen reader says of the square."""
    description = words.say_count(
        "{flower}: {count} flower",
        "{flower}: {count} flowers",
        view.face_up[square],
        flower=_flower_name(view, square, words),
    )
    return f"{description}, {words['bella']}" if square == view.square else description


def _tappable_edge(outline: _Outline) -> str:
    """The edge of what can be tapped. A child who can't read plays by it."""
    return box(
        *outline, fill="none", stroke=_TAPPABLE_COLOUR, stroke_width=4, stroke_dasharray="8 5"
    )


def _selection_mark() -> str:
    """A solid edge round a square, and an arrow that points at its flower."""
    edge = box(*_SQUARE_OUTLINE, fill="none", stroke=_SELECTED_COLOUR, stroke_width=6)
    arrow = tag(
        "path", d="M-54-18h16v-10l19 17l-19 17v-10h-16Z", fill=_SELECTED_COLOUR, stroke=WHITE
    )
    return edge + arrow


def _pile(count: int, emblem: str, colour: str) -> str:
    """A stack of tiles with its count. ``emblem`` is the drawing on the top tile."""
    tiles = [
        box(-17 + 2 * depth, -19 + 2 * depth, 30, 30, 6, fill=colour, stroke=INK)
        for depth in reversed(range(min(count, _MOST_TILES_DRAWN)))
    ]
    badge_width = max(20, 8 * len(str(count)) + 8)
    badge = box(21 - badge_width, 2, badge_width, 20, 10, fill=INK)
    number = centred(21 - badge_width / 2, 12, count, 13, fill=WHITE, font_weight="bold")
    return "".join([*tiles, at(-2, -4, emblem, scale=0.62), badge, number])


def _middle(view: bella.View, words: Words, interactive: bool) -> str:
    """The middle of the meadow: an arrow for the direction of play, the supply and the die."""
    supply = _supply(sum(view.face_down))
    die = _die(view.face)
    if interactive and view.step is bella.NextStep.REVEAL:
        supply = _chance_button(view, words.say("Turn a flower"), supply)
    if interactive and view.step is bella.NextStep.ROLL:
        die = _chance_button(view, words.say("Roll the die"), die)
    return _direction_arrow(view.rules) + at(-27, 6, supply) + at(27, 6, die)


def _direction_arrow(rules: bella.Rules) -> str:
    shaft = tag("path", d="M-28-34Q0-46 28-34", fill="none", stroke=INK, stroke_width=2)
    head = tag("path", d="M22-39l12 8l-14 3Z", fill=INK)
    if rules.either_direction:
        return shaft + head + tag("g", head, transform="scale(-1 1)")
    return shaft + head


def _supply(count: int) -> str:
    """The pile of flowers that lie face down, or the outline of where it was."""
    if count:
        emblem = centred(0, 0, "?", 30, fill=WHITE)
    else:
        emblem = box(-24, -24, 48, 48, 9, fill="none", stroke=_TILE_BACK, stroke_width=2)
    return _pile(count, emblem, _TILE_BACK)


def _chance_button(view: bella.View, name: str, drawing: str) -> str:
    """The supply or the die as a button. The players who wait see no edge round it."""
    edge = _tappable_edge(_CHANCE_BUTTON_OUTLINE) if view.seat in (view.turn, None) else ""
    background = box(*_CHANCE_BUTTON_OUTLINE, fill=_GRASS)
    return button(name, background, drawing, edge, data_draw=view.step.value)


def _die(face: bella.Face | None) -> str:
    body = box(-19, -19, 38, 38, 8, fill=WHITE, stroke=INK, stroke_width=2)
    if face is None:  # there is no roll to show, so the die is seen from a corner
        sides = "M0-22L19-11V11L0 22L-19 11V-11ZM-19-11L0 0L19-11M0 0V22"
        spots = (0, -11), (-13, -1), (-6, 12), (5, 13), (9.5, 5.5), (14, -2)
        cube = tag("path", d=sides, fill=WHITE, stroke=INK, stroke_width=2, stroke_linejoin="round")
        return cube + "".join(tag("circle", cx=x, cy=y, r=2.2) for x, y in spots)
    if not isinstance(face, int):
        return body + at(0, 0, art.sheep(), scale=0.8)
    if face > _MOST_PIPS:
        return body + centred(0, 0, face, 20, font_weight="bold")
    pairs, odd = divmod(face, 2)
    pips = list(_OUTER_PIPS[: 2 * pairs])
    if odd:
        pips.append((0, 0))
    return body + "".join(tag("circle", cx=9.5 * x, cy=9.5 * y, r=3.6) for x, y in pips)


def _tower(collected: int, flowers_in_game: int) -> str:
    """A tower on its side. Where tiles would be too thin to see, it is one bar."""
    spacing = min(9, STRIP_WIDTH / flowers_in_game)  # so that a tower of all the flowers fits
    if spacing >= _NARROWEST_TOWER_TILE:
        return "".join(_tower_piece(spacing * index, spacing - 1.5) for index in range(collected))
    return _tower_piece(0, spacing * collected) if collected else ""


def _tower_piece(x: float, width: float) -> str:
    return box(x, 0, width, 5, 1, fill="#e9679f")
