"""Putting into the site what its boards and its search box load."""

import json
import shutil
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.util.logging import getLogger

from flowerrules._games import GAMES
from flowerrules.core.citations import is_house
from flowerrules.typed_input import questions as search
from ruledocs import downloads, translations

_PYODIDES_OWN_SITE = f"https://cdn.jsdelivr.net/pyodide/v{downloads.PYODIDE}/full/"
_OWN_FILES = ("browser.py", "sheet.py")  # the Python that runs in the browser


def add_to_site(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.format != "html":
        return
    static = app.outdir / "_static"
    cache = Path(app.doctreedir)
    site = {
        "pyodide": _add_pyodide(static / "pyodide", cache),
        "library": _add_library(static / "library", cache, project=app.srcdir.parent),
        "links": _links_to_rules(app),
        "sheet": translations.by_language(),
    }
    _write(static / "site.js", "SITE", site)
    _write(static / "rule-index.js", "RULES", _search_index() | {"api": _links_to_api(app)})


def _links_to_rules(app: Sphinx) -> dict[str, str]:
    links = {}
    for id in search.entries():
        page, _ = app.env.domains.standard_domain.anonlabels[id]
        links[id] = f"{app.builder.get_target_uri(page)}#{id}"
    return links


def _links_to_api(app: Sphinx) -> dict[str, str]:
    return {
        name: f"{app.builder.get_target_uri(entry.docname)}#{entry.node_id}"
        for name, entry in app.env.domains.python_domain.objects.items()
        if not entry.aliased
    }


def _write(path: Path, name: str, data: object) -> None:
    """As a script, which a page that is opened from a disk can load too."""
    path.write_text(f"const {name} = {json.dumps(data)};\n", encoding="utf-8")


def _add_pyodide(folder: Path, cache: Path) -> str | None:
    """Where a reader's browser must fetch Pyodide, if npm could not bring it into the site."""
    if downloads.copy_pyodide(folder, cache):
        return None
    getLogger(__name__).info(
        "npm gave no Pyodide, so the site will load it from %s", _PYODIDES_OWN_SITE
    )
    return _PYODIDES_OWN_SITE


def _add_library(folder: Path, cache: Path, project: Path) -> list[str]:
    """Fill ``folder`` with the wheels and the site's own Python, and list the files."""
    shutil.rmtree(folder, ignore_errors=True)  # it may hold wheels of other versions
    downloads.copy_pinned_wheels(folder, cache)
    downloads.build_wheel(project, folder)
    for name in _OWN_FILES:
        shutil.copy(Path(__file__).with_name(name), folder)
    return sorted(path.name for path in folder.iterdir())


def _search_index() -> dict[str, object]:
    """What ``rule-search.js`` needs to rank the rules as the library's own search does."""
    entries = {}
    game_names = {id: game.NAME for game in GAMES.values() for id in game.RULEBOOK.words}
    for id, entry in search.entries().items():
        origin = game_names[id]
        if is_house(id):
            origin += ", our house rule"
        elif ".ruling." in id:
            origin += ", our ruling"
        entries[id] = (*search.heading_and_text(entry), origin)
    words = {
        "fillers": sorted(search.FILLERS),
        "same": search.SAME,
        "phrases": search.PHRASES,
        "asksForHouseRule": search.ASKS_FOR_HOUSE_RULE,
        "departsFrom": search.DEPARTS_FROM,
    }
    return {"entries": entries, "weights": search.weights(), **words}
