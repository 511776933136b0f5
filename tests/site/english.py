"""Finding English on a board or the scoresheet, when the page is in another language."""

import re

# Words of our English sentences that are neither German nor Indonesian.
ENGLISH = re.compile(
    r"\b(the|is|are|to|of|and|or|not|no|it|you|your|with|play|plays|passes|cards?|game|wins|"
    r"worth|trick|rolls?|moves?|takes|turns?|flowers?|face|step|line|next|back|again|reader|"
    r"allowed|refused|try|loading|starting|rules|undo|daisy|poppy|violet|clover)\b",
    re.IGNORECASE,
)

# All that is shown or read aloud. A transcript has English keywords in every language, and
# what is marked as English is folded away.
_ALL_TEXT = """(element) => {
    const copy = element.cloneNode(true);
    for (const part of copy.querySelectorAll("textarea, style, details [lang=en]")) part.remove();
    const texts = [];
    for (const part of copy.querySelectorAll("*")) {
        texts.push(part.getAttribute("aria-label"), part.getAttribute("placeholder"));
        part.after(" ");
    }
    return [copy.textContent, ...texts].join(" ");
}"""


def assert_no_english(locator):
    text = locator.evaluate(_ALL_TEXT)
    assert text.strip()
    assert not ENGLISH.findall(text), text
