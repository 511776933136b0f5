"""The built site, on the loopback address. The variable SITE_DIR names another build."""

import os
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest

from tools import ROOT

SITE_DIR = Path(os.environ.get("SITE_DIR") or ROOT / "docs/_build/html")


class Handler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        self.server.asked.append(self.path)

    def send_head(self):
        if self.server.missing and self.server.missing in self.path:
            return self.send_error(404)
        return super().send_head()


@pytest.fixture
def site():
    handler = partial(Handler, directory=SITE_DIR)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.asked = []  # every path that was requested
        server.missing = ""  # a test sets this, and paths that contain it are not found
        server.url = f"http://127.0.0.1:{server.server_port}"
        Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()
