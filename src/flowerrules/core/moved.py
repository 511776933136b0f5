"""A pickle names a function by the module that defined it, so those names must stay."""

import sys
from types import ModuleType


def keep_for_pickles(package: str, **modules: str) -> None:
    """Let the public functions of ``package`` be found where format 1 has them."""
    for name, functions in modules.items():
        module = sys.modules.setdefault(f"{package}.{name}", ModuleType(f"{package}.{name}"))
        for function in functions.split():
            setattr(module, function, getattr(sys.modules[package], function))
