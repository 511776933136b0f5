"""A transcript as header lines and move lines, whoever typed or saved it."""

import csv
import re
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from difflib import get_close_matches
from functools import cached_property

from attrs import frozen

from flowerrules.core.errors import InvalidRecordError
from flowerrules.core.inputs import show
from flowerrules.core.limits import MAX_LINE, MAX_NAME
from flowerrules.core.text import did_you_mean, fold
from flowerrules.records.decoding import reading
from flowerrules.records.documents import require_within_steps

MAX_HEADER = 200  # lines, with the title
# From the first character that is no space or separator, up to a comment.
_CONTENT = re.compile(r"^(?:[^\S\n]|[,;\ufeff]|\"\"(?!\"))*+([^#\n]++)", re.MULTILINE)
_SWITCH = re.compile(r"= ?(true|false|yes|no)|\w_\w+ (true|false|yes|no)")


@frozen
class Line:
    """``label: value``. A line without a colon is all label."""

    number: int
    label: str
    value: str
    has_colon: bool

    @cached_property
    def key(self) -> str:
        return fold(self.label[: 4 * MAX_NAME])

    def blamed(self) -> AbstractContextManager[None]:
        """Errors inside name this line."""
        return reading(f"line {self.number}")


def split_lines(text: str) -> list[Line]:
    """The lines that say something."""
    lines: list[Line] = []
    for number, content in _contents(text.replace("\r\n", "\n").replace("\r", "\n")):
        require_within_steps(len(lines) - MAX_HEADER)
        if len(content) > MAX_LINE and len(content := " ".join(content.split())) > MAX_LINE:
            raise InvalidRecordError(f"line {number}: the limit is {MAX_LINE:,} characters a line")
        label, colon, value = _unquoted(content).replace("\uff1a", ":").partition(":")
        lines.append(Line(number, label.strip(), value.strip().strip(",;").strip(), bool(colon)))
    return [line for line in lines if line.has_colon or line.label.strip(',;"')]


def _contents(text: str) -> Iterator[tuple[int, str]]:
    number, counted = 1, 0
    for found in _CONTENT.finditer(text):
        number, counted = number + text.count("\n", counted, found.start()), found.start()
        yield number, found[1]


def _unquoted(content: str) -> str:
    """Undo a spreadsheet's quotes. No name starts with one, so they can be told apart."""
    if not re.search(r'(?:^|[,;\t])"', content):
        return content
    delimiter = next((d for d in ";\t" if f'"{d}' in content or f'{d}"' in content), ",")
    return ",".join(next(csv.reader([content.replace("\0", "\ufffd")], delimiter=delimiter)))


class Header:
    """The header lines of a transcript, by their labels."""

    def __init__(self, labels: Iterable[str]) -> None:
        self.labels: dict[str, str] = {}
        self.lines: dict[str, Line] = {}
        self.allow(labels)

    def allow(self, labels: Iterable[str]) -> None:
        self.labels |= {fold(label): label for label in labels}

    def label_of(self, line: Line) -> str | None:
        """The label of this header that ``line`` has, if any."""
        key = "face up" if line.key in ("face-up", "faceup", "face_up") else line.key
        return self.labels.get(key) if line.has_colon else None

    def add(self, label: str, line: Line) -> None:
        if label in self.lines:
            first = self.lines[label].number
            raise InvalidRecordError(f"line {line.number}: line {first} is '{label}:' already")
        self.lines[label] = line

    def required(self, label: str) -> Line:
        if label not in self.lines:
            doubt = (
                "this is not JSON, and as a transcript it" if label == "Game" else "the transcript"
            )
            raise InvalidRecordError(f"{doubt} has no line '{label}: ...'")
        return self.lines[label]

    def refuse_typos(self, titles: list[Line], names: Iterable[str] = ()) -> None:
        """A title is ignored, so make sure that it is no header line with a slip in it."""
        absent = {key: label for key, label in self.labels.items() if label not in self.lines}
        endings = tuple(f" {fold(name)}" for name in names)
        for line in titles:
            text = fold(f"{line.label} {line.value}"[:200])
            guesses = [line.key] * line.has_colon + ["options"] * bool(_SWITCH.search(text))
            if text.endswith(endings) or len(re.findall(r"\b\d\d?\b", text)) > 1:
                guesses.append(text.partition(" ")[0])  # the rest looks like a header's value
            for guess in guesses:
                if near := get_close_matches(guess[:100], absent, n=1, cutoff=0.75):
                    raise InvalidRecordError(
                        f"line {line.number}: {show(line.label)} is no player or header; did you "
                        f"mean '{absent[near[0]]}:'? If it is a title, start it with #"
                    )


def unknown(line: Line, known: Iterable[str]) -> InvalidRecordError:
    """The error for a line that is neither a header nor a player's."""
    if not line.has_colon:
        cause = f"expected a name and a colon, as in 'A: ...', not {show(line.label)}"
    else:
        cause = f"{show(line.label)} is no player or header{did_you_mean(line.label, known)}"
    return InvalidRecordError(f"line {line.number}: {cause}")
