"""Our drawings. Each is centred on the origin, and about 40 units across."""

from zlib import crc32

from attrs import frozen

from flowerrules.core.text import fold
from flowerrules.render.canvas import WHITE
from flowerrules.render.shapes import INK, at, tag
from flowerrules.render.words import flower_names

_LEAF = "#5fa55a"
_GOLD = "#f6c531"
_PINK = "#f49ac1"
_DARK_GREY = "#4a4a4a"
_COLOURS = ("#f28b82", "#fbbc6a", "#f7dd63", "#8fd0e8", "#b79ae0", "#f5a3cf", "#7f9ff0", "#9bd6a8")
_HEART_COLOURS = (_GOLD, WHITE, INK)


@frozen(kw_only=True)
class _Blossom:
    """A flower seen from above: a ring of petals round a heart."""

    petals: int
    breadth: float
    colour: str
    heart: str
    heart_size: float = 5

    def draw(self) -> str:
        heart = tag("circle", r=self.heart_size, fill=self.heart)
        return _outlined(_petals(self.petals, self.breadth, self.colour), heart)


def _outlined(*shapes: str) -> str:
    return tag("g", *shapes, stroke=INK, stroke_width=1, stroke_linejoin="round")


def _petals(count: int, breadth: float, colour: str, length: float = 9) -> str:
    petal = tag("ellipse", cy=-length - 1, rx=breadth, ry=length, fill=colour)
    return "".join(at(0, 0, petal, turn=360 * number / count) for number in range(count))


def _path(outline: str, fill: str = "none") -> str:
    return tag("path", d=outline, fill=fill)


def _tulip() -> str:
    leaf = _path("M0 19Q3 8 14 8Q11 18 0 19V6", _LEAF)
    cup = _path("M-12-17L-5-9L0-19L5-9L12-17Q16 7 0 7Q-16 7-12-17", "#f58a4b")
    return _outlined(leaf, cup)


def _rose() -> str:
    heart = tag("circle", r=11, fill="#e9679f")
    swirl = _path("M0 0a2 2 0 0 1 4 0a4.5 4.5 0 0 1-9 0a7 7 0 0 1 14 0")
    return _outlined(_petals(6, 8, _PINK, 8.5), heart, swirl)


def _bluebell() -> str:
    stalk = _path("M0-13Q2-21 13-18")
    clapper = tag("circle", cy=16, r=3, fill=_GOLD)
    bell = _path("M-15 13Q-9 6-9-3Q-9-13 0-13Q9-13 9-3Q9 6 15 13L7 10L0 15L-7 10Z", "#6f95ee")
    return _outlined(stalk, clapper, bell)


def _clover() -> str:
    stalk = _path("M0 0Q-1 12 3 19")
    leaf = _path("M0 0C-17-11-7-23 0-15C7-23 17-11 0 0", _LEAF)
    leaves = [at(0, 0, leaf, turn=angle) for angle in (0, 112, 248)]
    return _outlined(stalk, *leaves)


_DRAWINGS = {
    "tulip": _tulip,
    "rose": _rose,
    "bluebell": _bluebell,
    "clover": _clover,
    "daisy": _Blossom(petals=12, breadth=3, colour=WHITE, heart=_GOLD).draw,
    "poppy": _Blossom(petals=4, breadth=10, colour="#e8483b", heart=INK).draw,
    "violet": _Blossom(petals=5, breadth=6.5, colour="#9a72d6", heart=_GOLD).draw,
    "sunflower": _Blossom(petals=14, breadth=2.6, colour=_GOLD, heart="#6b4423", heart_size=8).draw,
}


def flower(name: str) -> str:
    """The art for a flower. One that we don't know gets a look of its own, made from its name."""
    translations = flower_names(name)
    english = translations[0] if translations else fold(name)
    if english in _DRAWINGS:
        return _DRAWINGS[english]()
    return _invent_blossom(english).draw()


def _invent_blossom(name: str) -> _Blossom:
    """Each feature is one digit of the name's checksum, in a base of its own."""
    digits = crc32(name.encode())
    digits, extra_petals = divmod(digits, 8)
    digits, plumpness = divmod(digits, 3)
    digits, colour = divmod(digits, len(_COLOURS))
    heart = digits % len(_HEART_COLOURS)
    petals = 3 + extra_petals
    breadth = min((14 + plumpness * 7) / petals + 1, 9)
    return _Blossom(
        petals=petals, breadth=breadth, colour=_COLOURS[colour], heart=_HEART_COLOURS[heart]
    )


def grass() -> str:
    """What grows on a blank square."""
    return _outlined(_path("M-12 12L-15-4L-6 8L-3-13L2 7L11-8L9 6L16 2L12 12Z", _LEAF))


def sheep() -> str:
    """Bella."""
    ear = tag("ellipse", cx=11, cy=-2, rx=6, ry=3, fill=_DARK_GREY)
    eye = tag("circle", cx=3.5, r=1.7, fill=WHITE, stroke="none")
    return _outlined(
        _petals(9, 7, WHITE, 8.5),
        tag("circle", r=13, fill=WHITE, stroke="none"),
        ear,
        at(-22, 0, ear),
        tag("ellipse", cy=3, rx=8, ry=10, fill=_DARK_GREY),
        eye,
        at(-7, 0, eye),
        at(6, -10, _Blossom(petals=5, breadth=7, colour=_PINK, heart=_GOLD).draw(), scale=0.36),
    )
