"""A transcript's header, and the lines in and above it that are no part of the game."""

import re
import warnings
from collections.abc import Collection, Iterable
from difflib import get_close_matches

from flowerrules.core.errors import InvalidRecordError
from flowerrules.core.inputs import show
from flowerrules.core.text import did_you_mean, fold, loose, meant
from flowerrules.records.lines import Line

_SWITCH = re.compile(r"= ?(true|false|yes|no)|\w_\w+ (true|false|yes|no)")
# What a line of the game would hold: a switch, a meadow, a die, a turn, or cards.
_GAME_DATA = re.compile(
    r"true|false|yes|no|ja|nein|ya|tidak|pass|.*=.*"
    r"|(\D+ \d{1,2}[,;])+\D+ \d{1,2}"
    r"|((\d|bella)[,; ]+)+(\d|bella)"
    r"|(roll|move|reveal) .*"
    r"|(\d\d? ?[-/] ?\d\d?\b[,; ]*)+"
)
_NOTES = ("date", "note", "notes", "place", "time")  # no slips for Kate, Nate or Tim
_START = (
    "A saved match starts with {, and a transcript needs two lines such as:\n"
    "  Game: kota-bunga\n  Players: Ana, Ben"
)


class Header:
    """The header lines of a transcript, by their labels."""

    def __init__(self, labels: Iterable[str]) -> None:
        self.labels: dict[str, str] = {}
        self.lines: dict[str, Line] = {}
        self.allow(labels)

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

    def refuse_typos(self, titles: list[Line], names: Iterable[str] = ()) -> None:
        """A title is ignored, so make sure that it is no header line with a slip in it."""
        absent = {key: label for key, label in self.labels.items() if label not in self.lines}
        endings = tuple(f" {fold(name)}" for name in names)
        for line in titles:
            text = fold(f"{line.label} {line.value}"[:200])
            guesses = [line.key] if line.has_colon else []
            if _SWITCH.search(text):
                guesses.append("options")
            if text.endswith(endings) or len(re.findall(r"\b\d\d?\b", text)) > 1:
                guesses.append(text.partition(" ")[0])  # the rest looks like a header's value
            for guess in guesses:
                if near := get_close_matches(guess[:100], absent, n=1, cutoff=0.75):
                    raise line.error(
                        f"{show(line.label)} is no player or header; did you mean "
                        f"'{absent[near[0]]}:'? If it is a title, start it with #"
                    )

    def is_note(self, line: Line, players: Collection[str]) -> bool:
        """Whether an unknown line within the header is like ``Date: 3 March``, and can't matter."""
        value = fold(line.value[:300])
        alike = self.labels if line.unmarked in _NOTES else [*self.labels, *players]
        return (
            line.has_colon
            and not get_close_matches(line.unmarked, alike, n=1, cutoff=0.75)
            and not meant(value, players)
            and not _GAME_DATA.fullmatch(loose(value))
        )

    def unknown(self, line: Line, names: Iterable[str]) -> InvalidRecordError:
        """The error for a line that is neither a header nor a player's."""
        if not line.has_colon:
            return line.error(
                f"expected a name and a colon, as in 'A: ...', not {show(line.label)}"
            )
        hint = did_you_mean(line.label, [*names, *self.labels.values()])
        hint = hint or ". If it is a note, start it with #"
        return line.error(f"{show(line.label)} is no player or header{hint}")


def warn_of(ignored: Iterable[Line]) -> None:
    """A line with a colon may be meant as a rule, so say that it had no effect."""
    for line in ignored:
        if line.has_colon:
            warnings.warn(
                f"line {line.number}: {show(f'{line.label}: {line.value}')} is no header or turn, "
                "and is ignored. If it is a note, start it with #",
                stacklevel=4,  # whoever called load_match
            )
