"""What stands in for the library's tables of shared values.

Each stand-in is a function in the interpreter's subset, which CPython can run as well. Before a
proof, ``premises.py`` compares it with its table for every key that the limits allow.
"""

from itertools import combinations

from flowerrules.bella_bluemchen import BELLA, Roll, Rolled
from flowerrules.bella_bluemchen import prebuilt as bella_prebuilt
from flowerrules.kota_bunga import Card, CardSet, Play, SetPlayed, prebuilt
from proofs.bella import spec as bella_spec
from proofs.kota import spec as kota_spec

_SEATS = max(kota_spec.PLAYERS)
MAX_PLAYERS, MAX_DOTS = bella_spec.LIMITS.players, bella_spec.LIMITS.dots


def shared(one, other):
    if one.high == other.high or one.high == other.low:
        return one.high
    return one.low if one.low == other.high or one.low == other.low else 0


def alone(card):
    return Play((card,))


def pair(one, other):
    if not shared(one, other):
        raise KeyError()
    return Play((one, other))


def lone_set(seat, card):
    return CardSet(range(_SEATS)[seat], (card,), card.high)


def lone_play(seat, card):
    return SetPlayed(range(_SEATS)[seat], (card,), card.high)


def roll(face):
    if face is not BELLA and not 1 <= face <= MAX_DOTS:
        raise KeyError()
    return Roll(face)


def rolled(seat, face):
    if not -MAX_PLAYERS <= seat < MAX_PLAYERS:
        raise IndexError()
    return Rolled(seat if seat >= 0 else seat + MAX_PLAYERS, roll(face).face)


CARDS = [Card(*pair) for pair in combinations(kota_spec.NUMBERS, 2)]
_FACES = [BELLA, *range(1, MAX_DOTS + 1)]
# The table, its stand-in, and the keys of each level. A range is a tuple's, and a list a dict's.
STAND_INS = [
    (prebuilt.SHARED, shared, (CARDS, CARDS)),
    (prebuilt.ALONE, alone, (CARDS,)),
    (prebuilt.PAIRS, pair, (CARDS, CARDS)),
    (prebuilt.LONE_SETS, lone_set, (range(_SEATS), CARDS)),
    (prebuilt.LONE_PLAYS, lone_play, (range(_SEATS), CARDS)),
    (bella_prebuilt.ROLLS, roll, (_FACES,)),
    (bella_prebuilt.ROLLED, rolled, (range(MAX_PLAYERS), _FACES)),
]
TABLES = {id(table): stand_in for table, stand_in, _ in STAND_INS}
