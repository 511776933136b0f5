"""Putting one case to an engine, and finding the clause that decided it."""

from time import perf_counter
from typing import cast

from attrs import evolve

from flowerrules import bella_bluemchen as bella
from flowerrules._games import State
from flowerrules._games.citing import allowing, for_a_turn
from flowerrules.conformance.cases import Case
from flowerrules.conformance.engine import Ask, Breakdown
from flowerrules.conformance.protocol import (
    Question,
    agrees,
    canonical,
    read_answer,
    read_request,
    require_form,
)
from flowerrules.conformance.result import Result, Verdict
from flowerrules.core.errors import FlowerRulesError, InvalidRecordError
from flowerrules.core.options import house_rules_in
from flowerrules.records.converter import Json
from flowerrules.records.saved_games import action_from_data


def put(ask: Ask, case: Case) -> Result:
    """One case's result. A breakdown is an error, whatever the case expects."""
    question, began = case.request["ask"], perf_counter()
    expected = read_answer(question, canonical(case.expect))
    try:
        got = read_answer(question, canonical(ask(case.request)))
        require_form(got, expected)
    except (InvalidRecordError, Breakdown) as error:
        nonsense = Breakdown(f"the engine answered nonsense: {error}")
        breakdown = error if isinstance(error, Breakdown) else nonsense
        return Result(case, "error", {}, breakdown, seconds=perf_counter() - began)
    verdict: Verdict = "passed"
    if "unsupported" in got:
        verdict = "skipped"
    elif not agrees(expected, got):
        verdict = "failed"
        if case.origin == "generated" and "actions" in got:
            case = evolve(case, clauses=_disputed_clauses(case, expected, got) or case.clauses)
    return Result(case, verdict, got, seconds=perf_counter() - began)


def generated_case(question: Question, id: str, description: str) -> Case:
    """A case that expects whatever the library answers."""
    expect = question.answer()
    clauses = [expect["clause"]] if "clause" in expect else _deciding(question)
    clauses += [each.basis for each in house_rules_in(question.rules) if each.basis not in clauses]
    return Case(id, description, "generated", tuple(clauses), (), question.request(), expect)


def _deciding(question: Question) -> list[str]:
    """The clauses behind an answer that is no refusal."""
    if (state := question.state) is None:
        return ["kota.setup.deck"]
    if question.action is not None:
        return allowing(state, question.action)
    if question.ask == "legal":
        return [for_a_turn(state)]
    if not isinstance(state, bella.State):
        return ["kota.end.first-out"]
    if question.ask == "winners":
        return ["bella.end.highest-tower"]
    return ["bella.die.faces" if state.step == "roll" else "bella.reveal.face-down"]


def _disputed_clauses(case: Case, expected: Json, got: Json) -> tuple[str, ...]:
    """What decides the first action that only one of the two lists has."""
    ours, theirs = expected["actions"], got["actions"]
    question = read_request(case.request)
    game, state = question.game, cast(State, question.state)
    disputed = [each for each in (*theirs, *ours) if (each in ours) != (each in theirs)]
    try:
        action = action_from_data(game, disputed[0])
    except (IndexError, FlowerRulesError):  # one is listed twice, or is no action at all
        return ()
    violation = game.check(state, action)
    return (violation.clause.id if violation else allowing(state, action)[0],)
