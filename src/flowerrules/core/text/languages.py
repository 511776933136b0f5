"""Our languages and their gettext catalogues, which are in ``render/locale``.

Both ``render`` and ``typed_input`` use the catalogues. This module is in ``core`` so that reading a
transcript does not import ``render``. To add a language, see ``docs/guides/adding-a-language.rst``.
"""

from functools import cache
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files
from typing import Final

from flowerrules.core.text import fold

LANGUAGES: Final = ("en", "de", "id")


@cache
def catalogue(language: str) -> NullTranslations:
    """The translations into one of :data:`LANGUAGES`. A text that has none stays English."""
    if language == "en":
        return NullTranslations()
    path = files("flowerrules") / f"render/locale/{language}/LC_MESSAGES/flowerrules.mo"
    with path.open("rb") as file:
        return GNUTranslations(file)


@cache
def in_every_language(context: str, english: str) -> tuple[str, ...]:
    """The words that people may type for something, folded: English first, then each language.

    ``english`` is a comma-separated list, and so is each translation. Give both arguments as
    literals, so that Babel collects them. A comment for translators goes right above the call.
    """
    word_lists = [catalogue(language).pgettext(context, english) for language in LANGUAGES]
    words = [fold(word) for word in ",".join(word_lists).split(",")]
    return tuple(dict.fromkeys(word for word in words if word))
