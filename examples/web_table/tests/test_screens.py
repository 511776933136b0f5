"""What goes wrong on real phones: fingers, small screens and poor connections."""

from itertools import product

import pytest
from playwright.sync_api import expect

from flowerrules import Match
from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from taps import caught_up, shoot, start, tap
from web_table.store import Settings
from web_table.texts import LANGUAGES, TEXTS

SIZES = {"narrow": (320, 568), "sideways": (667, 340), "desktop": (1280, 800)}


def viewport(name):
    return dict(zip(("width", "height"), SIZES[name], strict=True))


def position(*hands, to_act=0, trick=(), **options):
    rules, sets = kota.Rules(len(hands), **options), [(s, kota.parse_cards(x)) for s, x in trick]
    state = kota.position(rules, map(kota.parse_cards, hands), to_act=to_act, trick=sets)
    return Match.from_state(state, names=["Ana", "Ben", "Cleo"][: len(hands)])


@pytest.mark.parametrize("how", ["finger", "space"])
def test_a_second_tap_on_the_winning_play_leaves_the_result(host, page, how):
    link = host.seat_links(position("5/8", "3/4"), Settings(bots=(1,)))[0]
    with host.running():
        page.goto(link)
        page.locator("[data-card]").tap()
        box = page.locator("[data-play]").bounding_box()
        page.locator("[data-play]").focus()
        for _ in range(2):
            if how == "finger":
                page.touchscreen.tap(box["x"] + 20, box["y"] + box["height"] / 2)
            else:
                page.keyboard.press("Space")
            page.locator("body:not([aria-busy]) [data-over]").wait_for()
        page.wait_for_timeout(500)
        expect(page.get_by_role("status")).to_contain_text("Won by Ana")
        assert page.evaluate("document.activeElement.tagName") == "BODY"
    assert host.store.table("table").number == 1


@pytest.mark.parametrize(("size", "language"), list(product(SIZES, LANGUAGES)))
def test_all_that_a_turn_needs_is_in_view_and_a_finger_can_pick_a_card(host, phone, size, language):
    page = phone(viewport=viewport(size), locale=language)
    cards = Match.start(kota.Rules(2), seed=1, names=["Ana", "Ben"]).play("1/2")
    dice = Match.start(bella.Rules(3), seed=1, first=0, auto_chance=False)
    for name, match in (("cards", cards), ("dice", dice)):
        host.store.create(name, match, Settings(language, hints=True))
    with host.running():
        page.goto(host.url)
        shoot(page, f"{size}-{language}-start")
        for name, match in (("dice", dice), ("cards", cards)):
            page.goto(f"{host.url}/seat/{host.store.tokens(name)[match.seat_to_act]}")
            if (size, name) == ("sideways", "cards"):
                page.locator(".low").wait_for()
            shoot(page, f"{size}-{language}-{name}")
            for part in page.locator("[role=status], #table > svg, #buttons button").all():
                expect(part).to_be_in_viewport(ratio=0.99)
            assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        widths = [card.bounding_box()["width"] for card in page.locator("[data-card]").all()]
    assert (len(widths), min(widths) >= 36) == (14, True)


def test_a_notice_outlasts_a_bots_move(host, page):
    match = position("1/2 3/4", "5/6 2/3", "7/8 1/3")
    link = host.seat_links(match, Settings(bots=(1, 2)))[0]
    with host.running("--pace", "1"):
        page.route("**/version", lambda route: route.abort())
        page.goto(link)
        page.request.post(link, form={"game": 1, "moment": match.moment, "action": "1/2"})
        tap(page, '[data-action="pass"]')
        page.unroute("**/version")
        expect(page.locator("ol[reversed] li")).to_have_count(3)
        assert "did not count" in page.locator("#news").inner_text()


def test_a_tap_shows_at_once_on_a_slow_connection(host, page):
    link, held = host.seat_links(position("1/2 3/4", "5/6", trick=[(1, "7/8")]))[0], []
    with host.running():
        page.goto(link)
        page.route(link, lambda route: held.append(route))
        page.locator('[data-action="pass"]').tap()
        expect(page.get_by_role("progressbar")).to_be_in_viewport()
        held[0].continue_()
        page.unroute(link)
        expect(page.get_by_role("progressbar")).to_be_hidden()


def test_a_dead_link_says_so_in_the_readers_language_and_leads_to_a_new_game(host, phone):
    page, link = phone(locale="de-AT"), host.seat_links(position("1/2", "3/4"), Settings("id"))[0]
    with host.running():
        page.goto(link)
    host.store.path.unlink()
    with host.running():
        expect(page.locator("#trouble")).to_contain_text(TEXTS["id"]["gone"])
        expect(page.locator("#trouble a")).to_be_visible()
        page.reload()
        expect(page.locator("main")).to_contain_text(TEXTS["de"]["gone"])
        shoot(page, "dead-link")
        page.locator("main a").tap()
        expect(page.get_by_role("heading")).to_have_text("Ein Spiel beginnen")


def test_being_offline_is_told_as_that_and_the_banner_goes_with_it(host, page):
    link = host.seat_links(position("1/2 3/4", "5/6", trick=[(1, "7/8")]))[0]
    with host.running():
        page.goto(link)
        page.context.set_offline(True)
        page.locator('[data-action="pass"]').tap()
        expect(page.locator("#trouble")).to_contain_text("This device is offline")
        page.context.set_offline(False)
        expect(page.locator("#trouble")).to_be_hidden()
        expect(page.locator("#news")).to_contain_text("may not have counted")


def test_a_pass_clears_the_selection(host, page):
    link = host.seat_links(position("1/2 3/4", "5/6", trick=[(1, "7/8")]))[0]
    with host.running():
        page.goto(link)
        page.locator("[data-card]").first.tap()
        tap(page, '[data-action="pass"]')
        assert page.locator("[aria-pressed=true]").count() == 0


def test_places_are_listed_in_order(host, page):
    match = position("1/2 3/4", "7/8", "5/6", to_act=2, play_on=True)
    link = host.seat_links(match.play("5/6").play("pass").play("7/8"))[0]
    with host.running():
        page.goto(link)
        expect(page.locator("#ranking li")).to_have_text(["1. Cleo", "2. Ben", "3. Ana"])
        shoot(page, "places")


def test_the_start_form_outlasts_back_and_a_reload(host, page):
    with host.running():
        start(page, host.url, ["Ana", "", "Cleo"], hand_size="5", play_on=True)
        for leave in (page.go_back, page.reload):
            leave()
            expect(page.locator("[name=name3]")).to_have_value("Cleo")
            expect(page.locator("[name=name3]")).to_be_visible()
            expect(page.locator("[name=play_on]")).to_be_checked()


@pytest.mark.parametrize("language", ["de", "id"])
def test_the_form_marks_the_right_field_in_the_browsers_language(host, phone, language):
    page, say = phone(locale=language), TEXTS[language]
    with host.running():
        start(page, host.url, ["Ana", "Ben", "ANA"])
        assert page.title() == say["title"]
        expect(page.locator("[aria-invalid]")).to_have_attribute("name", "name3")
        expect(page.locator("main [role=alert]")).to_have_text(say["bad_name"].format(seat=3))
        start(page, None, ["", ""])
        expect(page.locator("main [role=alert]")).to_have_text(say["nobody"])
        start(page, None, ["Ana", ""])
        expect(page.get_by_role("heading", level=1)).to_have_text(say["seats"])


def test_a_child_can_follow_bella_bluemchen_without_reading(host, page):
    start = bella.set_up(bella.Rules(2, die=[3]), square=0, first=0, revealed=(3, 6))
    link = host.seat_links(Match.from_state(start, auto_chance=False), Settings(bots=(1,)))[0]
    with host.running("--pace", "0.7"):
        page.goto(link)
        expect(page.get_by_role("status")).to_contain_text("☝ Tap the die")
        tap(page, "[data-draw]")
        tap(page, '[data-action="move poppy"]')
        expect(page.locator("#news [role=alert]")).to_have_text(
            "✗ Not that one. Why?", use_inner_text=True
        )
        page.locator("#news summary").tap()
        assert "Bella walks one square for each dot" in page.locator("#news").inner_text()
        assert "bella.move" not in page.locator("main").inner_text()
        tap(page, '[data-action="move rose"]')
        tap(page, "[data-draw]")
        expect(page.locator("#latest")).to_contain_text("B ⚂ → ✿")  # the bot's roll, and its take
        trail = page.locator(".trail").evaluate_all("all => all.map(each => each.dataset.action)")
        assert trail == ["move violet", "move sunflower", "move bluebell"]
        shoot(page, "child")


def test_flowers_have_their_pictures_in_any_language_and_only_a_long_name_is_cut(host, page):
    def drawings(meadow):
        (link,) = start(page, host.url, ["Ana", ""], game=bella.ID, meadow=meadow, first="1")
        page.goto(link)
        caught_up(page, host.match(link))
        squares = page.locator("svg [data-action]").all()
        return [each.locator("> g").first.inner_html() for each in squares]

    with host.running():
        ours = drawings("tulip 2, poppy 2, rose 2, x 1")
        theirs = drawings("Tulpe 2, Mohn 2, mawar 2, Gewöhnliche Kuhschelle am Wegrand 1")
        captions = page.locator("svg [data-action] > text").all_text_contents()
        shoot(page, "own-flowers")
    assert ours[:3] == theirs[:3]
    assert (captions[:3], captions[3][:8], captions[3][-1]) == (
        ["Tulpe", "Mohn", "mawar"],
        "Gewöhnli",
        "…",
    )
