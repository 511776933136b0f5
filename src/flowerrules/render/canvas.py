"""Building an SVG document from top to bottom, with text that wraps."""

import unicodedata
from collections.abc import Callable, Collection, Sequence
from html import escape

from attrs import define, field

from flowerrules.render.shapes import INK, at, box, label, tag

FAINT, PAPER, WHITE = "#5b655e", "#fbf7ec", "#ffffff"
LINE, GLOW = "#c9c4b2", "#ffe9a6"
MARGIN = 16


class Svg(str):
    """An SVG document. It is a ``str`` that a notebook shows as its picture."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(self)


def _ems(character: str) -> float:
    if unicodedata.combining(character):
        return 0
    if character in " .,'!|ijl/I-()frt":
        return 0.42
    if character in "MWmw@%&<>=+~^":
        return 1.0
    if ord(character) < 0x250:  # Latin
        return 0.8 if character.isupper() else 0.64
    return 1.3 if unicodedata.category(character) == "So" else 1.05


def width_of(text: str, size: float) -> float:
    """An estimate on the wide side: the reader's font is not known."""
    return size * sum(map(_ems, text))


def wrapped(text: str, size: float, room: float) -> list[str]:
    """``text`` in lines that fit, broken at spaces where there are any."""
    lines, line = [], ""
    for character in text:
        while line and width_of(line + character, size) > room:
            head, _, tail = line.rpartition(" ")
            lines.append(head or line)
            line = tail if head else ""
        line += character
    return [*lines, line] if line else lines


@define
class Canvas:
    """A picture in the making. ``y`` is where the next block starts."""

    width: float
    y: float = MARGIN
    parts: list[str] = field(factory=list)

    def write(
        self, text: str, x: float, y: float, size: float, room: float, **style: object
    ) -> float:
        """Wrapped text with its top at ``y``. Gives its height."""
        lines = wrapped(text, size, room)
        for number, line in enumerate(lines):
            self.parts.append(label(x, y + size * (1 + 1.3 * number), line, size, **style))
        return size * 1.3 * len(lines)

    def paragraph(self, text: str, size: float = 15) -> None:
        self.y += self.write(text, MARGIN, self.y, size, self.width - 2 * MARGIN, fill=FAINT) + 6

    def heading(self, text: str) -> None:
        self.y += 8
        room = (self.width - 2 * MARGIN) / 1.15  # bold is wider
        self.y += self.write(text, MARGIN, self.y, 15, room, font_weight="bold") + 6

    def seats(
        self,
        names: Sequence[str],
        statuses: Sequence[str],
        in_front: Collection[int | None],
        holdings: Callable[[int], str],
    ) -> None:
        """A row for each seat. ``holdings`` draws into 220 by 26 units; some rows are framed."""
        name_room = min(self.width - 400, max(width_of(name, 16) for name in names) + 1)
        left = MARGIN + 8 + name_room + 12
        for seat, (name, status) in enumerate(zip(names, statuses, strict=True)):
            behind, y = len(self.parts), self.y + 5
            self.parts.append(at(left, y - 2, holdings(seat)))
            height = 10 + max(
                self.write(name, MARGIN + 8, y, 16, name_room),
                self.write(
                    status, left + 226, y + 1, 14, self.width - left - 250, font_style="italic"
                ),
            )
            if seat in in_front:
                self.parts.insert(behind, self.frame(height))
            self.y += height + 2

    def frame(self, height: float) -> str:
        """A highlight across the picture, outlined so that it needs no colour."""
        width = self.width - 2 * MARGIN
        return box(MARGIN, self.y, width, height, 8, fill=GLOW, stroke=INK)

    def document(self, title: str, description: str) -> Svg:
        """The finished picture, on paper of its own so that a dark page does it no harm."""
        width, height = round(self.width), round(self.y + MARGIN - 4)
        paper = box(1, 1, width - 2, height - 2, 14, fill=PAPER, stroke=LINE)
        return Svg(
            tag(
                "svg",
                tag("title", escape(title)),
                tag("desc", escape(description)),
                paper,
                *self.parts,
                xmlns="http://www.w3.org/2000/svg",
                viewBox=f"0 0 {width} {height}",
                width=width,
                height=height,
                role="img",
                fill=INK,
                font_family="system-ui, sans-serif",
            )
        )
