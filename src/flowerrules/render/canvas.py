"""Building an SVG document from top to bottom, with text that wraps."""

import unicodedata
from collections.abc import Callable, Collection, Sequence
from html import escape

from attrs import define, field

from flowerrules.render.shapes import INK, at, box, label, tag

FAINT, PAPER, WHITE = "#5b655e", "#fbf7ec", "#ffffff"
LINE, GLOW = "#c9c4b2", "#ffe9a6"
# A phone shows a picture of this width at full size or more, so all its text can be read there.
WIDTH, MARGIN, SMALL = 360, 8, 13
_STAR = tag(
    "path", d="M0-9L2.6-3L9-2.8L4 1.4L5.6 8L0 4.3L-5.6 8L-4 1.4L-9-2.8L-2.6-3Z", fill="#d97706"
)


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


def clipped(text: str, size: float, room: float) -> str:
    """As much of ``text`` as fits on one line."""
    if width_of(text, size) <= room:
        return text
    while width_of(f"{text}…", size) > room:
        text = text[:-1]
    return f"{text.rstrip()}…"


def button(name: str, *parts: str, **hooks: object) -> str:
    """Something to tap, or to reach with the keyboard."""
    return tag("g", *parts, role="button", tabindex=0, aria_label=name, cursor="pointer", **hooks)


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

    def paragraph(self, text: str) -> None:
        self.y += self.write(text, MARGIN + 2, self.y, SMALL, self.room - 2, fill=FAINT) + 2

    def line(self, text: str, size: float = SMALL, **style: object) -> None:
        """Text that takes one line, however long it is."""
        shown = clipped(text, size, self.room / 1.1)  # bold is wider
        self.parts.append(label(MARGIN + 2, self.y + size, shown, size, **style))
        self.y += size * 1.3 + 1

    def heading(self, text: str) -> None:
        self.y += 2
        self.line(text, 14, font_weight="bold")

    @property
    def room(self) -> float:
        return self.width - 2 * MARGIN

    def seats(
        self,
        names: Sequence[str],
        counts: Sequence[int],
        statuses: Sequence[str],
        in_front: Collection[int | None],
        strip: Callable[[int], str],
        own: int | None = None,
    ) -> None:
        """The seats side by side, some of them framed, and the ``own`` one with a star.

        ``strip`` draws a count into 156 by 5.
        """
        across = int(self.room) // 170
        wide = self.room / across
        name_room = wide - 14 - width_of(str(max(10, *counts)), 18)
        for first in range(0, len(names), across):
            row = range(first, min(first + across, len(names)))
            tall = 18.2 * max(len(wrapped(names[seat], 14, name_room)) for seat in row) + 24
            for seat in row:
                x, y = MARGIN + (seat - first) * wide, self.y
                style = (
                    {"fill": GLOW, "stroke": INK}
                    if seat in in_front
                    else {"fill": WHITE, "stroke": LINE}
                )
                self.parts.append(box(x + 1, y, wide - 2, tall, 6, **style))
                self.write(names[seat], x + 7, y + 1, 14, name_room)
                status = clipped(statuses[seat], SMALL, wide - (34 if seat == own else 14))
                self.parts += [
                    label(
                        x + wide - 7,
                        y + 17,
                        counts[seat],
                        16,
                        text_anchor="end",
                        font_weight="bold",
                    ),
                    label(x + 7, y + tall - 12, status, SMALL, font_style="italic")
                    if status
                    else "",
                    at(x + 7, y + tall - 8, strip(counts[seat])),
                    at(x + wide - 15, y + tall - 14, _STAR) if seat == own else "",
                ]
            self.y += tall + 2

    def document(
        self, title: str, description: str, language: str = "en", interactive: bool = False
    ) -> Svg:
        """The finished picture, on paper of its own so that a dark page does it no harm."""
        width, height = round(self.width), round(self.y + MARGIN - 2)
        paper = box(1, 1, width - 2, height - 2, 10, fill=PAPER, stroke=LINE)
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
                role="group" if interactive else "img",  # an image hides its buttons
                lang=language,
                fill=INK,
                font_family="system-ui, sans-serif",
            )
        )
