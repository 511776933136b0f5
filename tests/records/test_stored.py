"""Files that a release wrote. Every later release must open them: add files, never change one."""

import pickle
from pathlib import Path

import pytest

from flowerrules import Match, action_from_json, from_json, load_match
from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from tests.helpers import played_on

FOLDER = Path(__file__).with_name("format-1")
OWN_BOX = [("Tränendes Herz", 4), ("stone", 0), ("<script>", 2), ("daisy", 3)]
BELLA_RULES = bella.Rules(2, True, OWN_BOX, [1, 2, 2, bella.BELLA], False, False)
STORED = {
    "kota": (kota.Rules(3, True), 2**100 + 7, ["Zoë", "李", "A&B"], 12),
    "bella": (BELLA_RULES, 7, ["Bella", "Zoë"], 6),
}


@pytest.mark.parametrize("name", STORED)
def test_format_1_opens_whole(name):
    rules, seed, names, moves = STORED[name]
    match = played_on(Match.start(rules, seed=seed, names=names), moves=moves)
    assert load_match((FOLDER / f"{name}.json").read_bytes()) == match
    assert load_match((FOLDER / f"{name}.txt").read_bytes()).with_seed(seed) == match
    assert pickle.loads((FOLDER / f"{name}.pickle").read_bytes()) == match

    *documents, action = (FOLDER / f"{name}-values.jsonl").read_bytes().splitlines()
    for text, value in zip(documents, (rules, match.state, match.view(match.to_act)), strict=True):
        assert from_json(text, type(value)) == value
    assert action_from_json(action, match.game) == match.legal_actions[0]
