"""The outcome of a run, for people."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from attrs import Factory, field, frozen

from flowerrules._games import clauses
from flowerrules.conformance.cases import Case
from flowerrules.conformance.result import RandomGames, Result, Verdict, explain, having
from flowerrules.core.pickles import reads_old_pickles
from flowerrules.core.text.names import escape_controls


@reads_old_pickles
@frozen(repr=False)
class Report:
    """What a run found. ``str()`` gives it as ``flowerrules conform`` prints it."""

    _results: list[Result]
    _not_run: Sequence[Case] = ()
    _interrupted: bool = False
    _games: RandomGames = field(default=Factory(lambda _: RandomGames(), True), kw_only=True)
    _limits: tuple[str, ...] = field(default=("only what is counted here",), kw_only=True)

    @property
    def passed(self) -> int:
        """How many answers were right, to cases and in random games."""
        return len(results_of(self, "passed")) + self._games.passed

    @property
    def failed(self) -> int:
        """How many were wrong, or of no use."""
        return len(results_of(self, "failed", "error"))

    @property
    def skipped(self) -> int:
        """How many requests the engine does not support."""
        return len(results_of(self, "skipped"))

    @property
    def ok(self) -> bool:
        """Whether something was asked, and every answer was right."""
        return self.passed > 0 and not (self.failed or self.skipped or self._interrupted)

    def __repr__(self) -> str:
        return f"<Report: {_totals(self)}>"

    def __str__(self) -> str:
        return described(self, brief=False)


def results_of(report: Report, *verdicts: Verdict) -> list[Result]:
    """Those of the cases, and the one on which the random games stopped."""
    return having([*report._results, *filter(None, [report._games.failure])], *verdicts)


def described(report: Report, brief: bool) -> str:
    """A ``brief`` one leads with the verdict, has no table, and shows one failure."""
    by_clause = _by_clause(report)
    suspects = _suspects(by_clause)
    firsts = [having(by_clause[id], "failed")[0] for id in suspects]
    examples = list({result.case.id: result for result in firsts}.values())[: 1 if brief else 3]
    examples += [
        result
        for result in results_of(report, "error")
        if result.breakdown and result.breakdown.ran
    ]
    details = [_skips(report), *map(explain, examples), _diagnosis(report, suspects)]
    verdict = f"{_verdict(report)}\n{_totals(report)}"
    parts = [verdict, *details] if brief else [_table(by_clause), *details, verdict]
    return escape_controls("\n\n".join(filter(None, parts)))


def _totals(report: Report) -> str:
    return f"{report.passed} passed, {report.failed} failed, {report.skipped} skipped"


def _verdict(report: Report) -> str:
    """Whether it conforms, and just what was checked."""
    part, games = "; ".join(report._limits), report._games
    if report._interrupted:
        verdict = "No verdict."
    elif not report.ok:
        verdict = "The engine does not conform."
    else:
        verdict = f"This part conforms: {part}." if part else "The engine conforms."
    played = f"{games.played} random games of seed {games.seed}" if games.played else "no games"
    return f"{verdict} It was given {len(report._results)} cases and {played}."


def _by_clause(report: Report) -> dict[str, list[Result]]:
    groups: dict[str, list[Result]] = defaultdict(list)
    for result in results_of(report, "passed", "failed", "skipped"):
        for id in result.case.clauses:
            groups[id].append(result)
    ids = (known.id for known in clauses(house_rules=True))
    return {id: groups[id] for id in ids if id in groups}


def _table(by_clause: dict[str, list[Result]]) -> str:
    rows = []
    for id, cases in by_clause.items():
        count = Counter(result.verdict for result in cases)
        row = f"{id:<28}{count['passed']:>6}{count['failed']:>8}{count['skipped']:>9}"
        rows.append(f"{row}  FAILED" if count["failed"] else row)
    return "\n".join([f"{'clause':<28}passed  failed  skipped", *rows]) if rows else ""


def _skips(report: Report) -> str:
    reasons = Counter(result.got["unsupported"][:80] for result in results_of(report, "skipped"))
    if not reasons:
        return ""
    lines = [f"Skipped {count}, unsupported: {why}" for why, count in reasons.most_common(5)]
    advice = (
        "A skipped case does not pass. Name your part with --game, --ask, --clause or --without."
    )
    return "\n".join([*lines, advice])


def _suspects(by_clause: dict[str, list[Result]]) -> list[str]:
    """The failing clauses, by the share of their one-point cases that fail."""

    def blame(id: str) -> tuple[float, int]:
        judged = having(by_clause[id], "passed", "failed")
        worked = [result for result in judged if result.case.origin != "generated"] or judged
        share = len(having(worked, "failed")) / len(worked)
        return share, len(having(by_clause[id], "failed"))

    failing = [id for id, cases in by_clause.items() if having(cases, "failed")]
    return sorted(failing, key=blame, reverse=True)


def _diagnosis(report: Report, suspects: list[str]) -> str:
    rest = f"\n{len(report._not_run)} cases were not run." if report._not_run else ""
    if errors := results_of(report, "error"):
        return f"The run stopped because {errors[0].breakdown}{rest}"
    if report._interrupted:
        return f"The run was interrupted.{rest}"
    if not suspects:
        return "" if report.passed else "Nothing was checked, so the run fails."
    if report._games.failure:
        return "A random game found this. The fault may lie in a clause that it doesn't name."
    applied = [
        r for r in results_of(report, "passed", "failed") if r.case.request["ask"] == "apply"
    ]
    refusals = {"refused" in result.got for result in applied}
    if len(refusals) == 1 and len({"refused" in r.case.expect for r in applied}) == 2:
        return f"The engine {'refuses' if refusals.pop() else 'accepts'} every action."
    if all(result.case.origin == "generated" for result in results_of(report, "failed")):
        return "Only generated cases fail. The fault may lie in a clause that they don't name."
    return f"Look first at {suspects[0]}. --clause or --case shows other failures."
