"""A run's outcome as JUnit XML, for CI servers."""

from collections.abc import Iterator
from typing import Literal, NamedTuple
from xml.etree.ElementTree import Element, SubElement, tostring

from flowerrules.conformance.explanation import explain
from flowerrules.conformance.result import Outcome, Result
from flowerrules.core.text.names import escape_controls

# A pattern for the start of our XML. The command line overwrites only a report that matches it.
JUNIT_MARK = rb'\A[^\n]*\n<testsuite name="flowerrules conform"'


class _Fault(NamedTuple):
    tag: Literal["failure", "error"]
    message: str
    details: str = ""


class _Test(NamedTuple):
    group: str
    name: str
    fault: _Fault | None
    seconds: float = 0


def junit(outcome: Outcome) -> bytes:
    """JUnit XML in which each case is grouped under its first clause. Only an ok run is green."""
    tests = list(_tests(outcome))
    if not tests:
        tests = [_Test("run", "checks something", _Fault("failure", "nothing was checked"))]
    fault_tags = [test.fault.tag for test in tests if test.fault]
    suite = Element(
        "testsuite",
        name="flowerrules conform",
        tests=str(len(tests)),
        failures=str(fault_tags.count("failure")),
        errors=str(fault_tags.count("error")),
        skipped="0",
        time=f"{sum(round(test.seconds, 6) for test in tests):.6f}",
    )
    checked = escape_controls("; ".join(outcome.limits)) or "everything"
    properties = SubElement(suite, "properties")
    SubElement(properties, "property", name="checked", value=checked)
    suite.extend([_element(test) for test in tests])
    document: bytes = tostring(suite, encoding="utf-8", xml_declaration=True)
    return document


def _tests(outcome: Outcome) -> Iterator[_Test]:
    for result in outcome.case_results:
        yield _Test(result.case.clauses[0], result.case.id, _fault(result), result.seconds)

    games = outcome.games
    if games.passed or games.failure:
        fault = _fault(games.failure) if games.failure else None
        yield _Test("random games", f"seed {games.seed}", fault, games.seconds)

    cause = "the run was interrupted" if outcome.interrupted else "the engine broke down"
    for case in outcome.not_run:
        yield _Test(case.clauses[0], case.id, _Fault("error", f"not run: {cause}"))
    if outcome.interrupted and not outcome.not_run:
        yield _Test("run", "comes to its end", _Fault("error", cause))


def _fault(result: Result) -> _Fault | None:
    """A CI server would show a skipped case as green, so one that is unsupported is a failure."""
    if result.verdict == "passed":
        return None
    if result.verdict == "skipped":
        return _Fault("failure", f"unsupported: {result.got['unsupported']}")
    if result.verdict == "failed":
        return _Fault("failure", result.case.description, explain(result))
    return _Fault("error", str(result.breakdown), explain(result))


def _element(test: _Test) -> Element:
    element = Element(
        "testcase",
        classname=test.group,
        name=escape_controls(test.name),
        time=f"{test.seconds:.6f}",
    )
    if test.fault:
        fault = SubElement(element, test.fault.tag, message=escape_controls(test.fault.message))
        fault.text = escape_controls(test.fault.details)
    return element
