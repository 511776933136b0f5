"""The translations of the site's scripts are complete and current."""

import runpy
from types import SimpleNamespace

import pytest

from flowerrules import render
from tools import ROOT
from tools.catalogues import faults

# By its path, since its package needs Sphinx.
translations = SimpleNamespace(**runpy.run_path(ROOT / "docs/_ext/ruledocs/translations.py"))


@pytest.mark.parametrize("language", sorted({"de", "id", *translations.catalogues()}))
def test_no_entry_is_missing_or_stale(language):
    assert list(faults(translations.catalogues()[language], translations.template())) == []


def test_a_missing_entry_and_a_stale_one_are_caught():
    catalogue = translations.catalogues()["de"]
    catalogue.delete("Undo")
    catalogue.add("Redo", "Wiederholen")
    assert sorted(faults(catalogue, translations.template())) == [
        "missing: (None, 'Undo')",
        "stale: (None, 'Redo')",
    ]


def test_the_scripts_speak_the_languages_that_they_share_with_the_library(monkeypatch):
    monkeypatch.setattr(render, "LANGUAGES", ("en", "de", "xx"))
    texts = translations.by_language()
    assert list(texts) == ["en", "de"]
    assert texts["de"]["Pass"] == "Passen"


def test_a_text_inside_a_template_string_is_collected():
    assert "Allowed." in translations.template()
