"""The players in a picture of either game: a panel for each seat, side by side."""

from collections.abc import Sequence

from attrs import frozen

from flowerrules.render import art
from flowerrules.render.canvas import (
    GLOW,
    LINE,
    LINE_HEIGHT,
    MARGIN,
    SMALL,
    WHITE,
    Canvas,
    clipped,
    width_of,
    wrapped,
)
from flowerrules.render.shapes import INK, at, box, centred, label, tag

STRIP_WIDTH = 156
_LEAST_WIDTH = 170
_NAME_SIZE = 14
_NAME_LINE_HEIGHT = _NAME_SIZE * LINE_HEIGHT
_COUNT_SIZE = 16
_COUNT_SIZE_TO_MEASURE = 18  # the count is bold, so it is as wide as plain text of this size
_PADDING = 7  # at the left and right of a panel
_FOOTER_HEIGHT = 24  # for the status and the strip, below the name
# A head and shoulders. It is plain, so that no child takes it for a prize.
_OWN_SEAT = tag("path", d="M-6 6a6 6 0 0 1 12 0ZM0-7a3 3 0 0 1 0 6a3 3 0 0 1 0-6", fill=INK)


@frozen(kw_only=True)
class SeatPanel:
    """What is shown of one player."""

    name: str
    count: int  # of cards or flowers
    strip: str  # the count as a drawing, at most STRIP_WIDTH wide and 5 high
    status: str
    is_highlighted: bool  # the player is to act, or has won
    has_won: bool
    is_own: bool  # the player is the one who looks at the picture


def draw_seats(canvas: Canvas, panels: Sequence[SeatPanel]) -> None:
    """Add the panels, in as many rows as they need."""
    per_row = int(canvas.room) // _LEAST_WIDTH
    width = canvas.room / per_row
    largest_count = max(10, *(panel.count for panel in panels))  # room for two digits at least
    count_width = width_of(str(largest_count), _COUNT_SIZE_TO_MEASURE)
    name_room = width - 2 * _PADDING - count_width
    for first in range(0, len(panels), per_row):
        row = panels[first : first + per_row]
        name_lines = max(len(wrapped(panel.name, _NAME_SIZE, name_room)) for panel in row)
        height = _NAME_LINE_HEIGHT * name_lines + _FOOTER_HEIGHT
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
    canvas.write(panel.name, left + _PADDING, top + 1, _NAME_SIZE, name_room)
    status_left = left + _PADDING
    if panel.is_own:
        canvas.parts.append(at(left + 13, bottom - 17, _OWN_SEAT))
        status_left += 16
    if panel.status:
        status = clipped(panel.status, SMALL, right - _PADDING - status_left)
        canvas.parts.append(label(status_left, bottom - 12, status, SMALL, font_style="italic"))
    canvas.parts.append(at(left + _PADDING, bottom - 8, panel.strip))
    if panel.has_won:
        count = centred(0, 0, panel.count, SMALL, font_weight="bold")
        canvas.parts.append(at(right - 21, top + 21, art.wreath(), count))
    else:
        count = label(
            right - _PADDING,
            top + 17,
            panel.count,
            _COUNT_SIZE,
            text_anchor="end",
            font_weight="bold",
        )
        canvas.parts.append(count)
