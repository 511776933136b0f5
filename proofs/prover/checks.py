"""What a check is, and how a fault is planted to show that it can fail.

The helpers at the end, such as those for guards, are shared by both games' checks.
"""

import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from types import ModuleType

from proofs.prover.terms import And, Condition

# The methods by which a check is established.
PROVED = "proved"
COMPUTED = "computed exactly"

# What makes an action legal: (clause id, condition) pairs, in the order in which they are tested.
Guards = Iterable[tuple[str, Condition]]


class Refuted(AssertionError):
    """A check found a counterexample. Nothing else counts as catching a planted fault."""


@dataclass(frozen=True)
class SpecFault:
    """A rule broken on purpose, by changing one piece of a specification's text."""

    name: str
    old: str
    new: str

    def planted_in(self, spec: ModuleType) -> ModuleType:
        """A copy of the specification that has this fault."""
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
    method: str  # PROVED or COMPUTED
    statement: str  # the claim in words
    clauses: tuple[str, ...]  # the ids of the clauses that the claim is about
    covers: str  # the numbers of players, boards and so on for which the claim holds, in words
    run: Callable
    planted: tuple[SpecFault, ...]  # each must make the check fail
    formula: str = ""  # the claim in symbols, for the manual
    prose: str = ""  # any step that is only argued in words, and not checked
    invariants: tuple[str, ...] = ()  # names of the stateful tests' invariants that it proves

    @property
    def faults(self) -> tuple[str, ...]:
        """The names of the planted faults."""
        return tuple(fault.name for fault in self.planted)


def clause_ids(check_id: str, names: str) -> tuple[str, ...]:
    """The full ids of some clauses of a check's game.

    For a check of Kota Bunga, "trick.won pass.binding" gives "kota.trick.won" and
    "kota.pass.binding".
    """
    prefix = check_id.partition(".")[0]
    return tuple(f"{prefix}.{name}" for name in names.split())


def check(
    id: str,
    method: str,
    *,
    clauses: str,
    formula: Iterable[str] = (),
    invariants: str = "",
    **fields: object,
) -> Callable[[Callable], Check]:
    """Turn a function into a ``Check``.

    ``clauses`` and ``invariants`` are names with spaces between them. The clauses' names are their
    ids without the game's prefix. ``formula`` gives the lines of the formula.
    """
    return lambda run: Check(
        id=id,
        method=method,
        clauses=clause_ids(id, clauses),
        formula="\n".join(formula),
        invariants=tuple(invariants.split()),
        run=run,
        **fields,
    )


def checks_in(namespace: Mapping[str, object]) -> tuple[Check, ...]:
    return tuple(value for value in namespace.values() if isinstance(value, Check))


def all_hold(guards: Guards) -> Condition:
    """Whether all the guards hold."""
    return And(condition for _, condition in guards)


def first_failing_clause(guards: Guards) -> str | None:
    """The clause of the first guard that fails on plain values, or ``None``."""
    return next((clause for clause, condition in guards if not condition), None)


def refute_unless_equal(found: object, expected: object, *where: object) -> None:
    """Refute a computed check unless two plain values are equal."""
    if found != expected:
        raise Refuted(f"found {found!r}, expected {expected!r}, in {where!r}")


def in_words(items: Iterable[object]) -> str:
    """The items as a list in words, such as "2, 3 and 4"."""
    *others, last = map(str, items)
    return f"{', '.join(others)} and {last}" if others else last
