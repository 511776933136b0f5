"""The outcome of a run, for CI servers."""

from xml.etree.ElementTree import Element, SubElement, tostring

from flowerrules.conformance.report import Report
from flowerrules.conformance.result import Result, explain
from flowerrules.core.text.names import escape_controls

MARK = rb'\A[^\n]*\n<testsuite name="flowerrules conform"'
_COUNTS = {"tests": "testcase", "failures": "*/failure", "errors": "*/error"}


def junit(report: Report) -> bytes:
    """JUnit XML, with a class for each case's first clause. It is green only if the report is."""
    suite, games = Element("testsuite", name="flowerrules conform"), report._games
    part = {"name": "checked", "value": escape_controls("; ".join(report._limits)) or "everything"}
    SubElement(SubElement(suite, "properties"), "property", part)

    def add(group: str, name: str, seconds: float = 0, fault: tuple[str, ...] = ()) -> None:
        test = SubElement(suite, "testcase", classname=group, name=escape_controls(name))
        test.set("time", f"{seconds:.6f}")
        if fault:
            kind, message, text = fault
            SubElement(test, kind, message=escape_controls(message)).text = escape_controls(text)

    for result in report._results:
        add(result.case.clauses[0], result.case.id, result.seconds, _fault(result))
    if games.passed or games.failure:
        fault = _fault(games.failure) if games.failure else ()
        add("random games", f"seed {games.seed}", games.seconds, fault)
    cause = "the run was interrupted" if report._interrupted else "the engine broke down"
    for case in report._not_run:
        add(case.clauses[0], case.id, fault=("error", f"not run: {cause}", ""))
    if report._interrupted and not report._not_run:
        add("run", "comes to its end", fault=("error", cause, ""))
    elif suite.find("testcase") is None:
        add("run", "checks something", fault=("failure", "nothing was checked", ""))
    for name, path in _COUNTS.items():
        suite.set(name, str(len(suite.findall(path))))
    suite.set("skipped", "0")
    suite.set("time", f"{sum(float(test.get('time', 0)) for test in suite):.6f}")
    document: bytes = tostring(suite, encoding="utf-8", xml_declaration=True)
    return document


def _fault(result: Result) -> tuple[str, ...]:
    """A CI server would show a skipped case as green, so one that is unsupported is a failure."""
    if result.verdict == "passed":
        return ()
    if result.verdict == "skipped":
        return "failure", f"unsupported: {result.got['unsupported']}", ""
    if result.verdict == "failed":
        return "failure", result.case.description, explain(result)
    return "error", str(result.breakdown), explain(result)
