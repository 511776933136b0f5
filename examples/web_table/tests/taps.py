"""What a person does at the table's pages.

With the variable SCREENSHOTS set to a folder, the tests leave pictures there.
"""

import os

from playwright.sync_api import expect

from flowerrules import CHANCE
from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota


def shoot(page, name):
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=f"{folder}/{name}.png")


def tap(page, selector):
    """The server's answer to a tap, once the page takes the next."""
    expect(page.locator("body[aria-busy]")).to_have_count(0)
    with page.expect_response(lambda answer: answer.request.method == "POST") as answer:
        page.locator(selector).tap()
    expect(page.locator("body[aria-busy]")).to_have_count(0)
    return answer.value


def start(page, url, names, **fields):
    """Fill in the start form, and give the links."""
    if url:
        page.goto(url)
    for name, value in {"seats": str(len(names)), **fields}.items():
        field = page.locator(f"[name={name}]")
        if value is True:
            field.check()
        elif name in ("game", "language", "seats", "first"):
            field.select_option(value)
        else:
            field.fill(value)
    for seat, name in enumerate(names, 1):
        page.locator(f"[name=name{seat}]").fill(name)
    if tap(page, "#start button").status != 422:
        page.locator("#links").wait_for()
        page.wait_for_load_state()
    return page.get_by_role("link").all_inner_texts()


def take_turn(page, match):
    if match.to_act is CHANCE:
        return tap(page, "[data-draw]")
    action = match.legal_actions[0] if match.game is bella else max(match.legal_actions, key=repr)
    if not isinstance(action, kota.Play):
        return tap(page, f'[data-action="{match.game.format_action(match.rules, action)}"]')
    for card in action.cards:
        page.locator(f'[data-card="{card}"]').tap()
    return tap(page, "[data-play]")


def caught_up(page, match):
    page.locator(f'[data-moment="{match.moment}"]').wait_for()
