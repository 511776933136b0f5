"""Games in headless Chromium at phone size, against the installed command."""

import sqlite3
from contextlib import closing
from random import Random

import pytest
from playwright.sync_api import expect

from flowerrules import CHANCE, Match
from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules.bots import greedy_bot
from taps import caught_up, shoot, start, take_turn, tap
from web_table.store import Settings

NAMES = ["<script>", "Hand Solo", "李", "A&B, #1", "Tränendes Herz", "Fajar", "Gita", "Hanna"]
SMALLEST_TEXT = """() => Math.min(...[...document.querySelectorAll("svg text")].map(
    (text) => text.getAttribute("font-size") * text.getScreenCTM().a))"""


def play_out(page, host, link):
    """Take the first seat's turns, while the page lets the bots take theirs."""
    page.goto(link)
    while True:
        page.locator("[data-own], [data-over]").wait_for(timeout=60_000)
        if (match := host.match(link)).winners:
            return match
        shoot(page, f"{match.game.ID}-{len(match.history):03}")
        take_turn(page, match)
        assert len(host.match(link).history) > len(match.history)
        assert page.evaluate("scrollY") == 0


def test_a_whole_game_of_kota_bunga_and_another_with_the_same_people(host, page):
    with host.running():
        (link,) = start(page, host.url, ["  Hand   Solo ", "", ""], hand_size="5", play_on=True)
        match = play_out(page, host, link)
        assert match.names == ("Hand Solo", "Bot 1", "Bot 2")
        assert page.title() == "Hand Solo · Kota Bunga"
        expect(page.get_by_role("status")).to_contain_text(match.names[min(match.winners)])
        shoot(page, "kota-end")
        page.get_by_text("Next game").tap()
        page.locator('[data-game="2"]').wait_for()
        again = host.match(link)
        assert (again.names, again.rules, again.winners) == (match.names, match.rules, set())
        assert host.store.earlier(host.store.ids()[0], 1) == match


def test_a_whole_game_of_bella_bluemchen_in_german(host, page):
    with host.running():
        fields = {"game": bella.ID, "language": "de", "first": "2", "either_direction": True}
        links = start(page, host.url, ["Zoë", "李"], **fields, meadow="Mohn 2, Klee 1, Rose 2")
        shoot(page, "links")
        assert host.match(links[0]).seat_to_act == 1
        pages = [page, page.context.new_page()]
        for each, link in zip(pages, links, strict=True):
            each.goto(link)
        while not (match := host.match(links[0])).winners:
            own = pages[match.seat_to_act]
            caught_up(own, match)
            shoot(own, f"bella-{len(match.history):03}")
            # Always the first square would miss the last piles for a very long time.
            target = "[data-draw]"
            if match.to_act is not CHANCE:
                move = greedy_bot(match.view(match.to_act), Random(len(match.history)))
                target = f'[data-action="{bella.format_action(match.rules, move)}"]'
            tap(own, f"svg {target}[role=button]:has([stroke-dasharray])")
            assert len(host.match(links[0]).history) == len(match.history) + 1
        expect(page.get_by_role("status")).to_contain_text("Gewonnen")
        expect(page.locator("ol[reversed]")).to_contain_text("Alle Blumen sind gepflückt.")
        shoot(page, "bella-end")


@pytest.mark.parametrize("size", [(390, 720), (1280, 800)], ids=["phone", "desktop"])
@pytest.mark.parametrize("game", [kota, bella], ids=["kota", "bella"])
def test_a_full_table_and_its_refusal_are_in_view_and_legible(host, page, game, size):
    house = {"hand_size": 5, "binding_passes": False, "play_on": True} if game is kota else {}
    match = Match.start(game.Rules(8, **house), seed=2, names=NAMES)
    links = host.seat_links(match, Settings("de"))
    page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    with host.running():
        page.goto(links[match.to_act])
        if game is kota:
            for place in (0, 2):
                page.locator("[data-card]").nth(place).tap()
        tap(
            page,
            "[data-play]"
            if game is kota
            else "[data-action]:not(:has([stroke-dasharray])) >> nth=0",
        )
        expect(page.locator("#news [role=alert]")).to_contain_text(
            "nicht" if game is kota else "Warum"
        )
        expect(page.locator("[aria-pressed=true]")).to_have_count(2 if game is kota else 0)
        for part in page.locator(
            "[role=status], #table > svg, #buttons button, #news [role=alert]"
        ).all():
            expect(part).to_be_in_viewport(ratio=0.99)
        assert page.evaluate("scrollY") == 0
        assert page.evaluate(SMALLEST_TEXT) >= 12
        assert page.locator("script").count() == 1
        shoot(page, f"refusal-{game.ID}-{size[0]}")


def test_the_keyboard_plays_too(host, page):
    match = Match.start(kota.Rules(2), seed=1)
    links = host.seat_links(match)
    with host.running():
        page.goto(links[match.to_act])
        page.get_by_role("button", name="Card 1/2").press("Space")
        page.get_by_role("button", name="Play", exact=True).press("Enter")
        expect(page.get_by_role("status")).to_contain_text("Waiting for")
    assert host.match(links[0]) == match.play("1/2")


def test_a_phone_joins_by_another_name_only_with_host(host, page):
    url = f"http://table.test:{host.port}"
    with host.running():
        assert page.goto(url).status == 400
    with host.running("--host", "127.0.0.1"):
        links = start(page, url, ["Ana", "Ben"])
        assert [link.startswith(f"{url}/seat/") for link in links] == [True, True]
        expect(page.locator("#links svg")).to_have_count(2)
        page.get_by_text("Copy link").last.tap()
        expect(page.get_by_text("Copied")).to_be_visible()
        page.goto(url)
        page.get_by_label("Seat 1", exact=True).clear()
        page.get_by_label("Seat 1", exact=True).press("Control+V")
        expect(page.get_by_label("Seat 1", exact=True)).to_have_value(links[1])
        page.goto(links[1])
        expect(page.locator("[data-card]")).to_have_count(14)


def test_a_start_form_that_is_used_again_starts_the_new_game(host, page):
    with host.running():
        assert start(page, host.url, ["Ana"] + [""] * 5) == []
        expect(page.locator("main [role=alert]")).to_contain_text(
            "“Cards each” to a number from 2 to 7"
        )
        expect(page.locator("[name=hand_size]")).to_have_attribute("aria-invalid", "true")
        shoot(page, "start-error")
        first = start(page, None, ["Ana", "Ben"])
        assert page.go_back().request.method == page.reload().request.method == "GET"
        second = start(page, None, ["Cleo", "Dewi"])
    assert [host.match(links[0]).names for links in (first, second)] == [
        ("Ana", "Ben"),
        ("Cleo", "Dewi"),
    ]


def test_a_double_tap_counts_once_and_a_stale_tab_is_told(host, page):
    match = Match.start(bella.Rules(2), seed=1, first=0, auto_chance=False)
    link, stale = host.seat_links(match)[0], page.context.new_page()
    with host.running():
        stale.route("**/version", lambda route: route.abort())  # so it never hears of the roll
        for each in (stale, page):
            each.goto(link)
        page.locator("[data-draw]").dblclick()
        caught_up(page, match.draw())
        tap(stale, "[data-draw]")
        stale.unroute("**/version")
        expect(stale.locator("#trouble")).to_be_hidden()  # it follows the game again
        expect(stale.locator("#news")).to_contain_text("did not count")
        expect(page.locator("main [role=alert]")).to_have_count(0)
    assert host.match(link) == match.draw()


def test_a_page_says_when_the_server_is_away_or_busy_and_outlasts_a_restart(host, page):
    match = Match.start(kota.Rules(2), seed=1).play("1/2")
    links, trouble = host.seat_links(match), page.locator("#trouble")
    second, first = links[match.to_act], links[1 - match.to_act]
    with host.running():
        page.goto(first)
        page.locator("[data-card]").first.tap()
    expect(trouble).to_contain_text("The server is away. Trying again")
    with host.running():
        assert page.request.post(
            second, form={"game": 1, "moment": match.moment, "action": "pass"}
        ).ok
        expect(page.get_by_role("status")).to_contain_text("Your turn")  # with no reload by us
        expect(trouble).to_be_hidden()
        expect(page.locator("[aria-pressed=true]")).to_have_count(1)
        with closing(sqlite3.connect(host.store.path)) as db:
            db.execute("BEGIN IMMEDIATE")
            tap(page, "[data-play]")
            expect(page.locator("#news")).to_contain_text("The database is busy")
        tap(page, "[data-play]")
        expect(trouble).to_be_hidden()
    assert len(host.match(first).history) == 3
