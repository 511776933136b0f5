"""The players in a picture of either game: a panel for each seat, side by side."""

from collections.abc import Sequence

from attrs import frozen

from flowerrules.render.canvas import (
    GLOW,
    LINE,
    MARGIN,
    SMALL,
    WHITE,
    Canvas,
    clipped,
    width_of,
    wrapped,
)
from flowerrules.render.shapes import INK, at, box, label, tag

STRIP_WIDTH = 156
_LEAST_WIDTH = 170
_NAME_SIZE = 14
_NAME_LINE_HEIGHT = 18.2
_STAR = tag(
    "path", d="M0-9L2.6-3L9-2.8L4 1.4L5.6 8L0 4.3L-5.6 8L-4 1.4L-9-2.8L-2.6-3Z", fill="#d97706"
)


@frozen(kw_only=True)
class SeatPanel:
    """What is shown of one player."""

    name: str
    count: int  # of cards or flowers
    strip: str  # the count as a drawing, at most STRIP_WIDTH wide and 5 high
    status: str
    is_highlighted: bool  # the player is to act, or has won
    is_starred: bool  # the player is the one who looks at the picture


def draw_seats(canvas: Canvas, panels: Sequence[SeatPanel]) -> None:
    """Add the panels, in as many rows as they need."""
    per_row = int(canvas.room) // _LEAST_WIDTH
    width = canvas.room / per_row
    largest_count = max(10, *(panel.count for panel in panels))  # room for two digits at least
    name_room = width - 14 - width_of(str(largest_count), 18)
    for first in range(0, len(panels), per_row):
        row = panels[first : first + per_row]
        name_lines = max(len(wrapped(panel.name, _NAME_SIZE, name_room)) for panel in row)
        height = _NAME_LINE_HEIGHT * name_lines + 24
        for column, panel in enumerate(row):
            _draw_panel(canvas, panel, MARGIN + column * width, width, height, name_room)
        canvas.y += height + 2


def _draw_panel(
    canvas: Canvas, panel: SeatPanel, left: float, width: float, height: float, name_room: float
) -> None:
    top = canvas.y
    right = left + width
    bottom = top + height
    fill = GLOW if panel.is_highlighted else WHITE
    stroke = INK if panel.is_highlighted else LINE
    canvas.parts.append(box(left + 1, top, width - 2, height, 6, fill=fill, stroke=stroke))
    canvas.write(panel.name, left + 7, top + 1, _NAME_SIZE, name_room)
    count = label(right - 7, top + 17, panel.count, 16, text_anchor="end", font_weight="bold")
    canvas.parts.append(count)
    if panel.status:
        status = clipped(panel.status, SMALL, width - (34 if panel.is_starred else 14))
        canvas.parts.append(label(left + 7, bottom - 12, status, SMALL, font_style="italic"))
    canvas.parts.append(at(left + 7, bottom - 8, panel.strip))
    if panel.is_starred:
        canvas.parts.append(at(right - 15, bottom - 14, _STAR))
