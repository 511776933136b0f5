"""Putting cases to an engine."""

from collections.abc import Iterable

from flowerrules.conformance.cases import Case
from flowerrules.conformance.engine import Ask, Breakdown
from flowerrules.conformance.protocol import agrees, canonical, read_answer
from flowerrules.conformance.report import Report
from flowerrules.conformance.result import Result
from flowerrules.core.errors import InvalidRecordError
from flowerrules.records.converter import require_fields
from flowerrules.records.decoding import reading


def put(ask: Ask, case: Case) -> Result:
    """One case's result. A breakdown is a failure, whatever the case expects."""
    question = case.request["ask"]
    expected = read_answer(question, canonical(case.expect))
    try:
        got = read_answer(question, canonical(ask(case.request)))
        if "position" in got and "position" in expected:  # a slip in the JSON is no wrong rule
            with reading("in the position"):
                require_fields(got["position"], expected["position"])
    except InvalidRecordError as error:
        return Result(case, "failed", {}, Breakdown(f"the engine answered nonsense: {error}"))
    except Breakdown as breakdown:
        return Result(case, "failed", {}, breakdown)
    if "unsupported" in got:
        return Result(case, "skipped", got)
    return Result(case, "passed" if agrees(expected, got) else "failed", got)


def run_cases(ask: Ask, cases: Iterable[Case], total: int) -> Report:
    """Put every case, or as many as the engine survives."""
    results = []
    try:
        for case in cases:
            results.append(put(ask, case))
            if results[-1].breakdown:
                break
    except KeyboardInterrupt:
        return Report(results, interrupted=True)
    return Report(results, not_run=total - len(results))
