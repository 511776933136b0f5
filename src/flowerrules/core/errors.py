"""The errors that the library raises."""

from collections.abc import Iterator
from contextlib import contextmanager

from flowerrules.core.citations import Clause, Violation


class FlowerRulesError(ValueError):
    """The root of all our errors."""


class IllegalActionError(FlowerRulesError):
    """A well-formed action that the rules refuse."""

    violation: Violation
    """Why it was refused."""
    where: str | None
    """The place in a record, such as ``line 15`` or ``action 3``, if it came from one."""

    advice: str = ""
    """If the refusal rests on our assumed meadow or die, a note on how to give your own."""

    def __init__(self, violation: Violation, where: str | None = None, advice: str = "") -> None:
        super().__init__(violation, where)  # pickle rebuilds an error from these
        self.violation = violation
        self.where = where
        self.advice = advice

    @property
    def clause(self) -> Clause:
        """The rule that the action breaks."""
        return self.violation.clause

    def __str__(self) -> str:
        message = f"{self.where}: {self.violation}" if self.where else str(self.violation)
        return f"{message}\n{self.advice}" if self.advice else message


class StaleMoveError(FlowerRulesError):
    """A move that was chosen at another moment of the match than the present one."""


class InvalidSetupError(FlowerRulesError):
    """An invalid argument, or a request that can't be met.

    Examples are impossible rules, cards, deals, positions, seats or names, a malformed action, and
    an undo when there is no move to take back.
    """


class InvalidRecordError(FlowerRulesError):
    """Notation, a transcript or JSON that can't be read."""


def impossible(cause: str) -> InvalidSetupError:
    """The error for a position that contradicts the rules."""
    return InvalidSetupError(f"impossible position: {cause}")


def missing_extra(package: str | None, extra: str) -> str:
    """The message that says what to install."""
    return (
        f"{package} is not installed. It comes with the extra {extra!r}: in a clone of "
        f'flowerrules, run: pip install ".[{extra}]"'
    )


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Around an import: if it fails, say what to install."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(missing_extra(error.name, extra), name=error.name) from None
