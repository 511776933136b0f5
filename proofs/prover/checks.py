"""What a check is, and how a fault is planted to show that it can fail."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from types import ModuleType

from proofs.bella import spec as bella_spec
from proofs.kota import spec as kota_spec
from proofs.prover.terms import And

KOTA, BELLA = "kota-bunga", "bella-bluemchen"
SPECS = {KOTA: kota_spec, BELLA: bella_spec}
PROVED, COMPUTED = "proved", "computed exactly"


class Refuted(AssertionError):
    """A check found a counterexample. Nothing else counts as catching a planted fault."""


@dataclass(frozen=True)
class SpecFault:
    """A rule broken on purpose, by changing one piece of a specification's text."""

    name: str
    old: str
    new: str

    def planted_in(self, spec):
        source = inspect.getsource(spec)
        if source.count(self.old) != 1:
            raise LookupError(f"{self.old!r} must occur exactly once in {spec.__name__}")
        broken = ModuleType(spec.__name__)
        exec(source.replace(self.old, self.new), vars(broken))
        return broken


@dataclass(frozen=True, kw_only=True)
class Check:
    """A claim, with the function that checks it when given the game's specification."""

    id: str
    method: str
    statement: str
    clauses: tuple[str, ...]
    scope: str
    run: Callable
    planted: tuple
    formula: str = ""
    prose: str = ""
    invariants: tuple[str, ...] = ()

    @property
    def game(self):
        return KOTA if self.id.startswith("kota.") else BELLA

    @property
    def spec(self):
        return SPECS[self.game]

    @property
    def faults(self):
        return tuple(fault.name for fault in self.planted)


def check(id, method, *, clauses, formula=(), invariants="", **fields):
    """Turn a function into a ``Check``. Clause ids come without the game's prefix."""
    prefix = id.partition(".")[0]
    return lambda run: Check(
        id=id,
        method=method,
        clauses=tuple(f"{prefix}.{clause}" for clause in clauses.split()),
        formula="\n".join(formula),
        invariants=tuple(invariants.split()),
        run=run,
        **fields,
    )


def checks_in(namespace):
    return tuple(value for value in namespace.values() if isinstance(value, Check))


def met(guards):
    return And(condition for _, condition in guards)


def refusal(guards):
    """The clause of the first guard that fails on plain values, or ``None``."""
    return next((clause for clause, condition in guards if not condition), None)


def agree(found, expected, *where):
    if found != expected:
        raise Refuted(f"found {found!r}, expected {expected!r}, in {where!r}")


def listed(items):
    *others, last = map(str, items)
    return f"{', '.join(others)} and {last}" if others else last
