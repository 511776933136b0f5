"""A transcript's header."""

from collections.abc import Callable, Iterable
from difflib import get_close_matches
from typing import TypeVar

from flowerrules.core.arguments import brief_repr
from flowerrules.core.errors import InvalidRecordError
from flowerrules.core.text import did_you_mean, fold, match_name
from flowerrules.typed_input.transcript.lines import Line

T = TypeVar("T")
TO_ACT = "To act"  # the line that makes the header a position
_START = (
    "A saved match starts with {, and a transcript needs two lines such as:\n"
    "  Game: kota-bunga\n  Players: Ana, Ben"
)


class Header:
    """The header lines of a transcript, by their labels, and the moves that help to read them."""

    def __init__(self, lines: Iterable[Line], is_literal: bool) -> None:
        self.keys = {line.unmarked for line in lines if line.has_colon}
        self.is_literal = is_literal  # whether each name in a list is taken as it stands
        self.names: tuple[str, ...] = ()
        self.seats: dict[str, int] = {}  # by folded name
        self.moves: list[tuple[Line, int, str]] = []  # with the seat, and one action
        self.labels: dict[str, str] = {}
        self.lines: dict[str, Line] = {}
        self.allow(["Game", "Players"])

    @property
    def is_position(self) -> bool:
        return fold(TO_ACT) in self.keys - self.seats.keys()

    def allow(self, labels: Iterable[str]) -> None:
        self.labels |= {fold(label): label for label in labels}
        if "face up" in self.labels:
            self.labels |= dict.fromkeys(("face-up", "faceup", "face_up"), "Face up")

    def label_of(self, line: Line) -> str | None:
        """The label of this header that ``line`` has, if any."""
        return self.labels.get(line.among(self.labels) or "")

    def add(self, label: str, line: Line) -> None:
        if label in self.lines:
            raise line.error(f"line {self.lines[label].number} is '{label}:' already")
        self.lines[label] = line

    def required(self, label: str) -> Line:
        if label not in self.lines:
            help = f". {_START}" if label in ("Game", "Players") else ""
            raise InvalidRecordError(f"the transcript has no line '{label}: ...'{help}")
        return self.lines[label]

    def read(self, label: str, parse: Callable[[str], T], *, needed: bool = False) -> T:
        """A line's value. One that is not there reads as empty."""
        if label not in self.lines and not needed:
            return parse("")
        with (line := self.required(label)).blamed():
            return parse(line.value)

    def seat_of(self, name: str) -> int:
        if not (known := match_name(fold(name), self.seats)):
            hint = did_you_mean(name, self.names)
            raise InvalidRecordError(f"there is no player {brief_repr(name)}{hint}")
        return self.seats[known]

    def first(self) -> int:
        """Who begins: as the header says, or whoever has the first line, or else the first seat."""
        if "First" in self.lines:
            return self.read("First", self.seat_of)
        return self.moves[0][1] if self.moves else 0

    def absent_like(self, line: Line) -> str | None:
        """The label that the header lacks, and that this line has with a slip in it."""
        absent = {key: label for key, label in self.labels.items() if label not in self.lines}
        guess = line.key[:100] if line.has_colon else ""
        near = get_close_matches(guess, absent, n=1, cutoff=0.75)
        return absent[near[0]] if near else None

    def unknown(self, line: Line) -> InvalidRecordError:
        """The error for a line that is neither a header nor a player's."""
        if not line.has_colon:
            return line.error(
                f"expected a name and a colon, as in 'A: ...', not {brief_repr(line.label)}"
            )
        hint = did_you_mean(line.label, [*self.names, *self.labels.values()])
        hint = hint or ". If it is a note, start it with #"
        return line.error(f"{brief_repr(line.label)} is no player or header{hint}")
