"""Reading the claims of a file."""

import inspect
import sys
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from proofs.claims.rewriting import rewritten_functions

_MODULE = "claims_file"


class Claim(NamedTuple):
    name: str
    path: Path
    function: Callable  # as it was written, for CPython
    rewritten: Callable  # the same function, for the interpreter

    @property
    def parameter_count(self) -> int:
        return len(inspect.signature(self.function).parameters)

    @property
    def takes_action(self) -> bool:
        """Whether it takes ``(before, action, after)``, and not ``(state)``."""
        return self.parameter_count == 3


def load_claims(path: Path) -> list[Claim]:
    """Run the file, and give the public functions that it defines, in order."""
    source = path.read_bytes()
    module = ModuleType(_MODULE)
    module.__file__ = str(path)
    sys.modules[_MODULE] = module  # a dataclass in the file looks its module up
    exec(compile(source, str(path), "exec"), vars(module))
    rewritten = rewritten_functions(source, module)
    return [
        Claim(name, path, value, rewritten.get(name, value))
        for name, value in vars(module).items()
        if not name.startswith("_") and _is_own_function(value)
    ]


def _is_own_function(value: object) -> bool:
    is_function = callable(value) and not isinstance(value, type)
    return is_function and getattr(value, "__module__", None) == _MODULE
