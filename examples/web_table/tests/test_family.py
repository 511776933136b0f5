"""A family's evening in each language: their own box, a child, a review, and someone who leaves."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from playwright.sync_api import expect

from flowerrules import Match
from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from taps import caught_up, shoot, start, tap
from web_table import advice
from web_table.app import create_app
from web_table.store import Settings
from web_table.texts import LANGUAGES, TEXTS

NARROW = {"width": 320, "height": 568}
SIDEWAYS = {"width": 568, "height": 270}
FLOWERS = "Mohnblume 3, Tulpen 3, Kleeblatt 2, Margerite 2, Kornblume 4, Nelke 1, Melati 1, Iris 2"
IS_CUT = (
    "part => part.scrollHeight > part.clientHeight + 1 || part.scrollWidth > part.clientWidth + 1"
)

pytestmark = pytest.mark.parametrize("language", LANGUAGES)


def lost_by_a_mistake():
    """Ana should have played 5/8 first."""
    hands = map(kota.parse_cards, ["3/4 5/8", "5/6"])
    state = kota.position(kota.Rules(2), hands, to_act=0)
    return Match.from_state(state, names=["Ana", "Ben"]).play("3/4").play("5/6")


def middle_of(part):
    box = part.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_slip_in_the_box_is_named_and_then_the_box_is_shown(host, phone, language):
    page = phone(viewport=NARROW, locale=language)
    say = TEXTS[language]
    comma = {"en": "Put commas", "de": "Setze ein Komma", "id": "Pisahkan dengan koma"}[language]
    with host.running():
        start(page, host.url, ["Ana", ""], game=bella.ID, meadow=FLOWERS.replace("2,", "2", 1))
        alert = page.locator("main [role=alert]")
        field = page.locator("[name=meadow]")
        shoot(page, f"narrow-{language}-slip")
        expect(alert).to_contain_text("'Kleeblatt 2' + 'Margerite 2'")
        expect(alert).to_contain_text(comma)
        for part in (alert, field):
            expect(part).to_be_in_viewport(ratio=0.99)
        assert not field.evaluate(IS_CUT)

        start(page, None, ["Ana", ""], meadow=FLOWERS, die="1, 0, bella")
        expect(alert).to_have_text(say["bad_face"].format(item=0))

        start(page, None, ["Ana", ""], die="1, 2, bella")
        shoot(page, f"narrow-{language}-box")
        box = page.locator("#box")
        expect(box.locator("svg")).to_be_in_viewport(ratio=0.99)
        expect(box.locator("svg")).to_contain_text("Kornblume")
        expect(box).to_contain_text(say["meadow_read"].format(squares=8, flowers=18))
        expect(box).to_contain_text(say["die_read"].format(count=3, faces="1, 2, bella"))


def test_a_child_follows_a_hint_taps_twice_and_sees_who_has_won(host, phone, language):
    page = phone(viewport=NARROW)
    meadow = [("Mohnblume", 1), ("Margerite", 1), ("Kornblume", 1)]
    rules = bella.Rules(2, meadow=meadow, die=[1])
    state = bella.set_up(rules, square=2, first=0, revealed=(0, 1))
    match = Match.from_state(state, names=["Mia", "Papa"], auto_chance=False).draw()
    link = host.seat_links(match, Settings(language, hints=True))[0]
    with host.running():
        page.goto(link)
        instruction = page.locator("[role=status] span")
        expect(instruction).to_contain_text(TEXTS[language]["move"])
        assert not page.get_by_role("status").evaluate(IS_CUT)
        assert instruction.evaluate("part => part.scrollWidth <= part.clientWidth")
        flowers = page.locator("[data-action] > g:first-of-type")
        assert len({flower.inner_html() for flower in flowers.all()}) == 3

        page.locator("[data-hint]").tap()
        square = page.locator("[aria-current]")
        expect(square).to_have_attribute("data-action", "move Mohnblume")
        shoot(page, f"narrow-{language}-hinted")
        finger = middle_of(square)
        tap(page, "[aria-current]")
        page.touchscreen.tap(*finger)
        expect(page.locator("body[aria-busy]")).to_have_count(0)
        assert page.locator("main [role=alert]").count() == 0
        assert host.match(link) == match.play("move Mohnblume")

        end = host.match(link).draw().draw().play("move Margerite")
        end = end.draw().play("move Kornblume")
        assert end.winners == {0}
        host.store.advance(host.store.table("table"), end)
        page.goto(f"{host.url}/seat/{host.store.tokens('table')[1]}")
        shoot(page, f"narrow-{language}-wreath")
        wreath_x, wreath_y = middle_of(page.locator(".wreath"))
        winner_x, winner_y = middle_of(page.locator("svg text", has_text="Mia"))
        loser_x, _ = middle_of(page.locator("svg text", has_text="Papa"))
        assert winner_x < wreath_x < loser_x
        assert abs(wreath_y - winner_y) < 20
        assert "★" not in page.locator("main").inner_text()


def test_six_readers_share_one_review_and_play_goes_on(host, page, language, monkeypatch):
    may_finish = Event()
    reviewed = []
    real_review = advice.review

    def held_review(match):
        reviewed.append(match)
        assert may_finish.wait(120)
        return real_review(match)

    monkeypatch.setattr(advice, "review", held_review)
    advice.start_review.cache_clear()
    app = create_app(host.store)
    link = host.seat_links(lost_by_a_mistake(), Settings(language))[1]
    path = link.removeprefix(host.url) + "/review/1"
    other = Match.start(kota.Rules(2), seed=1)
    host.store.create("other", other)

    def answer_in_this_process(route):
        answer = app.test_client().get(route.request.url.removeprefix(host.url))
        route.fulfill(body=answer.data, content_type=answer.content_type)
        answer.close()

    try:
        with ThreadPoolExecutor(6) as readers:
            texts = list(readers.map(lambda _: app.test_client().get(path).text, range(6)))
        assert all(TEXTS[language]["reviewing"] in text for text in texts)
        page.route("**/*", answer_in_this_process)
        page.goto(host.url + path)
        expect(page.locator("#review progress")).to_be_in_viewport()
        shoot(page, f"{language}-reviewing")
        seat = f"/seat/{host.store.tokens('other')[other.to_act]}"
        app.test_client().post(seat, data={"moment": other.moment, "action": "1/2"})
        assert host.store.table("other").match == other.play("1/2")
    finally:
        may_finish.set()
    expect(page.locator(".moment")).to_contain_text(f"Ana {TEXTS[language]['chose']} 3/4")
    expect(page.locator("#review progress")).to_have_count(0)
    assert not {"you", "your", "du", "dein", "deine", "kamu"} & set(
        page.locator(".moment").inner_text().lower().split()
    )
    assert len(reviewed) == 1
    page.unroute_all(behavior="ignoreErrors")


def test_next_game_moves_nothing_and_a_review_leads_back_to_it(host, phone, language):
    say = TEXTS[language]
    ana = phone(viewport=NARROW)
    ben = phone(viewport=NARROW)
    links = host.seat_links(lost_by_a_mistake(), Settings(language))
    with host.running():
        ana.goto(links[0])
        ben.goto(f"{links[1]}/review/1")
        ben.locator(".moment").wait_for()
        controls = ana.locator("#news :is(a, button)")
        places = [control.bounding_box() for control in controls.all()]
        way_back = ben.locator("#way-back a").bounding_box()
        finger = middle_of(ana.locator("#news button"))
        tap(ana, "#news button")
        ana.touchscreen.tap(*finger)
        expect(ana.locator("#awaited")).to_have_text(f"{say['awaited']} Ben")
        shoot(ana, f"narrow-{language}-ready")
        assert [control.bounding_box() for control in controls.all()] == places
        assert ana.url == links[0]
        expect(ben.get_by_role("status")).to_have_text(say["others_wait"])
        assert ben.locator("#way-back a").bounding_box() == way_back

        ana.set_viewport_size(SIDEWAYS)
        ana.reload()
        shoot(ana, f"low-{language}-ready")
        for control in ana.locator("#news form :is(a, button)").all():
            expect(control).to_be_in_viewport(ratio=0.99)
        ana.set_viewport_size(NARROW)

        ana.get_by_role("link", name=say["moments"]).tap()
        ben.get_by_role("link", name=say["back"]).tap()
        tap(ben, "#news button")
        news = "game_waits" if host.match(links[0]).to_act == 0 else "game_begun"
        expect(ana.get_by_role("status")).to_have_text(say[news])
        expect(ana.get_by_role("status")).to_be_in_viewport(ratio=0.99)
        shoot(ana, f"narrow-{language}-review")
        ana.get_by_role("link", name=say["back"]).tap()
        expect(ana.locator("#table")).to_have_attribute("data-game", "2")


def test_a_table_starts_anew_with_fewer_people_or_more_and_the_other_game(host, phone, language):
    page = phone(viewport=NARROW)
    meadow = 'Mohn 2, "Tränendes Herz" 1, "no 7" 0'
    with host.running():
        fields = {"game": bella.ID, "language": language, "meadow": meadow, "hints": True}
        old = start(page, host.url, ["Ana", "Ben", "Cleo", ""], **fields, die="1, bella", first="1")
        page.goto(old[0])
        page.get_by_role("link", name=TEXTS[language]["anew"]).tap()
        page.get_by_role("button", name=TEXTS[language]["remove_seat"].format(2)).tap()
        shoot(page, f"narrow-{language}-anew")
        tap(page, "#start button")
        page.locator("#links").wait_for()
        fewer = page.get_by_role("link").all_inner_texts()
        table, _ = host.store.find(fewer[0].rpartition("/")[2])
        assert table.match.names == ("Ana", "Cleo", "Bot 1")
        assert (table.settings.language, table.settings.hints) == (language, True)
        assert table.match.rules.meadow == host.match(old[0]).rules.meadow
        assert table.match.rules.die == (1, bella.BELLA)

        page.goto(f"{fewer[1]}/anew")
        assert start(page, None, ["Ana", "Cleo", "ana"], game=kota.ID) == []
        expect(page.locator("html")).to_have_attribute("lang", language)
        more = start(page, None, ["Ana", "Cleo", "Dewi", "Eko"])
    assert (host.match(more[3]).game, len(more)) == (kota, 4)
    assert host.match(old[0]).names == ("Ana", "Ben", "Cleo", "Bot 1")


def test_fourteen_cards_use_a_low_screen_also_when_the_phone_is_turned(host, phone, language):
    page = phone(viewport=SIDEWAYS)
    match = Match.start(kota.Rules(2), seed=1, names=["Ana", "Ben"]).play("1/2")
    link = host.seat_links(match, Settings(language, hints=True))[match.to_act]
    with host.running():
        page.goto(link)
        page.locator(".low").wait_for()
        caught_up(page, match)
        page.locator("[data-hint]").tap()
        page.locator("#hint").wait_for()
        shoot(page, f"low-{language}-cards")
        widths = [card.bounding_box()["width"] for card in page.locator("[data-card]").all()]
        assert len(widths) == 14
        assert min(widths) >= 36
        for part in page.locator("[role=status], #table > svg, #buttons button, #news").all():
            expect(part).to_be_in_viewport(ratio=0.99)

        page.locator("[data-card][aria-pressed=false]").first.tap()
        selected = page.locator("[aria-pressed=true]").count()
        page.set_viewport_size(NARROW)
        page.locator("#table:not(.low)").wait_for()
        expect(page.locator("[aria-pressed=true]")).to_have_count(selected)
        assert not page.get_by_role("status").evaluate(IS_CUT)
