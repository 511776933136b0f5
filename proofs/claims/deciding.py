"""Giving a claim its verdict."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from textwrap import indent
from traceback import extract_tb
from typing import NamedTuple

import z3

from flowerrules import FlowerRulesError
from proofs.bridge.replay import DoesNotEnd
from proofs.claims import examples
from proofs.claims.examples import Counterexample
from proofs.claims.games import Family, Subject
from proofs.claims.loading import Claim
from proofs.claims.machine import ClaimMachine, Failure, OutOfTime
from proofs.claims.rewriting import as_written
from proofs.claims.situations import Situation
from proofs.claims.solving import (
    LAST_SEARCH_SECONDS,
    NARROW_SECONDS,
    PROOF_SECONDS,
    QUICK_SECONDS,
    GaveUp,
    Solver,
)
from proofs.prover.interpreter.paths import Fault
from proofs.prover.interpreter.values import in_model
from proofs.prover.terms import And, Not, Or

PROVED = "proved"
REFUTED = "refuted"
UNDECIDED = "undecided"
RANDOM_STEPS = 3_000
_UNCONFIRMED = "The solver found a counterexample that CPython does not confirm."
_SEE_SUBSET = "See docs/guides/claims.rst for the Python that a claim may use."
_TOO_HARD = "The time ran out with no proof or counterexample. Try a narrower claim"


class Verdict(NamedTuple):
    name: str
    outcome: str
    detail: str
    counterexample: Counterexample | None = None

    def __str__(self) -> str:
        return f"{self.name}: {self.outcome}\n{indent(self.detail, '    ')}"


class _Undecided(Exception):
    """There can be no proof, for the reason that the message gives."""


def decide(claim: Claim, subject: Subject, random_steps: int = RANDOM_STEPS) -> Verdict:
    """The verdict on a claim, from random play and then from Z3.

    Only Z3 can prove a claim. A counterexample counts only if the claim fails on it in CPython.
    """
    if claim.parameter_count not in (1, 3):
        cause = "A claim takes (state) or (before, action, after). Start a helper's name with _."
        return Verdict(claim.name, UNDECIDED, cause)
    try:
        example = examples.search(claim, subject.random_start, random_steps)
        example = example or _Inquiry(claim, subject).counterexample()
    except _Undecided as error:
        return Verdict(claim.name, UNDECIDED, str(error))
    except DoesNotEnd as error:
        return Verdict(claim.name, UNDECIDED, f"On some position, it is still running {error}.")
    if example is None:
        covered = "sound state and legal action" if claim.takes_action else "sound state"
        return Verdict(claim.name, PROVED, f"For every {covered}, with {subject.description}.")
    example = examples.shrink(
        claim, example, subject.smaller_positions, keep_players=bool(subject.players)
    )
    return Verdict(claim.name, REFUTED, _describe(claim, example), example)


def _describe(claim: Claim, example: Counterexample) -> str:
    """The detail of a refuted claim's verdict: how it fails, and then the position."""
    failure = "It is false"
    if example.error:
        frames = extract_tb(example.error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(claim.path)]
        where = f" at {claim.path}:{lines[-1]}" if lines else ""
        failure = f"It raises {example.error!r}{where}"
    shown = "position and move" if claim.takes_action else "position"
    heading = f"{failure} for this {shown}. The position is sound, but play need not reach it."
    return f"{heading}\n\n{examples.as_match_text(example)}"


class _Inquiry:
    """Putting one claim to the solver."""

    def __init__(self, claim: Claim, subject: Subject) -> None:
        self.claim = claim
        self.subject = subject
        self.solver = Solver(PROOF_SECONDS)

    def counterexample(self) -> Counterexample | None:
        """A confirmed counterexample, or ``None`` if the claim is proved."""
        try:
            return self._search(self.subject.small, QUICK_SECONDS) or self._prove_or_refute()
        except (GaveUp, OutOfTime):
            advice = "." if self.subject.players else ", or --players."
            undecided = _Undecided(_TOO_HARD + advice)
        except _Undecided as error:
            undecided = error
        # There is no proof. Spend some extra time on a last search for a counterexample.
        self.solver = Solver(LAST_SEARCH_SECONDS)
        with suppress(OutOfTime, _Undecided):
            if example := self._search(self.subject.narrow, NARROW_SECONDS):
                return example
        raise undecided

    def _interpret_claim(self, families: Sequence[Family]) -> Iterator[tuple[Situation, Failure]]:
        """Each situation of these families, with the ways in which the claim can fail in it."""
        for family in families:
            for situation in family(with_action=self.claim.takes_action):
                machine = ClaimMachine(self.subject.game, situation, self.solver.require_time)
                yield situation, machine.failure(self.claim.rewritten)

    def _search(self, families: Sequence[Family], seconds: float) -> Counterexample | None:
        """Look for a confirmed counterexample in these families. Finding none proves nothing.

        If it finds none, but sees the claim leave the interpreter's subset, it raises
        ``_Undecided``.
        """
        why_unsupported = None
        for situation, failure in self._interpret_claim(families):
            has_fault = Or(fault.when for fault in failure.faults)
            # Ask for a false result and for a fault separately. In one question, Z3 might give only
            # a fault that CPython does not have, and miss a position where the claim is false.
            for fails in (And(failure.is_false, Not(has_fault)), has_fault):
                with suppress(GaveUp):
                    model = self.solver.search(situation, And(failure.facts, fails), seconds)
                    if model is None:
                        continue
                    if example := self._confirm(situation, model):
                        return example
                    unmodelled = [fault for fault in failure.faults if not fault.is_modelled]
                    if not why_unsupported:
                        why_unsupported = self._explain_first_fault(unmodelled, model)
        if why_unsupported:
            raise _Undecided(why_unsupported)
        return None

    def _prove_or_refute(self) -> Counterexample | None:
        """Try every position: give a counterexample, or ``None`` if the claim is proved."""
        for situation, failure in self._interpret_claim(self.subject.whole):
            fails = Or(failure.is_false, *(fault.when for fault in failure.faults))
            is_confirmed = partial(self._confirm, situation)
            model = self.solver.settle(situation, And(failure.facts, fails), is_confirmed)
            if model is None:
                continue
            if example := self._confirm(situation, model):
                return example
            raise _Undecided(self._explain_first_fault(failure.faults, model) or _UNCONFIRMED)
        return None

    def _confirm(self, situation: Situation, model: z3.ModelRef) -> Counterexample | None:
        """The model's position as a counterexample, if the claim fails on it in CPython."""
        try:
            state = in_model(situation.state, model)
            action = in_model(situation.action, model)
            return examples.confirm(self.claim, self.subject.complete_position(state), action)
        except FlowerRulesError:  # the library refuses the position or the action
            return None

    def _explain_first_fault(self, faults: Sequence[Fault], model: z3.ModelRef) -> str | None:
        for fault in faults:
            if in_model(fault.when, model):
                what = as_written(fault.what, self.claim.path)
                return f"The interpreter stops at {what}.\n{_SEE_SUBSET}"
        return None
