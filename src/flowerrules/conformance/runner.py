"""Putting cases to an engine."""

from collections.abc import Callable, Iterable, Sequence

from flowerrules.conformance.cases import Case
from flowerrules.conformance.engine import Ask, Breakdown
from flowerrules.conformance.protocol import agrees, canonical, read_answer, require_form
from flowerrules.conformance.report import Report
from flowerrules.conformance.result import Result
from flowerrules.core.errors import InvalidRecordError


def put(ask: Ask, case: Case) -> Result:
    """One case's result. A breakdown is an error, whatever the case expects."""
    question = case.request["ask"]
    expected = read_answer(question, canonical(case.expect))
    try:
        got = read_answer(question, canonical(ask(case.request)))
        require_form(got, expected)
    except InvalidRecordError as error:
        return Result(case, "error", {}, Breakdown(f"the engine answered nonsense: {error}"))
    except Breakdown as breakdown:
        return Result(case, "error", {}, breakdown)
    if "unsupported" in got:
        return Result(case, "skipped", got)
    return Result(case, "passed" if agrees(expected, got) else "failed", got)


def run_cases(
    ask: Ask, cases: Sequence[Case], progress: Callable[[Sequence[Case]], Iterable[Case]] = iter
) -> Report:
    """Put every case, or as many as the engine survives."""
    results, interrupted = [], False
    try:
        for case in progress(cases):
            results.append(put(ask, case))
            if results[-1].breakdown:
                break
    except KeyboardInterrupt:
        interrupted = True
    return Report(results, cases[len(results) :], interrupted)
