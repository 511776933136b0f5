"""The one reader of lists as people type them: players, squares, faces, flowers and options.

Commas, semicolons and line ends cut a list into *parts*. A part holds one *item* or several, with a
*link* such as "and", or only a space, between them. So ``Ana, Ben and Cleo`` has two parts and
three items.

A name may itself contain spaces or a link, so a part can have several *readings*. Two kinds of item
are *certain*, and are never cut: a name in quotation marks, and a name that the caller *knows* from
other evidence, such as a player who has a turn further down a transcript. Where nothing tells two
readings apart, the error shows both.
"""

import re
from collections.abc import Callable
from itertools import islice, pairwise
from typing import NamedTuple, TypeAlias

from flowerrules.core.arguments import brief_repr
from flowerrules.core.errors import InvalidRecordError
from flowerrules.core.limits import MAX_LINE
from flowerrules.core.text.languages import catalogue
from flowerrules.typed_input.vocabulary import AND, LINKS_THAT_ARE_NAMES, OTHER_LINKS, any_of

TextTest: TypeAlias = Callable[[str], bool]

_DASHES = "-\u2013\u2014"
_LINK_SIGNS = r"[-&+/|>\u2013\u2014\u2192]+|=>"  # the escapes are two dashes and an arrow
_LINK = re.compile(f"{any_of(AND + OTHER_LINKS)}|{_LINK_SIGNS}", re.IGNORECASE)
# A part ends at a line end, or at a comma or semicolon of normal or full width.
_PART = re.compile(r"[^,;\uff0c\uff1b\s][^,;\uff0c\uff1b\n]*")
# A name in straight or curly quotation marks. In a meadow a count follows, as in "wild rose" 3.
_QUOTED = re.compile(r'["\u201c\u201e](?P<name>[^"\u201c\u201d]+)["\u201c\u201d](?P<count> \d+)?')
_MOST_WORDS_IN_ITEM = 8  # an item that fills its whole part may have more
_WORDS_IN_LINKED_PAIR = 3  # two names of one word each, and the link between them


class _Part(NamedTuple):
    """The words between two commas, with the facts about the list that help to read them."""

    words: list[str]
    is_first: bool
    is_last: bool
    is_mixed_case: bool  # whether the list has both cases, so that a capital marks a name

    @property
    def is_whole_list(self) -> bool:
        return self.is_first and self.is_last


class _Item(NamedTuple):
    text: str
    start: int  # an index into the words of its part
    end: int
    is_certain: bool


class _Reading(NamedTuple):
    """One way to cut words into items."""

    items: list[_Item]
    uncertain_words: int

    def cost(self) -> tuple[int, int]:
        return self.uncertain_words, len(self.items)

    def preceded_by(self, item: _Item) -> "_Reading":
        uncertain_words = 0 if item.is_certain else item.end - item.start
        return _Reading([item, *self.items], self.uncertain_words + uncertain_words)


def say(english: str, language: str, /, **facts: object) -> str:
    """A message, translated and filled in. Babel collects ``english`` if it is a literal."""
    return catalogue(language).gettext(english).format_map(facts)


def read_list(
    text: str,
    plural_noun: str,
    max_items: int,
    is_item: TextTest,
    is_known: TextTest | None = None,
    language: str = "en",
) -> list[str]:
    """The items of a typed list. ``plural_noun``, such as "players", names them in errors.

    ``is_item`` tests whether some words can be one item. If the items hold names, which can be any
    words, also give ``is_known``, which tests whether a name is known from other evidence.
    """
    if len(text) > MAX_LINE:
        limit = _format_number(MAX_LINE, language)
        raise InvalidRecordError(
            say("the list is too long: the limit is {limit} characters", language, limit=limit)
        )
    part_texts = split_parts(text, plural_noun, max_items, language)
    is_mixed_case = _is_mixed_case(text)
    holds_names = is_known is not None
    all_items: list[str] = []
    for index, part_text in enumerate(part_texts):
        part = _Part(
            part_text.split(),
            is_first=index == 0,
            is_last=index == len(part_texts) - 1,
            is_mixed_case=is_mixed_case,
        )
        items = _cut(part, is_item, is_known or _is_never_known)
        item_texts = [item.text for item in items]
        if holds_names and _is_ambiguous(part, items):
            raise ambiguity_error(_rival_reading(part), item_texts, language)
        # A part that can't be cut is returned whole, so that the caller can say what is wrong.
        all_items += item_texts or [part_text]
        _require_at_most(max_items, len(all_items), plural_noun, language)
    return all_items


def split_parts(text: str, plural_noun: str, max_parts: int, language: str = "en") -> list[str]:
    """The parts of a list, each with single spaces. Empty parts are left out."""
    parts = list(islice(_PART.finditer(text), max_parts + 1))
    _require_at_most(max_parts, len(parts), plural_noun, language)
    return [" ".join(part[0].split()) for part in parts]


def quoted_names(text: str) -> set[str]:
    """The names that stand in quotation marks."""
    return {match["name"] for match in _QUOTED.finditer(" ".join(text.split()))}


def has_link(text: str) -> bool:
    """Whether a word such as "and" stands between two others."""
    part = _Part(text.split(), is_first=True, is_last=True, is_mixed_case=_is_mixed_case(text))
    return bool(_link_indexes(part))


def ambiguity_error(
    one_reading: list[str], other_reading: list[str], language: str = "en"
) -> InvalidRecordError:
    message = say(
        "this may be {first}, or {second}. Put commas between them, and a name that could be "
        "cut in quotation marks",
        language,
        first=" + ".join(map(brief_repr, one_reading)),
        second=" + ".join(map(brief_repr, other_reading)),
    )
    return InvalidRecordError(message)


def _require_at_most(max_count: int, count: int, plural_noun: str, language: str) -> None:
    if count > max_count:
        limit = _format_number(max_count, language)
        raise InvalidRecordError(
            say("too many {what}: the limit is {limit}", language, what=plural_noun, limit=limit)
        )


def _format_number(number: int, language: str) -> str:
    """Group the thousands only in English. In our other languages a comma is a decimal point."""
    return f"{number:,}" if language == "en" else str(number)


def _is_never_known(name: str) -> bool:
    return False


def _is_mixed_case(text: str) -> bool:
    return not text.islower() and not text.isupper()


def _link_indexes(part: _Part) -> set[int]:
    """Which words may be links. A list does not start with one, and no part ends with one."""
    indexes = set()
    first_index = 1 if part.is_first else 0
    for index in range(first_index, len(part.words) - 1):
        word = part.words[index]
        if not _LINK.fullmatch(word):
            continue
        is_capitalized = part.is_mixed_case and not word.islower()
        # "Dan" is a name, but "dan" is Indonesian for "and".
        is_name = is_capitalized and word.lower() in LINKS_THAT_ARE_NAMES
        # "1 - 5" must not be read as the two items 1 and 5.
        is_dash = not word.strip(_DASHES)
        is_dash_before_number = is_dash and part.words[index + 1].isdigit()
        if not is_name and not is_dash_before_number:
            indexes.add(index)
    return indexes


def _cut(part: _Part, is_item: TextTest, is_known: TextTest) -> list[_Item]:
    """The items of the best reading, or no items if the part has no reading.

    The best reading has the fewest words in uncertain items, and then the fewest items. It is found
    by dynamic programming, from the last word back to the first.
    """
    links = {index for index in _link_indexes(part) if not is_known(part.words[index])}
    word_count = len(part.words)
    best_from = {word_count: _Reading([], 0)}  # the best reading of the words from an index on
    for start in reversed(range(word_count)):
        ends = set(range(start + 1, start + _MOST_WORDS_IN_ITEM + 1))
        if start == 0:
            ends.add(word_count)  # an item that fills its part may have any length
        readable_ends = ends & best_from.keys()  # the words after the item need a reading too
        readings = []
        for end in sorted(readable_ends):
            item = _item_between(part, start, end, is_known)
            if item.text and (item.is_certain or is_item(item.text)):
                readings.append(best_from[end].preceded_by(item))
        if start in links and start + 1 in best_from:
            readings.append(best_from[start + 1])  # this reading skips the link
        if readings:
            best_from[start] = min(readings, key=_Reading.cost)
    return best_from[0].items if 0 in best_from else []


def _item_between(part: _Part, start: int, end: int, is_known: TextTest) -> _Item:
    """These words as an item, without quotation marks or the full stop that ends the list."""
    text = " ".join(part.words[start:end])
    ends_the_list = part.is_last and end == len(part.words)
    if ends_the_list and not is_known(text):
        text = text.removesuffix(".")
    if is_known(text):
        return _Item(text, start, end, is_certain=True)
    if quoted := _QUOTED.fullmatch(text):
        return _Item(quoted["name"] + (quoted["count"] or ""), start, end, is_certain=True)
    return _Item(text, start, end, is_certain=False)


def _is_ambiguous(part: _Part, items: list[_Item]) -> bool:
    """Whether ``part``, which was cut into ``items``, has another likely reading."""
    if all(item.is_certain for item in items):
        return False
    links = _links_outside(items, part)
    if _is_cut_at_a_space(items):
        # "Ana Lee, Ben": someone who uses commas or links may mean a space as part of a name.
        has_commas = not part.is_whole_list
        return has_commas or bool(links)
    return _has_link_like_a_name(part, links) or _has_early_link(part, items)


def _links_outside(items: list[_Item], part: _Part) -> set[str]:
    """The words of ``part`` that are in no item, and so were read as links. They are lower case."""
    item_indexes = {index for item in items for index in range(item.start, item.end)}
    return {word.lower() for index, word in enumerate(part.words) if index not in item_indexes}


def _is_cut_at_a_space(items: list[_Item]) -> bool:
    return any(item.end == next_item.start for item, next_item in pairwise(items))


def _has_link_like_a_name(part: _Part, links: set[str]) -> bool:
    """Whether a link may be a name. In "ana dan ben", no capital shows that "dan" means "and"."""
    return not part.is_mixed_case and not links.isdisjoint(LINKS_THAT_ARE_NAMES)


def _has_early_link(part: _Part, items: list[_Item]) -> bool:
    """Whether a part other than the last was cut at a link.

    In "Ana and Ben, Cleo", the first part may be the name of one team.
    """
    has_certain_item = any(item.is_certain for item in items)
    return len(items) > 1 and not part.is_last and not has_certain_item


def _rival_reading(part: _Part) -> list[str]:
    """What else an ambiguous part may mean: usually one long name."""
    if part.is_whole_list and len(part.words) <= _WORDS_IN_LINKED_PAIR:
        return part.words  # "ana dan ben" is more likely three names than one
    return [" ".join(part.words)]
