"""Turning the number words from one to ten into digits, in every language."""

import re

from flowerrules.typed_input.vocabulary import NUMBER_PLURALS, NUMBERS, PLURAL_ENDINGS, any_of


def _digits_by_word() -> dict[str, str]:
    digits: dict[str, str] = {}
    for number, words in enumerate(NUMBERS, 1):
        digits |= dict.fromkeys(words, str(number))
    for number, words in enumerate(NUMBER_PLURALS, 1):
        digits |= dict.fromkeys(words, f"{number}s")
    return digits


_DIGITS = _digits_by_word()
_NUMBER_WORD = re.compile(rf"\b{any_of(_DIGITS)}\b")
_PLURAL_IN_DIGITS = re.compile(rf"\b(10|[1-9]){any_of(PLURAL_ENDINGS)}\b")


def in_digits(text: str) -> str:
    """Replace the number words in folded ``text`` with digits. A plural becomes ``7s``."""
    text = _NUMBER_WORD.sub(lambda word: _DIGITS[word[0]], text)
    return _PLURAL_IN_DIGITS.sub(r"\1s", text)
