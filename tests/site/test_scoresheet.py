"""The scoresheet's page, on a phone."""

import pytest
from playwright.sync_api import expect

from flowerrules import load_scoresheet
from tests.site.english import assert_no_english
from tests.site.test_boards import finish, tap_twice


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
        ("Ana, ana", "'ana' is there twice. Give different names."),
        ("Ana Ben Ana", "'Ana' is there twice."),
        ("Ben, Ana and Ana", "'Ana' is there twice."),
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


def expect_hand(page, text):
    """The hand that is being entered. A dash is an empty place."""
    expect(page.locator("#places button")).to_have_text([card.strip("-") for card in text.split()])


def test_a_slip_in_the_hand_is_mended_before_the_game_and_during_it(site, page):
    page.goto(f"{site.url}/scoresheet.html")
    deal(page, "3/5 1/6 1/4", size="4")
    tap(page, *cards("deck", "1/6"))
    expect_hand(page, "3/5 - 1/4 -")
    tap(page, *cards("deck", "2/5 2/6"), "#back")
    page.locator("[name=names]").fill("Ana Lee, Ben, Cleo")
    tap(page, "#next")
    expect_hand(page, "3/5 2/5 1/4 2/6")

    # Undo leads back to the opener and the hand, from a game that was set aside too.
    tap(page, '#openers [value="1"]', "#new")
    page.locator("[name=names]").fill("Dewi, Emil")
    tap(page, "#last", "#undo")
    expect_hand(page, "3/5 2/5 1/4 2/6")
    expect(page.locator("#seats [aria-pressed=true]")).to_have_text("Ana Lee")

    # She really holds 4/5 for 2/5, and 2/4 for 2/6, which Ben plays.
    tap(page, '#openers [value="2"]', *cards("cards", "1/2 1/3"), "#play")
    tap(page, *cards("cards", "3/5 2/5"), "#play")
    tap(page, "#correct", *cards("places", "2/6"), *cards("deck", "2/4"), "#done")
    tap(page, *cards("cards", "1/6 2/6"), "#play")
    tap(page, "#correct", *cards("places", "2/5"), *cards("deck", "4/5"), "#done")
    expect(page.locator("#cards button")).to_have_text(["1/5", "2/3", "2/5", "3/4"])

    tap(page, "#correct", *cards("places", "1/4"), "#left", "#done")
    expect(page.locator("#ruling")).to_contain_text("step 2 does not fit: 3/5 4/5 are not neigh")
    tap(page, *cards("places", "1/4"), "#right", "#right", "#done")
    tap(page, "#correct", *cards("places", "2/4"), *cards("deck", "1/2"), "#done")
    expect(page.locator("#ruling")).to_contain_text("step 1 does not fit")
    tap(page, "#cancel")
    assert page.locator("#transcript").input_value().splitlines()[3:] == [
        "Hand Ana Lee: 3/5 4/5 2/4 1/4",
        "",
        "Cleo: 1/2 1/3",
        "Ana Lee: 3/5 4/5",
        "Ben: 1/6 2/6",
    ]


def test_a_double_tap_counts_once_and_a_damaged_game_has_a_way_on(site, page):
    page.goto(f"{site.url}/scoresheet.html")
    page.locator("[name=names]").fill("Ana, Ben, Cleo, Dewi")
    tap(page, "#next", '#seats [value="-1"]', '#openers [value="0"]')
    tap(page, *cards("cards", "1/2"), "#play")
    for button, status in (("#pass", "Cleo is to act."), ("#undo", "Ben is to act.")):
        tap_twice(page.locator(f"#sheet:not([aria-busy]) {button}"))
        expect(page.locator("#sheet:not([aria-busy]) #status")).to_have_text(status)

    # Another tab damages it, which spares loading Python for each case.
    other_tab = page.context.new_page()
    other_tab.goto(f"{site.url}/_static/page.js")
    key = "/scoresheet.html sheet"
    stored = other_tab.evaluate("key => localStorage.getItem(key)", key)
    for damaged in (stored.replace("1/2", "1/3"), '{"saved": 7, "form": []}', stored[:-40]):
        other_tab.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, damaged])
        if damaged == stored[:-40]:
            page.reload()
        expect(page.locator("#sheet")).to_contain_text("has stored is damaged")
        expect(page.locator("#sheet")).not_to_contain_text("Traceback")
        expect(page.get_by_text("Save as a file")).to_be_visible()
        tap(page, "#new")
        expect(page.locator("#sheet:not([aria-busy]) [name=names]")).to_be_visible()


FOLDERS = {"en": "", "de": "/de", "id": "/id"}
ADVICE_BEGINS = {"en": "Try: ", "de": "Tipp: ", "id": "Saran: "}
SIZES = {"narrow": (320, 568), "small": (360, 600), "sideways": (667, 340), "desktop": (1280, 800)}


@pytest.mark.parametrize("language", FOLDERS)
def test_it_speaks_each_language_and_keeps_the_hand_in_view(site, page, request, language):
    page.goto(f"{site.url}{FOLDERS[language]}/scoresheet.html")
    deal(page, "1/2 2/7 3/7 4/5 5/9 6/8 1/8 3/4 2/9 4/6 5/7 7/8")
    for name, (width, height) in SIZES.items():
        page.set_viewport_size({"width": width, "height": height})
        for card in ("1/3", "8/9"):  # at the two ends of the deck
            tap(page, *cards("places", "1/2"), *cards("deck", card))
            expect(page.locator("#places")).to_be_in_viewport(ratio=0.99)
            tap(page, *cards("deck", f"{card} 1/2"))
        expect(page.locator("#sheet:not([aria-busy]) #openers")).to_be_in_viewport(ratio=0.99)
        finish(page, request, f"-{name}-deal")

        tap(page, '#openers [value="0"]')
        expect(page.locator("#status")).to_be_in_viewport(ratio=0.99)
        expect(page.locator("#play")).to_be_in_viewport()
        expect(page.locator("#advice")).to_contain_text(ADVICE_BEGINS[language])
        assert page.locator("#cards button").first.bounding_box()["width"] >= 44
        finish(page, request, f"-{name}-game")
        if language != "en":
            assert_no_english(page.locator("#sheet"))

        tap(page, *cards("cards", "1/2"), "#play")
        tap(page, "#correct", *cards("places", "2/7"))
        for control in ("#places", "#left", "#done"):
            expect(page.locator(control)).to_be_in_viewport(ratio=0.99)
        finish(page, request, f"-{name}-correction")
        if language != "en":
            assert_no_english(page.locator("#sheet"))
        tap(page, "#cancel", "#undo")
        expect(page.locator("#cards button")).to_have_count(12)
        tap(page, "#undo")

    if language != "en":  # the English page has the same game
        stored_keys = page.evaluate("Object.keys(localStorage)")
        assert "/scoresheet.html sheet" in stored_keys
