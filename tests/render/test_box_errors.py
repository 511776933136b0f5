"""An error in a typed meadow or die names the item and the cause, in the reader's language."""

import pytest

from flowerrules import InvalidRecordError, InvalidSetupError
from flowerrules.bella_bluemchen import parse_die, parse_meadow

SLIPS = [
    (parse_meadow, "Mohn 3, Klee 4 Rose 2", "'Klee 4' + 'Rose 2'", "Komma", "koma"),
    (parse_meadow, "Mohn 3, Klee", "'Klee'", "Anzahl", "jumlahnya"),
    (parse_meadow, "Mohn 2.Rose 3, Klee 1", "'Mohn 2.Rose'", "Ziffer", "angka"),
    (parse_meadow, "Rose 3 Mohn Klee 2", "'Mohn Klee'", "mehrere Wörter", "beberapa kata"),
    (parse_meadow, "a 1, " * 65, "64", "Zu viele Felder", "terlalu banyak petak"),
    (parse_meadow, "a" * 10_001, "000", "zu lang", "terlalu panjang"),
    (parse_die, "1 2 34", "'34'", "eine Seite", "satu sisi"),
    (parse_die, "1, 2, bela", "'bela'", "Augenzahl", "mata dadu"),
    (parse_die, "1 " * 65, "64", "Zu viele Würfelseiten", "terlalu banyak sisi dadu"),
]


@pytest.mark.parametrize(
    ("parse", "text", "item", "german", "indonesian"), SLIPS, ids=[slip[3] for slip in SLIPS]
)
def test_each_slip_is_named_in_each_language(parse, text, item, german, indonesian):
    for language, cause in {"en": "", "de": german, "id": indonesian}.items():
        with pytest.raises(InvalidRecordError) as error:
            parse(text, language=language)
        assert item in str(error.value)
        assert cause in str(error.value)


@pytest.mark.parametrize("parse", [parse_meadow, parse_die])
def test_an_unknown_language_is_refused(parse):
    with pytest.raises(InvalidSetupError, match="there is no language 'fr'"):
        parse("", language="fr")
