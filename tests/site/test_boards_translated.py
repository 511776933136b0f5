"""The boards on the German and Indonesian pages."""

from typing import NamedTuple

import pytest
from playwright.sync_api import expect

from tests.site.english import assert_no_english
from tests.site.test_boards import finish, play_a_card, press
from tests.site.test_scoresheet import SIZES


class Words(NamedTuple):
    start: str
    play: str
    pass_: str
    wins: str
    reader: str


WORDS = {
    "de": Words("Spiel beginnen", "Spielen", "Passen", "gewinn", "Gast"),
    "id": Words("Mulai bermain", "Mainkan", "Lewat", "menang", "Tamu"),
}
WHOLE_GAME = 500  # more taps than any game needs


@pytest.mark.parametrize("page", [(320, 568, "light")], indirect=True, ids=["narrow"])
@pytest.mark.parametrize("language", WORDS)
@pytest.mark.parametrize("game", ["kota-bunga", "bella-bluemchen"])
def test_a_game_against_the_bot_has_no_english(site, page, request, game, language):
    words = WORDS[language]
    page.goto(f"{site.url}/{language}/play-{game}.html")
    board = page.locator("figure").first
    # Gathers what is shown only for a moment too: the loading messages and the bot's turns.
    board.locator(".note").evaluate(
        """(note) => {
            const log = document.body.appendChild(document.createElement("p"));
            Object.assign(log, { id: "log", hidden: true });
            const observer = new MutationObserver(() => log.append(`${note.innerText} `));
            observer.observe(note, { childList: true });
        }"""
    )
    press(board, f"text={words.start}")
    expect(board.locator(".status")).to_contain_text(words.reader)
    for _ in range(WHOLE_GAME):
        if words.wins in board.locator(".status").inner_text():
            break
        if game == "kota-bunga":
            play_a_card(board, words.play, words.pass_)
        else:
            press(board, "[role=button]:has([stroke-dasharray]) >> nth=0")
        assert_no_english(board)
    expect(board.locator(".status")).to_contain_text(words.wins)
    expect(page.locator("#log")).to_contain_text("13 MB")
    assert_no_english(page.locator("#log"))
    for name, (width, height) in SIZES.items():
        page.set_viewport_size({"width": width, "height": height})
        board.locator(".note").scroll_into_view_if_needed()
        finish(page, request, f"-{name}")

    replay = page.locator("figure:has(textarea)")
    transcript = replay.locator("textarea").input_value()
    for text, verdict in (
        (transcript, "allowed"),
        (transcript.replace("\nAna:", "\nBen:", 1), "refused"),
        (transcript.replace("\nAna:", "\nAna: xyz", 1), "unread"),
    ):
        replay.locator("textarea").fill(text)
        press(replay, "button:visible:not(:has-text('←'), :has-text('→'))")
        expect(replay).to_have_attribute("data-verdict", verdict)
        assert_no_english(replay)


def test_a_rule_is_tried_with_moves_typed_in_german(site, page):
    page.goto(f"{site.url}/de/bella-bluemchen.html")
    board = page.locator('[id="bella.move.dots"] figure').first
    press(board, "text=Ausprobieren")
    for move, verdict in (("xyz", "unread"), ("move violet", "refused"), ("Rose", "allowed")):
        board.locator("input").fill(move)
        board.locator("input").press("Enter")
        expect(board).to_have_attribute("data-verdict", verdict)
        expect(board).not_to_have_attribute("aria-busy", "true")
        assert_no_english(board.locator(".controls"))


def test_a_failure_to_load_is_told_in_indonesian(site, page):
    site.missing = "pyodide.mjs"
    page.goto(f"{site.url}/id/scoresheet.html")
    expect(page.locator("#sheet")).to_contain_text("Python tidak bisa dimuat.")
    assert_no_english(page.locator("#sheet"))
