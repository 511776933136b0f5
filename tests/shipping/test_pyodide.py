"""The guide's micropip install, in the Pyodide of the docs site. It needs Node and npm."""

import json
import runpy
import shutil
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from tests.shipping.helpers import GAME, HERE, ROOT, run, snippet

DOWNLOADS = runpy.run_path(ROOT / "docs/_ext/ruledocs/downloads.py")  # its package needs Sphinx


@pytest.fixture
def host(wheel, tmp_path):
    """The URL of our wheel's folder, which is also an index of the wheels that the site pins."""
    served = tmp_path / "served"
    DOWNLOADS["copy_pinned_wheels"](served, cache=tmp_path)
    for pinned in list(served.iterdir()):
        project = served / pinned.name.split("-")[0].replace("_", "-")
        project.mkdir()
        link = f'<a href="/{pinned.name}">{pinned.name}</a>'
        (project / "index.html").write_text(link)
    shutil.copy(wheel, served)
    handler = partial(SimpleHTTPRequestHandler, directory=served)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_the_game_gives_the_same_results_in_32_bit_pyodide(host, expected, tmp_path):
    assert sys.maxsize == 2**63 - 1
    run("npm", "install", "--no-audit", "--prefix", tmp_path, f"pyodide@{DOWNLOADS['PYODIDE']}")
    (micropip,) = tmp_path.glob("served/micropip-*.whl")
    prepare = tmp_path / "prepare.py"
    prepare.write_text(
        f"import micropip, sys; micropip.set_index_urls({host!r}); assert sys.maxsize == 2**31 - 1"
    )
    install = tmp_path / "install.py"
    install.write_text(snippet("micropip").replace("https://example.org", host))
    pyodide = tmp_path / "node_modules/pyodide"
    process = run("node", HERE / "in_pyodide.mjs", pyodide, micropip, prepare, install, GAME)
    results = json.loads(process.stdout)
    assert results["ratings"] == expected["ratings"]
    assert results == expected
