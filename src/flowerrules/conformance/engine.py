"""The engine under test, which is a function or a command, behind one way of asking it."""

import json
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from numbers import Real
from typing import TypeAlias

from flowerrules.bots.failures import USER_FAILURES
from flowerrules.conformance.breakdown import Breakdown  # older pickles look for it in this module
from flowerrules.conformance.process import Process
from flowerrules.core.arguments import as_ordered, brief_repr
from flowerrules.core.errors import InvalidSetupError
from flowerrules.records.converter import Json

# A function that sends a request to the engine, and returns its answer.
Send: TypeAlias = Callable[[Json], object]
EngineSpec: TypeAlias = Sequence[str | os.PathLike[str]] | Send

_MOST_COMMAND_WORDS = 10_000
_TIMEOUT_LIMIT_SECONDS = 1e10


@contextmanager
def open_engine(engine: EngineSpec, timeout: float) -> Iterator[Send]:
    """Yields a function that asks ``engine``, and returns its answer or raises ``Breakdown``."""
    is_number = isinstance(timeout, Real) and not isinstance(timeout, bool)
    if not is_number or not 0 < timeout < _TIMEOUT_LIMIT_SECONDS:
        raise InvalidSetupError(f"the timeout must be some seconds, not {brief_repr(timeout)}")
    if callable(engine):
        yield lambda request: _call(engine, request)
        return
    command = as_ordered(engine, "the engine's command", _MOST_COMMAND_WORDS)
    if not command or not all(isinstance(word, str | bytes | os.PathLike) for word in command):
        raise InvalidSetupError(f"the engine's command must be words, not {brief_repr(command)}")
    process = Process(command, timeout)
    try:
        yield process.ask
    finally:
        process.stop()


def _call(engine: Send, request: Json) -> object:
    """Ask an engine that is a function.

    The request and the answer are copied through JSON, as they would be for a program. So the
    function can't change our cases.
    """
    try:
        answer = engine(json.loads(json.dumps(request)))
        return json.loads(json.dumps(answer))
    except USER_FAILURES as error:
        raise Breakdown(f"the engine crashed: {error!r}") from error
