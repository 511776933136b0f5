"""An evening of games, with its hints and reviews."""

import time

from playwright.sync_api import expect

from flowerrules import Match
from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from taps import caught_up, shoot, start, take_turn, tap
from web_table.store import Settings

NAMES = ["Ana", "Ben", "Cleo"]


def play(host, pages, link, turns=999):
    while turns and not (match := host.match(link)).winners:
        caught_up(page := pages[match.seat_to_act], match)
        take_turn(page, match)
        turns -= 1
    return host.match(link)


def test_three_games_on_three_phones_across_a_restart(host, phone):
    pages, won = [phone() for _ in NAMES], []

    def finish_and_go_on(number):
        (winner,) = play(host, pages, links[0]).winners
        won.append(winner)
        wins = [f"{name}: {won.count(seat)}" for seat, name in enumerate(NAMES)]
        for seat, page in enumerate(pages):
            expect(page.locator("#wins li")).to_have_text(wins)
            expect(page.get_by_role("status")).to_contain_text(f"Won by {NAMES[winner]}")
            if seat:  # the result stays, and they are told who waits
                expect(page.locator("#awaited")).to_contain_text(f"for {', '.join(NAMES[seat:])}")
                shoot(page, "awaited")
            tap(page, "#news button")
        for page in pages:
            expect(page.locator("#table")).to_have_attribute("data-game", str(number + 1))

    with host.running():
        links = start(pages[0], host.url, NAMES, hand_size="3")
        for page, link in zip(pages, links, strict=True):
            page.goto(link)
        finish_and_go_on(1)
        play(host, pages, links[0], turns=1)
    expect(pages[1].locator("#trouble")).to_be_visible()
    with host.running():
        finish_and_go_on(2)
        finish_and_go_on(3)
    assert [page.url for page in pages] == links


def test_who_begins_is_kept_for_the_next_game(host, page):
    box = {"meadow": "Mohn 1, Rose 1", "die": "1"}
    with host.running():
        (link,) = start(page, host.url, ["", "", "Cleo"], game=bella.ID, first="3", **box)
        page.goto(link)
        for _ in range(4):
            assert host.match(link).state_at(0).turn == 2
            while not (match := host.match(link)).winners:
                if match.seat_to_act == 2:
                    caught_up(page, match)
                    take_turn(page, match)
            tap(page, "text=Next game")


def test_bots_move_with_no_page_open_and_after_a_restart(host):
    match = Match.start(kota.Rules(4), seed=1)
    person = (match.to_act + 3) % 4
    (link, *_) = host.seat_links(match, Settings(bots=tuple({0, 1, 2, 3} - {person})))
    with host.running():
        deadline = time.monotonic() + 60  # only so that a failure ends
        while host.match(link).to_act != person and time.monotonic() < deadline:
            time.sleep(0.05)
    assert len(host.match(link).history) == 3


def test_all_see_that_hints_are_on_and_a_review_follows_the_game(host, phone):
    hands = map(kota.parse_cards, ["3/4 5/8", "5/6"])
    match = Match.from_state(kota.position(kota.Rules(2), hands, to_act=0), names=NAMES[:2])
    links, pages = host.seat_links(match, Settings(hints=True)), [phone(), phone()]
    with host.running():
        for page, link in zip(pages, links, strict=True):
            page.goto(link)
            expect(page.get_by_text("Hints are on")).to_be_in_viewport()
        expect(pages[1].get_by_role("button", name="Hint")).to_be_disabled()
        pages[0].get_by_role("button", name="Hint").tap()
        expect(pages[0].locator("#hint")).to_contain_text("5/8, which wins for certain. Nobody")
        expect(pages[0].locator("[aria-pressed=true]")).to_have_attribute("data-card", "5/8")
        shoot(pages[0], "hint")
        for card in ("5/8", "3/4"):
            pages[0].locator(f'[data-card="{card}"]').tap()
        tap(pages[0], "[data-play]")
        play(host, pages, links[0])
        pages[0].get_by_text("The moments that decided it").tap()
        expect(pages[0].locator(".moment h2")).to_have_text("Ana")
        expect(pages[0].locator(".moment")).to_contain_text("Better: 5/8, which wins for certain.")
        shoot(pages[0], "review")
        pages[0].get_by_text("Back to the table").tap()
        expect(pages[0].get_by_role("status")).to_contain_text("Won by Ben")
