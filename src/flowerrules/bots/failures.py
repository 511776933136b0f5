"""The exceptions that count as a failure of a user's bot or engine."""

from asyncio import CancelledError
from traceback import extract_tb

from flowerrules.core.errors import FlowerRulesError

# KeyboardInterrupt is left out, so that Ctrl-C still stops the program.
USER_FAILURES = (Exception, SystemExit, CancelledError)


def describe_failure(error: BaseException) -> str:
    """The error's type and message. Unless it is one of our errors, its file and line follow."""
    frame = extract_tb(error.__traceback__)[-1]
    where = "" if isinstance(error, FlowerRulesError) else f" ({frame.filename}:{frame.lineno})"
    return f"{type(error).__name__}: {error}{where}"
