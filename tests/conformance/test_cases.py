import json

import pytest
from jsonschema import Draft202012Validator

import flowerrules
from flowerrules import InvalidRecordError
from flowerrules.conformance import assert_conforms
from flowerrules.conformance.cases import cases_to_json, export, read_cases, shipped_cases
from flowerrules.conformance.protocol import library_engine
from tests.conformance.plain_engine import engine
from tests.conformance.plain_engine.mistakes import MISTAKES, READINGS
from tests.helpers import raises
from tools import cases as authoring

WORKED = [case for case in shipped_cases() if case.origin == "model-labelled"]
# These change who acts next in the cases of every clause, so the report can't single one out.
EVERYWHERE = ("one who can't beat is passed", "a trick goes round once")
# Set-up and views come before or beside any position, so no request can ask about them.
NOT_IN_PLAY = ("kota.setup.", "bella.setup.", "kota.opening.holder", "kota.view", "bella.view")


def test_the_library_and_a_second_engine_pass_every_case_and_the_random_games():
    for right in (library_engine, engine()):
        said = f"The engine conforms. It was given {len(shipped_cases())} cases and 12 random games"
        assert said in str(assert_conforms(right))


@pytest.mark.slow
def test_the_shipped_cases_are_current_and_fit_their_schema(tmp_path):
    export(tmp_path, house_rules=True)
    schema = json.loads((tmp_path / "cases.schema.json").read_text())
    validator = Draft202012Validator(schema)  # with no registry: an export stands alone
    for name, text in authoring.files():
        assert (tmp_path / name).read_text() == text, "run: python -m tools.cases"
        data = json.loads(text)
        validator.validate(data if "worked" in name else data | {"cases": data["cases"][::20]})
    assert not validator.is_valid({"format": 1, "cases": [data["cases"][0] | {"expect": {}}]})


def test_every_clause_that_shows_in_play_has_a_worked_case():
    in_play = {c.id for c in flowerrules.clauses() if not c.id.startswith(NOT_IN_PLAY)}
    assert {id for case in WORKED for id in case.clauses} == in_play | {"kota.setup.deck"}
    assert len({case.id for case in shipped_cases()}) == len(shipped_cases())
    assert {id for case in WORKED for id in case.rulings} <= {r.id for r in flowerrules.rulings()}


@pytest.mark.parametrize(
    ("mistake", "clause"),
    [(name, m.clause) for name, m in MISTAKES.items() if name not in EVERYWHERE],
)
def test_a_wrong_engine_is_caught_and_the_report_points_at_its_clause(mistake, clause):
    with pytest.raises(AssertionError) as caught:
        assert_conforms(engine(mistake), game=clause.partition(".")[0])
    assert f"Look first at {clause}." in str(caught.value)
    assert f"FAILED {clause}." in str(caught.value)


@pytest.mark.parametrize(("ruling", "reading"), READINGS.items())
def test_an_engine_with_another_reading_can_leave_its_cases_out(ruling, reading):
    game = ruling.partition(".")[0]
    with pytest.raises(AssertionError, match=ruling):
        assert_conforms(engine(reading), game=game)
    assert assert_conforms(engine(reading), game=game, without=[ruling]).passed > 100


def test_filters():
    assert assert_conforms(engine(), cases=["kota.setup.deck.4p"]).passed == 1
    assert assert_conforms(engine(), clauses=["kota.setup", "kota.hand.order"]).passed == 6
    with raises("there is no ruling or option 'kota.ruling.gaps'; did you mean 'kota.ruling.gap'?"):
        assert_conforms(engine(), without=["kota.ruling.gaps"])


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"format":1', '"format":9', "version 9 is newer than this release's"),
        ('"ask":"apply"', '"ask":"play"', "case 1: expected the ask apply or legal"),
        ('"clauses":["bella.turn.order"]', '"clauses":[]', "case 1: it names no clause"),
        ('"clauses":["bella.turn.order"]', '"clauses":["x"]', "case 1: there is no clause 'x'"),
        ('"seat":"chance"', '"seat":2', "case 1: the seat must be"),
        ('"expect":{"position"', '"expect":{"state"', "case 1: expected an answer with"),
    ],
)
def test_a_users_file_of_cases_is_checked(old, new, cause):
    text = cases_to_json(WORKED[:1])
    assert read_cases(text) == WORKED[:1]
    with raises(cause, InvalidRecordError):
        read_cases(text.replace(old, new))
