"""With the variable SCREENSHOTS set to a folder, the tests leave pictures there."""

import os

import pytest
from playwright.sync_api import expect

SCREENS = [(*size, scheme) for size in ((390, 720), (1280, 800)) for scheme in ("light", "dark")]
on_every_screen = pytest.mark.parametrize("page", SCREENS, indirect=True, ids=str)


def press(board, selector):
    board.locator(selector).click()
    expect(board).not_to_have_attribute("aria-busy", "true")


def finish(page, request, suffix=""):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=f"{folder}/{request.node.name}{suffix}.png")


@on_every_screen
def test_a_rule_of_kota_bunga_can_be_tried(site, page, request):
    page.goto(f"{site.url}/kota-bunga.html", wait_until="networkidle")
    assert not [path for path in site.asked if "pyodide" in path or "library" in path]
    board = page.locator('[id="kota.set.adjacent"] figure').first
    press(board, "text=Try it")
    for card in ("3/7", "5/7"):
        press(board, f'[data-card="{card}"]')
    press(board, "button:text-is('Play')")
    expect(board.locator(".note")).to_contain_text("Refused. 3/7 5/7 are not neighbours: 4/5 is in")
    expect(board.locator(".note a")).to_have_attribute(
        "href", "./kota-bunga.html#kota.set.adjacent"
    )
    expect(board.locator(".note")).to_be_in_viewport(ratio=0.99)
    expect(board.locator("figcaption")).to_contain_text("Try this: Ana plays")
    expect(board.locator(".verdict")).to_have_text(["✗ Refused."])
    finish(page, request)
    for card in ("5/7", "2/7"):  # the selection was kept
        board.locator(f'[data-card="{card}"]').press("Enter")
    press(board, "button:text-is('Play')")
    expect(board.locator(".note")).to_contain_text("Allowed. Ana plays 2/7 3/7, worth 7.")
    expect(board.locator(".note a")).to_have_attribute(
        "href", "./kota-bunga.html#kota.lead.any-set"
    )


@on_every_screen
def test_a_rule_of_bella_bluemchen_can_be_tried(site, page, request):
    page.goto(f"{site.url}/bella-bluemchen.html")
    board = page.locator('[id="bella.move.dots"] figure').first
    press(board, "text=Try it")
    press(board, '[data-action="move violet"]')
    expect(board.locator(".note")).to_contain_text("to rose, not to violet")
    expect(board).to_have_attribute("data-verdict", "refused")
    expect(board.locator(".note")).to_be_in_viewport(ratio=0.99)
    press(board, '[data-action="move rose"]')
    expect(board.locator(".note")).to_contain_text("Allowed. Ana moves Bella to rose. Ana takes 2")
    finish(page, request)


def play_a_card(board, play="Play", pass_="Pass"):
    """The first card that is allowed on its own, or else a pass."""
    for card in [each.get_attribute("data-card") for each in board.locator("[data-card]").all()]:
        board.locator(f'[data-card="{card}"]').click()
        press(board, f"button:text-is('{play}')")
        if board.get_attribute("data-verdict") == "allowed":
            return
        board.locator(f'[data-card="{card}"]').click()
        if board.locator('.note [href$="more-cards"]').count():
            break
    press(board, f"button:text-is('{pass_}')")


@on_every_screen
@pytest.mark.parametrize("game", ["kota-bunga", "bella-bluemchen"])
def test_a_whole_game_against_the_bot(site, page, game, request):
    page.goto(f"{site.url}/play-{game}.html")
    board = page.locator("figure").first
    press(board, "text=Start a game")
    for _ in range(500):
        if " win" in board.locator(".status").inner_text():
            break
        if game == "kota-bunga":
            play_a_card(board)
        else:
            press(board, "[role=button]:has([stroke-dasharray]) >> nth=0")
    expect(board.locator(".status")).to_contain_text(" win")
    finish(page, request)


def test_every_picture_comes_alive(site, page):
    for name in ("kota-bunga", "bella-bluemchen", "house-rules"):
        page.goto(f"{site.url}/{name}.html")
        for board in page.locator("[data-try]").all():
            press(board, "text=Try it")
            expect(board.locator(".status")).not_to_be_empty()
    board.locator("input").press_sequentially("pass")
    board.locator("input").press("Enter")
    expect(board.locator(".note")).to_contain_text("takes the trick but is out")


def test_a_pasted_transcript_is_refereed_and_stepped_through(site, page):
    page.goto(f"{site.url}/play-kota-bunga.html")
    board = page.locator("figure:has(textarea)")
    text = board.locator("textarea").input_value()
    board.locator("textarea").fill(text.replace("Ben", "<b>Ben"))
    press(board, "text=Referee it")
    for button in ("Next", "Next", "← Back"):
        press(board, f"button:has-text('{button}')")
    expect(board.locator(".status")).to_contain_text("Step 1 of")
    assert board.locator("b").count() == 0
    for wrong, cause in (
        (f"{text}Ana: pass", "The game is over"),
        ("Game: chess", "no game 'chess'"),
    ):
        board.locator("textarea").fill(f"{wrong}\nPlayers: A, B" if "chess" in wrong else wrong)
        press(board, "text=Referee it")
        expect(board.locator(".note")).to_contain_text(cause)


@pytest.mark.parametrize(
    ("game", "wrong", "steps"),
    [
        ("kota-bunga", "Ana: 1/2\nBen: 1/2\nCleo: pass", 1),
        ("bella-bluemchen", "Ana: roll 1, move stone, reveal rose", 1),
    ],
)
def test_a_transcript_is_stepped_through_up_to_its_illegal_move(site, page, game, wrong, steps):
    headers = {
        "kota-bunga": "Options: hand_size=2\n"
        "Hand Ana: 1/2 1/3\nHand Ben: 2/3 1/4\nHand Cleo: 2/4 3/4",
        "bella-bluemchen": "Meadow: rose 2, daisy 2, stone 0\nBella: rose\nFace up: rose, daisy",
    }
    page.goto(f"{site.url}/play-{game}.html")
    board = page.locator("figure:has(textarea)")
    board.locator("textarea").fill(
        f"Game: {game}\nPlayers: Ana, Ben, Cleo\n{headers[game]}\n{wrong}"
    )
    press(board, "text=Referee it")
    expect(board.locator(".note")).to_contain_text("Refused. Line")
    expect(board.locator(".status")).to_have_text(f"Step {steps} of {steps}")
    press(board, "button:has-text('← Back')")
    expect(board.locator(".status")).to_have_text(f"Step {steps - 1} of {steps}")


def test_a_game_against_the_bot_outlasts_a_reload_and_starting_again(site, page):
    def hand():
        expect(board.locator(".status")).to_have_text("Reader is to act.")
        expect(board).not_to_have_attribute("aria-busy", "true")
        return board.locator("svg desc").text_content()

    page.goto(f"{site.url}/play-kota-bunga.html")
    board = page.locator("figure").first
    press(board, "text=Start a game")
    hand()
    play_a_card(board)
    before = hand()
    page.reload()
    assert hand() == before
    for _ in range(2):
        press(board, "text=Start again")
        assert hand() != before
    press(board, "text=Back to the last game")
    assert hand() == before


def test_a_scoresheets_transcript_is_stepped_through_as_its_keeper_saw_it(site, page):
    transcript = (
        "Game: kota-bunga\nPlayers: Ana, Ben, Cleo\nOptions: hand_size=4\n"
        "Hand Ana: 3/5 4/5 1/4 2/6\n\nCleo: 1/2 1/3\nAna: 3/5 4/5\n"
    )
    page.goto(f"{site.url}/play-kota-bunga.html")
    board = page.locator("figure:has(textarea)")

    def referee(text):
        board.locator("textarea").fill(text)
        press(board, "text=Referee it")

    referee(transcript)
    expect(board.locator(".note")).to_contain_text("without the hidden hands")
    expect(board.locator("svg desc")).to_contain_text("3/5 4/5 1/4 2/6")  # though Cleo is to act
    press(board, "text=Next")
    expect(board.locator(".note")).to_contain_text("Cleo plays 1/2 1/3")
    referee(transcript + "Ben: 1/6 2/6")
    expect(board.locator(".note")).to_contain_text("Refused. Line 8: You hold 2/6")
    expect(board.locator(".status")).to_have_text("Step 2 of 2")
    referee(transcript.replace("Hand Ana: 3/5 4/5 1/4 2/6", ""))  # an onlooker's
    expect(board.locator(".status")).to_have_text("Step 0 of 2")
    referee(transcript.replace("Ben", "Ana"))
    expect(board.locator(".note")).to_contain_text("'Ana' is named twice")


def test_an_older_tab_catches_up_and_a_damaged_game_is_named(site, page):
    key = "/play-bella-bluemchen.html game"
    step = "[role=button]:has([stroke-dasharray]) >> nth=0"

    def stored_game():
        return page.evaluate("key => localStorage.getItem(key)", key)

    def store_unnoticed(game):
        """A tab gets no event for its own writing, as a sleeping one gets none for another's."""
        page.evaluate("([key, game]) => localStorage.setItem(key, game)", [key, game])

    page.goto(f"{site.url}/play-bella-bluemchen.html")
    store_unnoticed('{"damaged')
    page.reload()
    board = page.locator("figure").first
    expect(board.locator(".note")).to_contain_text("has stored is damaged")
    press(board, "text=Start again")
    expect(board.locator(".status")).to_have_text("Reader is to roll.")
    expect(board).not_to_have_attribute("aria-busy", "true")
    older_game = stored_game()

    newer = page.context.new_page()
    newer.goto(page.url)
    newer_board = newer.locator("figure").first
    expect(newer_board.locator(".status")).to_have_text("Reader is to roll.")
    expect(newer_board).not_to_have_attribute("aria-busy", "true")
    press(newer_board, step)
    expect(board.locator(".status")).to_have_text("Reader is to act.")
    expect(board).not_to_have_attribute("aria-busy", "true")
    newer.close()

    store_unnoticed(older_game)
    press(board, step)
    expect(board.locator(".note")).to_contain_text("went on in another tab")
    expect(board.locator(".status")).to_have_text("Reader is to roll.")
    assert stored_game() == older_game


def tap_twice(button):
    """The second tap comes 120 ms after the first has shown. Timers keep their order under load."""
    button.evaluate(
        """async (button) => {
            const area = button.closest("#sheet, figure");
            const shown = new Promise((done) => {
                new MutationObserver(done).observe(area, { childList: true });
            });
            button.click();
            await shown;
            await new Promise((done) => setTimeout(done, 120));
            (document.getElementById(button.id) ?? button).click();
        }"""
    )


def test_a_board_that_allows_nothing_has_a_way_on(site, page):
    page.goto(f"{site.url}/kota-bunga.html")
    board = page.locator('[id="kota.turn.order"] figure').last
    press(board, "text=Try it")
    press(board, "text=Play as Ana")
    tap_twice(board.locator("button:text-is('Pass')"))
    expect(board).not_to_have_attribute("aria-busy", "true")
    expect(board.locator(".note")).to_contain_text("Allowed. Ana passes.")
    board = page.locator('[id="kota.end.first-out"] figure').last
    press(board, "text=Try it")
    board.get_by_text("Play a whole game").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Play Kota Bunga")


@pytest.mark.parametrize(
    "missing",
    ["pyodide.mjs", "pyodide.asm.wasm", "micropip-", "flowerrules-", "browser.py", "try-worker"],
)
def test_a_page_says_when_python_cannot_load_and_stays_a_rulebook(site, page, missing):
    site.missing = missing
    page.goto(f"{site.url}/kota-bunga.html")
    board = page.locator("[data-try]").first
    press(board, "text=Try it")
    expect(board.locator(".note")).to_contain_text("Python could not be loaded")
    for part in ("figcaption", "svg"):
        expect(board.locator(part)).to_be_visible()


def test_a_site_without_pyodide_names_where_it_comes_from(site, page):
    script = f'const SITE = {{"pyodide": "{site.url}/elsewhere/", "words": {{}}}};'
    page.route(
        "**/site.js*", lambda route: route.fulfill(body=script, content_type="text/javascript")
    )
    page.goto(f"{site.url}/play-kota-bunga.html")
    press(page.locator("figure").first, "text=Start a game")
    expect(page.locator(".note").first).to_contain_text(f"loaded from {site.url}/elsewhere/")
