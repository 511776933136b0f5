"""The meadow and the die, which a user may enter from their own box."""

import re
from collections.abc import Iterable
from enum import Enum
from math import gcd
from typing import Final, TypeAlias

from flowerrules.core.arguments import as_ordered, exactly, require_int, shown
from flowerrules.core.errors import InvalidRecordError, InvalidSetupError
from flowerrules.core.limits import MAX_DOTS, MAX_FACES, MAX_FLOWERS, MAX_SQUARES
from flowerrules.core.text import did_you_mean, fold, limited, loose, read_number, split_items
from flowerrules.core.text.lists import Test, quoted_names, read_list
from flowerrules.core.text.names import KEYWORDS, distinct_names


class BellaFace(Enum):
    """The type of :data:`BELLA`."""

    BELLA = "bella"

    __hash__ = object.__hash__  # as sound as Enum's own, and faces are looked up on every roll

    def __repr__(self) -> str:
        return self.name

    def __str__(self) -> str:
        return self.value


BELLA: Final = BellaFace.BELLA

Face: TypeAlias = int | BellaFace
Meadow: TypeAlias = tuple[tuple[str, int], ...]
Die: TypeAlias = tuple[Face, ...]
ALL_FACES: Final[Die] = (BELLA, *range(1, MAX_DOTS + 1))


def _default_meadow() -> Meadow:
    """The published flowers, shared out evenly among kinds that are our assumption.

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
        if re.fullmatch(r"square \d+", fold(name)) or set(fold(name).split()) & set(KEYWORDS):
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
    """Refuse a die whose strides skip some squares for ever (:rule:`bella.setup.die`)."""
    stride = gcd(len(meadow), *(face for face in die if face is not BELLA))
    if BELLA not in die and stride > 1:
        raise InvalidSetupError(
            f"the die can't reach every square: it has no Bella face, and {stride} divides "
            f"both the {len(meadow)} squares and all its dots"
        )


def flower_at(meadow: Meadow, square: int) -> str:
    """The name of a square, even of one beyond the meadow."""
    return meadow[square][0] if square < len(meadow) else f"square {square}"


def parse_meadow(text: str) -> list[tuple[str, int]]:
    """Read ``daisy 3, Tränendes Herz 4, stone 0``, for :class:`Rules`.

    A name needs quotation marks if it has a digit, or several words in a list without commas.
    """
    squares = split_meadow(text)
    require_quotes(text, [name for name, _ in squares])
    return squares


def require_quotes(text: str, names: Iterable[str]) -> None:
    """Refuse any of these names in a typed meadow that may be two squares run together."""
    has_commas = len(split_items(text, "squares", MAX_SQUARES)) > 1
    quoted = quoted_names(text)
    for name in names:
        if name in quoted:
            continue
        if any(character.isdigit() for character in name):
            doubt = "has a digit"
        elif " " in name and not has_commas:
            doubt = "has several words, in a list without commas"
        else:
            continue
        raise InvalidRecordError(
            f"the flower name {shown(name)} {doubt}. Give each flower its number, with commas "
            "between them, as in 'daisy 3, rose 4'. If it is one name, put it in quotation marks"
        )


def split_meadow(text: str, is_used: Test = lambda name: False) -> list[tuple[str, int]]:
    """The squares, whatever their names. One that ``is_used`` elsewhere is never cut."""

    def is_known(item: str) -> bool:
        name, _, count = item.rpartition(" ")
        return count.isdigit() and is_used(name)

    items = read_list(limited(text), "squares", MAX_SQUARES, _is_square, is_known)
    quoted = quoted_names(text)
    squares = []
    for item in items:
        name, _, count = item.rpartition(" ")
        copies = read_number(loose(fold(count)))
        if not name or copies is None:
            raise InvalidRecordError(
                f"expected a flower and its number of copies, such as 'daisy 3', not {shown(item)}"
            )
        if name not in quoted and not is_used(name):
            name = re.sub(r" [-=x\xd7\u2013]$", "", name)  # as in "daisy x 3"
        squares.append((name, copies))
    return squares


def _is_square(text: str) -> bool:
    """A name and a number, with no other square in the name."""
    return bool(re.fullmatch(r"\S.* \d+\.?", text)) and not re.search(r" \d+\.? \D", text)


def parse_die(text: str) -> list[Face]:
    """Read ``1, 2, 3, bella``, for :class:`Rules`.

    A face of two digits must stand alone between commas, since ``1 2 34`` may lack a space.
    """
    faces = split_die(text)
    for part in split_items(text, "die faces", MAX_FACES):
        if " " in part and (digits := re.search(r"\d\d+", part)):
            raise InvalidRecordError(
                f"{shown(digits[0])} may be one face or several. Put commas between all the faces"
            )
    return faces


def split_die(text: str) -> list[Face]:
    """The faces, however many dots they have."""
    faces = read_list(limited(text), "die faces", MAX_FACES, lambda face: " " not in face)
    return list(map(parse_face, faces))


def parse_face(text: str) -> Face:
    """Read a number of dots, or ``bella``."""
    word = loose(fold(text))
    face = BELLA if word == BELLA.value else read_number(word)
    if face is None:
        hint = did_you_mean(word, [BELLA.value])
        raise InvalidRecordError(f"expected a number of dots or bella, not {shown(word)}{hint}")
    return face
