import pytest
from attrs import evolve

import flowerrules
from flowerrules._games import GAMES
from tests.helpers import copy_source
from tests.traceability.check import link_faults, outline_faults
from tests.traceability.outlines import NOT_RULES, OUTLINES
from tools import citations as scan

CLAUSES, RULINGS = flowerrules.clauses(house_rules=True), flowerrules.rulings()


def faults_in(root, clauses=CLAUSES, rulings=RULINGS):
    source, tests = root / "src", root / "tests"
    found = scan.in_source(source), scan.in_tests(tests), scan.mentions(source)
    return "\n".join(link_faults(clauses, rulings, *found))


def test_clauses_code_and_tests_are_linked_both_ways():
    assert faults_in(scan.ROOT) == ""


@pytest.mark.parametrize("game", GAMES)
def test_every_published_paragraph_is_accounted_for(game):
    assert not list(
        outline_faults(
            GAMES[game].RULEBOOK.clauses,
            GAMES[game].RULEBOOK.rulings,
            OUTLINES[game],
            NOT_RULES[game],
        )
    )


@pytest.fixture
def copy(tmp_path):
    for folder in ("src/flowerrules", "tests"):
        for game in ("kota_bunga", "bella_bluemchen"):
            copy_source(scan.ROOT / folder / game, tmp_path / folder / game)
    assert faults_in(tmp_path) == ""
    return tmp_path


SETS, TRICKS = "src/flowerrules/kota_bunga/turn.py", "tests/kota_bunga/test_tricks.py"


@pytest.mark.parametrize(
    ("file", "old", "new", "fault"),
    [
        (SETS, "`kota.set.worth`", "`kota.set.value`", "cites the unknown id kota.set.value"),
        (SETS, "strictly higher", "higher", "beats misquotes kota.beat.higher-number"),
        (SETS, "bullet 5", "bullet 4", "beats misquotes kota.beat.more-cards"),
        (SETS, ":rule:`kota.set.worth`", "worth", "no function cites kota.set.worth"),
        (TRICKS, '"kota.trick.won")\ndef', '"kota.turn.order")\ndef', "marked with kota.trick.won"),
        (TRICKS, "kota.ruling.last-set", "kota.ruling.x", "marked with kota.ruling.last-set"),
        (TRICKS, "kota.ruling.last-set", "kota.ruling.x", "cites the unknown id kota.ruling.x"),
    ],
)
def test_a_fault_planted_in_a_file_is_found(copy, file, old, new, fault):
    path = copy / file
    path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    assert fault in faults_in(copy)


def test_a_fault_planted_in_a_clause_or_ruling_is_found(copy):
    (first, *others), (ruling, *rulings) = CLAUSES, RULINGS
    assert "misquotes" in faults_in(copy, [evolve(first, text="Any number."), *others])
    assert "defined twice" in faults_in(copy, [first, first, *others])
    stray = evolve(ruling, clauses=("kota.nope",))
    assert "names the unknown id kota.nope" in faults_in(copy, rulings=[stray, *rulings])


def test_a_fault_planted_in_the_outline_is_found():
    game = "kota-bunga"
    (first, *others), outline, excused = (
        GAMES[game].RULEBOOK.clauses,
        OUTLINES[game],
        NOT_RULES[game],
    )
    for clause, shape, not_rules, fault in [
        (first, outline | {"Passing": (0, 5)}, excused, "no clause claims Passing, bullet 5"),
        (evolve(first, source="Winner, bullet 1"), outline, excused, "claims Key Point, bullet 2"),
        (evolve(first, source="Winner, bullet 2"), outline, excused, "does not exist"),
        (evolve(first, source="ruling kota.ruling.gap"), outline, excused, "does not exist"),
        (first, outline, excused | {"Key Point, bullet 1": ""}, "claims Key Point, bullet 1"),
        (first, outline, excused | {"Winner, bullet 1": "story"}, "wrongly listed as no rule"),
    ]:
        assert fault in "\n".join(
            outline_faults([clause, *others], GAMES[game].RULEBOOK.rulings, shape, not_rules)
        )
