"""Putting into the site what its boards and its search box load."""

import json
import shutil
import subprocess
import tarfile
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from sphinx.application import Sphinx
from sphinx.util.logging import getLogger

from flowerrules._games import GAMES
from flowerrules.cli import search
from flowerrules.core.citations import is_house
from ruledocs import sheet

PYODIDE = "314.0.8"
_DIGEST = (
    "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"  # of its package on npm
)
_DOWNLOADS = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE}/full/"
_NEEDED = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)
_PACKAGES = ("flowerrules", "attr", "attrs", "cattrs", "typing_extensions", "wcwidth")


def add_to_site(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.format != "html":
        return
    static = app.outdir / "_static"
    is_here = _add_pyodide(static / "pyodide", Path(app.doctreedir) / f"pyodide-{PYODIDE}.tgz")
    _add_library(static / "library.zip")
    pages = {id: app.env.domains.standard_domain.anonlabels[id][0] for id in search.entries()}
    links = {id: f"{app.builder.get_target_uri(page)}#{id}" for id, page in pages.items()}
    site = {"pyodide": None if is_here else _DOWNLOADS, "links": links, "sheet": sheet.TEXTS}
    _write(static / "site.js", "SITE", site)
    api = {
        name: f"{app.builder.get_target_uri(each.docname)}#{each.node_id}"
        for name, each in app.env.domains.python_domain.objects.items()
        if not each.aliased
    }
    _write(static / "rule-index.js", "RULES", _index() | {"api": api})


def _write(path: Path, name: str, data: object) -> None:
    """As a script, which a page that is opened from a disk can load too."""
    path.write_text(f"const {name} = {json.dumps(data)};\n", encoding="utf-8")


def _add_pyodide(folder: Path, package: Path) -> bool:
    """Whether npm could bring it. If not, a reader's browser fetches it from its makers."""
    if not package.exists() and (npm := shutil.which("npm")):
        command = [
            npm,
            "pack",
            "--silent",
            "--fetch-retries=0",
            "--fetch-timeout=60000",
            f"pyodide@{PYODIDE}",
        ]
        subprocess.run(command, cwd=package.parent, capture_output=True, check=False)
    if not package.exists() or sha256(package.read_bytes()).hexdigest() != _DIGEST:
        package.unlink(missing_ok=True)
        getLogger(__name__).info(
            "npm gave no Pyodide, so the site will load it from %s", _DOWNLOADS
        )
        return False
    folder.mkdir(exist_ok=True)
    with tarfile.open(package) as archive:
        for name in _NEEDED:
            (folder / name).write_bytes(archive.extractfile(f"package/{name}").read())
    return True


def _add_library(path: Path) -> None:
    """The installed wheel and what it imports, all of which runs as pure Python."""
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        for name in ("browser.py", "sheet.py", "sheet.toml"):
            archive.write(Path(__file__).with_name(name), name)
        for name in _PACKAGES:
            origin = Path(find_spec(name).origin)
            top = origin.parent if origin.name == "__init__.py" else origin
            for file in (top, *top.rglob("*.py"), *top.rglob("*.toml"), *top.rglob("*.mo")):
                archive.write(file, file.relative_to(top.parent))


def _index() -> dict[str, object]:
    found = {}
    names = {id: game.NAME for game in GAMES.values() for id in game.RULEBOOK.words}
    for id, entry in search.entries().items():
        ours = ", our house rule" if is_house(id) else ", our ruling" if ".ruling." in id else ""
        found[id] = (*search.heading_and_text(entry), names[id] + ours)
    words = {
        "fillers": sorted(search.FILLERS),
        "same": search.SAME,
        "phrases": search.PHRASES,
        "asksForHouseRule": search.ASKS_FOR_HOUSE_RULE,
        "departsFrom": search.DEPARTS_FROM,
    }
    return {"entries": found, "weights": search.weights(), **words}
