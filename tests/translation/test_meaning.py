"""Words that a rule's meaning turns on, and words that mislead. All are model-translated."""

import re

import pytest

from flowerrules import bella_bluemchen as bella
from flowerrules import clause, render
from flowerrules import kota_bunga as kota
from tests.helpers import act, after, meadow, table
from tests.translation.test_languages import everything
from tools import ROOT


@pytest.mark.parametrize(
    ("language", "id", "words"),
    [
        ("de", "bella.setup.first", "die jüngste Person"),
        ("de", "kota.hand.either-number", "Eine der beiden Zahlen zählt."),
        ("id", "kota.hand.either-number", "Salah satu dari dua angkanya yang dipakai."),
        ("de", "kota.set.lone-card", "zählt die höhere Zahl."),
        ("id", "kota.set.lone-card", "memakai angkanya yang lebih besar."),
        ("de", "kota.beat.more-cards", "Mehr Karten schlagen weniger."),
        ("de", "kota.pass.free", "Liegt ein Satz auf dem Tisch"),
        ("id", "bella.turn.steps", "wajib"),
        ("id", "bella.move.free", "petak tempatnya berdiri"),
        ("de", "kota.view.public", "Alle wissen, wie viele"),
    ],
)
def test_a_clause_says_what_the_rule_says(language, id, words):
    assert words in render.explain(clause(id), language=language)


PAIR = table("1/8 6/8 1/3", "1/2", "3/4", trick=[(2, "2/9 3/9")])


@pytest.mark.parametrize(
    ("language", "state", "action", "words"),
    [
        ("de", after(meadow(), "roll 1"), "move rose", "vom Feld Gänseblümchen zum Feld Mohn"),
        ("de", after(meadow(), "roll 1"), "roll 1", "kein Wurf"),
        ("de", PAIR, "1/8 6/8", "Der Satz 1/8 6/8 hat den Wert 8"),
        ("id", meadow(), "roll 6", "bukan 6"),
        ("id", PAIR, "1/3", "hanya 1 kartu"),
    ],
    ids=range(5),
)
def test_a_refusal_is_grammatical(language, state, action, words):
    game = kota if isinstance(state, kota.State) else bella
    assert words in render.explain(game.check(state, act(state, action)), language=language)


def test_a_player_who_is_out_has_no_cards_left():
    won = kota.TrickWon(0, leader=1)
    assert "kartunya sudah habis" in render.sentence(won, kota.Rules(3), language="id")


@pytest.mark.parametrize(
    ("language", "misleading"),
    [
        ("de", r"Ein Tisch kann|der Tisch es|An diesem Tisch|bindet|Kind"),
        ("id", r"(?i)rangkaian|menimpali|padang(?! bunga)|mengikat|bila perlu|lagi sebentar"),
    ],
)
def test_no_term_is_one_that_players_would_not_say(language, misleading):
    table_words = (ROOT / "examples/web_table/web_table/texts.toml").read_text(encoding="utf-8")
    assert re.findall(misleading, "\n".join([*everything(language), table_words])) == []
