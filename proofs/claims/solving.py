"""Asking Z3 for values that make a claim fail, within an allowance of time.

The allowance is in processor time, which a busy machine hardly changes. Z3's own count of its work
would be a poor measure, because the count rises a hundred times as fast for some claims as for
others. Running out of time can only leave a claim undecided.
"""

from collections.abc import Callable
from threading import Event, Thread
from time import process_time
from typing import NamedTuple

import z3

from proofs.claims.machine import OutOfTime
from proofs.claims.situations import Situation
from proofs.prover.terms import And, Condition

PROOF_SECONDS = 45  # for one claim
LAST_SEARCH_SECONDS = 10  # for a counterexample, if there is no proof
QUICK_SECONDS = 1  # for one question to Z3
THOROUGH_SECONDS = 10  # for one question that a quick attempt has left open
NARROW_SECONDS = THOROUGH_SECONDS / 3  # for one question of the last search

# Values of Z3's option "arith.solver". The first is faster, but can't divide by an unknown.
_LINEAR = 2
_GENERAL = 6


class GaveUp(Exception):
    """Z3 reached its limit for one question."""


class _Attempt(NamedTuple):
    """One way to put a question to Z3."""

    seconds: float
    depth: int  # how many layers of premises it uses


class Solver:
    """Asks Z3 the questions about one claim, which share one allowance of time."""

    def __init__(self, seconds: float) -> None:
        self.deadline = process_time() + seconds
        self.first_attempt = _Attempt(QUICK_SECONDS, depth=1)

    def require_time(self) -> None:
        if process_time() > self.deadline:
            raise OutOfTime

    def model(
        self, premises: list[Condition], fails: Condition, seconds: float
    ) -> z3.ModelRef | None:
        """Values that meet the premises and ``fails``, or ``None`` if there are none."""
        self.require_time()
        formula = And(*premises, fails)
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
            # Try the general solver only if the formula is beyond the linear one.
            if "incomplete" not in solver.reason_unknown():
                break
        raise GaveUp

    def search(self, situation: Situation, fails: Condition, seconds: float) -> z3.ModelRef | None:
        """Ask once for values that meet ``fails`` and the layers up to ``search_depth``."""
        layers = situation.layers[: situation.search_depth]
        return self.model([layer() for layer in layers], fails, seconds)

    def settle(
        self,
        situation: Situation,
        fails: Condition,
        is_confirmed: Callable[[z3.ModelRef], object],
    ) -> z3.ModelRef | None:
        """Values that make the claim fail, or ``None`` if the premises rule that out.

        It starts with few layers of premises, so Z3's values may break a layer that was left out.
        Values are accepted if they pass ``is_confirmed``, or if every layer was used. Otherwise
        the question is asked again with more layers.
        """
        layers = situation.layers
        # Begin at the depth that settled the previous situation, which is likely to be enough.
        attempts = [self.first_attempt]
        for seconds in (QUICK_SECONDS, THOROUGH_SECONDS):
            attempts += [_Attempt(seconds, depth) for depth in range(1, len(layers) + 1)]
        too_shallow = 0  # the greatest depth whose values were not accepted
        for seconds, depth in dict.fromkeys(attempts):  # in order, without repeats
            if depth <= too_shallow:
                continue
            try:
                model = self.model([layer() for layer in layers[:depth]], fails, seconds)
            except GaveUp:
                continue
            if model is None or depth == len(layers) or is_confirmed(model):
                self.first_attempt = _Attempt(THOROUGH_SECONDS, depth)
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
