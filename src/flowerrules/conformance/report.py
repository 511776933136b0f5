"""The outcome of a run, for people."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from attrs import frozen

from flowerrules.conformance.cases import Case
from flowerrules.conformance.result import Outcome, Result, explain
from flowerrules.core.names import plain
from flowerrules.games import clauses

_SHOWN = 3


@frozen(repr=False)
class Report:
    """What a run found. ``str()`` gives it as ``flowerrules conform`` prints it."""

    _results: list[Result]
    _not_run: Sequence[Case] = ()
    _interrupted: bool = False

    @property
    def passed(self) -> int:
        """How many cases the engine got right."""
        return len(outcome(self).having("passed"))

    @property
    def failed(self) -> int:
        """How many it got wrong, or gave no usable answer to."""
        return len(outcome(self).having("failed", "error"))

    @property
    def skipped(self) -> int:
        """How many it does not support."""
        return len(outcome(self).having("skipped"))

    @property
    def ok(self) -> bool:
        """Whether something was checked, and nothing failed."""
        return self.passed > 0 and not self.failed and not outcome(self).interrupted

    def __repr__(self) -> str:
        return f"<Report: {self._totals()}>"

    def __str__(self) -> str:
        run = outcome(self)
        by_clause = _by_clause(run)
        suspects = _suspects(by_clause)
        firsts = [by_clause[id].having("failed")[0] for id in suspects]
        examples = list({result.case.id: result for result in firsts}.values())[:_SHOWN]
        examples += [result for result in run.results if result.breakdown and result.breakdown.ran]
        parts = [_table(by_clause), _skips(run), *map(explain, examples), _diagnosis(run, suspects)]
        return plain("\n\n".join(filter(None, [*parts, self._totals()])))

    def _totals(self) -> str:
        return f"{self.passed} passed, {self.failed} failed, {self.skipped} skipped"


def outcome(report: Report) -> Outcome:
    return Outcome(report._results, report._not_run, report._interrupted)


def _by_clause(run: Outcome) -> dict[str, Outcome]:
    groups: dict[str, list[Result]] = defaultdict(list)
    for result in run.having("passed", "failed", "skipped"):
        for id in result.case.clauses:
            groups[id].append(result)
    ids = (known.id for known in clauses(house_rules=True))
    return {id: Outcome(groups[id]) for id in ids if id in groups}


def _table(by_clause: dict[str, Outcome]) -> str:
    rows = []
    for id, cases in by_clause.items():
        count = Counter(result.verdict for result in cases.results)
        row = f"{id:<28}{count['passed']:>6}{count['failed']:>8}{count['skipped']:>9}"
        rows.append(f"{row}  FAILED" if count["failed"] else row)
    return "\n".join([f"{'clause':<28}passed  failed  skipped", *rows]) if rows else ""


def _skips(run: Outcome) -> str:
    reasons = Counter(result.got["unsupported"][:80] for result in run.having("skipped"))
    return "\n".join(f"Skipped {n}, unsupported: {why}" for why, n in reasons.most_common(10))


def _suspects(by_clause: dict[str, Outcome]) -> list[str]:
    """The failing clauses, by the share of their one-point cases that fail."""

    def blame(id: str) -> tuple[float, int]:
        judged = by_clause[id].having("passed", "failed")
        worked = [result for result in judged if result.case.origin != "generated"] or judged
        share = len(Outcome(worked).having("failed")) / len(worked)
        return share, len(by_clause[id].having("failed"))

    failing = [id for id, cases in by_clause.items() if cases.having("failed")]
    return sorted(failing, key=blame, reverse=True)


def _diagnosis(run: Outcome, suspects: list[str]) -> str:
    rest = f"\n{len(run.not_run)} cases were not run." if run.not_run else ""
    if errors := run.having("error"):
        return f"The run stopped because {errors[0].breakdown}{rest}"
    if run.interrupted:
        return f"The run was interrupted.{rest}"
    if not suspects:
        return "" if run.having("passed") else "Nothing was checked, so the run fails."
    applied = [r for r in run.having("passed", "failed") if r.case.request["ask"] == "apply"]
    refusals = {"refused" in result.got for result in applied}
    if len(refusals) == 1 and len({"refused" in r.case.expect for r in applied}) == 2:
        return f"The engine {'refuses' if refusals.pop() else 'accepts'} every action."
    if all(result.case.origin == "generated" for result in run.having("failed")):
        return "Only generated cases fail. The fault may lie in a clause that they don't name."
    return f"Look first at {suspects[0]}. --clause or --case shows other failures."
