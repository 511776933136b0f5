"""What a user's bot or engine may raise. Ctrl-C is not its failure."""

from asyncio import CancelledError
from traceback import extract_tb

from flowerrules.core.errors import FlowerRulesError

USER_FAILURES = (Exception, SystemExit, CancelledError)


def describe_failure(error: BaseException) -> str:
    """An error, with where it was raised unless it is a refusal of ours."""
    frame = extract_tb(error.__traceback__)[-1]
    where = "" if isinstance(error, FlowerRulesError) else f" ({frame.filename}:{frame.lineno})"
    return f"{type(error).__name__}: {error}{where}"
