"""Our drawings. Each is centred on the origin, and about 40 units across."""

from collections.abc import Collection, Iterator

from attrs import frozen

from flowerrules.render.canvas import WHITE
from flowerrules.render.shapes import INK, at, tag

_LEAF = "#5fa55a"
_GOLD = "#f6c531"
_PINK = "#f49ac1"
_DARK_GREY = "#4a4a4a"
_BLUE = "#3f6fe0"
# For each colour that an invented flower can have, the known flowers of a similar colour.
_LOOKALIKES_BY_COLOUR = {
    "#f9a03f": {"tulip"},
    "#b79ae0": {"violet"},
    "#f7dd63": {"sunflower"},
    "#f5a3cf": {"rose"},
    "#7fd6dc": set(),
    "#c62f4b": {"poppy"},
    "#7f9ff0": {"bluebell", "cornflower"},
    "#b98a5a": set(),
}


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
    return _ring_of(count, petal)


def _ring_of(count: int, petal: str) -> str:
    return "".join(at(0, 0, petal, rotation=360 * number / count) for number in range(count))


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
    leaves = [at(0, 0, leaf, rotation=angle) for angle in (0, 112, 248)]
    return _outlined(stalk, *leaves)


def _cornflower() -> str:
    floret = _path("M0 0L-6-17L-2-15L0-20L2-15L6-17Z", _BLUE)
    return _outlined(_ring_of(7, floret), tag("circle", r=4.5, fill="#3b2a80"))


_DRAWINGS = {
    "cornflower": _cornflower,
    "tulip": _tulip,
    "rose": _rose,
    "bluebell": _bluebell,
    "clover": _clover,
    "daisy": _Blossom(petals=12, breadth=3, colour=WHITE, heart=_GOLD).draw,
    "poppy": _Blossom(petals=4, breadth=10, colour="#e8483b", heart=INK).draw,
    "violet": _Blossom(petals=5, breadth=6.5, colour="#9a72d6", heart=_GOLD).draw,
    "sunflower": _Blossom(petals=14, breadth=2.6, colour=_GOLD, heart="#6b4423", heart_size=8).draw,
}


def flower(kind: str) -> str:
    """One of the flowers that we know, by its English name."""
    return _DRAWINGS[kind]()


def invented_flowers(kinds_on_meadow: Collection[str]) -> Iterator[str]:
    """Enough flowers for the longest meadow, no two with the same shape and colour.

    The first eight differ in both. ``kinds_on_meadow`` names the known flowers that the meadow
    has, and colours like theirs are used last.
    """

    def has_lookalike(colour: str) -> bool:
        return any(kind in kinds_on_meadow for kind in _LOOKALIKES_BY_COLOUR[colour])

    colours = sorted(_LOOKALIKES_BY_COLOUR, key=has_lookalike)
    for shift in range(len(colours)):
        for index, colour in enumerate(colours):
            shapes = _invented_shapes(colour)
            yield _outlined(shapes[(index + shift) % len(shapes)])


def _invented_shapes(colour: str) -> list[str]:
    """Outlines that differ at a glance, from each other and from the flowers that we know."""
    heart = tag("circle", r=4, fill=_DARK_GREY)
    pointed = _path("M0 0Q-11-9 0-20Q11-9 0 0", colour)
    bead = tag("ellipse", cy=-14, rx=4.5, ry=4.5, fill=colour)
    stalk = _path("M0 0V20")
    bud = tag("ellipse", rx=5, ry=4, fill=colour)
    spike = [at(x, y, bud) for x, y in ((-5, 7), (5, 7), (-5, -1), (5, -1), (0, -8), (0, -15))]
    ball = tag("circle", cy=-6, r=12, fill=colour)
    leaves = _path("M0 19Q-4 8-15 9Q-11 19 0 19Q4 8 15 9Q11 19 0 19", _LEAF)
    fan = [
        at(0, 6, _path("M0 0Q-7-12 0-23Q7-12 0 0", colour), rotation=angle)
        for angle in (-50, 50, 0)
    ]
    star = _ring_of(5, pointed) + heart
    spire = stalk + "".join(spike)
    trefoil = _petals(3, 7, colour) + heart
    globe = stalk + leaves + ball
    wheel = _ring_of(8, _path("M0 0V-10") + bead) + heart
    lotus = stalk + "".join(fan)
    cross = _ring_of(4, _path("M0 0L-7-11L0-20L7-11Z", colour)) + heart
    burr = _ring_of(12, _path("M-4-8L0-20L4-8Z", colour)) + tag("circle", r=9, fill=colour)
    return [star, spire, trefoil, globe, wheel, lotus, cross, burr]


def wreath() -> str:
    """The winner's prize: a ring of leaves and flowers, with room for a number inside."""
    leaf = tag("ellipse", cy=-16, rx=5.5, ry=3, fill=_LEAF)
    blossom = at(0, -16, _Blossom(petals=5, breadth=7, colour=_GOLD, heart=WHITE).draw(), scale=0.3)
    return tag("g", _outlined(_ring_of(12, leaf)), _ring_of(6, blossom), **{"class": "wreath"})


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
