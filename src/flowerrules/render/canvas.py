"""Building an SVG document from top to bottom, with text that wraps."""

import unicodedata
from html import escape

from attrs import define, field

from flowerrules.render.shapes import INK, box, label, tag

FAINT = "#5b655e"
PAPER = "#fbf7ec"
WHITE = "#ffffff"
LINE = "#c9c4b2"
GLOW = "#ffe9a6"
# A phone shows a picture of this width at full size or more, so all its text can be read there.
WIDTH = 360
MARGIN = 8
SMALL = 13  # the least font size
LINE_HEIGHT = 1.3  # in font sizes
_BOLD_WIDENING = 1.1  # how much wider bold text is


class Svg(str):
    """An SVG document. It is a ``str`` that a notebook shows as its picture."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(self)


def _ems(character: str) -> float:
    """A character's width, in font sizes."""
    if unicodedata.combining(character):
        return 0
    if character in " .,'!|ijl/I-()frt":
        return 0.42
    if character in "MWmw@%&<>=+~^":
        return 1.0
    if ord(character) < 0x250:  # Latin
        return 0.8 if character.isupper() else 0.64
    is_symbol = unicodedata.category(character) == "So"  # such as an emoji
    return 1.3 if is_symbol else 1.05


def width_of(text: str, size: float) -> float:
    """An estimate on the wide side: the reader's font is not known."""
    return size * sum(map(_ems, text))


def wrapped(text: str, size: float, room: float) -> list[str]:
    """``text`` in lines that fit, broken at spaces where there are any."""
    lines = []
    line = ""
    for character in text:
        while line and width_of(line + character, size) > room:
            whole_words, _, unfinished_word = line.rpartition(" ")
            if whole_words:
                lines.append(whole_words)
                line = unfinished_word
            else:  # one word fills the line, so it is split
                lines.append(line)
                line = ""
        line += character
    return [*lines, line] if line else lines


def clipped(text: str, size: float, room: float) -> str:
    """As much of ``text`` as fits on one line."""
    if width_of(text, size) <= room:
        return text
    while width_of(f"{text}…", size) > room:
        text = text[:-1]
    return f"{text.rstrip()}…"


def button(name: str, *parts: str, **attributes: object) -> str:
    """Something to tap, or to reach with the keyboard. A screen reader says its ``name``."""
    return tag(
        "g", *parts, role="button", tabindex=0, aria_label=name, cursor="pointer", **attributes
    )


@define
class Canvas:
    """A picture in the making. ``y`` is where the next block starts."""

    width: float
    y: float = MARGIN
    parts: list[str] = field(factory=list)

    def write(
        self, text: str, x: float, y: float, size: float, room: float, **style: object
    ) -> float:
        """Add wrapped text with its top at ``y``, and return its height. ``self.y`` stays."""
        lines = wrapped(text, size, room)
        for number, line in enumerate(lines):
            self.parts.append(label(x, y + size * (1 + LINE_HEIGHT * number), line, size, **style))
        return size * LINE_HEIGHT * len(lines)

    def paragraph(self, text: str) -> None:
        """Add small, wrapped text as the next block."""
        self.y += self.write(text, MARGIN + 2, self.y, SMALL, self.room - 2, fill=FAINT) + 2

    def line(self, text: str, size: float = SMALL, **style: object) -> None:
        """Add one line of text as the next block. Text that is too long is cut short."""
        shown = clipped(text, size, self.room / _BOLD_WIDENING)
        self.parts.append(label(MARGIN + 2, self.y + size, shown, size, **style))
        self.y += size * LINE_HEIGHT + 1

    def heading(self, text: str) -> None:
        self.y += 2
        self.line(text, 14, font_weight="bold")

    @property
    def room(self) -> float:
        """The width between the margins."""
        return self.width - 2 * MARGIN

    def document(
        self, title: str, description: str, language: str = "en", interactive: bool = False
    ) -> Svg:
        """The finished picture, with an opaque background so that it can be read on a dark page."""
        width = round(self.width)
        height = round(self.y + MARGIN - 2)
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
                # A screen reader does not offer the buttons inside an "img".
                role="group" if interactive else "img",
                lang=language,
                fill=INK,
                font_family="system-ui, sans-serif",
            )
        )
