"""The site's editions: the English one, and the players' pages in each other language.

After the English build, this module runs Sphinx once for each other language, into a folder named
after that language. The translations link to the English edition for the programmers' pages, and
load Python from it.
"""

import subprocess
import sys
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util.docutils import SphinxDirective

from ruledocs.wording import Wording, site_languages

PLAYERS_PAGES = (
    "index",
    "kota-bunga",
    "play-kota-bunga",
    "scoresheet",
    "house-rules",
    "bella-bluemchen",
    "play-bella-bluemchen",
    "rulings",
)


def is_translation(config: Config) -> bool:
    return config.language != "en"


class EnglishOnly(SphinxDirective):
    """A part of a player's page that is for programmers, and that the translations leave out."""

    has_content = True

    def run(self) -> list[nodes.Node]:
        return [] if is_translation(self.config) else self.parse_content_to_nodes()


def _configure_translation(app: Sphinx, config: Config) -> None:
    if not is_translation(config):
        return
    config.include_patterns = [f"{page}.rst" for page in PLAYERS_PAGES]
    config.intersphinx_mapping = {"english": ("../", str(app.outdir.parent / "objects.inv"))}
    config.intersphinx_disabled_reftypes = []
    config.html_use_index = False
    config.html_show_sphinx = False  # the theme writes a part of that credit in English
    config.copyright = Wording(config.language).say(config.copyright)


def _drop_python_examples(app: Sphinx, doctree: nodes.document) -> None:
    if is_translation(app.config):
        for example in list(doctree.findall(nodes.doctest_block)):
            example.parent.remove(example)


def _offer_languages(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    """Tell ``page.html`` where this page is in each language."""
    if page not in PLAYERS_PAGES:
        return
    english_root = "../" if is_translation(app.config) else ""
    context["editions"] = [
        {
            "language": language,
            # Translators: Give the name of your own language.
            "name": Wording(language).say("English"),
            "url": f"{english_root}{_folder(language)}{page}.html",
        }
        for language in site_languages()
    ]


def _folder(language: str) -> str:
    return "" if language == "en" else f"{language}/"


def _build_translations(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.name != "html" or is_translation(app.config):
        return
    for language in site_languages():
        if language == "en":
            continue
        # In a process of its own, since Sphinx keeps its language in global state.
        command = [sys.executable, "-m", "sphinx", "-qEW", "--keep-going"]
        command += ["-D", f"language={language}", "-d", Path(app.doctreedir, language)]
        subprocess.run([*command, app.srcdir, app.outdir / language], check=True)


def setup(app: Sphinx) -> None:
    app.setup_extension("sphinx.ext.intersphinx")
    app.add_directive("english-only", EnglishOnly)
    app.connect("config-inited", _configure_translation)
    # Early, so that no other handler works on an example that is dropped.
    app.connect("doctree-read", _drop_python_examples, priority=400)
    app.connect("html-page-context", _offer_languages)
    # Last, because the translations use files that the other handlers add to the English site.
    app.connect("build-finished", _build_translations, priority=900)
