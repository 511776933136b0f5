"""Files that a release wrote. Every later release must open them: add files, never change one."""

import gzip
import pickle
from pathlib import Path

import pytest

from flowerrules import Match, action_from_json, from_json, load_match, playtest
from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from tests.helpers import played_on
from tests.stability import stored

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


def unzipped(name):
    return gzip.decompress((FOLDER / name).read_bytes())


def test_a_seed_gives_the_same_game_and_all_of_it_is_written_byte_for_byte_as_format_1():
    assert stored.everything_written().split("\n") == unzipped("everything.txt.gz").decode().split(
        "\n"
    )


def test_every_kind_of_pickle_of_format_1_loads():
    loaded, fresh = pickle.loads(unzipped("everything.pickle.gz")), stored.everything_to_pickle()
    assert (loaded[1:], hash(tuple(loaded[1:]))) == (fresh[1:], hash(tuple(fresh[1:])))
    old, new = loaded[0], fresh[0]  # a playtest, whose intervals were each for itself
    assert (old.lengths, old.intervals) == (new.lengths, 1)
    assert [each.value for each in old.by_place] == [each.value for each in new.by_place]
    assert "place 1 (begins)" in str(old)
    change = playtest.compare(old, new).by_turn_order[0]
    assert change.value == 0
    assert change.high >= playtest.compare(new, new).by_turn_order[0].high
    violation, report = pickle.loads((FOLDER / "reports.pickle").read_bytes())
    assert (violation.reason, report.passed, report.ok) == ("leader-passes", 4, True)
    assert str(report).endswith("4 passed, 0 failed, 0 skipped")


def test_every_function_and_class_that_format_1_could_pickle_loads():
    for line in (FOLDER / "pickled-names.txt").read_text(encoding="utf-8").splitlines():
        module, name = line.split()
        assert pickle.loads(f"c{module}\n{name}\n.".encode()).__name__ == name
