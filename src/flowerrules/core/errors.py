"""The errors that the library raises."""

from flowerrules.core.citations import Clause, Violation


class FlowerRulesError(ValueError):
    """The root of all our errors."""


class IllegalActionError(FlowerRulesError):
    """A well-formed action that the rules refuse."""

    violation: Violation
    """Why it was refused."""
    where: str | None
    """The place in a record, such as ``line 15`` or ``action 3``, if it came from one."""

    def __init__(self, violation: Violation, where: str | None = None) -> None:
        super().__init__(violation, where)  # pickle rebuilds an error from these
        self.violation = violation
        self.where = where

    @property
    def clause(self) -> Clause:
        """The rule that the action breaks."""
        return self.violation.clause

    def __str__(self) -> str:
        return f"{self.where}: {self.violation}" if self.where else str(self.violation)


class InvalidSetupError(FlowerRulesError):
    """Impossible rules, cards, deals, positions, seats or names, or a malformed action."""


class InvalidRecordError(FlowerRulesError):
    """Notation, a transcript or JSON that can't be read."""
