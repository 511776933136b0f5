"""Asking Z3 for values that make a claim fail, within an allowance of time.

It is processor time, which a busy machine hardly changes. Z3's own count of its work is not used,
because for some claims it runs a hundred times as fast as for others. Stopping can only leave a
claim undecided.
"""

from collections.abc import Callable
from itertools import product
from threading import Event, Thread
from time import process_time

import z3

from proofs.claims.machine import OutOfTime
from proofs.claims.situations import Situation
from proofs.prover.terms import And, Condition

# Seconds of processor time:
FOR_A_PROOF = 45  # for one claim
FOR_A_LAST_SEARCH = 10  # for a counterexample, if there is no proof
QUICK = 1  # for one question to Z3
THOROUGH = 10  # for one question that a quick try has left open

# Values of Z3's option "arith.solver". The first is faster, but can't divide by an unknown.
_LINEAR = 2
_GENERAL = 6


class GaveUp(Exception):
    """Z3 reached its limit for one question."""


class Solver:
    """The work on one claim."""

    def __init__(self, seconds: float) -> None:
        self.deadline = process_time() + seconds
        self.first_attempt = (QUICK, 1)  # its seconds, and its number of layers of premises

    def require_time(self) -> None:
        if process_time() > self.deadline:
            raise OutOfTime

    def model(
        self, premises: list[Condition], failure: Condition, seconds: float
    ) -> z3.ModelRef | None:
        """Values that meet the premises and the failure, or ``None`` if there are none."""
        self.require_time()
        formula = And(*premises, failure)
        if formula is False:
            return None
        for arithmetic in (_LINEAR, _GENERAL):
            context = z3.Context()  # of its own, so that the search never depends on earlier ones
            solver = z3.SimpleSolver(ctx=context)
            solver.set(random_seed=0)
            solver.set("arith.solver", arithmetic)
            solver.add(z3.simplify(z3.And(formula, True).translate(context)))
            verdict = _check(solver, min(process_time() + seconds, self.deadline))
            if verdict != z3.unknown:
                return solver.model().translate(z3.main_ctx()) if verdict == z3.sat else None
            if "incomplete" not in solver.reason_unknown():
                break
        raise GaveUp

    def search(
        self, situation: Situation, failure: Condition, seconds: float
    ) -> z3.ModelRef | None:
        """A look for a failure under most of the premises."""
        layers = situation.layers[: situation.search_depth]
        return self.model([layer() for layer in layers], failure, seconds)

    def settle(
        self, situation: Situation, failure: Condition, is_real: Callable[[z3.ModelRef], object]
    ) -> z3.ModelRef | None:
        """Values that make the claim fail, or ``None`` if the premises rule that out.

        It starts with few layers of premises, and adds more while Z3's values are spurious. Values
        are accepted if ``is_real`` confirms them, or if they meet every layer.
        """
        layers = situation.layers
        # What one situation needed is likely to serve for the next.
        attempts = [self.first_attempt, *product((QUICK, THOROUGH), range(1, len(layers) + 1))]
        too_shallow = 0  # the greatest depth that has given spurious values
        for seconds, depth in dict.fromkeys(attempts):
            if depth <= too_shallow:
                continue
            try:
                model = self.model([layer() for layer in layers[:depth]], failure, seconds)
            except GaveUp:
                continue
            if model is None or depth == len(layers) or is_real(model):
                self.first_attempt = (THOROUGH, depth)
                return model
            too_shallow = depth
        raise GaveUp


def _check(solver: z3.Solver, deadline: float) -> z3.CheckSatResult:
    """Z3's answer, which is ``unknown`` once the processor time has passed the deadline."""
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
