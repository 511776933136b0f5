"""Normalizing text before it is parsed, and suggesting a known word for a mistyped one.

Parsers compare *folded* text (see :func:`fold`). ``names`` checks the names of players and flowers.
"""

import re
import unicodedata
from collections.abc import Collection, Iterable

from flowerrules.core.arguments import brief_repr
from flowerrules.core.errors import InvalidRecordError
from flowerrules.core.limits import MAX_LINE, MAX_NAME, MAX_TEXT, MAX_WHOLE


def fold(text: str) -> str:
    """``text`` without its differences of letter case, Unicode form and spacing."""
    # Case folding may leave text that is not normalized, so it is normalized a second time.
    plain = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", text).casefold())
    return " ".join(plain.split())


def strip_end_punctuation(text: str) -> str:
    """``text`` with plain apostrophes, and without the marks that may end a sentence.

    ``text`` must already be folded.
    """
    return straighten_apostrophes(text).rstrip(".!? ").strip()


def straighten_apostrophes(text: str) -> str:
    """``text`` with each curly or look-alike apostrophe replaced by a plain one."""
    return re.sub("[`\u02bc\u2018\u2019]", "'", text)


def match_name(text: str, known: Collection[str]) -> str | None:
    """The name in ``known`` that ``text`` stands for, if there is just one. Both must be folded.

    An exact match wins. If there is none, both sides go through :func:`strip_end_punctuation`.
    """
    if text in known:
        return text
    stripped = strip_end_punctuation(text)
    matches = [name for name in known if strip_end_punctuation(name) == stripped]
    return matches[0] if len(matches) == 1 else None


def require_text(text: object) -> str:
    """``text``, if it is text and within the limit."""
    if not isinstance(text, str):
        raise InvalidRecordError(f"expected text, not {brief_repr(text)}")
    if len(text) > MAX_TEXT:
        raise InvalidRecordError(f"the text is too long: the limit is {MAX_TEXT:,} characters")
    return text


def clean_action_text(text: object) -> str:
    """One typed action, folded, without its comment or stray separators."""
    before_comment = require_text(text).partition("#")[0]
    words = " ".join(before_comment.split())
    if len(words) > MAX_LINE:  # folding can take quadratic time
        raise InvalidRecordError(f"the action is too long: the limit is {MAX_LINE:,} characters")
    return fold(words).strip(" ,;")


def read_number(text: str) -> int | None:
    """The whole number that folded ``text`` spells in digits, if it does."""
    return int(text) if re.fullmatch(r"\d{1,10}", text) and int(text) <= MAX_WHOLE else None


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """The end of a message that suggests the known word nearest to ``word``, if one is near."""
    from difflib import get_close_matches  # only mistakes pay for this import

    by_key = {fold(candidate): candidate for candidate in known}
    near = get_close_matches(fold(word[: 2 * MAX_NAME]), by_key, n=1)
    return f"; did you mean {by_key[near[0]]!r}?" if near else ""
