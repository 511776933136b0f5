import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

import flowerrules
from flowerrules.typed_input import questions as lookup
from tests.typed_input.test_questions import FINDS, FIRST, TRIES

AWKWARD = [
    "constructor",
    "__proto__",
    "<b>",
    "",
    "李",
    "STRAßE 1-2-3",
    "don\u2019t 1-2",
    "Kota Bunga",
]


def search_results(site, page, question):
    page.goto(f"{site.url}/search.html?q={quote(question)}")
    return [
        a.get_attribute("href").partition("#")[2] for a in page.locator("#rule-results a").all()
    ]


def test_an_id_leads_to_its_clause(site, page):
    clause = flowerrules.clause("kota.beat.higher-number")
    assert search_results(site, page, clause.id) == [clause.id]
    expect(page.locator("#rule-results .context")).to_have_text(clause.text)
    page.locator("#rule-results a").click()
    expect(page.get_by_role("heading", name=clause.title)).to_be_in_viewport()


def test_pages_are_found_without_their_pictures_labels(site, page):
    search_results(site, page, "Bella Blumchen")
    expect(page.locator("#search-results a[href^='bella-bluemchen.html']").first).to_be_visible()
    search_results(site, page, "tulip")
    expect(page.locator(".search-summary")).to_contain_text("Search finished")
    pages = page.locator("#search-results li")
    expect(pages.filter(has_not=page.locator(".context"))).to_have_count(0)
    snippets = " ".join(page.locator("#search-results .context").all_inner_texts())
    assert "tulip" in snippets
    assert not re.search(r"poppy\d?tulip|Try it", snippets)


def test_a_name_of_the_api_is_found_first(site, page):
    for name in ("load_match", "Match.play"):
        assert search_results(site, page, name)[0] == f"flowerrules.{name}"


def ask(page, question):
    page.locator(".sidebar-search").fill(question)
    with page.expect_navigation():
        page.keyboard.press("Enter")
    return page.locator("#rule-results li").first


@pytest.mark.parametrize(
    ("language", "who_starts", "headings"),
    [
        ("en", "who starts", ["Rules", "Pages"]),
        ("de", "wer fängt an", ["Regeln", "Seiten"]),
        ("id", "siapa yang mulai", ["Aturan", "Halaman"]),
    ],
)
def test_the_search_box_answers_as_the_command_does(site, page, language, who_starts, headings):
    root = site.url if language == "en" else f"{site.url}/{language}"
    page.goto(f"{root}/kota-bunga.html")
    expect(ask(page, who_starts)).to_contain_text("kota.opening.holder")
    page.goto(f"{root}/bella-bluemchen.html")
    expect(ask(page, who_starts)).to_contain_text("bella.setup.first")
    expect(ask(page, who_starts)).to_contain_text("bella.setup.first")  # it keeps to the game
    expect(page.locator("#rule-results h2, #search-results h2")).to_have_text(headings)

    questions = [*(trial["question"] for trial in TRIES), *FINDS, *FIRST, *AWKWARD]
    for game in (None, "kota", "bella"):
        script = "([questions, game]) => questions.map((question) => searchRules(question, game))"
        for question, ids in zip(questions, page.evaluate(script, [questions, game]), strict=True):
            assert ids == [entry.id for entry in lookup.search(question, language, game)], question
