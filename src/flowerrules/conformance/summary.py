"""A run's outcome as text: the verdict, a table of clauses, some failures and where to look."""

from collections import Counter, defaultdict
from typing import TypeAlias

from flowerrules._games import clauses
from flowerrules.conformance.explanation import explain
from flowerrules.conformance.result import Outcome, Result, with_verdict
from flowerrules.core.text.names import escape_controls

ByClause: TypeAlias = dict[str, list[Result]]

_MOST_SKIP_REASONS = 5
_LONGEST_SKIP_REASON = 80


def describe_outcome(outcome: Outcome) -> str:
    """For a terminal: the table, up to three failures, and last the verdict."""
    table = _table(_by_clause(outcome))
    return _paragraphs([table, *_details(outcome, most_failures=3), _verdict(outcome)])


def describe_outcome_briefly(outcome: Outcome) -> str:
    """For an assertion's message: first the verdict, and then one failure."""
    return _paragraphs([_verdict(outcome), *_details(outcome, most_failures=1)])


def describe_totals(outcome: Outcome) -> str:
    return f"{outcome.passed} passed, {outcome.failed} failed, {outcome.skipped} skipped"


def _paragraphs(texts: list[str]) -> str:
    return escape_controls("\n\n".join(text for text in texts if text))


def _verdict(outcome: Outcome) -> str:
    """Whether the engine conforms, and just what was checked."""
    if outcome.interrupted:
        verdict = "No verdict."
    elif not outcome.ok:
        verdict = "The engine does not conform."
    elif outcome.limits:
        verdict = f"This part conforms: {'; '.join(outcome.limits)}."
    else:
        verdict = "The engine conforms."
    games = outcome.games
    played = f"{games.played} random games of seed {games.seed}" if games.played else "no games"
    checked = f"It was given {len(outcome.case_results)} cases and {played}."
    return f"{verdict} {checked}\n{describe_totals(outcome)}"


def _by_clause(outcome: Outcome) -> ByClause:
    """The results that bear on each clause, in the order of the rules."""
    groups: ByClause = defaultdict(list)
    for result in outcome.results("passed", "failed", "skipped"):
        for clause_id in result.case.clauses:
            groups[clause_id].append(result)
    clause_ids = [clause.id for clause in clauses(house_rules=True)]
    return {clause_id: groups[clause_id] for clause_id in clause_ids if clause_id in groups}


def _table(by_clause: ByClause) -> str:
    if not by_clause:
        return ""
    rows = [f"{'clause':<28}passed  failed  skipped"]
    for clause_id, results in by_clause.items():
        count = Counter(result.verdict for result in results)
        row = f"{clause_id:<28}{count['passed']:>6}{count['failed']:>8}{count['skipped']:>9}"
        rows.append(f"{row}  FAILED" if count["failed"] else row)
    return "\n".join(rows)


def _details(outcome: Outcome, most_failures: int) -> list[str]:
    by_clause = _by_clause(outcome)
    suspects = _suspects(by_clause)
    failure_by_id = {}  # one case can be the first failure of several clauses
    for clause_id in suspects:
        failure = with_verdict(by_clause[clause_id], "failed")[0]
        failure_by_id[failure.case.id] = failure
    examples = list(failure_by_id.values())[:most_failures]
    if outcome.breakdown and outcome.breakdown.ran:
        examples += outcome.results("error")
    return [_skips(outcome), *map(explain, examples), _diagnosis(outcome, suspects)]


def _skips(outcome: Outcome) -> str:
    skipped = outcome.results("skipped")
    if not skipped:
        return ""
    reasons = Counter(result.got["unsupported"][:_LONGEST_SKIP_REASON] for result in skipped)
    lines = [
        f"Skipped {count}, unsupported: {reason}"
        for reason, count in reasons.most_common(_MOST_SKIP_REASONS)
    ]
    lines.append(
        "A skipped case does not pass. Name your part with --game, --ask, --clause or --without."
    )
    return "\n".join(lines)


def _suspects(by_clause: ByClause) -> list[str]:
    """The clauses with a failing case, the likeliest culprit first.

    They are ranked by the share of their cases that fail, and then by the number. A generated case
    touches many rules at once, so it counts in the share only if the clause has no other kind.
    """

    def suspicion(clause_id: str) -> tuple[float, int]:
        answered = with_verdict(by_clause[clause_id], "passed", "failed")
        targeted = [result for result in answered if not result.case.is_generated]
        evidence = targeted or answered
        failing_share = len(with_verdict(evidence, "failed")) / len(evidence)
        return failing_share, len(with_verdict(answered, "failed"))

    failing = [id for id, results in by_clause.items() if with_verdict(results, "failed")]
    return sorted(failing, key=suspicion, reverse=True)


def _diagnosis(outcome: Outcome, suspects: list[str]) -> str:
    not_run = f"\n{len(outcome.not_run)} cases were not run." if outcome.not_run else ""
    if outcome.breakdown:
        return f"The run stopped because {outcome.breakdown}{not_run}"
    if outcome.interrupted:
        return f"The run was interrupted.{not_run}"
    if not suspects:
        return "" if outcome.passed else "Nothing was checked, so the run fails."
    if outcome.games.failure:
        return "A random game found this. The fault may lie in a clause that it doesn't name."
    blanket_answer = _blanket_answer(outcome)
    if blanket_answer:
        return f"The engine {blanket_answer} every action."
    if all(result.case.is_generated for result in outcome.results("failed")):
        return "Only generated cases fail. The fault may lie in a clause that they don't name."
    return f"Look first at {suspects[0]}. --clause or --case shows other failures."


def _blanket_answer(outcome: Outcome) -> str | None:
    """What the engine does with every action, if it treats legal and illegal ones alike."""
    answered = outcome.results("passed", "failed")
    applied = [result for result in answered if result.case.request["ask"] == "apply"]
    illegal_count = sum("refused" in result.case.expect for result in applied)
    refused_count = sum("refused" in result.got for result in applied)
    was_sent_legal_and_illegal = 0 < illegal_count < len(applied)
    if not was_sent_legal_and_illegal:
        return None
    if refused_count == len(applied):
        return "refuses"
    if refused_count == 0:
        return "accepts"
    return None
