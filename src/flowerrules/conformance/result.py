"""How a case, the random games and a whole run turned out."""

from collections.abc import Iterable, Sequence
from typing import Literal, TypeAlias

from attrs import define, field, frozen

from flowerrules.conformance.breakdown import Breakdown
from flowerrules.conformance.cases import Case
from flowerrules.core.pickles import reads_old_pickles
from flowerrules.records.converter import Json

# "error" means that there was no usable answer, which says nothing about a clause.
Verdict: TypeAlias = Literal["passed", "failed", "skipped", "error"]


@reads_old_pickles
@frozen
class Result:
    """One case, and what the engine answered."""

    case: Case
    verdict: Verdict
    got: Json
    breakdown: Breakdown | None = None
    seconds: float = field(default=0.0, kw_only=True, eq=False)


@define
class RandomGames:
    """How the random games have gone. They stop at the first answer that does not pass."""

    seed: int = 0
    played: int = 0  # games
    passed: int = 0  # answers
    failure: Result | None = None
    seconds: float = field(default=0.0, eq=False)


@frozen
class Outcome:
    """Everything that a run found."""

    case_results: Sequence[Result]
    not_run: Sequence[Case]
    interrupted: bool
    games: RandomGames
    limits: tuple[str, ...]  # as in the run's Scope

    def results(self, *verdicts: Verdict) -> list[Result]:
        """The results with these verdicts, among the cases and the random games' one failure."""
        results = list(self.case_results)
        if self.games.failure:
            results.append(self.games.failure)
        return with_verdict(results, *verdicts)

    @property
    def first_failure(self) -> Result | None:
        failures = self.results("failed", "error")
        return failures[0] if failures else None

    @property
    def breakdown(self) -> Breakdown | None:
        """What ended the run, if the engine gave no usable answer."""
        errors = self.results("error")
        return errors[0].breakdown if errors else None

    @property
    def passed(self) -> int:
        return len(self.results("passed")) + self.games.passed

    @property
    def failed(self) -> int:
        return len(self.results("failed", "error"))

    @property
    def skipped(self) -> int:
        return len(self.results("skipped"))

    @property
    def ok(self) -> bool:
        return self.passed > 0 and not (self.failed or self.skipped or self.interrupted)


def with_verdict(results: Iterable[Result], *verdicts: Verdict) -> list[Result]:
    return [result for result in results if result.verdict in verdicts]
