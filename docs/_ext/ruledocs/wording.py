"""The words of the generated parts of a player's page, in the language of the build.

Clauses, rulings, refusals and pictures come from the library's catalogues. The sentences around
them are in the site's catalogue ``pages.po``, beside the sentences that Sphinx finds in the pages.
The texts of the site's JavaScript are translated in ``translations``.
"""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from babel.messages.pofile import read_po

from flowerrules import Clause, Ruling, render
from flowerrules.render.words import Words
from ruledocs.scenes import LABELS

LOCALE = Path(__file__).parents[2] / "locale"


def catalogue_path(language: str, domain: str = "pages") -> Path:
    return LOCALE / language / "LC_MESSAGES" / f"{domain}.po"


def site_languages() -> list[str]:
    """English, and each language of the library that the pages have a catalogue for."""
    return [code for code in render.LANGUAGES if code == "en" or catalogue_path(code).exists()]


@cache
def _translations(language: str) -> dict[str, str]:
    if not catalogue_path(language).exists():
        return {}
    with catalogue_path(language).open("rb") as file:
        catalogue = read_po(file, abort_invalid=True)
    return {entry.id: entry.string for entry in catalogue if entry.string and not entry.fuzzy}


class Wording:
    """Gives texts in one language. A text that has no translation stays English."""

    def __init__(self, language: str) -> None:
        self.language = language
        self.is_english = language == "en"
        self.library = Words.of(language=language)
        self.labels = {key: self.say(label) for key, label in LABELS.items()}

    def say(self, english: str, /, **facts: object) -> str:
        """One of the site's own texts, filled in. Babel collects ``english`` if it is a literal."""
        return _translations(self.language).get(english, english).format_map(facts)

    def for_pictures(self, names: Iterable[str]) -> Words:
        names = tuple(names)
        return Words.of(len(names), names, self.labels, self.language)

    def of_clause(self, english: str) -> str:
        return self.library.term("clause", english)

    def of_ruling(self, english: str) -> str:
        return self.library.term("ruling", english)

    def title(self, rule: Clause | Ruling) -> str:
        if isinstance(rule, Ruling):
            return self.of_ruling(rule.question)
        return self.of_clause(rule.title)

    def citation(self, source: str) -> str:
        """Places in a rulebook, such as ``Setup, paragraph 2; Setup, bullets 1-4``."""
        units = {
            "paragraph": self.say("paragraph"),
            "paragraphs": self.say("paragraphs"),
            "bullet": self.say("bullet"),
            "bullets": self.say("bullets"),
        }
        return "; ".join(
            f"{self.say(section)}, {units[unit]} {numbers}"
            for section, unit, numbers in cited_places(source)
        )


def cited_places(source: str) -> list[tuple[str, str, str]]:
    """For each place that a clause cites: the section's name, what is counted, and the numbers."""
    places = []
    for place in source.split("; "):
        section, _, position = place.rpartition(", ")
        unit, numbers = position.split()
        places.append((section, unit, numbers))
    return places
