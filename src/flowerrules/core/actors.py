"""Actors and askers.

An *actor* takes a step of a game: a seat, or chance. An *asker* is whoever submits an action, and
is refused if it is not the one to act.
"""

from enum import Enum
from typing import Final, TypeAlias

from flowerrules.core.arguments import require_int


class Chance(Enum):
    """The type of :data:`~flowerrules.CHANCE`."""

    CHANCE = "chance"

    def __repr__(self) -> str:
        return self.name


class Whoever(Enum):
    """The type of the default of ``seat=``, which stands for whoever is to act.

    The default is not ``None``, because ``None`` means a spectator, who must be refused.
    """

    WHOEVER = "whoever is to act"

    def __repr__(self) -> str:
        return f"<{self.value}>"


CHANCE: Final = Chance.CHANCE
WHOEVER: Final = Whoever.WHOEVER
NOBODY: Final[frozenset[int]] = frozenset()  # the empty set of seats

# Who asks to act: a seat, chance, whoever is to act, or a spectator (``None``).
Asker: TypeAlias = int | Chance | Whoever | None


def seat_at(players: int, value: object, what: str = "the seat") -> int:
    """``value`` as one of the seats at a table of ``players``."""
    return require_int(value, what, most=players - 1)


def seat_or_none(players: int, value: object) -> int | None:
    """As :func:`seat_at`, but ``None`` for chance and for a spectator, who have no seat."""
    if type(value) is int and 0 <= value < players:
        return value
    return None if value is None or value is CHANCE else seat_at(players, value)
