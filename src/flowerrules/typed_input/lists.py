"""The one reader of lists as people type them: players, squares, faces, flowers and options.

Commas, semicolons and line ends cut a list into parts. A part holds one item or several, which a
link such as "and", or only a space, keeps apart. A name that is used elsewhere, or stands in
quotation marks, is never cut. Where nothing tells two readings apart, the error shows both.
"""

import re
from collections.abc import Callable
from itertools import islice, pairwise
from typing import NamedTuple, TypeAlias

from flowerrules.core.arguments import brief_repr
from flowerrules.core.errors import InvalidRecordError
from flowerrules.core.limits import MAX_LINE

Test: TypeAlias = Callable[[str], bool]

_LINK = re.compile(
    r"(?i)and|und|dan|vs?\.?|versus|with|mit|gegen|lawan|then|[-&+/|>\u2013\u2014\u2192]+|=>"
)
_ALSO_NAMES = ("dan", "v")
_QUOTED = re.compile(r'["\u201c\u201e]([^"\u201c\u201d]+)["\u201c\u201d]( \d+)?')
_MOST_WORDS = 8  # of an item that shares its part with others


class _Item(NamedTuple):
    text: str
    start: int  # among the words of its part
    end: int
    is_sure: bool


def read_list(
    text: str, what: str, most: int, is_item: Test, is_used: Test | None = None
) -> list[str]:
    """The items. Give ``is_used`` where they hold names, which can be any words."""
    if len(text) > MAX_LINE:
        raise InvalidRecordError(f"the list is too long: the limit is {MAX_LINE:,} characters")
    parts, found = split_items(text, what, most), list[str]()
    is_mixed_case = not text.islower() and not text.isupper()
    for place, part in enumerate(parts):
        words, is_last = part.split(), place == len(parts) - 1
        links = _links(words, is_mixed_case, is_first=not place)
        links = {at for at in links if not (is_used and is_used(words[at]))}
        items = _cut(words, links, is_last, is_item, is_used or (lambda item: False))
        if is_used and _is_doubtful(items, words, is_last, is_mixed_case, len(parts) > 1):
            raise two_readings(
                [part] if parts[1:] or len(words) > 3 else words, [item.text for item in items]
            )
        found += [item.text for item in items] or [part]
        if len(found) > most:
            raise InvalidRecordError(f"too many {what}: the limit is {most:,}")
    return found


def quoted_names(text: str) -> set[str]:
    """The names that stand in quotation marks."""
    return {found[1] for found in _QUOTED.finditer(" ".join(text.split()))}


def has_link(text: str) -> bool:
    return bool(_links(text.split(), not text.islower() and not text.isupper(), is_first=True))


def two_readings(one: list[str], other: list[str]) -> InvalidRecordError:
    first, second = (" + ".join(map(brief_repr, items)) for items in (one, other))
    return InvalidRecordError(
        f"this may be {first}, or {second}. Put commas between them, and a name that could be "
        "cut in quotation marks"
    )


def _links(words: list[str], is_mixed_case: bool, is_first: bool) -> set[int]:
    """The places of the words that may be links. "Dan" is a name, and "1 - 5" no list of two."""
    return {
        at
        for at in range(int(is_first), len(words) - 1)
        if _LINK.fullmatch(word := words[at])
        if not (word.lower() in _ALSO_NAMES and is_mixed_case and not word.islower())
        if not (words[at + 1].isdigit() and word.strip("-\u2013\u2014") == "")
    }


def _cut(
    words: list[str], links: set[int], is_last: bool, is_item: Test, is_used: Test
) -> list[_Item]:
    """The reading that has the fewest words in unsure items, and then the fewest items."""
    count = len(words)
    best: dict[int, tuple[int, int, list[_Item]]] = {count: (0, 0, [])}  # from each word on
    for start in reversed(range(count)):
        readings = []
        ends = {*range(start + 1, start + _MOST_WORDS + 1), 0 if start else count} & best.keys()
        for end in sorted(ends):
            text = " ".join(words[start:end])
            if is_last and end == count and not is_used(text):
                text = text.removesuffix(".")
            is_sure = is_used(text)
            if not is_sure and (quoted := _QUOTED.fullmatch(text)):
                text, is_sure = quoted[1] + (quoted[2] or ""), True
            if text and (is_sure or is_item(text)):
                unsure, length, rest = best[end]
                item = _Item(text, start, end, is_sure)
                readings.append((unsure + (not is_sure) * (end - start), length + 1, [item, *rest]))
        if start in links and start + 1 in best:
            readings.append(best[start + 1])
        if readings:
            best[start] = min(readings, key=lambda reading: reading[:2])
    return best[0][2] if 0 in best else []


def _is_doubtful(
    items: list[_Item], words: list[str], is_last: bool, is_mixed_case: bool, has_commas: bool
) -> bool:
    """Whether the part may as well be one item."""
    if all(item.is_sure for item in items):
        return False
    kept = {at for item in items for at in range(item.start, item.end)}
    links = [word.lower() for at, word in enumerate(words) if at not in kept]
    if any(one.end == other.start for one, other in pairwise(items)):  # is a comma missing?
        return has_commas or bool(links)
    if not is_mixed_case and set(links).intersection(_ALSO_NAMES):
        return True
    return len(items) > 1 and not is_last and not any(item.is_sure for item in items)


def split_items(text: str, what: str, most: int) -> list[str]:
    """What is between commas, semicolons or line ends, with single spaces, if it is anything."""
    found = list(islice(re.finditer(r"[^,;\uff0c\uff1b\s][^,;\uff0c\uff1b\n]*", text), most + 1))
    if len(found) > most:
        raise InvalidRecordError(f"too many {what}: the limit is {most:,}")
    return [" ".join(item[0].split()) for item in found]
