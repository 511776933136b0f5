"""Whole games in headless Chromium, against the installed command."""

import os
import shutil
import socket
import subprocess
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from flowerrules import Match, bella_bluemchen, kota_bunga
from web_table.store import Store

NAMES = ["<script>", "Zoë", "李", "A&B", "Tränendes Herz"]
expect.set_options(timeout=20_000)


@pytest.fixture
def page():
    found = map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))
    chromium = os.environ.get("CHROMIUM") or next(filter(None, found), None)
    assert chromium, "put Chromium on PATH, or its path in the variable CHROMIUM"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        yield browser.new_context().new_page()
        browser.close()


class Host:
    def __init__(self, database):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.url, self.store = f"http://127.0.0.1:{self.port}", Store(database)

    @contextmanager
    def running(self):
        command = ["web-table", "--database", self.store.path, "--port", str(self.port)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert self.url in server.stdout.readline()
                yield
            finally:
                server.kill()

    def match(self, link):
        return self.store.find(link.rpartition("/")[2])[0]

    def seat_links(self, match):
        self.store.create("table", match)
        return [f"{self.url}/seat/{token}" for token in self.store.tokens("table")]


@pytest.fixture
def host(tmp_path):
    return Host(tmp_path / "tables.sqlite3")


def click(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name, exact=True).click()


def choose(page, match, action):
    if isinstance(action, bella_bluemchen.Move):
        return click(page, match.rules.meadow[action.square][0])
    for card in getattr(action, "cards", ()):
        page.get_by_label(str(card), exact=True).check()
    return click(page, "Play" if isinstance(action, kota_bunga.Play) else "Pass")


@pytest.mark.parametrize("game", ["kota-bunga", "bella-variation"])
def test_a_whole_game_from_the_front_page(host, page, game):
    with host.running():
        page.goto(host.url)
        page.select_option("select", game)
        page.get_by_label("Players").fill(", ".join(NAMES))
        click(page, "Start")
        links = page.get_by_role("link").all_inner_texts()
        assert page.locator("li bdi").all_inner_texts() == NAMES
        while (match := host.match(links[0])).to_act is not None:
            page.goto(links[match.to_act])
            choose(page, match, match.legal_actions[0])
            assert len(host.match(links[0]).history) > len(match.history)
        expect(page.get_by_role("status")).to_contain_text(NAMES[min(match.winners)])
        assert set(NAMES) <= set(page.locator("svg text").all_text_contents())
        assert page.locator("script").count() == 1


def test_a_refusal_shows_its_clause_and_flowers_stay_text(host, page):
    rules = bella_bluemchen.Rules(2, meadow=[(name, 2) for name in NAMES], die=[1])
    start = bella_bluemchen.set_up(rules, square=0, first=0, revealed=(0, 1))
    links = host.seat_links(Match.from_state(start, seed=1))
    with host.running():
        page.goto(links[0])
        assert page.get_by_role("button").all_inner_texts() == NAMES
        click(page, "A&B")
        expect(page.get_by_role("alert")).to_contain_text("from <script> to Zoë, not to A&B")
        expect(page.get_by_role("alert")).to_contain_text("bella.move.dots")
        assert page.locator("script").count() == 1


def test_a_repeated_click_counts_once_and_a_page_outlasts_a_restart(host, page):
    match = Match.start(kota_bunga.Rules(2), seed=1).play("1/2")
    links = host.seat_links(match)
    second, first = links[match.to_act], links[1 - match.to_act]
    with host.running():
        page.goto(first)
        expect(page.get_by_role("status")).to_contain_text("Waiting for")
    with host.running():
        for _ in range(2):
            assert page.request.post(second, form={"steps": "1", "action": "pass"}).ok
        assert host.match(first) == match.play("pass")
        expect(page.get_by_role("status")).to_contain_text("Your turn")  # with no reload by us
        page.reload()
        expect(page.locator("ol li")).to_have_count(2)
        click(page, "Pass")
        expect(page.get_by_role("alert")).to_contain_text("kota.lead.must-play")
