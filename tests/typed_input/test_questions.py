"""``questions.json`` is model-written, by a reader who had seen the rules but no search words."""

import json
import re
from pathlib import Path

import pytest

from flowerrules.typed_input import questions as lookup
from tests.cli.helpers import run

_FILE = Path(__file__).with_name("questions.json")
QUESTIONS = {q["question"]: q["answers"] for q in json.loads(_FILE.read_text(encoding="utf-8"))}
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
    "skip my go": "kota.pass.free",
    "pass on the first turn": "kota.lead.must-play",
    "can 6 people play": "kota.setup.players",
    "do we play on for second place": "kota.end.first-out",
    "house rule to play again after passing": "kota.house.passes",
}


def first_three(question):
    return re.findall(r"\[([a-z]+\.[a-z.-]+)\]", run("rules", question).output)[:3]


def test_every_clause_and_ruling_has_players_words():
    assert lookup.PLAYERS_WORDS.keys() == lookup.entries().keys()


@pytest.mark.parametrize(("question", "answer"), FINDS.items())
def test_a_question_finds_its_rule(question, answer):
    assert answer in first_three(question)


@pytest.mark.parametrize(("question", "answer"), FIRST.items())
def test_the_published_rule_comes_first_unless_a_house_rule_is_asked_for(question, answer):
    assert first_three(question)[0] == answer


def test_no_question_that_does_not_ask_for_a_house_rule_gets_one_first():
    for id in lookup.DEPARTS_FROM:
        for words in lookup.PLAYERS_WORDS[id].split(", "):
            assert ".house." not in first_three(words)[0] or words == "variant"
    assert list(lookup.DEPARTS_FROM) == [id for id in lookup.entries() if ".house." in id]


def test_at_least_17_of_20_fresh_questions_are_answered_among_the_first_three():
    missed = [q for q, answers in QUESTIONS.items() if not set(answers) & set(first_three(q))]
    assert len(QUESTIONS) == 20
    assert len(missed) <= 3, missed
