"""Our drawings. Each is centred on the origin, and about 40 units across."""

from zlib import crc32

from flowerrules.core.text import fold
from flowerrules.render.canvas import WHITE
from flowerrules.render.shapes import INK, at, tag
from flowerrules.render.words import flower_names

_LEAF, _GOLD = "#5fa55a", "#f6c531"
_COLOURS = ("#f28b82", "#fbbc6a", "#f7dd63", "#8fd0e8", "#b79ae0", "#f5a3cf", "#7f9ff0", "#9bd6a8")
# Petals, how wide each is, their colour and the heart's.
_ROUND = {
    "daisy": (12, 3, WHITE, _GOLD),
    "poppy": (4, 10, "#e8483b", INK),
    "violet": (5, 6.5, "#9a72d6", _GOLD),
    "sunflower": (14, 2.6, _GOLD, "#6b4423"),
}


def _outlined(*shapes: str) -> str:
    return tag("g", *shapes, stroke=INK, stroke_width=1, stroke_linejoin="round")


def _petals(count: int, breadth: float, colour: str, length: float = 9) -> str:
    petal = tag("ellipse", cy=-length - 1, rx=breadth, ry=length, fill=colour)
    return "".join(at(0, 0, petal, turn=360 * number / count) for number in range(count))


def blossom(count: int, breadth: float, colour: str, heart: str, heart_size: float = 5) -> str:
    return _outlined(_petals(count, breadth, colour), tag("circle", r=heart_size, fill=heart))


def _path(outline: str, fill: str = "none") -> str:
    return tag("path", d=outline, fill=fill)


def flower(name: str) -> str:
    """The art for a flower. One that we don't know gets a look of its own, made from its name."""
    match key := (*flower_names(name), fold(name))[0]:
        case "tulip":
            leaf = _path("M0 19Q3 8 14 8Q11 18 0 19V6", _LEAF)
            return _outlined(
                leaf, _path("M-12-17L-5-9L0-19L5-9L12-17Q16 7 0 7Q-16 7-12-17", "#f58a4b")
            )
        case "rose":
            swirl = _path("M0 0a2 2 0 0 1 4 0a4.5 4.5 0 0 1-9 0a7 7 0 0 1 14 0")
            return _outlined(
                _petals(6, 8, "#f49ac1", 8.5), tag("circle", r=11, fill="#e9679f"), swirl
            )
        case "bluebell":
            bell = _path(
                "M-15 13Q-9 6-9-3Q-9-13 0-13Q9-13 9-3Q9 6 15 13L7 10L0 15L-7 10Z", "#6f95ee"
            )
            return _outlined(_path("M0-13Q2-21 13-18"), tag("circle", cy=16, r=3, fill=_GOLD), bell)
        case "clover":
            leaf = _path("M0 0C-17-11-7-23 0-15C7-23 17-11 0 0", _LEAF)
            return _outlined(
                _path("M0 0Q-1 12 3 19"), *(at(0, 0, leaf, turn=a) for a in (0, 112, 248))
            )
    if key in _ROUND:
        return blossom(*_ROUND[key], heart_size=8 if key == "sunflower" else 5)
    look = crc32(key.encode())
    count = 3 + look % 8
    breadth = (14 + look // 8 % 3 * 7) / count + 1
    return blossom(
        count, min(breadth, 9), _COLOURS[look // 24 % 8], (_GOLD, WHITE, INK)[look // 192 % 3]
    )


def grass() -> str:
    """What grows on a blank square."""
    return _outlined(_path("M-12 12L-15-4L-6 8L-3-13L2 7L11-8L9 6L16 2L12 12Z", _LEAF))


def sheep() -> str:
    """Bella."""
    ear = tag("ellipse", cx=11, cy=-2, rx=6, ry=3, fill="#4a4a4a")
    eye = tag("circle", cx=3.5, r=1.7, fill=WHITE, stroke="none")
    return _outlined(
        _petals(9, 7, WHITE, 8.5),
        tag("circle", r=13, fill=WHITE, stroke="none"),
        ear,
        at(-22, 0, ear),
        tag("ellipse", cy=3, rx=8, ry=10, fill="#4a4a4a"),
        eye,
        at(-7, 0, eye),
        at(6, -10, blossom(5, 7, "#f49ac1", _GOLD), scale=0.36),
    )
