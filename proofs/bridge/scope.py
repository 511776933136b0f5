"""Proving what one call gives, for all the values that meet some premises."""

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from types import FunctionType, ModuleType
from typing import ClassVar, NamedTuple

import z3

from flowerrules import FlowerRulesError
from proofs.bridge import lookup_tables, replay, summaries
from proofs.bridge.assumptions import CLASSES
from proofs.bridge.refusals import Refused
from proofs.prover import contracts
from proofs.prover.agreement import MAY_BE_OUT_OF_STEP, gives, same
from proofs.prover.checks import Refuted
from proofs.prover.contracts import Contract
from proofs.prover.interpreter.machine import Machine, Outcome
from proofs.prover.interpreter.paths import Fault
from proofs.prover.interpreter.values import Value, as_symbolic, first, in_model, kind_of, options
from proofs.prover.lemmas import SEAL, Lemma, use
from proofs.prover.second_solver import confirm
from proofs.prover.solver import WORK_LIMIT, Unproved
from proofs.prover.terms import And, Condition, Implies, Not, Or, Substitution, is_term

sys.setrecursionlimit(20_000)  # each round of a while loop is a few calls deeper

# Values of Z3's option "arith.solver". The linear solver is faster, but can't divide.
_LINEAR_SOLVER = 2
_GENERAL_SOLVER = 6
_QUICK_LIMIT = WORK_LIMIT // 400  # for the first attempt, at all the claims of a call at once
_COUNTEREXAMPLE_LIMIT = WORK_LIMIT // 20  # for each search for a counterexample to replay
_SEE_SUBSET = (
    "The subset of Python that it takes is listed in proofs/prover/interpreter/__init__.py."
)

# The id of the clause to name in the message if a proof fails. If the expected result is a record,
# each field may have its own clause. The citation then maps field names to ids, and the key
# ``None`` gives the clause for any other failure.
Citation = str | Mapping[str | None, str]
CitedClaim = tuple[str, Condition]  # (clause id, claim)


class Case(NamedTuple):
    """What a call must give under some condition, and the clause that says so."""

    when: Condition
    expected: Value
    clause: Citation
    # What to prove of the result, in place of its being equal to ``expected``.
    claims: Callable[[Value], Iterable[CitedClaim]] | None = None


class _Call(NamedTuple):
    function: FunctionType
    arguments: Sequence[Value]
    keywords: Mapping[str, Value]
    cases: Sequence[Case]


class Counterexample(Refuted):
    """A counterexample that goes wrong in CPython too. ``test`` is source code that shows it."""

    def __init__(self, message: str, test: str, is_sound: bool) -> None:
        super().__init__(message)
        self.test = test
        self.is_sound = is_sound  # whether ``validate`` accepts its state


class Scope:
    """All the values that meet some premises, and what has been proved of them so far.

    ``proof_id`` names the proof in messages. No loop may go round more than ``bound`` times.
    ``is_linear`` must be false if the proof needs division by an unknown.

    Two arguments only guide Z3's search, and no proof assumes them:

    - ``example`` is a condition that picks out some values which meet the premises. It makes it
      easy to show that the premises don't contradict each other.
    - ``likely`` is used once a claim has failed. Each of its functions gives a condition, and these
      are tried in turn, to find a counterexample that is small and has a sound state. A failure
      that has no counterexample under any of them raises ``Unproved``.
    """

    interpreted: ClassVar[set[FunctionType]] = set()  # by all proofs in this process

    def __init__(
        self,
        game: ModuleType,
        proof_id: str,
        premises: Iterable[Condition],
        *,
        bound: int,
        likely: Sequence[Callable[[], Condition]],
        is_linear: bool = True,
        example: Condition = True,
    ) -> None:
        self.game = game
        self.proof_id = proof_id
        self.likely = likely
        self.arithmetic_solver = _LINEAR_SOLVER if is_linear else _GENERAL_SOLVER
        self.machine = Machine(bound, summaries.FUNCTIONS, lookup_tables.TABLES, CLASSES)
        self.machine.interpreted = Scope.interpreted
        self._premises = []
        self._known = []  # the premises, and what has been shown to follow from them
        self._abbreviations = []  # (long term, the unknown that may take its place)
        # The proved claims, by ``_claim_id``. The values keep the terms alive, since Z3 reuses the
        # id of a term that has been freed.
        self._proved = {}
        self.used_contracts = []  # those that have answered a call
        # Whether a proved claim is added to what is known. That helps Z3 with the next one, unless
        # the claims are many and have little in common.
        self.builds_on_claims = True
        self.narrow(*premises, example=example)

    def narrow(self, *premises: Condition, example: Condition = True) -> None:
        """From now on, speak only of the values that meet these premises too."""
        self._premises += premises
        self._known += premises
        if self._find_model(example) is None:
            raise Unproved(f"{self.proof_id}: the premises contradict each other")

    def use(self, *lemmas: Lemma) -> None:
        """Build on lemmas, whose premises must follow from what is known."""
        for lemma in lemmas:
            self._known.append(use(lemma, self._known))

    def lemma(self, claim: Condition) -> Lemma:
        """Prove a claim about the unknowns, without running code. Later claims build on it.

        The claim must hold for any values of the abbreviated terms.
        """
        if not self._holds_abbreviated(claim):
            raise Unproved(f"{self.proof_id}: a lemma is false")
        self._known.append(claim)
        return Lemma(tuple(self._premises), claim, SEAL)

    def contract(
        self, function: FunctionType, arguments: Sequence[Value], cases: Sequence[Case]
    ) -> Contract:
        """Prove a call, for other scopes to rely on."""
        if any(case.claims for case in cases):
            raise Unproved(f"{self.proof_id}: a contract must give the whole result")
        self.expect(function, arguments, {}, cases)
        proved_cases = tuple((case.when, case.expected) for case in cases)
        return Contract(function, tuple(arguments), tuple(self._premises), proved_cases, SEAL)

    def rely_on(self, *proved: Contract) -> None:
        """From now on, answer calls of one function from these contracts where they fit.

        ``expect`` then also proves that each such call meets its contract's premises.
        """
        (function,) = {contract.function for contract in proved}
        self.machine.summaries[function] = contracts.summary_from(proved, self.used_contracts)

    def abbreviate(self, terms: Iterable[z3.ExprRef]) -> None:
        """Abbreviate long terms, so that Z3 gets later claims with new unknowns in their place.

        That is easier for Z3. It is sound, since a claim that holds for every value of the unknown
        holds for the value that the term has. If a claim about a call's result fails in this form,
        ``expect`` tries it again with the terms written out.
        """
        for term in terms:
            self._abbreviations.append(
                (term, z3.Const(f"name{len(self._abbreviations)}", term.sort()))
            )

    def result(self, function: FunctionType, argument: Value, when: Condition = True) -> Value:
        """Interpret a call and return its result, from which to build what another call must give.

        This proves only that the call returns without a fault if ``when`` holds. It proves nothing
        about the result.
        """
        outcome = self.machine.run(function, argument)
        is_safe = _has_no_fault(outcome)
        model = self._find_model(And(when, Not(And(outcome.returned, is_safe))))
        if model is not None:
            cause = _first_fault(outcome, model)
            raise Unproved(f"{self.proof_id}: no result of {function.__name__} is known: {cause}")
        return outcome.value

    def expect(
        self,
        function: FunctionType,
        arguments: Sequence[Value],
        keywords: Mapping[str, Value],
        cases: Sequence[Case],
    ) -> Value:
        """Prove that a call has no fault, and gives what its case says. Return its result."""
        call = _Call(function, arguments, keywords, cases)
        outcome = self.machine.run(function, *arguments, **keywords)
        is_safe = _has_no_fault(outcome)
        is_covered = Or(case.when for case in cases)
        claims = [claim for case in cases for claim in _claims(outcome, case)]
        if self._prove_all_quickly([is_safe, is_covered, *(claim for _, claim in claims)]):
            return outcome.value

        # Otherwise go step by step: there is no fault, some case applies, and each claim holds.
        is_shown_safe = _claim_id(is_safe) in self._proved or self._holds_abbreviated(is_safe)
        model = None if is_shown_safe else self._find_model(Not(is_safe))
        if model is not None:
            self._raise_if_confirmed(Not(is_safe), call, faults=outcome.faults)
            if self.used_contracts:  # the fault may be only that a contract does not fit its call
                self._drop_used_contracts()
                return self.expect(*call)
            what = _first_fault(outcome, model)
            raise Unproved(f"{self.proof_id}: no counterexample, but the interpreter stops: {what}")

        self.lemma(is_covered)
        # Try every claim before giving up: a later one may have a counterexample that CPython
        # confirms, which ``_prove_claim`` raises.
        unconfirmed = [
            clause for clause, claim in claims if not self._prove_claim(claim, call, clause)
        ]
        if unconfirmed:
            raise Unproved(f"{self.proof_id}: CPython confirms no counterexample: {unconfirmed[0]}")
        for claim in (is_safe, is_covered):
            self._proved[_claim_id(claim)] = claim
        return outcome.value

    def _drop_used_contracts(self) -> None:
        for function in {contract.function for contract in self.used_contracts}:
            del self.machine.summaries[function]
        self.used_contracts.clear()

    def _prove_all_quickly(self, claims: Iterable[Condition]) -> bool:
        """Whether one short run of Z3 proves all the claims. For most calls it does."""
        whole = And(claim for claim in claims if _claim_id(claim) not in self._proved)
        with suppress(Unproved):
            failure = Not(_with_switch(whole, may_be_out_of_step=False))
            return self._find_model(failure, _QUICK_LIMIT, self._abbreviations) is None
        return False

    def _holds_abbreviated(self, claim: Condition) -> bool:
        """Whether a claim holds for any values of the abbreviated terms."""
        return self._find_model(Not(claim), abbreviations=self._abbreviations) is None

    def _prove_claim(self, claim: Condition, call: _Call, clause: str) -> bool:
        """Prove a claim, and return whether that worked.

        If the claim has a counterexample that CPython confirms, this raises it instead.
        """
        if claim is True or _claim_id(claim) in self._proved:
            return True
        stronger = _with_switch(claim, may_be_out_of_step=False)
        exact = _with_switch(claim, may_be_out_of_step=True)
        has_switch = not stronger.eq(exact)
        # Demanding that sequences are in step, and abbreviating terms, make the claim stronger but
        # often far easier. If either changed the claim and Z3 refutes it, try the exact claim.
        holds = self._holds_abbreviated(stronger)
        was_strengthened = has_switch or bool(self._abbreviations)
        if not holds and was_strengthened:
            holds = self._find_model(Not(exact)) is None
        if not holds:
            self._raise_if_confirmed(Not(exact), call, clause)
            return False
        self._proved[_claim_id(claim)] = claim
        if not has_switch and self.builds_on_claims:
            self._known.append(exact)
        return True

    def _raise_if_confirmed(
        self,
        failure: Condition,
        call: _Call,
        clause: str | None = None,
        faults: Sequence[Fault] = (),
    ) -> None:
        """Raise ``Counterexample`` if Z3 finds values for ``failure`` that fail in CPython too."""
        for likely in self.likely:
            with suppress(Unproved, FlowerRulesError):  # Z3 gave up, or no such value can be made
                model = self._find_model(And(failure, likely()), _COUNTEREXAMPLE_LIMIT)
                if model is not None:
                    self._replay(model, call, clause, faults)

    def _replay(
        self, model: z3.ModelRef, call: _Call, clause: str | None, faults: Sequence[Fault]
    ) -> None:
        """Make the call in CPython with the model's values, and raise if the result is wrong."""
        case = next(case for case in call.cases if in_model(case.when, model))
        arguments = in_model(tuple(call.arguments), model)
        keywords = {name: in_model(value, model) for name, value in call.keywords.items()}
        expected = replay.expected_in_model(case.expected, model)
        test = replay.as_test(self.game, call.function, arguments, keywords, expected)
        result = replay.run(call.function, arguments, keywords)
        if replay.is_right(result, expected):
            return

        if not clause:
            clause = case.clause if isinstance(case.clause, str) else case.clause[None]
        lines = [f"{self.proof_id} fails for {call.function.__name__}, under {clause}."]
        causes = [fault.what for fault in faults if in_model(fault.when, model)]
        if causes:
            lines.append(f"The interpreter found: {causes[0]}.")
        lines.append(f"CPython gives: {replay.as_source(result)}")
        states = [value for value in arguments if isinstance(value, self.game.State)]
        is_sound = all(replay.is_sound(self.game, state) for state in states)
        if not is_sound:
            lines.append("The state meets the premises, but validate refuses it.")
        raise Counterexample("\n".join([*lines, "", test]), test, is_sound)

    def _find_model(
        self, formula: Condition, limit: int = WORK_LIMIT, abbreviations: Substitution = ()
    ) -> z3.ModelRef | None:
        """Values that meet all that is known and this formula, or ``None`` if there are none."""
        whole = And(*self._known, formula)
        if whole is False:
            return None
        context = z3.Context()  # of its own, so that the search is the same whatever came before
        solver = z3.SimpleSolver(ctx=context)
        solver.set(rlimit=limit, random_seed=0)
        solver.set("arith.solver", self.arithmetic_solver)
        whole = z3.substitute(z3.And(whole, True), *abbreviations)
        solver.add(z3.simplify(whole.translate(context), arith_lhs=True))
        verdict = solver.check()
        if verdict == z3.unknown:
            raise Unproved(f"{self.proof_id}: the solver gave up: {solver.reason_unknown()}")
        if verdict == z3.unsat:
            confirm(whole)
            return None
        return solver.model().translate(z3.main_ctx())


def _has_no_fault(outcome: Outcome) -> Condition:
    return Not(Or(fault.when for fault in outcome.faults))


def _first_fault(outcome: Outcome, model: z3.ModelRef) -> str:
    """Why the call does not return on the model's values, in words."""
    for fault in outcome.faults:
        if in_model(fault.when, model):
            return fault.what if fault.is_modelled else f"{fault.what}. {_SEE_SUBSET}"
    return "it raises an error"


def _with_switch(claim: Condition, *, may_be_out_of_step: bool) -> z3.BoolRef:
    """The claim, with a value for ``MAY_BE_OUT_OF_STEP``, a switch that agreement.py explains."""
    return z3.substitute(z3.And(claim), (MAY_BE_OUT_OF_STEP, z3.BoolVal(may_be_out_of_step)))


def _claim_id(claim: Condition) -> int | str:
    return claim.get_id() if is_term(claim) else str(claim)


def _claims(outcome: Outcome, case: Case) -> Iterator[CitedClaim]:
    """All that there is to prove of one case."""
    if case.when is not False:
        for clause, claim in _claims_on_result(outcome, case):
            yield clause, Implies(case.when, claim)
    if isinstance(case.expected, Refused):
        # The converse: the call cites this clause only in this case. Once that is known, Z3 finds
        # the later cases far easier.
        yield case.clause, Implies(gives(outcome, Refused(case.expected.clause_id)), case.when)


def _claims_on_result(outcome: Outcome, case: Case) -> Iterator[CitedClaim]:
    if case.claims:
        yield case.clause, outcome.returned
        yield from case.claims(outcome.value)
    elif isinstance(case.clause, str):
        yield case.clause, gives(outcome, case.expected)
    else:
        yield from _claims_by_field(outcome, case)


def _claims_by_field(outcome: Outcome, case: Case) -> Iterator[CitedClaim]:
    general_clause = case.clause[None]
    records = [
        (when, as_symbolic(option))
        for when, option in options(outcome.value)
        if kind_of(option) is case.expected.cls
    ]
    yield general_clause, And(outcome.returned, Or(when for when, _ in records))
    for name, expected in case.expected.fields.items():
        actual = first([(when, record.fields[name]) for when, record in records])
        yield case.clause.get(name, general_clause), same(actual, expected)
