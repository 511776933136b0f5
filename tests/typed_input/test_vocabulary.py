import subprocess
import sys

import pytest

from flowerrules import InvalidRecordError, load_match
from flowerrules.typed_input import vocabulary
from flowerrules.typed_input.numbers import in_digits
from flowerrules.typed_input.questions import search
from tests.typed_input.test_transcripts import GAMES


@pytest.mark.parametrize(
    "meanings",
    [
        (vocabulary.PASS, vocabulary.SINGLE, vocabulary.PAIR, vocabulary.TRIPLE),
        (*vocabulary.NUMBERS, *vocabulary.NUMBER_PLURALS, vocabulary.PASS, vocabulary.TIMES),
        (vocabulary.YES, vocabulary.NO, vocabulary.NONE),
    ],
)
def test_no_word_has_two_meanings(meanings):
    words = [word for meaning in meanings for word in meaning]
    assert len(words) == len(set(words))


def test_number_words_of_every_language_become_digits():
    assert in_digits("zwo fuenfer, tiga 7er, ten's, siebner") == "2 5s, 3 7s, 10s, 7s"


@pytest.mark.parametrize(
    ("word", "question", "language"),
    [("Hausregel", "um Plätze weiterspielen", "de"), ("tambahan", "ikut lagi setelah lewat", "id")],
)
def test_a_house_rule_comes_first_only_if_it_is_asked_for(word, question, language):
    assert ".house." in search(f"{word} {question}", language)[0].id
    assert ".house." not in search(question, language)[0].id


@pytest.mark.parametrize(
    ("lines", "has_advice"),
    [
        ("Bella: orchid\nFace up: rose, poppy", True),
        ("Bella: daisy\nFace up: rose, orchid", True),
        ("Bella: daisy\nFace up: rose, poppy\nA: roll 1, move orchid", True),
        ("Bella: daisy\nFace up: rose", False),
        ("Bella: daisy\nFace up: rose, poppy\nA: the meadow has", False),
        ("Bella: daisy\nFace up: rose, poppy\nA: roll the meadow has", False),
    ],
)
def test_only_an_error_about_a_flower_says_that_the_meadow_is_assumed(lines, has_advice):
    with pytest.raises(InvalidRecordError) as error:
        load_match(f"Game: bella-bluemchen\nPlayers: A, B\n{lines}")
    assert ("This meadow is our assumption" in str(error.value)) == has_advice


def test_a_transcript_with_a_result_loads_no_pictures():
    code = (
        "import sys, flowerrules as f; f.load_match(sys.stdin.buffer.read()); print(*sys.modules)"
    )
    transcript = (GAMES / "bella-tie.txt").read_bytes() + b"\nResult: a tie\n"
    modules = subprocess.check_output([sys.executable, "-c", code], input=transcript).split()
    assert b"flowerrules.typed_input.transcript.results" in modules
    assert b"flowerrules.render" not in modules
