import re
from urllib.parse import quote

from playwright.sync_api import expect

import flowerrules
from flowerrules.typed_input import questions as lookup
from tests.docs.examples import copied
from tests.typed_input.test_questions import FINDS, FIRST, QUESTIONS
from tools import ROOT


def search_results(site, page, question):
    page.goto(f"{site.url}/search.html?q={quote(question)}")
    return [
        a.get_attribute("href").partition("#")[2] for a in page.locator("#rule-results a").all()
    ]


def test_the_search_box_answers_as_the_command_does(site, page):
    for question in (*QUESTIONS, *FINDS, *FIRST, "constructor", "<b>"):
        assert search_results(site, page, question) == [
            entry.id for entry in lookup.search(question)
        ]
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


def test_clause_function_test_specification_and_theorem_lead_to_each_other(site, page):
    id = "kota.beat.higher-number"
    places = [
        ("kota-bunga.html", id),
        ("code.html", "code.kota_bunga.turn.beats"),
        ("specification.html", "spec.kota.beats"),
        ("assurance.html", "kota.theorem.strict-order"),
    ]
    sections = [(name, f'[id="{anchor}"]') for name, anchor in places]
    sections += [("code.html", f'[id^="code.tests."]:has(> .source [href$="#{id}"])')]
    for name, section in sections:
        page.goto(f"{site.url}/{name}")
        links = page.locator(section).first.locator("a").evaluate_all("all => all.map(a => a.href)")
        assert {f"{site.url}/{other}#{anchor}" for other, anchor in places} <= set(links), section
        assert any("#code.tests." in link for link in links)


def test_a_copy_button_gives_what_the_tests_paste(site, page):
    page.goto(f"{site.url}/tutorial.html")
    blocks = page.locator(":is(.doctest, .highlight-python) .copybtn").all()
    for button, (lines, _) in zip(blocks, copied(ROOT / "docs/tutorial.rst"), strict=True):
        button.click(force=True)
        assert page.evaluate("navigator.clipboard.readText()").strip() == "\n".join(lines).strip()


def test_the_reference_has_types_and_real_defaults(site, page):
    page.goto(f"{site.url}/api.html")
    signatures = " ".join(" ".join(page.locator("dt.sig").all_inner_texts()).split())
    assert "may_stay: bool = True" in signatures
    assert not re.search(r"attr_dict|NOTHING|Clause\(id|<function|<factory", signatures)
    assert "kota_bunga.Rules | bella_bluemchen.Rules" in signatures
    assert not re.search(r"(?<![.\w])(\w+) \| \1\b", signatures)


def test_a_name_of_the_api_is_found_first(site, page):
    for name in ("load_match", "Match.play"):
        assert search_results(site, page, name)[0] == f"flowerrules.{name}"


def test_a_clause_leads_to_every_function_that_decides_it(site, page):
    page.goto(f"{site.url}/kota-bunga.html")
    links = page.locator('[id="kota.turn.order"] a[href*="#code.kota_bunga"]').all_text_contents()
    assert {"check_turn", "next_in_trick"} <= set(links)
