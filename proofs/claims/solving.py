"""Asking Z3 for values that make a claim fail, within an allowance of work.

Z3 counts most of its work, but not all. So a question is also stopped by the processor time that it
has used, which a busy machine hardly changes. Stopping can only leave a claim undecided.
"""

from collections.abc import Callable
from itertools import product
from threading import Event, Thread
from time import process_time

import z3

from proofs.claims.machine import OutOfWork
from proofs.claims.situations import Situation
from proofs.prover.terms import And, Condition

# Amounts of work, in the units of Z3's resource limit.
_ALLOWANCE = 130_000_000  # for one claim
_BRANCH = 1_000  # what one branch of the interpreter counts as
QUICK = 4_000_000  # the limit for one question to Z3
THOROUGH = 20_000_000  # a higher limit for one question
_WORK_PER_SECOND = 3_000_000  # turns a limit of work into one of processor time

# Values of Z3's option "arith.solver". The first is faster, but can't divide by an unknown.
_LINEAR = 2
_GENERAL = 6


class GaveUp(Exception):
    """Z3 reached its limit for one question."""


class Solver:
    """The work on one claim."""

    def __init__(self, share: float = 1) -> None:
        self.work_left = int(share * _ALLOWANCE)
        self.useful_depth = 1  # the most layers of premises that a proof has needed so far

    def count_branch(self) -> None:
        self._spend(_BRANCH)

    def _spend(self, work: int) -> None:
        self.work_left -= work
        if self.work_left <= 0:
            raise OutOfWork

    def model(
        self, premises: list[Condition], failure: Condition, limit: int
    ) -> z3.ModelRef | None:
        """Values that meet the premises and the failure, or ``None`` if there are none."""
        if self.work_left <= 0:
            raise OutOfWork
        formula = And(*premises, failure)
        if formula is False:
            return None
        for arithmetic in (_LINEAR, _GENERAL):
            context = z3.Context()  # of its own, so that the search never depends on earlier ones
            solver = z3.SimpleSolver(ctx=context)
            solver.set(rlimit=limit, random_seed=0)
            solver.set("arith.solver", arithmetic)
            solver.add(z3.simplify(z3.And(formula, True).translate(context)))
            verdict = _check(solver, seconds=limit / _WORK_PER_SECOND)
            if verdict != z3.unknown:
                work = solver.statistics().get_key_value("rlimit count")
                self.work_left -= work
                return solver.model().translate(z3.main_ctx()) if verdict == z3.sat else None
            if "incomplete" not in solver.reason_unknown():
                break
        self._spend(limit)
        raise GaveUp

    def search(self, situation: Situation, failure: Condition, limit: int) -> z3.ModelRef | None:
        """A look for a failure under most of the premises."""
        layers = situation.layers[: situation.search_depth]
        return self.model([layer() for layer in layers], failure, limit)

    def settle(
        self, situation: Situation, failure: Condition, is_real: Callable[[z3.ModelRef], object]
    ) -> z3.ModelRef | None:
        """Values that make the claim fail, or ``None`` if the premises rule that out.

        It starts with few layers of premises, and adds more while Z3's values are spurious. Values
        are accepted if ``is_real`` confirms them, or if they meet every layer.
        """
        layers = situation.layers
        # How many layers to try. What one situation needed is likely to serve for the next.
        depths = list(dict.fromkeys([1, self.useful_depth, *range(2, len(layers) + 1)]))
        too_shallow = 0  # the greatest depth that has given spurious values
        for limit, depth in product((QUICK, THOROUGH), depths):
            if depth <= too_shallow:
                continue
            try:
                model = self.model([layer() for layer in layers[:depth]], failure, limit)
            except GaveUp:
                continue
            if model is None or depth == len(layers) or is_real(model):
                self.useful_depth = max(self.useful_depth, depth)
                return model
            too_shallow = depth
        raise GaveUp


def _check(solver: z3.Solver, seconds: float) -> z3.CheckSatResult:
    """Z3's answer, which is ``unknown`` once it has used so much processor time."""
    deadline = process_time() + seconds
    is_done = Event()

    def watch() -> None:
        while not is_done.wait(0.1):
            if process_time() > deadline:
                solver.interrupt()

    watcher = Thread(target=watch)
    watcher.start()
    try:
        return solver.check()
    finally:
        is_done.set()
        watcher.join()
