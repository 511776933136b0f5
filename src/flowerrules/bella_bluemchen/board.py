"""The meadow and the die, which a user may enter from their own box."""

import re
from collections.abc import Iterable
from enum import Enum
from math import gcd
from typing import Final, TypeAlias

from flowerrules.core.arguments import as_ordered, exactly, require_int
from flowerrules.core.errors import InvalidSetupError
from flowerrules.core.limits import MAX_DOTS, MAX_FACES, MAX_FLOWERS, MAX_SQUARES
from flowerrules.core.text import fold
from flowerrules.core.text.names import KEYWORDS, distinct_names


class BellaFace(Enum):
    """The type of :data:`BELLA`."""

    BELLA = "bella"

    __hash__ = object.__hash__  # quicker than Enum's, and faces are looked up on every roll

    def __repr__(self) -> str:
        return self.name

    def __str__(self) -> str:
        return self.value


BELLA: Final = BellaFace.BELLA

Face: TypeAlias = int | BellaFace
# The squares, clockwise. Each is the name of its flower, and how many copies of it there are.
Meadow: TypeAlias = tuple[tuple[str, int], ...]
Die: TypeAlias = tuple[Face, ...]
ALL_FACES: Final[Die] = (BELLA, *range(1, MAX_DOTS + 1))


def _default_meadow() -> Meadow:
    """The published 24 flowers, as three each of eight kinds. That split is our assumption.

    :rule:`bella.setup.box` (Contents, bullets 1-4)
        The published game has the figure of Bella, a meadow, a die and 24 flowers.
    """
    kinds = ("daisy", "poppy", "tulip", "rose", "violet", "sunflower", "bluebell", "clover")
    return tuple((kind, 24 // len(kinds)) for kind in kinds)


# Assumptions, not the publisher's board: see the rulings on the meadow and the die.
DEFAULT_MEADOW: Final = _default_meadow()
DEFAULT_DIE: Final[Die] = (1, 2, 3, 4, 5, BELLA)


def read_meadow(squares: Iterable[tuple[str, int]]) -> Meadow:
    """``squares`` as a meadow that can be played on.

    :rule:`bella.setup.meadow` (ruling bella.ruling.meadow)
        The meadow is a ring of two or more squares. Each kind of flower belongs to one square, and
        there are at least two flowers in all.
    """
    pairs = [
        exactly(2, square, "parts of a (name, copies) pair")
        for square in as_ordered(squares, "squares", MAX_SQUARES)
    ]
    names = distinct_names((name for name, _ in pairs), "flower")
    for name in names:
        folded = fold(name)
        has_keyword = any(word in KEYWORDS for word in folded.split())
        if has_keyword or re.fullmatch(r"square \d+", folded):
            raise InvalidSetupError(f"the flower name {name!r} would read as part of an action")
    copies = [
        require_int(count, f"the copies of {name}", most=MAX_FLOWERS) for name, count in pairs
    ]
    require_int(len(pairs), "the number of squares", 2, MAX_SQUARES)
    require_int(sum(copies), "the number of flowers", 2, MAX_FLOWERS)
    return tuple(zip(names, copies, strict=True))


def read_die(faces: Iterable[Face]) -> Die:
    """``faces`` as a die.

    :rule:`bella.setup.die` (ruling bella.ruling.die)
        Each face of the die shows Bella or at least one dot. The die must be able to bring Bella to
        every square.
    """
    die = as_ordered(faces, "die faces", MAX_FACES)
    if not die:
        raise InvalidSetupError("the die has no faces")
    return tuple(
        BELLA if face is BELLA else require_int(face, "a die face other than BELLA", 1, MAX_DOTS)
        for face in die
    )


def require_reach(meadow: Meadow, die: Die) -> None:
    """Refuse a die that can never bring Bella to some squares (:rule:`bella.setup.die`)."""
    dots = [face for face in die if face is not BELLA]
    stride = gcd(len(meadow), *dots)  # every walk covers a multiple of this
    if BELLA not in die and stride > 1:
        raise InvalidSetupError(
            f"the die can't reach every square: it has no Bella face, and {stride} divides "
            f"both the {len(meadow)} squares and all its dots"
        )


def flower_at(meadow: Meadow, square: int) -> str:
    """The name of a square's flower, or a name such as "square 9" if there is no such square."""
    return meadow[square][0] if square < len(meadow) else f"square {square}"
