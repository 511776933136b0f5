"""The part of a transcript that differs between the games."""

from collections.abc import Iterator
from typing import Protocol, TypeAlias, TypeVar, cast

from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules._games import Rules
from flowerrules.match import BellaMatch
from flowerrules.scoresheet import MatchOrSheet
from flowerrules.typed_input.transcript import bella_lines, kota_lines
from flowerrules.typed_input.transcript.header import Header

_R = TypeVar("_R", contravariant=True)
_M = TypeVar("_M")


class Dialect(Protocol[_R, _M]):
    """The functions of a module that reads and writes one game's lines."""

    def labels(self, header: Header) -> list[str]:
        """The labels of the header lines that give the set-up."""

    def looks_like_turn(self, text: str) -> bool:
        """Whether a line's value looks like a turn.

        This tells a player's line from a header line if the player is named like a header label.
        """

    def split_actions(self, text: str) -> list[str]:
        """The actions in the value of a player's line."""

    def begin(self, header: Header, rules: _R) -> _M:
        """The game as the header sets it up."""

    def play(self, header: Header, match: _M, seat: int, text: str) -> _M:
        """The game after one action from a line of this seat."""

    def write_start(self, match: _M) -> list[str] | None:
        """The header lines of the set-up.

        Returns ``None`` if the game began at a reveal or after its end, which no header can say.
        """

    def write_turns(self, match: _M) -> Iterator[tuple[int, str]]:
        """The seat and the value of each player's line."""


EitherDialect: TypeAlias = Dialect[Rules, MatchOrSheet]

# The annotations make the type checker hold each module to the protocol.
_KOTA: Dialect[kota.Rules, kota_lines.KotaRecord] = kota_lines
_BELLA: Dialect[bella.Rules, BellaMatch] = bella_lines


def dialect_of(game: object) -> EitherDialect:
    return cast(EitherDialect, _KOTA if game is kota else _BELLA)
