"""A transcript as lines with a label and a value, whoever typed or saved it."""

import csv
import re
from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager
from functools import cached_property

from attrs import frozen

from flowerrules.core.errors import InvalidRecordError
from flowerrules.core.limits import MAX_LINE, MAX_NAME
from flowerrules.core.text import fold, match_name
from flowerrules.records.decoding import errors_at
from flowerrules.records.envelope import require_within_steps

MAX_HEADER = 200  # lines, with the title
_LINE_END = re.compile("\r\n?")
_RARE_LINE_END = re.compile("[\v\x85\u2028\u2029]")
# From the first character that is no space or separator, up to a comment.
_CONTENT = re.compile(r"^(?:[^\S\n]|[,;\ufeff]|\"\"(?!\"))*+([^#\n]++)", re.MULTILINE)
_TURN = re.compile(r"\s*(\d\d? ?[-/] ?\d|(roll|move|reveal|play)\b)", re.IGNORECASE)
_LIST_MARK = re.compile(r"\(?\d+[.)] ?|[-*\u2022\u2013\u2014] ?")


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

    @cached_property
    def unmarked(self) -> str:
        """The key without the number or bullet of a list."""
        mark = _LIST_MARK.match(self.key)
        return self.key[mark.end() :] if mark else self.key

    def among(self, known: Collection[str]) -> str | None:
        """Which of these folded labels it has. ``1. A`` may be a name, so that comes first."""
        if not self.has_colon:
            return None
        return match_name(self.key, known) or match_name(self.unmarked, known)

    def blamed(self) -> AbstractContextManager[None]:
        """Errors inside name this line."""
        return errors_at(f"line {self.number}")

    def error(self, cause: str) -> InvalidRecordError:
        return InvalidRecordError(f"line {self.number}: {cause}")


def split_lines(text: str) -> list[Line]:
    """The lines that say something. A turn that ends in a comma may go on in the next."""
    found: list[tuple[int, str]] = []
    text = _LINE_END.sub("\n", text)
    if "\n" not in text.strip():  # among ordinary line ends, these are spaces
        text = _RARE_LINE_END.sub("\n", text)
    for count, (number, content) in enumerate(_contents(text)):
        require_within_steps(count - MAX_HEADER)
        content = _unquoted(_within_limit(number, content)).replace("\uff1a", ":").strip()
        if not content.strip(',;" \t'):
            continue
        if found and _goes_on(found[-1][1], content):
            number, start = found.pop()
            content = _within_limit(number, f"{start} {content}")
        found.append((number, content))
    return [_line(*each) for each in found]


def _goes_on(line: str, next_line: str) -> bool:
    """Only a turn does. After a header's comma, a misspelt header would pass for a name."""
    is_turn = _TURN.match(line.partition(":")[2]) and _TURN.match(next_line)
    return bool(is_turn) and line.endswith(",") and ":" not in next_line


def _contents(text: str) -> Iterator[tuple[int, str]]:
    number, counted = 1, 0
    for found in _CONTENT.finditer(text):
        number, counted = number + text.count("\n", counted, found.start()), found.start()
        yield number, found[1]


def _within_limit(number: int, content: str) -> str:
    if len(content) > MAX_LINE:
        content = " ".join(content.split())
    if len(content) > MAX_LINE:
        raise InvalidRecordError(f"line {number}: the limit is {MAX_LINE:,} characters a line")
    return content


def _unquoted(content: str) -> str:
    """Undo a spreadsheet's quotes. No name starts with one, so they can be told apart."""
    if not re.search(r'(?:^|[,;\t])"', content):
        return content
    delimiter = next((d for d in ";\t" if f'"{d}' in content or f'{d}"' in content), ",")
    return ",".join(next(csv.reader([content.replace("\0", "\ufffd")], delimiter=delimiter)))


def _line(number: int, content: str) -> Line:
    label, colon, value = content.partition(":")
    return Line(number, label.strip(), value.strip().strip(",;").strip(), bool(colon))
