"""A transcript as lines with a label and a value, whoever typed or saved it."""

import csv
import re
from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager
from functools import cached_property
from typing import NamedTuple

from attrs import frozen

from flowerrules.core.errors import InvalidRecordError
from flowerrules.core.limits import MAX_LINE, MAX_NAME
from flowerrules.core.text import fold, match_name
from flowerrules.records.decoding import errors_at
from flowerrules.records.envelope import require_within_steps

MAX_HEADER_LINES = 200  # including the title and the notes
_LONGEST_LABEL = 4 * MAX_NAME  # characters; it leaves room for "Hand", a bullet and extra spaces
_START_LENGTH = 20  # characters; enough to recognize a keyword, a card or a game's name
_LINE_END = re.compile("\r\n?")
_RARE_LINE_END = re.compile("[\v\x85\u2028\u2029]")
# A line's content, up to a comment. Skipped before it are spaces, commas, semicolons, a byte-order
# mark and a spreadsheet's empty cells ("").
_CONTENT = re.compile(r"^(?:[^\S\n]|[,;\ufeff]|\"\"(?!\"))*+([^#\n]++)", re.MULTILINE)
_TURN_START = re.compile(r"\s*(\d\d? ?[-/] ?\d|(roll|move|reveal|play)\b)", re.IGNORECASE)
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
        """The label, folded so that it can be looked up."""
        return fold(self.label[:_LONGEST_LABEL])

    @cached_property
    def bare_key(self) -> str:
        """The key without the number or bullet of a list."""
        mark = _LIST_MARK.match(self.key)
        return self.key[mark.end() :] if mark else self.key

    def match_label(self, known: Collection[str]) -> str | None:
        """Which of these folded labels the line has, if any.

        A player may be called ``1. A``, so the key is tried whole before it is tried without its
        list mark.
        """
        if not self.has_colon:
            return None
        return match_name(self.key, known) or match_name(self.bare_key, known)

    def numbered_in_errors(self) -> AbstractContextManager[None]:
        """A context that adds this line's number to any of our errors that is raised in it."""
        return errors_at(f"line {self.number}")

    def error(self, cause: str) -> InvalidRecordError:
        return InvalidRecordError(f"line {self.number}: {cause}")


class _RawLine(NamedTuple):
    number: int
    content: str


def folded_start(text: str) -> str:
    """The first few characters of ``text``, folded. Folding all of a long text would be slow."""
    return fold(text[:_START_LENGTH])


def split_lines(text: str) -> list[Line]:
    """The lines that are not blank or comments. A turn that ends in a comma may go on below."""
    text = _LINE_END.sub("\n", text)
    # The rare characters end lines only in a text without ordinary line ends. In any other text,
    # they count as spaces.
    if "\n" not in text.strip():
        text = _RARE_LINE_END.sub("\n", text)
    raw_lines: list[_RawLine] = []
    for count, (number, content) in enumerate(_raw_lines(text)):
        # Refuse a huge text early: one with more lines than the longest header and game together.
        require_within_steps(count - MAX_HEADER_LINES)
        content = _without_csv_quotes(_within_limit(number, content))
        content = content.replace("\uff1a", ":").strip()  # a full-width colon
        if not content.strip(',;" \t'):
            continue
        if raw_lines and _is_continued(raw_lines[-1].content, content):
            previous = raw_lines.pop()
            number = previous.number
            content = _within_limit(number, f"{previous.content} {content}")
        raw_lines.append(_RawLine(number, content))
    return [_split_at_colon(raw_line) for raw_line in raw_lines]


def _is_continued(line: str, next_line: str) -> bool:
    """Whether ``line`` is a turn that goes on in the next line.

    A header line is never continued. Otherwise a mistyped line below ``Players: Ana, Ben,`` would
    be read as one more player.
    """
    if not line.endswith(",") or ":" in next_line:
        return False
    _, _, value = line.partition(":")
    return bool(_TURN_START.match(value) and _TURN_START.match(next_line))


def _raw_lines(text: str) -> Iterator[_RawLine]:
    """The lines that have content, with their numbers.

    The pattern skips blank lines, which are then only counted, so millions of them cost little.
    """
    number = 1
    counted_up_to = 0
    for match in _CONTENT.finditer(text):
        number += text.count("\n", counted_up_to, match.start())
        counted_up_to = match.start()
        yield _RawLine(number, match[1])


def _within_limit(number: int, content: str) -> str:
    """The content, with its spaces collapsed if it is too long. Raises if it is still too long."""
    if len(content) > MAX_LINE:
        content = " ".join(content.split())
    if len(content) > MAX_LINE:
        raise InvalidRecordError(f"line {number}: the limit is {MAX_LINE:,} characters a line")
    return content


def _without_csv_quotes(content: str) -> str:
    """Remove the quotation marks that a spreadsheet puts around its cells.

    No name may start with a quotation mark, so one at the start of a cell is the spreadsheet's.
    """
    if not re.search(r'(?:^|[,;\t])"', content):
        return content
    rows = csv.reader([content.replace("\0", "\ufffd")], delimiter=_csv_delimiter(content))
    return ",".join(next(rows))


def _csv_delimiter(content: str) -> str:
    for delimiter in ";\t":
        if f'"{delimiter}' in content or f'{delimiter}"' in content:
            return delimiter
    return ","


def _split_at_colon(raw_line: _RawLine) -> Line:
    label, colon, value = raw_line.content.partition(":")
    value = value.strip().strip(",;").strip()
    return Line(raw_line.number, label.strip(), value, has_colon=bool(colon))
