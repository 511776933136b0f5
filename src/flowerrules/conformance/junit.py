"""The outcome of a run, for CI servers."""

from xml.etree.ElementTree import Element, SubElement, tostring

from flowerrules.conformance.result import Outcome, explain
from flowerrules.core.names import plain

_COUNTS = {"tests": "*", "failures": "*/failure", "errors": "*/error", "skipped": "*/skipped"}


def junit(run: Outcome) -> bytes:
    """JUnit XML, with a class for each case's first clause. Only a whole run can be green."""
    suite = Element("testsuite", name="flowerrules conform")

    def add(group: str, name: str, kind: str = "", message: str = "", text: str = "") -> None:
        test = SubElement(suite, "testcase", classname=group, name=plain(name))
        if kind:
            SubElement(test, kind, message=plain(message)).text = plain(text)

    for result in run.results:
        about = result.case.clauses[0], result.case.id
        if result.verdict == "passed":
            add(*about)
        elif result.verdict == "skipped":
            add(*about, "skipped", result.got["unsupported"])
        elif result.verdict == "failed":
            add(*about, "failure", result.case.description, explain(result))
        else:
            add(*about, "error", str(result.breakdown), explain(result))
    cause = "the run was interrupted" if run.interrupted else "the engine broke down"
    for case in run.not_run:
        add(case.clauses[0], case.id, "error", f"not run: {cause}")
    if run.interrupted and not run.not_run:
        add("run", "comes to its end", "error", cause)
    elif not run.not_run and not run.having("passed", "failed", "error"):
        add("run", "checks something", "failure", "nothing was checked")
    for name, path in _COUNTS.items():
        suite.set(name, str(len(suite.findall(path))))
    document: bytes = tostring(suite, encoding="utf-8", xml_declaration=True)
    return document
