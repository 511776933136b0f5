"""A meadow or a die of Bella Blümchen, as people type it from their own box."""

import re
from collections.abc import Callable, Iterable, Sequence

from flowerrules.bella_bluemchen.board import Face
from flowerrules.bella_bluemchen.notation import parse_face
from flowerrules.core.arguments import as_text, brief_repr
from flowerrules.core.errors import InvalidRecordError, InvalidSetupError
from flowerrules.core.limits import MAX_FACES, MAX_SQUARES
from flowerrules.core.text import fold, read_number, require_text, strip_end_punctuation
from flowerrules.core.text.languages import LANGUAGES
from flowerrules.typed_input.lists import TextTest, quoted_names, read_list, say, split_parts

_SIGN_BEFORE_COUNT = re.compile(r" [-=x\xd7\u2013]$")  # as in "daisy x 3"


def parse_meadow(text: str, *, language: str = "en") -> list[tuple[str, int]]:
    """Read ``daisy 3, Tränendes Herz 4, stone 0``, for :class:`Rules`.

    A name needs quotation marks if it has a digit, or several words in a list without commas.
    An error names the item and the cause, in ``language``.
    """
    language = _checked_language(language)
    squares = split_meadow(text, language=language)
    require_quotes(text, [name for name, _ in squares], language)
    return squares


def _checked_language(language: str) -> str:
    language = as_text(language, "the language")
    if language not in LANGUAGES:
        raise InvalidSetupError(
            f"there is no language {brief_repr(language)}; choose {', '.join(LANGUAGES)}"
        )
    return language


def require_quotes(text: str, names: Iterable[str], language: str = "en") -> None:
    """Refuse a flower name that may be two squares run together, unless it is quoted.

    ``text`` is the typed meadow, and ``names`` are the names in it to check.
    """
    has_commas = len(split_parts(text, "squares", MAX_SQUARES)) > 1
    quoted = quoted_names(text)
    for name in names:
        if name in quoted:
            continue
        if any(character.isdigit() for character in name):
            doubt = say("has a digit", language)
        elif " " in name and not has_commas:
            doubt = say("has several words, in a list without commas", language)
        else:
            continue
        message = say(
            "the flower name {name} {doubt}. Give each flower its number, with commas "
            "between them, as in 'daisy 3, rose 4'. If it is one name, put it in quotation marks",
            language,
            name=brief_repr(name),
            doubt=doubt,
        )
        raise InvalidRecordError(message)


def split_meadow(
    text: str, is_known: TextTest = lambda name: False, language: str = "en"
) -> list[tuple[str, int]]:
    """Read a meadow like :func:`parse_meadow`, but accept any name without quotation marks.

    A flower name that passes the test ``is_known`` is taken whole, whatever words it contains.
    """

    def is_known_square(item: str) -> bool:
        name, _, count = item.rpartition(" ")
        return count.isdigit() and is_known(name)

    plural_noun = say("squares", language)
    items = read_list(
        require_text(text), plural_noun, MAX_SQUARES, _is_square, is_known_square, language
    )
    quoted = quoted_names(text)
    squares = []
    for item in items:
        name, _, count = item.rpartition(" ")
        copies = read_number(strip_end_punctuation(fold(count)))
        if not name or copies is None:
            message = say(
                "expected a flower and its number of copies, such as 'daisy 3', not {item}",
                language,
                item=brief_repr(item),
            )
            raise InvalidRecordError(message)
        if name not in quoted and not is_known(name):
            name = _SIGN_BEFORE_COUNT.sub("", name)
        squares.append((name, copies))
    return squares


def _is_square(text: str) -> bool:
    """Whether ``text`` is a name and a number, with no other square in the name."""
    ends_in_number = re.fullmatch(r"\S.* \d+\.?", text)
    has_number_inside = re.search(r" \d+\.? \D", text)
    return bool(ends_in_number) and not has_number_inside


def parse_die(text: str, *, language: str = "en") -> list[Face]:
    """Read ``1, 2, 3, bella``, for :class:`Rules`.

    A face of two digits must stand alone between commas, since ``1 2 34`` may mean ``1 2 3 4``.
    An error names the item and the cause, in ``language``.
    """
    language = _checked_language(language)
    faces = split_die(text, language)
    for part in split_parts(text, "die faces", MAX_FACES):
        digits = re.search(r"\d\d+", part)
        if digits and " " in part:
            message = say(
                "{item} may be one face or several. Put commas between all the faces",
                language,
                item=brief_repr(digits[0]),
            )
            raise InvalidRecordError(message)
    return faces


def split_die(text: str, language: str = "en") -> list[Face]:
    """Read a die like :func:`parse_die`, but accept a two-digit face without commas too."""
    plural_noun = say("die faces", language)
    faces = read_list(require_text(text), plural_noun, MAX_FACES, _is_one_word, language=language)
    return [_read_face(face, language) for face in faces]


def _is_one_word(text: str) -> bool:
    return " " not in text


def _read_face(text: str, language: str) -> Face:
    try:
        return parse_face(text)
    except InvalidRecordError as error:
        if language == "en":  # the notation's own message also suggests a spelling
            raise
        item = brief_repr(text)
        message = say("expected a number of dots or bella, not {item}", language, item=item)
        raise InvalidRecordError(message) from error


# The reader of each option that is a list, by the name of the option.
BOX_READERS: dict[str, Callable[[str], Sequence[object]]] = {
    "meadow": parse_meadow,
    "die": parse_die,
}
