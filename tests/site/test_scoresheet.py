"""The scoresheet's page, on a phone."""

from itertools import product

import pytest
from playwright.sync_api import expect

from flowerrules import load_scoresheet
from tests.site.test_boards import finish


def tap(page, *selectors):
    for selector in selectors:
        page.locator(f"#sheet:not([aria-busy]) {selector}").click()


def cards(group, text):
    return [f'#{group} [value="{card}"]' for card in text.split()]


def deal(page, hand, size=""):
    page.locator("[name=names]").press_sequentially("<b>Ana, Ben und Cleo")
    if size:
        tap(page, "summary")
        page.locator("[name=size]").fill(size)
    tap(page, "#next", '#seats [value="0"]', *cards("deck", hand))


@pytest.mark.parametrize("page", [(390, 720, "light")], indirect=True)
def test_a_whole_game_with_a_ruling_advice_an_undo_and_reloads(site, page):
    page.goto(f"{site.url}/scoresheet.html")
    deal(page, "3/5 4/5", size="4")
    page.reload()
    tap(page, *cards("deck", "1/4 2/6"), '#openers [value="2"]')
    expect(page.locator("#status")).to_have_text("Cleo is to act.")
    tap(page, *cards("cards", "1/2 3/4"), "#play")
    expect(page.locator("#ruling")).to_contain_text("No number is on all of 1/2 3/4.")
    tap(page, *cards("cards", "3/4 1/3"), "#play")
    expect(page.locator("#advice")).to_contain_text("% of games")
    expect(page.locator("#unseen")).to_have_text("Unseen: 1/5 1/6 2/3 2/4 2/5 3/4")
    tap(page, "#pass", "#undo", *cards("cards", "3/5 4/5"), "#play")
    expect(page.locator("#status")).to_have_text("Ben is to act.")
    page.reload()
    tap(page, "#pass", "#pass", *cards("cards", "2/6"), "#play", "#pass", "#pass")
    tap(page, *cards("cards", "1/4"), "#play")
    expect(page.locator("#status")).to_have_text("<b>Ana wins.")
    tap(page, "#new", "#last")
    with page.expect_download() as download:
        page.get_by_text("Save as a file").click()
    sheet = load_scoresheet(download.value.path().read_bytes())
    assert (len(sheet.history), sheet.view.winners) == (8, {0})
    assert all(path.startswith(("/_static/", "/scoresheet", "/favicon")) for path in site.asked)


def test_a_wrong_table_says_what_to_do_and_an_onlooker_needs_no_hand(site, page):
    page.goto(f"{site.url}/scoresheet.html")
    for names, message in (
        ("Ana, ana", "different names"),
        ("Ana", "two or more"),
        ("A B C D E F", "from 2 to 7"),
        ("A B C D E F G H I", "two to eight"),
    ):
        page.locator("[name=names]").fill(names)
        tap(page, "#next")
        expect(page.locator("#ruling")).to_contain_text(message)
    page.locator("[name=names]").fill("Ana, Ben")
    tap(page, "#next", '#seats [value="-1"]', '#openers [value="1"]')
    expect(page.locator("#cards button")).to_have_count(28)


ADVICE_BEGINS = {"en": "Try: ", "de": "Tipp: ", "id": "Saran: "}
SIZES = {"narrow": (320, 568), "sideways": (667, 340), "desktop": (1280, 800)}


def test_it_speaks_each_language_on_each_screen(site, page, request):
    page.goto(f"{site.url}/scoresheet.html")
    deal(page, "1/2 2/7 3/7 4/5 5/9 6/8 1/8 3/4 2/9 4/6 5/7 7/8")
    tap(page, '#openers [value="0"]')
    for language, (name, (width, height)) in product(ADVICE_BEGINS, SIZES.items()):
        page.set_viewport_size({"width": width, "height": height})
        if name == "narrow":
            tap(page, f'#languages [value="{language}"]')
        expect(page.locator("#advice")).to_contain_text(ADVICE_BEGINS[language])
        page.locator("#cards button").first.scroll_into_view_if_needed()
        assert page.locator("#cards button").first.bounding_box()["width"] >= 44
        expect(page.locator("#play")).to_be_in_viewport()
        finish(page, request, f"-{name}-{language}")
