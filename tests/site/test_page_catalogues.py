"""The translations of the players' pages are complete and current."""

import pytest

from tools import site_catalogues
from tools.catalogues import faults


@pytest.fixture(scope="module")
def templates():
    return site_catalogues.english()


@pytest.mark.parametrize("language", ["de", "id"])
def test_no_entry_is_missing_or_stale(templates, language):
    for domain, template in templates.items():
        assert list(faults(site_catalogues.load(language, domain), template)) == []


def test_a_missing_entry_and_a_stale_one_are_caught(templates):
    catalogue = site_catalogues.load("de", "pages")
    catalogue.delete("How to play")
    catalogue.add("How to cheat", "So wird geschummelt")
    assert sorted(faults(catalogue, templates["pages"])) == [
        "missing: (None, 'How to play')",
        "stale: (None, 'How to cheat')",
    ]
