"""The players' pages in each language: on a screen, and printed."""

import re

import pytest
from playwright.sync_api import expect

import flowerrules
from flowerrules import render
from tests.site.english import ENGLISH
from tests.site.server import SITE_DIR

GAMES = ("kota-bunga", "bella-bluemchen")
PAGES = ("index", *GAMES, *(f"play-{game}" for game in GAMES), "scoresheet", "house-rules")
PAGES += ("rulings",)
FOLDERS = {"en": "", "de": "de/", "id": "id/"}
TRANSLATED = ("de", "id")
SMALL_PHONE = (320, 568, "light")

# Each text that is shown or read aloud. A transcript's notation is English in every language.
TEXTS = """() => {
    const texts = [document.title];
    for (const element of document.body.querySelectorAll(":not(script, style, textarea)")) {
        if (element.closest("symbol, .editions")) continue;
        for (const name of ["aria-label", "title", "placeholder"]) {
            texts.push(element.getAttribute(name) ?? "");
        }
        for (const node of element.childNodes) {
            if (node.nodeType === Node.TEXT_NODE) texts.push(node.data);
        }
    }
    return texts.map((text) => text.replace(/\\s+/g, " ").trim());
}"""
# What is rightly the same in English and in a translation.
NAMES = re.compile(
    r"Kota Bunga|Bella Blümchen|flowerrules|Furo|https://\S+|alijaya"
    r"|\b(Bella|Ana|Ben|Cleo|Dewi|Emil|Fajar|Gita|Hanna)\b"
)
SHARED_WORDS = {"de": {"rose"}, "id": {"tulip"}}


def visit(site, page, language, name):
    page.goto(f"{site.url}/{FOLDERS[language]}{name}.html")


def english_in(texts, original_texts, language):
    """The texts that have a common English word, or that are the same as on the English page."""
    found = set()
    for text in texts:
        words = set(re.findall(r"[^\W\d]{2,}", NAMES.sub("", text).lower()))
        words -= SHARED_WORDS[language]
        if words and (text in original_texts or any(map(ENGLISH.fullmatch, words))):
            found.add(text)
    return found


@pytest.mark.parametrize("name", PAGES)
def test_a_translation_has_no_english_and_the_same_anchors(site, page, name):
    def anchors():
        return set(page.locator("a.headerlink").evaluate_all("all => all.map(a => a.hash)"))

    visit(site, page, "en", name)
    original_texts = set(page.evaluate(TEXTS))
    original_anchors = anchors()
    expect(page.locator(".translated")).to_have_count(0)
    for language in TRANSLATED:
        assert english_in(original_texts, set(), language)  # the check does see English
        visit(site, page, language, name)
        assert page.locator("html").get_attribute("lang") == language
        assert english_in(page.evaluate(TEXTS), original_texts, language) == set()
        assert anchors() == original_anchors
        expect(page.locator(".translated")).to_contain_text(re.compile("Sprachmodell|model bahasa"))


@pytest.mark.parametrize("language", TRANSLATED)
def test_each_clause_is_in_the_librarys_words(site, page, language):
    for game in GAMES:
        visit(site, page, language, game)
        prefix = game.partition("-")[0]
        for clause in flowerrules.clauses():
            if clause.id.startswith(prefix):
                section = page.locator(f'[id="{clause.id}"]')
                title = section.locator("h3").text_content().removesuffix("¶")
                text = section.locator("p:not(.admonition-title)").first.text_content()
                assert f"{title}. {text}" == render.explain(clause, language=language)


def test_changing_the_language_keeps_the_readers_place(site, page):
    page.goto(f"{site.url}/kota-bunga.html#kota.pass.binding")
    for name, folder in (("Deutsch", "de/"), ("Bahasa Indonesia", "id/"), ("English", "")):
        page.get_by_role("link", name=name, exact=True).click()
        expect(page).to_have_url(f"{site.url}/{folder}kota-bunga.html#kota.pass.binding")
        expect(page.locator('[id="kota.pass.binding"] h3')).to_be_in_viewport()


@pytest.mark.parametrize("language", TRANSLATED)
def test_a_translation_links_to_what_it_does_not_copy(language):
    folder = SITE_DIR / language
    assert {path.stem for path in folder.rglob("*.html")} == {*PAGES, "search"}
    assert not [*folder.rglob("*.whl"), *folder.rglob("*.wasm")]
    assert 'href="../tutorial.html"' in (folder / "index.html").read_text(encoding="utf-8")
    for path in folder.glob("*.html"):
        for target in re.findall(r'(?:href|src)="([^"#?:]+)["#?]', path.read_text("utf-8")):
            assert (folder / target).exists(), (path.name, target)


@pytest.mark.parametrize("page", [SMALL_PHONE], indirect=True)
def test_no_page_scrolls_sideways_on_a_phone(site, page):
    pages = [(language, name) for language in FOLDERS for name in PAGES]
    for language, name in [("en", "genindex"), ("en", "py-modindex"), *pages]:
        visit(site, page, language, name)
        assert page.evaluate("document.documentElement.scrollWidth") <= 320, (language, name)


@pytest.mark.parametrize("language", FOLDERS)
@pytest.mark.parametrize("game", GAMES)
def test_a_games_page_prints_on_one_sheet(site, page, game, language):
    visit(site, page, language, game)
    page.emulate_media(media="print")
    steps = page.locator("#how-to-play ol > li")
    assert steps.count() >= 5
    for part in [*steps.all(), page.locator("#how-to-play svg"), page.locator(".on-sheet").first]:
        expect(part).to_be_visible()
    expect(page.locator("#words")).to_be_hidden()
    sides = re.findall(rb"/Type\s*/Page\b", page.pdf(format="A4"))
    assert len(sides) in (1, 2)


# What stays put on the screen is printed on every side, over the text.
FLOATING = """() => [...document.body.querySelectorAll("*")]
    .filter((element) => getComputedStyle(element).position === "fixed")
    .filter((element) => element.checkVisibility({ opacityProperty: true }) && element.innerText)
    .map((element) => element.className)"""


@pytest.mark.parametrize("name", [*GAMES, "rulings"])
def test_nothing_is_printed_over_the_text_after_scrolling_back_up(site, page, name):
    visit(site, page, "en", name)
    page.evaluate("scrollTo({ top: 2000, behavior: 'instant' })")
    page.evaluate("() => new Promise(requestAnimationFrame).then(() => {})")
    page.mouse.wheel(0, -1000)
    expect(page.locator(".back-to-top")).to_be_visible()
    page.emulate_media(media="print")
    assert page.evaluate(FLOATING) == []
