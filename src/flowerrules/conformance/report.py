"""The public face of a run's outcome."""

from typing import Any

from attrs import frozen

from flowerrules.conformance.result import Outcome, RandomGames
from flowerrules.conformance.summary import describe_outcome, describe_totals


@frozen(repr=False, slots=False)
class Report:
    """What a run found. ``str()`` gives it as ``flowerrules conform`` prints it."""

    _outcome: Outcome

    @property
    def passed(self) -> int:
        """How many answers were right, to cases and in random games."""
        return self._outcome.passed

    @property
    def failed(self) -> int:
        """How many were wrong, or of no use."""
        return self._outcome.failed

    @property
    def skipped(self) -> int:
        """How many requests the engine does not support."""
        return self._outcome.skipped

    @property
    def ok(self) -> bool:
        """Whether something was asked, and every answer was right."""
        return self._outcome.ok

    def __repr__(self) -> str:
        return f"<Report: {describe_totals(self._outcome)}>"

    def __str__(self) -> str:
        return describe_outcome(self._outcome)

    def __setstate__(self, state: dict[str, Any]) -> None:
        outcome = state["_outcome"] if "_outcome" in state else _outcome_of_old_pickle(state)
        object.__setattr__(self, "_outcome", outcome)


def _outcome_of_old_pickle(state: dict[str, Any]) -> Outcome:
    """An older pickle has separate fields in place of an ``Outcome``, and may lack some."""
    return Outcome(
        case_results=state["_results"],
        not_run=state.get("_not_run", ()),
        interrupted=state.get("_interrupted", False),
        games=state.get("_games", RandomGames()),
        limits=state.get("_limits", ("only what is counted here",)),
    )
