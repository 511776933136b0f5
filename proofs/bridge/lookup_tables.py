"""Models of the library's look-up tables, which are in each game's ``prebuilt.py``.

Each model is a function in the interpreter's subset, which CPython can run as well. Before a
proof, ``assumptions.py`` compares it with its table for every key that the limits allow.
"""

from collections.abc import Callable, Sequence
from itertools import combinations
from typing import NamedTuple

from flowerrules.bella_bluemchen import BELLA, BellaFace, Roll, Rolled
from flowerrules.bella_bluemchen import prebuilt as bella_prebuilt
from flowerrules.core.limits import MAX_DOTS, MAX_PLAYERS
from flowerrules.kota_bunga import Card, CardSet, Play, SetPlayed
from flowerrules.kota_bunga import prebuilt as kota_prebuilt

# test_catalogue.py checks these constants, and the imported limits, against the specifications.
KOTA_SEATS = 8
CARD_NUMBERS = range(1, 11)


class TableModel(NamedTuple):
    """A table, and the function that is interpreted in its place."""

    table: dict | tuple
    function: Callable
    keys: tuple[Sequence, ...]  # of each level: a range for a tuple, and a list for a dict


def shared(one: Card, other: Card) -> int:
    """The higher number that is on both cards, or 0."""
    if one.high == other.high or one.high == other.low:
        return one.high
    return one.low if one.low == other.high or one.low == other.low else 0


def alone(card: Card) -> Play:
    return Play((card,))


def pair(one: Card, other: Card) -> Play:
    if not shared(one, other):
        raise KeyError()
    return Play((one, other))


def lone_set(seat: int, card: Card) -> CardSet:
    """The set of one card that a seat has played.

    The seat indexes a range, so that a negative or too large one is treated as in the real table.
    """
    return CardSet(range(KOTA_SEATS)[seat], (card,), card.high)


def lone_play(seat: int, card: Card) -> SetPlayed:
    """The event of playing one card."""
    return SetPlayed(range(KOTA_SEATS)[seat], (card,), card.high)


def roll(face: int | BellaFace) -> Roll:
    if face is not BELLA and not 1 <= face <= MAX_DOTS:
        raise KeyError()
    return Roll(face)


def rolled(seat: int, face: int | BellaFace) -> Rolled:
    """The event of a roll.

    As in the real table, a negative seat counts from the end. ``roll`` raises for an invalid face.
    """
    if not -MAX_PLAYERS <= seat < MAX_PLAYERS:
        raise IndexError()
    return Rolled(seat if seat >= 0 else seat + MAX_PLAYERS, roll(face).face)


CARDS = [Card(*numbers) for numbers in combinations(CARD_NUMBERS, 2)]
_FACES = [BELLA, *range(1, MAX_DOTS + 1)]
TABLE_MODELS = [
    TableModel(kota_prebuilt.SHARED, shared, (CARDS, CARDS)),
    TableModel(kota_prebuilt.ALONE, alone, (CARDS,)),
    TableModel(kota_prebuilt.PAIRS, pair, (CARDS, CARDS)),
    TableModel(kota_prebuilt.LONE_SETS, lone_set, (range(KOTA_SEATS), CARDS)),
    TableModel(kota_prebuilt.LONE_PLAYS, lone_play, (range(KOTA_SEATS), CARDS)),
    TableModel(bella_prebuilt.ROLLS, roll, (_FACES,)),
    TableModel(bella_prebuilt.ROLLED, rolled, (range(MAX_PLAYERS), _FACES)),
]
# For ``Machine``: each table's model, by the ``id`` of the table.
TABLES = {id(table): model for table, model, _ in TABLE_MODELS}
