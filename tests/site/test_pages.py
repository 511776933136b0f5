import re

from tests.docs.examples import copied
from tools import ROOT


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


def test_a_clause_leads_to_every_function_that_decides_it(site, page):
    page.goto(f"{site.url}/kota-bunga.html")
    links = page.locator('[id="kota.turn.order"] a[href*="#code.kota_bunga"]').all_text_contents()
    assert {"check_turn", "next_in_trick"} <= set(links)


def test_functions_of_one_name_are_told_apart_by_their_modules(site, page):
    page.goto(f"{site.url}/kota-bunga.html")
    links = page.locator('[id="kota.setup.deck"] a[href*="#code.kota_bunga"]').all_text_contents()
    assert {"boundary.deck", "setup.deck"} <= set(links)
