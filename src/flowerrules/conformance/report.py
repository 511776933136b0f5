"""The outcome of a run, for people and for CI servers."""

from collections import Counter, defaultdict
from xml.etree import ElementTree

from attrs import field, frozen

from flowerrules.conformance.result import Result, explain
from flowerrules.core.names import plain
from flowerrules.games import clauses

_SHOWN = 3


@frozen(repr=False)
class Report:
    """What a run found. ``str()`` gives it as ``flowerrules conform`` prints it."""

    _results: list[Result]
    _not_run: int = 0
    _interrupted: bool = False
    _by_clause: dict[str, list[Result]] = field(init=False)

    @_by_clause.default
    def _group(self) -> dict[str, list[Result]]:
        groups = defaultdict(list)
        for result in self._results:
            for id in result.case.clauses:
                groups[id].append(result)
        return {known.id: groups[known.id] for known in clauses() if known.id in groups}

    @property
    def passed(self) -> int:
        """How many cases the engine got right."""
        return len(_with("passed", self._results))

    @property
    def failed(self) -> int:
        """How many it got wrong."""
        return len(_with("failed", self._results))

    @property
    def skipped(self) -> int:
        """How many it does not support."""
        return len(_with("skipped", self._results))

    @property
    def ok(self) -> bool:
        """Whether something was checked, and nothing failed."""
        return self.passed > 0 and not self.failed and not self._interrupted

    def __repr__(self) -> str:
        return f"<Report: {self._totals()}>"

    def __str__(self) -> str:
        parts = [self._table(), *self._skips(), *map(explain, self._examples())]
        return plain("\n\n".join(filter(None, [*parts, self._diagnosis(), self._totals()])))

    def _totals(self) -> str:
        return f"{self.passed} passed, {self.failed} failed, {self.skipped} skipped"

    def _table(self) -> str:
        rows = [f"{'clause':<28}passed  failed  skipped"] * bool(self._by_clause)
        for id, results in self._by_clause.items():
            count = Counter(result.verdict for result in results)
            marker = "  FAILED" * bool(count["failed"])
            rows.append(
                f"{id:<28}{count['passed']:>6}{count['failed']:>8}{count['skipped']:>9}{marker}"
            )
        return "\n".join(rows)

    def _skips(self) -> list[str]:
        reasons = Counter(r.got["unsupported"][:80] for r in _with("skipped", self._results))
        lines = [f"Skipped {count}, unsupported: {why}" for why, count in reasons.most_common(10)]
        return ["\n".join(lines)]

    def _suspects(self) -> list[str]:
        """The failing clauses, by the share of their one-point cases that fail."""

        def blame(id: str) -> tuple[float, int]:
            run = [r for r in self._by_clause[id] if r.verdict != "skipped"]
            worked = [r for r in run if r.case.origin != "generated"] or run
            return len(_with("failed", worked)) / len(worked), len(_with("failed", run))

        failing = [id for id, results in self._by_clause.items() if _with("failed", results)]
        return sorted(failing, key=blame, reverse=True)

    def _examples(self) -> list[Result]:
        firsts = [_with("failed", self._by_clause[id])[0] for id in self._suspects()]
        shown = {result.case.id: result for result in firsts if not result.breakdown}
        broke = [result for result in self._results if result.breakdown and result.breakdown.ran]
        return [*list(shown.values())[:_SHOWN], *broke]

    def _diagnosis(self) -> str:
        if self._results and (breakdown := self._results[-1].breakdown):
            rest = f"\n{self._not_run} cases were not run." * bool(self._not_run)
            return f"The run stopped because {breakdown}{rest}"
        if self._interrupted:
            return "The run was interrupted."
        if not self.failed:
            return "" if self.passed else "Nothing was checked, so the run fails."
        applied = [r for r in self._results if r.case.request["ask"] == "apply"]
        applied = [r for r in applied if r.verdict != "skipped"]
        refusals = {"refused" in result.got for result in applied}
        if len(refusals) == 1 and len({"refused" in r.case.expect for r in applied}) == 2:
            return f"The engine {'refuses' if refusals.pop() else 'accepts'} every action."
        if all(result.case.origin == "generated" for result in _with("failed", self._results)):
            return "Only generated cases fail. The fault may lie in a clause that they don't name."
        return f"Look first at {self._suspects()[0]}. --clause or --case shows other failures."


def _with(verdict: str, results: list[Result]) -> list[Result]:
    return [result for result in results if result.verdict == verdict]


def first_failure(report: Report) -> Result | None:
    return next(iter(_with("failed", report._results)), None)


def was_interrupted(report: Report) -> bool:
    return report._interrupted


def could_run(report: Report) -> bool:
    return all(not result.breakdown or result.breakdown.ran for result in report._results)


def junit(report: Report) -> bytes:
    """The results as JUnit XML, with a class for each case's first clause."""
    results = report._results
    suite = ElementTree.Element("testsuite", name="flowerrules conform")
    for result in results:
        test = ElementTree.SubElement(
            suite, "testcase", classname=result.case.clauses[0], name=plain(result.case.id)
        )
        if result.verdict == "skipped":
            ElementTree.SubElement(test, "skipped", message=plain(result.got["unsupported"]))
        elif result.verdict == "failed":
            message = plain(str(result.breakdown or result.case.description))
            ElementTree.SubElement(test, "failure", message=message).text = plain(explain(result))
    if not report.passed and not report.failed:
        test = ElementTree.SubElement(suite, "testcase", classname="run", name="checks something")
        ElementTree.SubElement(test, "failure", message="nothing was checked")
    for name, path in (("tests", "testcase"), ("failures", "*/failure"), ("skipped", "*/skipped")):
        suite.set(name, str(len(suite.findall(path))))
    document: bytes = ElementTree.tostring(suite, encoding="utf-8", xml_declaration=True)
    return document
