"""The catalogues of the players' pages. ``python -m tools.site_catalogues`` renews them.

It adds new English with no translation, marks changed English as fuzzy, and lists what is left to
translate. Name a language to start its catalogues. With ``--check`` it writes nothing. It fails
while anything is left, and it needs the tools that build the docs.
"""

import argparse
import runpy
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir, extract_from_file
from babel.messages.pofile import write_po

import flowerrules
from tools import ROOT
from tools.catalogues import TRANSLATED, faults, read

DOCS = ROOT / "docs"
sys.path.append(str(DOCS / "_ext"))

from ruledocs import annotated, scenes, wording  # noqa: E402

# What the theme and Sphinx show on a player's page, and don't translate into every language.
THEME_TEXTS = (
    "Skip to content",
    "Back to top",
    "On this page",
    "Home",
    "Next",
    "Previous",
    "Search",
    "Made with ",
    "Copyright &#169; %(copyright)s",
    "Link to this heading",
    "Link to this term",
)


def english():
    """All that is to be translated, by the catalogue's name."""
    return {"pages": _texts_of_pages(), "sphinx": _texts_of_theme()}


def _texts_of_pages():
    template = Catalog()
    for text in _texts_in_sources():
        template.add(text)
    for _, _, text, comments, _ in extract_from_dir(
        DOCS / "_ext",
        keywords={"say": None},
        comment_tags=["Translators:"],
        strip_comment_tags=True,
    ):
        template.add(text, auto_comments=comments)
    for text in _texts_in_data():
        template.add(text)
    return template


def _texts_in_sources():
    """What Sphinx finds. Any language but English makes it read the players' pages alone."""
    with TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "sphinx", "-Q", "-b", "gettext"]
        command += ["-D", f"language={TRANSLATED[0]}", "-D", "locale_dirs=none"]
        subprocess.run([*command, DOCS, folder], check=True)
        found = read(Path(folder, "pages.pot").read_text(encoding="utf-8"))
    return [message.id for message in found if any(map(str.isalpha, message.id))]


def _texts_in_data():
    """The English that reaches ``Wording.say`` in a variable."""
    yield runpy.run_path(DOCS / "conf.py")["copyright"]
    yield from scenes.LABELS.values()
    yield from scenes.AT_A_TABLE.values()
    yield from annotated.remarks()
    for clause in flowerrules.clauses():
        if not clause.source.startswith("ruling "):
            yield from (section for section, _, _ in wording.cited_places(clause.source))


def _texts_of_theme():
    template = Catalog()
    for text in THEME_TEXTS:
        template.add(text)
    for path in sorted(DOCS.glob("_templates/*.html")):
        for _, text, _, _ in extract_from_file("jinja2.ext:babel_extract", path):
            template.add(text)
    return template


def load(language, domain):
    """The catalogue, or a new one."""
    path = wording.catalogue_path(language, domain)
    if path.exists():
        return read(path.read_text(encoding="utf-8"))
    comment = "# Say here who or what translated this, and who has checked it."
    return Catalog(locale=language, project="flowerrules", header_comment=comment, fuzzy=False)


def save(language, domain, catalogue):
    path = wording.catalogue_path(language, domain)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        write_po(file, catalogue, width=100, no_location=True, ignore_obsolete=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("languages", nargs="*", help="by default, all that have catalogues")
    parser.add_argument("--check", action="store_true", help="write nothing")
    arguments = parser.parse_args()
    languages = arguments.languages or [code for code in wording.site_languages() if code != "en"]
    left = []
    for domain, template in english().items():
        for language in languages:
            if not arguments.check:
                catalogue = load(language, domain)
                catalogue.update(template, update_creation_date=False)
                save(language, domain, catalogue)
            its_faults = faults(load(language, domain), template)
            left += [f"{language}/{domain}.po: {fault}" for fault in its_faults]
    if left:
        sys.exit("\n".join(left))


if __name__ == "__main__":
    main()
