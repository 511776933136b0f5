import pytest

from flowerrules.cli.keywords import Keyword, keyword_in

SPELLINGS = {
    Keyword.QUIT: "quit q exit ende beenden keluar",
    Keyword.UNDO: "undo zurück zurueck zuruck rückgängig batal",
    Keyword.HINT: "hint tipp saran",
    Keyword.HELP: "? help hilfe bantuan",
    Keyword.HAND: "hand karten kartu",
    Keyword.YES: "yes y ja j ya iya Ja!",
    Keyword.NO: "no n nein tidak t",
}


@pytest.mark.parametrize("keyword", Keyword)
def test_a_keyword_is_understood_in_every_language(keyword):
    for word in SPELLINGS[keyword].split():
        assert keyword_in(word) is keyword, word


@pytest.mark.parametrize("line", ["", "p", "1/2", "undo that", "quit" + " " * 30 + "it"])
def test_other_lines_are_no_keywords(line):
    assert keyword_in(line) is None


def test_a_keyword_may_follow_any_number_of_spaces():
    assert keyword_in(" " * 30 + "undo") is Keyword.UNDO


def test_a_long_line_is_not_folded(monkeypatch):
    monkeypatch.delattr("flowerrules.cli.keywords.fold")
    assert keyword_in("a" + "\u0301\u0316" * 40_000) is None
