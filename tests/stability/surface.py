"""Everything that a user's program can rely on, one fact to a line.

``python -m tests.stability.surface`` adds new facts to ``public.txt``. It never removes one.
"""

import inspect
import re
from enum import Enum
from importlib import import_module
from pathlib import Path

import attrs

import flowerrules
from flowerrules.cli import commands
from flowerrules.core.citations import Refusal

PINNED = Path(__file__).with_name("public.txt")
MODULES = (
    "",
    ".adapters",
    ".kota_bunga",
    ".bella_bluemchen",
    ".render",
    ".testing",
    ".conformance",
    ".bots",
    ".playtest",
)
# Users get these from functions, so their constructors may change.
NOT_CONSTRUCTED = (
    "State",
    "View",
    "Match",
    "Invariant",
    "Clause",
    "Ruling",
    "Violation",
    "Step",
    "Game",
    "Report",
    "Comparison",
    "Estimate",
)
HYPOTHESIS_STEPS = (
    "begin",
    "play_a_legal_action",
    "play_legal_actions",
    "try_any_action",
    "teardown",
)


def _call(function):
    parameters = inspect.signature(function).parameters.values()
    bare = [p.replace(annotation=p.empty) for p in parameters]
    return str(inspect.Signature(bare))


def _members(name, cls):
    if issubclass(cls, Enum):
        yield from (f"{name}.{member.name} = {member.value}" for member in cls)
        return
    if attrs.has(cls) and cls.__name__ not in NOT_CONSTRUCTED:
        yield name + _call(cls)
    ours = [base for base in cls.__mro__ if base.__module__.startswith("flowerrules")]
    for member in {m for base in ours for m in (*vars(base), *inspect.get_annotations(base))}:
        value = getattr(cls, member, None)
        if not member.startswith("_") and member not in HYPOTHESIS_STEPS:
            yield f"{name}.{member}{_call(value) if inspect.isfunction(value) else ''}"


def surface():
    for module in (import_module(f"flowerrules{suffix}") for suffix in MODULES):
        for export in module.__all__:
            name, value = f"{module.__name__}.{export}", getattr(module, export)
            yield name + (_call(value) if inspect.isfunction(value) else "")
            if type(value) is not type(list[int]) and inspect.isclass(value):
                yield from _members(name, value)
    yield from (
        f"id {entry.id}"
        for entry in (*flowerrules.clauses(house_rules=True), *flowerrules.rulings())
    )
    yield from (f"label {key}" for key in import_module("flowerrules.render").LABELS)
    for game in ("kota_bunga", "bella_bluemchen"):
        for refusal in vars(import_module(f"flowerrules.{game}.refusals")).values():
            if isinstance(refusal, Refusal):
                yield f"reason {refusal.clause.id} {refusal.reason}"
    for command in commands.commands.values():
        for parameter in command.params:
            yield f"command {command.name} {' '.join(parameter.opts + parameter.secondary_opts)}"


def extends(new, old):
    """Whether a signature is an older one with more keyword-only parameters, all with defaults."""
    if not old.endswith(")") or not new.startswith(start := old[:-1]):
        return False
    star = "" if "*, " in old else r"\*, "
    comma = "" if start.endswith("(") else ", "
    return bool(re.fullmatch(rf"{comma}{star}\w+=[^,]+(, \w+=[^,]+)*\)", new[len(start) :]))


def pinned():
    return set(PINNED.read_text(encoding="utf-8").splitlines())


if __name__ == "__main__":
    PINNED.write_text("\n".join(sorted(pinned() | set(surface()))) + "\n", encoding="utf-8")
