"""Putting into the site what its boards and its search box load."""

import json
import shutil
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.util.logging import getLogger

from flowerrules.typed_input import questions
from ruledocs import downloads, editions, translations
from ruledocs.search_index import search_index

_PYODIDES_OWN_SITE = f"https://cdn.jsdelivr.net/pyodide/v{downloads.PYODIDE}/full/"
_OWN_FILES = ("browser.py", "sheet.py")  # the Python that runs in the browser


def add_to_site(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.format != "html":
        return
    static = app.outdir / "_static"
    if editions.is_translation(app.config):
        english_static = app.outdir.parent / "_static"  # Python is served once, from there
    else:
        english_static = static
        _add_pyodide(static / "pyodide", cache=Path(app.doctreedir))
        _add_library(static / "library", cache=Path(app.doctreedir), project=app.srcdir.parent)
    site = {
        "pyodide": None if (english_static / "pyodide").exists() else _PYODIDES_OWN_SITE,
        "library": sorted(path.name for path in (english_static / "library").iterdir()),
        "links": _links_to_rules(app),
        "words": translations.by_language(),
    }
    _write(static / "site.js", "SITE", site)
    _write(
        static / "rule-index.js",
        "RULES",
        search_index(app.config.language) | {"api": _links_to_api(app)},
    )


def _links_to_rules(app: Sphinx) -> dict[str, str]:
    links = {}
    for id in questions.entries():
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
    """Write ``data`` as a JavaScript constant. Unlike JSON, that also loads in a file:// page."""
    path.write_text(f"const {name} = {json.dumps(data)};\n", encoding="utf-8")


def _add_pyodide(folder: Path, cache: Path) -> None:
    """Fill ``folder`` with Pyodide. If that fails, browsers load it from Pyodide's own site."""
    if downloads.copy_pyodide(folder, cache):
        return
    shutil.rmtree(folder, ignore_errors=True)  # it may hold another version
    getLogger(__name__).info(
        "npm gave no Pyodide, so the site will load it from %s", _PYODIDES_OWN_SITE
    )


def _add_library(folder: Path, cache: Path, project: Path) -> None:
    """Fill ``folder`` with the wheels and the site's own Python."""
    shutil.rmtree(folder, ignore_errors=True)  # it may hold wheels of other versions
    downloads.copy_pinned_wheels(folder, cache)
    downloads.build_wheel(project, folder)
    for name in _OWN_FILES:
        shutil.copy(Path(__file__).with_name(name), folder)
