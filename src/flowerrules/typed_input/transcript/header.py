"""A transcript's header: the lines that give the game, the players and the set-up."""

from collections.abc import Callable, Iterable
from difflib import get_close_matches
from typing import NamedTuple, TypeVar

from flowerrules.core.arguments import brief_repr
from flowerrules.core.errors import InvalidRecordError
from flowerrules.core.text import did_you_mean, fold, match_name
from flowerrules.typed_input.transcript.lines import Line

T = TypeVar("T")
TO_ACT = "To act"  # the line that makes the header a position
TYPO_SIMILARITY = 0.75  # the lowest difflib ratio at which a word is a misspelling of another
_COMPARED_LENGTH = 100  # how many characters of a label difflib gets, since it is slow
_HOW_TO_START = (
    "A saved match starts with {, and a transcript needs two lines such as:\n"
    "  Game: kota-bunga\n  Players: Ana, Ben"
)


class TypedAction(NamedTuple):
    """One action of a player's line, not yet parsed."""

    line: Line
    seat: int
    text: str


def missing_line_error(label: str) -> InvalidRecordError:
    advice = f". {_HOW_TO_START}" if label in ("Game", "Players") else ""
    return InvalidRecordError(f"the transcript has no line '{label}: ...'{advice}")


class Header:
    """The header lines of a transcript, and its unparsed actions.

    The actions are kept here because they help to read the header: they show who begins, and which
    flower names are in use. ``reading`` fills a header step by step, since the game and the players
    decide which labels are allowed.
    """

    def __init__(self, lines: Iterable[Line], is_literal: bool) -> None:
        # The folded label of every line that has a colon, whether it is a header line or not.
        self.all_keys = {line.bare_key for line in lines if line.has_colon}
        self.is_literal = is_literal  # whether each name in a list is taken as it stands
        self.names: tuple[str, ...] = ()
        self.seats: dict[str, int] = {}  # by folded name
        self.actions: list[TypedAction] = []
        self.labels: dict[str, str] = {}  # each label that is allowed, by its folded spellings
        self.lines: dict[str, Line] = {}  # each header line that is present, by its label
        self.allow(["Game", "Players"])

    @property
    def is_position(self) -> bool:
        """Whether the game starts in mid-play: a line says "To act:", and no player is so named."""
        key = fold(TO_ACT)
        return key in self.all_keys and key not in self.seats

    @property
    def has_turns(self) -> bool:
        """Whether any player's line has been read yet."""
        return bool(self.actions)

    def allow(self, labels: Iterable[str]) -> None:
        self.labels |= {fold(label): label for label in labels}
        if "face up" in self.labels:
            self.labels |= dict.fromkeys(("face-up", "faceup", "face_up"), "Face up")

    def allows(self, label: str) -> bool:
        return fold(label) in self.labels

    def seat_players(self, names: tuple[str, ...]) -> None:
        self.names = names
        self.seats = {fold(name): seat for seat, name in enumerate(names)}

    def label_of(self, line: Line) -> str | None:
        """The line's label in its proper spelling, if it is an allowed header label."""
        key = line.match_label(self.labels)
        return self.labels[key] if key else None

    def add(self, label: str, line: Line) -> None:
        if label in self.lines:
            raise line.error(f"line {self.lines[label].number} is '{label}:' already")
        self.lines[label] = line

    def required(self, label: str) -> Line:
        if label not in self.lines:
            raise missing_line_error(label)
        return self.lines[label]

    def read(self, label: str, parse: Callable[[str], T], *, is_required: bool = False) -> T:
        """Parse a line's value. If the line is absent and not required, parse the empty string."""
        if label not in self.lines and not is_required:
            return parse("")
        line = self.required(label)
        with line.numbered_in_errors():
            return parse(line.value)

    def seat_of(self, name: str) -> int:
        key = match_name(fold(name), self.seats)
        if not key:
            hint = did_you_mean(name, self.names)
            raise InvalidRecordError(f"there is no player {brief_repr(name)}{hint}")
        return self.seats[key]

    def first_seat(self) -> int:
        """Who begins: as the header says, or whoever has the first turn, or else the first seat."""
        if "First" in self.lines:
            return self.read("First", self.seat_of)
        return self.actions[0].seat if self.has_turns else 0

    def misspelt_label(self, line: Line) -> str | None:
        """The header label that this line misspells, if any. Only labels still absent count."""
        if not line.has_colon:
            return None
        absent = {key: label for key, label in self.labels.items() if label not in self.lines}
        near = get_close_matches(line.key[:_COMPARED_LENGTH], absent, n=1, cutoff=TYPO_SIMILARITY)
        return absent[near[0]] if near else None

    def unknown_line_error(self, line: Line) -> InvalidRecordError:
        """The error for a line that is neither a header nor a player's."""
        if not line.has_colon:
            return line.error(
                f"expected a name and a colon, as in 'A: ...', not {brief_repr(line.label)}"
            )
        hint = did_you_mean(line.label, [*self.names, *self.labels.values()])
        hint = hint or ". If it is a note, start it with #"
        return line.error(f"{brief_repr(line.label)} is no player or header{hint}")
