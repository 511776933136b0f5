"""Running one case against an engine, and finding the clauses that decide it."""

from time import perf_counter
from typing import cast

from attrs import evolve

from flowerrules import kota_bunga as kota
from flowerrules._games import State
from flowerrules._games.citing import clause_for_turn, clauses_allowing
from flowerrules.conformance.answers import agrees, read_answer, require_form
from flowerrules.conformance.breakdown import Breakdown
from flowerrules.conformance.cases import Case
from flowerrules.conformance.engine import Send
from flowerrules.conformance.protocol import Question, read_request
from flowerrules.conformance.result import Result, Verdict
from flowerrules.core.errors import FlowerRulesError, InvalidRecordError
from flowerrules.core.options import house_rules_in
from flowerrules.records.converter import Json
from flowerrules.records.saved_games import action_from_data


def run_case(send: Send, case: Case) -> Result:
    """One case's result. A breakdown is an error, whatever the case expects."""
    began = perf_counter()
    expected = read_answer(case.request["ask"], case.expect)
    try:
        got = _usable_answer(send, case.request, expected)
    except Breakdown as breakdown:
        return Result(case, "error", {}, breakdown, seconds=perf_counter() - began)
    verdict: Verdict
    if "unsupported" in got:
        verdict = "skipped"
    elif agrees(expected, got):
        verdict = "passed"
    else:
        verdict = "failed"
        if case.is_generated and "actions" in got:
            case = _blame_disputed_action(case, expected["actions"], got["actions"])
    return Result(case, verdict, got, seconds=perf_counter() - began)


def _usable_answer(send: Send, request: Json, expected: Json) -> Json:
    try:
        got = read_answer(request["ask"], send(request))
        require_form(got, expected)
    except InvalidRecordError as error:
        raise Breakdown(f"the engine answered nonsense: {error}") from None
    return got


def generated_case(question: Question, id: str, description: str) -> Case:
    """A case that expects whatever the library answers."""
    expect = question.answer()
    clauses = [expect["clause"]] if "clause" in expect else _deciding_clauses(question)
    for house_rule in house_rules_in(question.rules):
        if house_rule.basis not in clauses:
            clauses.append(house_rule.basis)
    return Case(
        id=id,
        description=description,
        origin="generated",
        clauses=tuple(clauses),
        rulings=(),
        request=question.request(),
        expect=expect,
    )


def _deciding_clauses(question: Question) -> list[str]:
    """The clauses behind an answer that is not a refusal."""
    state = question.state
    if state is None:  # only "deck" comes without a position
        return ["kota.setup.deck"]
    if question.action is not None:
        return clauses_allowing(state, question.action)
    if question.ask == "legal":
        return [clause_for_turn(state)]
    # What remains is "winners" and "odds". Kota Bunga has no odds after its deal.
    if isinstance(state, kota.State):
        return ["kota.end.first-out"]
    if question.ask == "winners":
        return ["bella.end.highest-tower"]
    return ["bella.die.faces" if state.step == "roll" else "bella.reveal.face-down"]


def _blame_disputed_action(case: Case, expected: list[Json], got: list[Json]) -> Case:
    """``case``, changed to cite the clause that allows or refuses the first disputed action.

    An action is disputed if only one of the two lists has it.
    """
    question = read_request(case.request)
    state = cast(State, question.state)
    extra = [action for action in got if action not in expected]
    missing = [action for action in expected if action not in got]
    disputed = extra + missing
    if not disputed:  # the engine only listed an action twice
        return case
    try:
        action = action_from_data(question.game, disputed[0])
    except FlowerRulesError:  # it is no action of this game
        return case
    violation = question.game.check(state, action)
    clause_id = violation.clause.id if violation else clauses_allowing(state, action)[0]
    return evolve(case, clauses=(clause_id,))
