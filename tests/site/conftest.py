"""The built site in Chromium, which can reach nothing else."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.site.server import site as site

expect.set_options(timeout=120_000)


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
    errors = []
    size = {"width": width, "height": height}
    with browser.new_context(
        viewport=size, color_scheme=scheme, permissions=["clipboard-read"]
    ) as context:
        context.set_default_timeout(120_000)
        context.on("weberror", lambda error: errors.append(error.error))
        yield context.new_page()
    assert not errors
