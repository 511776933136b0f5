"""The translations of the scoresheet's page. Its English is in ``sheet.js``, in calls of ``say``.

A language is offered if the library speaks it and it has a catalogue in ``docs/locale``.
"""

from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po

from flowerrules import render

DOCS = Path(__file__).parents[2]


def template() -> Catalog:
    """All that is to be translated."""
    catalogue = Catalog()
    script = DOCS / "_static/sheet.js"
    for _, message, _, _ in extract_from_file("javascript", script, keywords={"say": None}):
        catalogue.add(message)
    return catalogue


def catalogues() -> dict[str, Catalog]:
    """Each catalogue, by its language."""
    catalogue_of = {}
    for path in sorted(DOCS.glob("locale/*/LC_MESSAGES/scoresheet.po")):
        with path.open("rb") as file:
            catalogue_of[path.parents[1].name] = read_po(file, abort_invalid=True)
    return catalogue_of


def by_language() -> dict[str, dict[str, str]]:
    """For each language that is offered: its texts, by their English."""
    texts: dict[str, dict[str, str]] = {"en": {}}
    for language, catalogue in catalogues().items():
        if language in render.LANGUAGES:
            texts[language] = {str(entry.id): str(entry.string) for entry in catalogue if entry.id}
    return texts
