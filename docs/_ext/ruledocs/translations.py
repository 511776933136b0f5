"""The translations of the texts that the site's JavaScript passes to its function ``say``.

A language is offered if the library supports it and ``docs/locale`` has a ``scripts.po`` for it.
The texts that Python writes into the pages are translated in ``wording``.
"""

from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po

from flowerrules import render

DOCS = Path(__file__).parents[2]


def template() -> Catalog:
    """A catalogue of every text that the scripts pass to ``say``, without translations."""
    catalogue = Catalog()
    for script in sorted(DOCS.glob("_static/*.js")):
        # Without this option, Babel skips the calls inside a template string.
        options = {"parse_template_string": True}
        calls = extract_from_file("javascript", script, keywords={"say": None}, options=options)
        for _, message, _, _ in calls:
            catalogue.add(message)
    return catalogue


def catalogues() -> dict[str, Catalog]:
    """Each catalogue, by its language."""
    catalogue_of = {}
    for path in sorted(DOCS.glob("locale/*/LC_MESSAGES/scripts.po")):
        with path.open("rb") as file:
            catalogue_of[path.parents[1].name] = read_po(file, abort_invalid=True)
    return catalogue_of


def by_language() -> dict[str, dict[str, str]]:
    """For each language that the scripts speak: its texts, by their English."""
    texts: dict[str, dict[str, str]] = {"en": {}}
    for language, catalogue in catalogues().items():
        if language in render.LANGUAGES:
            texts[language] = {str(entry.id): str(entry.string) for entry in catalogue if entry.id}
    return texts
