"""``questions.json`` is model-written, by a reader who had seen the rules but no search words."""

import json
import re
from pathlib import Path

import pytest

from flowerrules import lookup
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


def first_three(question):
    return re.findall(r"\[([a-z]+\.[a-z.-]+)\]", run("rules", question).output)[:3]


def test_every_clause_and_ruling_has_players_words():
    assert lookup.PLAYERS_WORDS.keys() == lookup.entries().keys()


@pytest.mark.parametrize(("question", "answer"), FINDS.items())
def test_a_question_finds_its_rule(question, answer):
    assert answer in first_three(question)


def test_at_least_17_of_20_fresh_questions_are_answered_among_the_first_three():
    missed = [q for q, answers in QUESTIONS.items() if not set(answers) & set(first_three(q))]
    assert len(QUESTIONS) == 20
    assert len(missed) <= 3, missed
