"""The built site in Chromium, which can reach nothing else."""

import os
import shutil
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect, sync_playwright

from tools import ROOT

expect.set_options(timeout=120_000)


class Handler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        self.server.asked.append(self.path)

    def send_head(self):
        if self.server.missing and self.server.missing in self.path:
            return self.send_error(404)
        return super().send_head()


@pytest.fixture
def site():
    handler = partial(Handler, directory=ROOT / "docs/_build/html")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.asked, server.missing, server.url = [], "", f"http://127.0.0.1:{server.server_port}"
        Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="session")
def browser():
    found = map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))
    chromium = os.environ.get("CHROMIUM") or next(filter(None, found), None)
    assert chromium, "put Chromium on PATH, or its path in the variable CHROMIUM"
    offline = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=offline)


@pytest.fixture
def page(browser, request):
    width, height, scheme = getattr(request, "param", (1280, 800, "light"))
    errors, size = [], {"width": width, "height": height}
    with browser.new_context(
        viewport=size, color_scheme=scheme, permissions=["clipboard-read"]
    ) as context:
        context.set_default_timeout(120_000)
        context.on("weberror", lambda error: errors.append(error.error))
        yield context.new_page()
    assert not errors
