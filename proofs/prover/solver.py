"""Put proof goals to Z3. Only ``unsat`` proves anything."""

from collections import namedtuple
from functools import cache

import z3

from proofs.prover.checks import PROVED, Refuted, check
from proofs.prover.second_solver import confirm
from proofs.prover.terms import Not

# Z3's own count of its work, and no time, so that a busy machine gives the same verdicts.
WORK_LIMIT = 400_000_000

# A case is a list of (term, value) pairs. Splitting a goal into cases only makes it easier.
Goal = namedtuple("Goal", "premises claim cases", defaults=[((),)])


class Unproved(AssertionError):
    """There is no counterexample, but no proof either."""


def theorem(id, instances, **fields):
    """Turn a function that yields the goals for one instance into a ``Check`` of them all.

    Its ``run`` may be given some of the instances.
    """

    def decorate(goals):
        def run(spec, chosen=instances):
            for instance in chosen:
                found = list(goals(spec, instance))
                if not found:
                    raise Unproved(f"no goal for {instance}")
                for goal in found:
                    prove(goal)

        return check(id, PROVED, **fields)(run)

    return decorate


def prove(goal):
    # A context of its own makes the search the same, whatever was proved before.
    context = z3.Context()
    premises = z3.And(*goal.premises, True).translate(context)
    failure = z3.And(*goal.premises, Not(goal.claim), True).translate(context)
    if _model(premises) is None:
        raise Unproved("the premises contradict each other")

    @cache
    def fix(term, value):
        pair = term.translate(context), term.sort().cast(value).translate(context)
        return pair, pair[0] == pair[1]

    outside = []
    for case in goal.cases:
        fixed = [fix(*pair) for pair in case]
        if (model := _model(z3.substitute(failure, *(pair for pair, _ in fixed)))) is not None:
            raise Refuted(f"counterexample: {case} {model}")
        outside.append(z3.Not(z3.And(*(equation for _, equation in fixed), context)))
    if _model(z3.And(premises, *outside)) is not None:
        raise Unproved("the cases leave something out")


def counterexample(premises, claim):
    """Values that meet the premises and not the claim, or ``None`` if there are none."""
    return _model(z3.And(*premises, Not(claim), True).translate(z3.Context()))


def _model(formula):
    solver = z3.SimpleSolver(ctx=formula.ctx)
    solver.set(rlimit=WORK_LIMIT, random_seed=0)
    # In this normal form, i < held - size and i + size < held are one and the same term.
    solver.add(z3.simplify(formula, arith_lhs=True))
    verdict = solver.check()
    if verdict == z3.unknown:
        raise Unproved(f"the solver gave up: {solver.reason_unknown()}")
    if verdict == z3.unsat:
        return confirm(formula)
    return solver.model()
