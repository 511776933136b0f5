import os
import shutil
import socket
import subprocess
from contextlib import ExitStack, contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from web_table.store import Store

PHONE = {"width": 390, "height": 720}
expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def browser():
    found = map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))
    chromium = os.environ.get("CHROMIUM") or next(filter(None, found), None)
    assert chromium, "put Chromium on PATH, or its path in the variable CHROMIUM"
    flags = ["--host-resolver-rules=MAP table.test 127.0.0.1", "--no-proxy-server"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=flags)


@pytest.fixture
def phone(browser):
    """Gives a page on another phone each time."""
    errors = []

    def another(**options):
        context = browser.new_context(**{"viewport": PHONE, "has_touch": True} | options)
        phones.enter_context(context).add_init_script("delete AbortSignal.timeout")  # as on iOS 15
        context.on("weberror", lambda error: errors.append(error.error))
        return context.new_page()

    with ExitStack() as phones:
        yield another
    assert not errors


@pytest.fixture
def page(phone):
    return phone()


class Host:
    """The installed command, on the loopback address."""

    def __init__(self, database):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.url, self.store = f"http://127.0.0.1:{self.port}", Store(database)

    @contextmanager
    def running(self, *options):
        command = ["web-table", "--database", self.store.path, "--port", str(self.port)]
        command += ["--pace", "0.05", *options]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert self.url in server.stdout.readline()
                yield
            finally:
                server.kill()

    def match(self, link):
        return self.store.find(link.rpartition("/")[2])[0].match

    def seat_links(self, match, settings=None):
        self.store.create("table", match, settings)
        return [f"{self.url}/seat/{token}" for token in self.store.tokens("table")]


@pytest.fixture
def host(tmp_path):
    return Host(tmp_path / "tables.sqlite3")
