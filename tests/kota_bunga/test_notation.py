import pytest

from flowerrules import InvalidRecordError
from flowerrules import kota_bunga as kota
from tests.helpers import raises

RULES = kota.Rules(2)


@pytest.mark.parametrize(
    "text",
    ["2/5 2/7", "7/2 5/2", " 2-5,2-7 ", "2 / 5; 2\u20137;", "2/5\xa02/7\r\n", "2/5\t2/7 # a pair"],
)
def test_typed_cards_are_forgiven(text):
    action = kota.parse_action(RULES, text)
    assert action == kota.Play([kota.Card(2, 5), kota.Card(2, 7)])
    assert kota.format_action(RULES, action) == "2/5 2/7"


def test_passes_and_word_processors():
    assert kota.parse_action(RULES, " PASS ") == kota.Pass()
    assert kota.parse_action(RULES, "½") == kota.Play([kota.Card(1, 2)])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "found no text"),
        ("pas", "'pas' is not a card such as 2/5; did you mean 'pass'?"),
        ("1/2/3", "'1/2/3' is not a card"),
        ("3/3", "its two numbers must differ"),
        ("1/11", "from 1 to 10, not 11"),
        ("1/" + "9" * 5000, "is not a card"),
        ("1/2 " * 46, "too many cards: the limit is 45"),
        ("\x1b[2J", r"'\x1b[2j' is not a card"),
        (None, "expected text"),
    ],
    ids=range(9),
)
def test_unreadable_text_names_its_cause(text, cause):
    with raises(cause, InvalidRecordError):
        kota.parse_action(RULES, text)
