"""Files that a release wrote. Every later release must open them: add files, never change one."""

import gzip
import json
import pickle
import re
from pathlib import Path
from random import Random

import pytest

from flowerrules import (
    Match,
    action_from_json,
    from_json,
    load_match,
    playtest,
    to_json,
)
from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules.bots import random_bot
from flowerrules.conformance.cases import cases_to_json, read_cases
from tests.helpers import played_on

FIRST, SECOND = FORMATS = [Path(__file__).with_name(f"format-{number}") for number in (1, 2)]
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
    assert load_match((FIRST / f"{name}.json").read_bytes()) == match
    assert load_match((FIRST / f"{name}.txt").read_bytes()).with_seed(seed) == match
    assert pickle.loads((FIRST / f"{name}.pickle").read_bytes()) == match

    *documents, action = (FIRST / f"{name}-values.jsonl").read_bytes().splitlines()
    for text, value in zip(documents, (rules, match.state, match.view(match.to_act)), strict=True):
        assert from_json(text, type(value)) == value
    assert action_from_json(action, match.game) == match.legal_actions[0]


def unzipped(path):
    return gzip.decompress(path.read_bytes())


def values(match, every=1):
    """A whole game as the values that ``everything.*`` hold of it."""
    yield from (match.rules, match)
    for index, step in enumerate(match.history):
        yield from (step.action, *step.events)
        if index % every == 0:
            state = match.state_at(index + 1)
            yield from (state, match.game.view(state, match.game.to_act(state)))


def played_again(match):
    """The game that the seed gives today, if the players choose as they did."""
    again = Match.start(match.rules, seed=match.seed)
    rng = Random(match.seed)
    while actions := again.legal_actions:
        again = again.play(actions[int(rng.random() * len(actions))])
    return again


@pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)
def test_all_that_was_written_of_whole_games_opens_and_their_seeds_give_them_again(folder):
    text = unzipped(folder / "everything.txt.gz").decode()
    games = re.findall(r"(?m)^((?:\{.*\n)+)(Game: (?:.*\n)+?)Rules\(", text)
    assert len(games) == text.count("\nGame: ") > 0
    for written, transcript in games:
        lines = written.splitlines()
        match = load_match(lines[1])
        assert match == played_again(match) == load_match(transcript).with_seed(match.seed)
        for line, value in zip(lines, values(match), strict=True):
            if value is match:
                continue
            if "format" in json.loads(line):
                assert from_json(line, type(value)) == value
            else:  # an action or an event, which other programs read
                assert json.loads(line) == json.loads(to_json(value))


@pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)
def test_every_kind_of_pickled_value_opens(folder):
    games = pickle.loads(unzipped(folder / "everything.pickle.gz"))
    for loaded in games[folder == FIRST :]:  # format 1 has a report first
        match = played_again(loaded[2])
        fresh = (match.history, *values(match, every=20))
        assert (loaded, hash(loaded)) == (fresh, hash(fresh))


def test_the_classes_that_pickles_name_are_where_they_were():
    for line in (FIRST / "pickled-names.txt").read_text(encoding="utf-8").splitlines():
        module, name = line.split()
        assert pickle.loads(f"c{module}\n{name}\n.".encode()).__name__ == name


def test_reports_of_format_1_open():
    old = pickle.loads(unzipped(FIRST / "everything.pickle.gz"))[0]
    new = playtest.run(kota.Rules(2), random_bot, games=40, workers=1)
    assert (old.lengths, old.intervals) == (new.lengths, 1)  # each interval was for itself
    assert [each.value for each in old.by_place] == [each.value for each in new.by_place]
    assert "place 1 (begins)" in str(old)
    change = playtest.compare(old, new).by_turn_order[0]
    assert change.value == 0
    assert change.high >= playtest.compare(new, new).by_turn_order[0].high
    violation, report = pickle.loads((FIRST / "reports.pickle").read_bytes())
    assert (violation.reason, report.passed, report.ok) == ("leader-passes", 4, True)
    assert str(report).endswith("4 passed, 0 failed, 0 skipped")


def test_reports_and_errors_of_format_2_open():
    stored = pickle.loads(unzipped(SECOND / "reports.pickle.gz"))
    for kind in ("tournament", "comparison"):
        assert "3 cards each; passes don't bind" in str(stored[kind])
    assert str(stored["conformance"]).endswith("1 passed, 0 failed, 3 skipped")
    assert stored["illegal"].violation.reason == "leader-passes"
    assert str(stored["bot error"]).endswith("B: pass\n")
    assert stored["clause"].title == "Passes that don't bind"
    assert stored["ruling"].clauses == ("kota.setup.deck",)
    assert stored["picture"]._repr_svg_().endswith("</svg>")
    assert stored["history"][-1].action == bella.Roll(2)


def test_matches_of_format_2_open():
    lines = (SECOND / "matches.jsonl").read_bytes().splitlines()
    matches = tuple(map(load_match, lines))
    assert pickle.loads((SECOND / "matches.pickle").read_bytes()) == matches
    assert load_match((SECOND / "transcript.txt").read_bytes()).history == matches[0].history
    as_json, as_text = (load_match(path.read_bytes()) for path in sorted(SECOND.glob("odd-*")))
    assert (as_text.state, as_json.names) == (as_json.state, ("Endgame: Tom", "B", "C"))
    assert as_text.names == ("Endgame", "B and C", "Cleo.")


def test_conformance_cases_of_format_2_open():
    text = (SECOND / "cases.json").read_bytes()
    assert json.loads(cases_to_json(read_cases(text))) == json.loads(text)
