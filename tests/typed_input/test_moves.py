from random import Random

import pytest

from flowerrules import Scoresheet, candidates
from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules._games import game_of
from tests.helpers import after, cards, meadow, table

HAND = table("3/7 7/8 2/7 1/5 4/5 9/10 2/10", "1/2", "1/3", "1/4", "1/6", trick=[(4, "2/4")])
SEVENS = ["3/7 7/8", "2/7 7/8"]


def meant(view, text, **language):
    found = candidates(view, text, **language)
    return [game_of(view).format_action(view.rules, action) for action in found]


@pytest.mark.parametrize(
    ("texts", "actions"),
    [
        ("77|7 7|two sevens|Two 7s|a pair of sevens|2x7|zwei Siebenen|zwei 7er|7x2", SEVENS),
        ("777|three 7's|drei Siebenen|tiga angka 7", ["2/7 3/7 7/8"]),
        ("5|five|a five|eine Fünf|lima", ["1/5", "4/5"]),
        ("8|8.| 8 |87|78", ["7/8"]),
        ("1010|10 10|zwei Zehner", ["2/10 9/10"]),
        ("37 78|73, 87|3/7 78", ["3/7 7/8"]),
        ("910", ["9/10"]),
        ("2 7|dua tujuh", [*SEVENS, "2/7"]),  # two sevens, or the card
        ("sevens|7s|Siebener", [*SEVENS, "2/7 3/7 7/8"]),
        ("three threes|three 5s|a pair|triple|ein Paar", []),
        ("3 7|three seven|drei Sieben|tiga tujuh|3 seven", ["2/7 3/7 7/8", "3/7"]),
        ("2 10", ["2/10 9/10", "2/10"]),
        ("dua kartu angka 7", SEVENS),
        ("p|P|pass|passen|Ich passe.|lewat", ["pass"]),
        ("3|66|7777|37 27|what||p p", []),
        ("3/7 2/7", ["2/7 3/7"]),  # exact, and so given though it is not legal
    ],
)
def test_short_words_for_my_own_hand(texts, actions):
    for text in texts.split("|"):
        assert (text, meant(kota.view(HAND, 0), text)) == (text, actions)


def test_what_is_legal_does_not_choose_between_two_readings():
    view = kota.view(table("3/5 4/5 5/6 1/2", "7/8", trick=[(1, "3/8")]), 0)
    assert meant(view, "3 5") == ["3/5 4/5 5/6", "3/5"]
    assert meant(view, "three fives") == ["3/5 4/5 5/6"]
    assert meant(kota.view(table("3/5 3/6 1/2", "7/8"), 0), "three threes") == []


@pytest.mark.parametrize(
    ("hand", "texts", "actions"),
    [
        ("3/7 7/8 5/7", "3 7|three seven|drei sieben|tiga tujuh", ["3/7 5/7 7/8", "3/7"]),
        ("3/4 3/5 3/6", "3 3|three three|drei drei", ["3/4 3/5", "3/5 3/6", "3/4 3/5 3/6"]),
        ("2/5 2/6 2/7 3/8 3/9", "3x2|3 * 2|drei mal zwei", ["2/5 2/6 2/7", "3/8 3/9"]),
        ("2/5 2/6 2/7 3/8 3/9", "3x2s|three twos|tiga kartu 2", ["2/5 2/6 2/7"]),
        ("1/7 2/7 5/7", "a pair of 7|ein Paar sieben|sepasang tujuh", ["1/7 2/7", "2/7 5/7"]),
        ("1/7 2/3 4/5", "seven one|7 1|one seven|a seven", ["1/7"]),
    ],
)
def test_no_reading_is_passed_over(hand, texts, actions):
    view = kota.view(table(hand, "9/10", "1/2", "1/3", "1/4"), 0)
    for text in texts.split("|"):
        assert (text, meant(view, text)) == (text, actions)


@pytest.mark.parametrize(
    "words",
    [
        "one two three four five six seven eight nine ten",
        "eins zwei drei vier fünf sechs sieben acht neun zehn",
        "satu dua tiga empat lima enam tujuh delapan sembilan sepuluh",
    ],
    ids=["en", "de", "id"],
)
def test_words_and_digits_have_the_same_readings(words):
    rng = Random(words)
    forms = ["{0}", "{0} {1}", "{0} {0}", "{0} {0} {0}", "{0}, {0}", "{0} + {0}", "{0} x {1}"]
    forms += ["{0} mal {1}", "{0} kartu {1}", "a {0}", "pair {0}", "{0} {1} {1}"]
    ambiguous = 0
    for _ in range(60):
        state = kota.new_game(kota.Rules(3), rng)
        state = after(state, "1/2")
        view = kota.view(state, state.to_act)
        card = rng.choice(view.hand)
        numbers = rng.sample([card.low, card.high], 2)
        for form in forms:
            in_digits = meant(view, form.format(*numbers))
            spelt = form.format(*(words.split()[number - 1] for number in numbers))
            assert (spelt, meant(view, spelt)) == (spelt, in_digits)
            ambiguous += form == "{0} {1}" and len(in_digits) > 1
    assert ambiguous > 2


def test_for_another_player_it_is_any_unseen_cards():
    rules = kota.Rules(3, hand_size=2)
    view = Scoresheet.start(rules, first=0, seat=0, hand=cards("1/2 2/4")).play("1/2").view
    assert meant(view, "33") == ["1/3 2/3", "1/3 3/4", "2/3 3/4"]
    assert meant(view, "4") == ["1/4", "3/4"]
    assert meant(view, "24") == []


@pytest.mark.parametrize(
    ("state", "texts", "actions"),
    [
        (meadow(), "3|drei|tiga|three", ["roll 3"]),
        (meadow(), "Bella|b", ["roll bella"]),
        (meadow(), "6|Mohn", []),
        (after(meadow(), "roll bella"), "Mohn|popi|poppy|move mohn|po", ["move poppy"]),
        (after(meadow(), "roll bella"), "mawar|Rose!", ["move rose"]),
        (after(meadow(), "roll 1"), "mawar", []),
        (after(meadow(), "roll 1", "move poppy"), "Klee", ["reveal clover"]),
        (
            after(meadow(up=(0, 1), meadow=[("Mohn", 2), ("Moos", 2)]), "roll bella"),
            "mo",
            ["move Mohn", "move Moos"],
        ),
        (
            after(meadow(up=(0, 1), meadow=[("Mohn", 2), ("poppy", 2)]), "roll bella"),
            "Mohn",
            ["move Mohn"],
        ),
        (
            after(meadow(up=(0, 1), meadow=[("Mohn", 2), ("x", 2)]), "roll bella"),
            "poppy",
            ["move Mohn"],
        ),
    ],
)
def test_short_words_in_bella_bluemchen(state, texts, actions):
    for text in texts.split("|"):
        assert (text, meant(bella.view(state, 0), text)) == (text, actions)


def test_the_start_of_a_flower_is_read_in_the_readers_language():
    view = bella.view(after(meadow(), "roll bella"), 0)
    assert meant(view, "g", language="de") == ["move daisy", "move bluebell"]
    assert meant(view, "g") == []
