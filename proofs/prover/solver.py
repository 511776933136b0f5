"""Put proof goals to Z3. Only ``unsat`` proves anything."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from types import ModuleType
from typing import NamedTuple

import z3

from proofs.prover.checks import PROVED, Check, Refuted, check
from proofs.prover.second_solver import confirm
from proofs.prover.terms import Condition, Not, Number, Substitution

# In Z3's own units of work rather than seconds, so that a busy machine gives the same verdicts.
WORK_LIMIT = 400_000_000

# A split of a goal into cases that Z3 gets one at a time. Each case gives some terms a value.
Split = Iterable[Substitution]
NO_SPLIT: Split = ((),)  # a single case, which gives no term a value


class Goal(NamedTuple):
    """The premises imply the claim. Splitting it into cases only makes it easier for Z3."""

    premises: Sequence[Condition]
    claim: Condition
    cases: Split = NO_SPLIT


class _Assignment(NamedTuple):
    """The value that a case gives to a term."""

    term: z3.ExprRef
    value: z3.ExprRef
    equation: z3.BoolRef  # term == value


class Unproved(AssertionError):
    """There is no counterexample, but no proof either."""


def theorem(id: str, instances: Iterable, **fields: object) -> Callable[[Callable], Check]:
    """Turn a function that yields the goals for one instance into a ``Check`` of them all.

    The check's ``run(spec)`` proves every instance, and ``run(spec, chosen)`` only the chosen ones.
    """

    def decorate(goals: Callable[..., Iterable[Goal]]) -> Check:
        def run(spec: ModuleType, chosen: Iterable = instances) -> None:
            for instance in chosen:
                instance_goals = list(goals(spec, instance))
                if not instance_goals:
                    raise Unproved(f"no goal for {instance}")
                for goal in instance_goals:
                    prove(goal)

        return check(id, PROVED, **fields)(run)

    return decorate


def prove(goal: Goal) -> None:
    """Prove a goal, or raise ``Refuted`` or ``Unproved``.

    This shows that the premises can hold, that no case has a counterexample, and that some case
    applies whenever the premises hold.
    """
    # A context of its own makes the search the same, whatever was proved before.
    context = z3.Context()
    # The extra ``True`` keeps the conjunction from being empty.
    premises = z3.And(*goal.premises, True).translate(context)
    failure = z3.And(*goal.premises, Not(goal.claim), True).translate(context)
    if _model(premises) is None:
        raise Unproved("the premises contradict each other")

    @cache
    def assign(term: z3.ExprRef, value: Number | Condition) -> _Assignment:
        local_term = term.translate(context)
        local_value = term.sort().cast(value).translate(context)
        return _Assignment(local_term, local_value, local_term == local_value)

    outside_cases = []
    for case in goal.cases:
        assignments = [assign(term, value) for term, value in case]
        pairs = [(each.term, each.value) for each in assignments]
        model = _model(z3.substitute(failure, *pairs))
        if model is not None:
            raise Refuted(f"counterexample: {case} {model}")
        equations = [each.equation for each in assignments]
        # A case may have no equations, so Z3 must be told which context the conjunction is in.
        outside_cases.append(z3.Not(z3.And(*equations, context)))
    if _model(z3.And(premises, *outside_cases)) is not None:
        raise Unproved("the cases leave something out")


def counterexample(premises: Iterable[Condition], claim: Condition) -> z3.ModelRef | None:
    """Values that meet the premises and not the claim, or ``None`` if there are none."""
    return _model(z3.And(*premises, Not(claim), True).translate(z3.Context()))


def _model(formula: z3.BoolRef) -> z3.ModelRef | None:
    """Values that satisfy the formula, or ``None`` if there are none."""
    solver = z3.SimpleSolver(ctx=formula.ctx)
    solver.set(rlimit=WORK_LIMIT, random_seed=0)
    # ``arith_lhs`` moves all unknowns to the left, so a < b - c and a + c < b then differ only in
    # the order of their summands.
    solver.add(z3.simplify(formula, arith_lhs=True))
    verdict = solver.check()
    if verdict == z3.unknown:
        raise Unproved(f"the solver gave up: {solver.reason_unknown()}")
    if verdict == z3.unsat:
        confirm(formula)
        return None
    return solver.model()
