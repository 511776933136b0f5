"""``questions.json`` is model-written and model-labelled. It has none of the search's examples."""

import json
import re
from pathlib import Path

import pytest

from flowerrules.render import LANGUAGES
from flowerrules.typed_input import questions as lookup
from tests.cli.helpers import run

_FILE = Path(__file__).with_name("questions.json")
TRIES = json.loads(_FILE.read_text(encoding="utf-8"))
FINDS = {
    "can I play after passing": "kota.pass.binding",
    "consecutive": "kota.ruling.runs",
    "3-4-5": "kota.ruling.runs",
    "which cards are removed with four players": "kota.ruling.four-player-deck",
    "Who begins Bella Blumchen?": "bella.setup.first",
}


FIRST = {
    "may I play again after passing?": "kota.pass.binding",
    "7 on a 7": "kota.beat.higher-number",
    "pair of 4s on pair of 4s": "kota.beat.higher-number",
    "one card on a pair": "kota.beat.more-cards",
    "do I have to play if I can?": "kota.pass.free",
    "may I sort my cards?": "kota.hand.order",
    "may I shufle the deck": "kota.setup.shuffle",
    "must I take the flowers": "bella.take.pile",
    "kota who starts": "kota.opening.holder",
    "bella who starts": "bella.setup.first",
    "Bella Blümchen: who wins": "bella.end.highest-tower",
    "kota kota.pass.free": "kota.pass.free",
    "skip my go": "kota.pass.free",
    "whats a set": "kota.set.same-number",
    "can I pass": "kota.pass.free",
    "pass on the first turn": "kota.lead.must-play",
    "can 6 people play": "kota.setup.players",
    "do we play on for second place": "kota.end.first-out",
    "house rule to play again after passing": "kota.house.passes",
}


def first_three(question):
    return re.findall(r"\[([a-z]+\.[a-z.-]+)\]", run("rules", question).output)[:3]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_clause_and_ruling_has_questions(language):
    assert not [id for id in lookup.entries() if len(lookup.questions_for(id, language)) < 2]


@pytest.mark.parametrize(("question", "answer"), FINDS.items())
def test_a_question_finds_its_rule(question, answer):
    assert answer in first_three(question)


@pytest.mark.parametrize(("question", "answer"), FIRST.items())
def test_the_published_rule_comes_first_unless_a_house_rule_is_asked_for(question, answer):
    assert first_three(question)[0] == answer


@pytest.mark.parametrize("language", LANGUAGES)
def test_nothing_that_may_say_the_opposite_comes_first_unless_it_is_asked_for(language):
    assert {id for id in lookup.entries() if ".house." in id} < lookup.preceding_clauses().keys()
    for id in lookup.preceding_clauses():
        for question in lookup.questions_for(id, language):
            first = lookup.search(question, language)[0].id
            if first in lookup.preceding_clauses():
                assert ".house." in first
                assert any(word in question.lower() for word in lookup.ASKS_FOR_HOUSE_RULE)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("asked", "opposite"),
    [("kota.pass.free", "kota.lead.must-play"), ("kota.lead.must-play", "kota.pass.free")],
)
def test_the_leader_and_the_follower_are_told_apart(language, asked, opposite):
    for question in lookup.questions_for(asked, language):
        assert lookup.search(question, language)[0].id != opposite, question


def test_a_game_that_the_question_names_overrides_the_given_one():
    assert lookup.search("who starts", game="bella")[0].id == "bella.setup.first"
    assert lookup.search("who starts Kota Bunga", game="bella")[0].id == "kota.opening.holder"


@pytest.mark.parametrize("question", ["", "?!", "kota", "xqzj", "李"])
def test_a_question_without_a_familiar_word_has_no_answer(question):
    assert lookup.search(question) == []


def test_the_right_rule_is_first_for_85_in_100_other_questions():
    missed = []
    for trial in TRIES:
        first = lookup.search(trial["question"], trial["language"], trial["game"])[0]
        if first.id not in trial["right"]:
            missed.append(trial["question"])
    assert len(missed) <= 0.15 * len(TRIES), missed


@pytest.mark.parametrize(
    ("language", "asked"),
    [
        ("en", "can I pass, can I skip, do I have to play, must I play a card"),
        ("de", "darf ich passen, muss ich legen, muss ich spielen, darf ich aussetzen"),
        ("id", "boleh pas, boleh skip ga, harus main, bisa lewat ga"),
    ],
)
def test_a_question_that_names_no_leader_gets_the_general_rule(language, asked):
    for question in asked.split(", "):
        assert lookup.search(question, language, "kota")[0].id == "kota.pass.free", question


@pytest.mark.parametrize(
    ("language", "question"),
    [
        ("en", "which number do I use for one card"),
        ("en", "can I use either number if I play one card"),
        ("de", "nur eine karte oben oder unten"),
        ("id", "keluarin satu kartu angka mana yg dipake"),
        ("id", "satu kartu pakai angka yang mana"),
        ("id", "main satu kartu angka atas atau bawah"),
    ],
)
def test_a_question_about_a_lone_card_is_not_told_that_either_number_counts(language, question):
    assert lookup.search(question, language, "kota")[0].id == "kota.set.lone-card"


def test_whether_a_set_must_be_neighbours_is_not_answered_with_no():
    assert lookup.search("kartu kembar harus sebelahan ya?", "id")[0].id == "kota.set.adjacent"
