"""Proving that a function of the library does what a specification says."""

import sys
from collections import namedtuple
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

import z3

from flowerrules import FlowerRulesError, IllegalActionError, InvalidSetupError
from flowerrules.core.actors import CHANCE, WHOEVER
from proofs.bridge import replay, summaries, tables
from proofs.bridge.premises import CLASSES, require_premises
from proofs.prover import contracts
from proofs.prover.agreement import OUT_OF_STEP, Raises, Refused, gives, same
from proofs.prover.checks import PROVED, Check, Refuted
from proofs.prover.interpreter import Machine
from proofs.prover.interpreter.values import (
    Either,
    first,
    in_model,
    kind_of,
    opened,
    options,
)
from proofs.prover.lemmas import PROVED as SEAL
from proofs.prover.lemmas import Lemma, use
from proofs.prover.second_solver import confirm
from proofs.prover.solver import WORK_LIMIT, Unproved
from proofs.prover.terms import And, Below, First, Implies, Not, Or, is_term

sys.setrecursionlimit(20_000)  # each round of a while loop is a few calls deeper

# What a call must give under some condition, and the clause that says so. For a record, there may
# be a clause for each field. ``claims`` takes the outcome, where equality would say too little.
Case = namedtuple("Case", "when expected clause claims", defaults=[None])


class Counterexample(Refuted):
    """One that has been run in CPython."""

    def __init__(self, message, test, is_sound):
        super().__init__(message)
        self.test, self.is_sound = test, is_sound


@dataclass(frozen=True, kw_only=True)
class Proof(Check):
    """A theorem about shipped functions. ``run`` takes a specification and one of the instances."""

    method: str = PROVED
    functions: tuple[Callable, ...]
    instances: tuple
    by_default: Callable = field(default=lambda instance: True)
    scope_of: Callable  # an instance in words
    planted: tuple = ()


def proof(id, *, clauses, **fields):
    named = tuple(f"{id.partition('.')[0]}.{clause}" for clause in clauses.split())

    def decorate(prove):
        def run(spec, instance):
            try:
                require_premises()
                prove(spec, instance)
            except Exception as error:
                error.add_note(f"In the proof of {id}.")
                raise

        return Proof(id=id, clauses=named, run=run, **fields)

    return decorate


class Scope:
    """All the values that meet some premises, and what has been proved of them so far.

    ``likely`` give further premises, tried in turn to make a counterexample small and sound.
    ``example`` helps Z3 to see that the premises can hold.
    """

    interpreted = set()  # noqa: RUF012 (by all proofs in this process)

    def __init__(self, game, theorem, premises, *, bound, likely, is_linear=True, example=True):
        self.game, self.theorem, self.likely = game, theorem, likely
        self.arithmetic = 2 if is_linear else 6  # Z3's older solver is faster, but can't divide
        self.machine = Machine(bound, summaries.FUNCTIONS, tables.TABLES, CLASSES)
        self.machine.interpreted = Scope.interpreted
        self._premises, self._known, self.names, self.proved = [], [], [], {}
        self.used = []  # the contracts that have stood in for a call
        self.builds_on_claims = True  # which helps, unless they are many and have little in common
        self.narrow(*premises, example=example)

    def narrow(self, *premises, example=True):
        """From now on, speak only of the values that meet these premises too."""
        self._premises += premises
        self._known += premises
        if self._model(example) is None:
            raise Unproved(f"{self.theorem}: the premises contradict each other")

    def use(self, *lemmas):
        """Build on lemmas, whose premises must follow from what is known."""
        for each in lemmas:
            self._known.append(use(each, self._known))

    def lemma(self, claim):
        """Prove something that is not about the code."""
        if self._model(Not(claim), names=self.names) is not None:
            raise Unproved(f"{self.theorem}: a lemma is false")
        self._known.append(claim)
        return Lemma(tuple(self._premises), claim, SEAL)

    def contract(self, function, arguments, cases):
        """Prove a call, for other scopes to rely on."""
        if any(case.claims for case in cases):
            raise Unproved(f"{self.theorem}: a contract must give the whole result")
        self.expect(function, arguments, {}, cases)
        ends = tuple((case.when, case.expected) for case in cases)
        return contracts.Contract(function, tuple(arguments), tuple(self._premises), ends, SEAL)

    def rely_on(self, *proved):
        """Let contracts stand in for these very calls of one function. Their premises are goals."""
        (function,) = {each.function for each in proved}
        self.machine.summaries[function] = contracts.stand_in(proved, self.used)

    def name(self, terms):
        """From now on, first try each claim for any values in place of these long terms."""
        for term in terms:
            self.names.append((term, z3.Const(f"name{len(self.names)}", term.sort())))

    def result(self, function, argument, when=True):
        """What a function is sure to return, in order to state what another must."""
        outcome = self.machine.run(function, argument)
        is_safe = Not(Or(fault.when for fault in outcome.faults))
        if self._model(And(when, Not(And(outcome.returned, is_safe)))) is not None:
            raise Unproved(f"{self.theorem}: {function.__name__} may give no result")
        return outcome.value

    def expect(self, function, arguments, keywords, cases):
        """Prove that a call goes wrong nowhere, and gives what its case says."""
        outcome = self.machine.run(function, *arguments, **keywords)
        call = function, arguments, keywords, cases
        is_safe, is_covered = Not(Or(f.when for f in outcome.faults)), Or(c.when for c in cases)
        claims = [each for case in cases for each in _claims(outcome, case)]
        if self._are_easy([is_safe, is_covered, *(claim for _, claim in claims)]):
            return outcome.value
        is_clear = _id(is_safe) in self.proved or self._holds(is_safe)
        if not is_clear and (model := self._model(Not(is_safe))) is not None:
            self._refute(Not(is_safe), call, outcome=outcome)
            if self.used:  # the fault may be only that a call is not the one that was foreseen
                for function in {each.function for each in self.used}:
                    del self.machine.summaries[function]
                self.used.clear()
                return self.expect(*call)
            what = next(fault.what for fault in outcome.faults if in_model(fault.when, model))
            raise Unproved(f"{self.theorem}: no counterexample, but the interpreter stops: {what}")
        self.lemma(is_covered)
        unconfirmed = [clause for clause, claim in claims if not self._prove(claim, call, clause)]
        if unconfirmed:  # only now, since a later claim may give one that CPython does confirm
            raise Unproved(f"{self.theorem}: CPython confirms no counterexample: {unconfirmed[0]}")
        self.proved |= {_id(each): each for each in (is_safe, is_covered)}
        return outcome.value

    def _are_easy(self, claims):
        """Most calls need little work, and then one question is quicker than many."""
        whole = And(claim for claim in claims if _id(claim) not in self.proved)
        with suppress(Unproved):
            return self._model(Not(_in_step(whole)), WORK_LIMIT // 400, self.names) is None
        return False

    def _holds(self, claim):
        """Whether a claim holds for any values of the named terms."""
        return self._model(Not(claim), names=self.names) is None

    def _prove(self, given, call, clause):
        """Whether the claim holds. If not, this raises a counterexample where it can."""
        if given is True or _id(given) in self.proved:
            return True
        # First a claim that implies this one, and can be far easier.
        more, claim = _in_step(given), _in_step(given, only=False)
        holds = self._holds(more)
        if holds or ((self.names or not more.eq(claim)) and self._model(Not(claim)) is None):
            self.proved[_id(given)] = given  # kept, or Z3 would give its id to another
            self._known += [claim] if more.eq(claim) and self.builds_on_claims else []
            return True
        self._refute(Not(claim), call, clause)
        return False

    def _refute(self, failure, call, clause=None, outcome=None):
        """Raise a counterexample, if CPython confirms one."""
        for likely in self.likely:
            with suppress(Unproved, FlowerRulesError):  # Z3 gave up, or no such value can be made
                if (model := self._model(And(failure, likely()), WORK_LIMIT // 20)) is not None:
                    self._replay(model, *call, clause, outcome)

    def _replay(self, model, function, arguments, keywords, cases, clause, outcome):
        case = next(case for case in cases if in_model(case.when, model))
        arguments, values = in_model((tuple(arguments), tuple(keywords.values())), model)
        expected = replay.wanted(case.expected, model)
        keywords = dict(zip(keywords, values, strict=True))
        test = replay.as_test(self.game, function, arguments, keywords, expected)
        result = replay.run(function, arguments, keywords)
        if replay.is_right(result, expected):
            return
        clause = clause or (case.clause if isinstance(case.clause, str) else case.clause[None])
        is_sound = all(replay.is_accepted(self.game, value) for value in arguments)
        causes = [f.what for f in outcome.faults if in_model(f.when, model)] if outcome else []
        lines = [
            f"{self.theorem} fails for {function.__name__}, under {clause}.",
            *(f"The interpreter found: {cause}." for cause in causes[:1]),
            f"CPython gives: {replay.spelt(result)}",
            *([] if is_sound else ["The state meets the premises, but validate refuses it."]),
            f"\n{test}",
        ]
        raise Counterexample("\n".join(lines), test, is_sound)

    def _model(self, formula, limit=WORK_LIMIT, names=()):
        """Values that meet all that is known and this formula, or ``None`` if there are none."""
        if (whole := And(*self._known, formula)) is False:
            return None
        context = z3.Context()  # of its own, so that the search is the same whatever came before
        solver = z3.SimpleSolver(ctx=context)
        solver.set(rlimit=limit, random_seed=0)
        solver.set("arith.solver", self.arithmetic)
        whole = z3.substitute(z3.And(whole, True), *names)
        solver.add(z3.simplify(whole.translate(context), arith_lhs=True))
        if (verdict := solver.check()) == z3.unknown:
            raise Unproved(f"{self.theorem}: the solver gave up: {solver.reason_unknown()}")
        if verdict == z3.unsat:
            return confirm(whole)
        return solver.model().translate(z3.main_ctx())


def _in_step(claim, *, only=True):
    return z3.substitute(z3.And(claim), (OUT_OF_STEP, z3.BoolVal(not only)))


def _id(claim):
    return claim.get_id() if is_term(claim) else str(claim)


def _claims(outcome, case):
    """(clause, claim) pairs."""
    if case.when is not False:
        for clause, claim in _parts(outcome, case):
            yield clause, Implies(case.when, claim)
    if isinstance(case.expected, Refused):  # the converse, which makes the later cases far easier
        yield case.clause, Implies(gives(outcome, Refused(case.expected.clause)), case.when)


def _parts(outcome, case):
    if case.claims:
        yield case.clause, outcome.returned
        yield from case.claims(outcome.value)
    elif isinstance(case.clause, str):
        yield case.clause, gives(outcome, case.expected)
    else:
        cls = case.expected.cls
        records = [(when, opened(x)) for when, x in options(outcome.value) if kind_of(x) is cls]
        yield case.clause[None], And(outcome.returned, Or(when for when, _ in records))
        for name, part in case.expected.fields.items():
            found = first([(when, record.fields[name]) for when, record in records])
            yield case.clause.get(name, case.clause[None]), same(found, part)


def any_whole(number):
    """As an ``int``, or as another type, such as NumPy's."""
    is_int = z3.FreshBool("is an int")
    return Either([(is_int, number), (Not(is_int), summaries.foreign(number))])


def any_seat(when, seat):
    return [(And(when, if_so), option) for if_so, option in any_whole(seat).options]


def accepted_if(holds, result, clause):
    """A call gives the result or our error. ``holds`` may be a list, to be taken part by part."""
    parts = holds if isinstance(holds, list) else [holds]
    refused = [Case(Not(part), Raises(InvalidSetupError), clause) for part in parts]
    return [*refused, Case(And(*parts), result, clause)]


def all_askers(players, actor, chance, nobody):
    """Any ``seat=``: as the library takes it, as the specification does, and whether it is fit."""
    kind, seat = z3.Ints("asker.kind asker.seat")
    is_seat = Not(Below(kind, 3))
    nobodies = [(kind == 0, WHOEVER), (kind == 1, CHANCE), (kind == 2, None)]
    value = Either([*nobodies, *any_seat(is_seat, seat)])
    model = First([(kind == 0, actor), (kind == 1, chance), (kind == 2, nobody)], seat)
    return (WHOEVER, actor, True), (value, model, Implies(is_seat, Below(seat, players)))


def verdicts(guards, told, is_fit, turn_clause):
    """The cases in which ``check`` objects, those in which ``apply`` does, and what is left.

    ``told`` has what a refusal under each clause says.
    """
    unfit = Case(Not(is_fit), Raises(InvalidSetupError), turn_clause)
    checked, applied, clear = [unfit], [unfit], is_fit
    for clause, holds in guards:
        refused = Refused(clause, told[clause])
        checked.append(Case(And(clear, Not(holds)), refused, clause))
        applied.append(Case(checked[-1].when, Raises(IllegalActionError, refused), clause))
        clear = And(clear, holds)
    return checked, applied, clear


def prove_acting(scope, functions, call, guards, told, askers, *, after, clauses, events, actor):
    """``check``, ``apply``, ``step`` and ``events`` refuse by the guards, or give what follows.

    The first asker is whoever is to act. After that, any other is easy. This gives the state
    that ``apply`` makes.
    """
    check, apply, step, events_of = functions
    turn = clauses["to_act"]
    for seat, asker, is_fit in askers:
        checked, applied, legal = verdicts(guards(asker), told, is_fit, turn)
        named = {} if seat is WHOEVER else {"seat": seat}  # the second asker may name it too
        scope.expect(check, call, named, [*checked, Case(legal, None, clauses[None])])
        made = scope.expect(apply, call, named, [*applied, Case(legal, after, clauses)])
        seen = events(made)
        # What a match calls must be these three in one.
        stepped = Case(legal, (made, seen, actor), clauses["events"])
        scope.expect(step, (*call, seat), {}, [*applied, stepped])
        if seat is WHOEVER:
            after = next((x for _, x in options(made) if kind_of(x) is after.cls), after)
            scope.expect(events_of, call, {}, [*applied, Case(legal, seen, clauses["events"])])
    return after


def prove_view_check(scope, view, action, guards, told, clause):
    """A view's ``check`` objects just as the guards do, for its seat."""
    checked, _, legal = verdicts(guards, told, True, clause)
    scope.expect(view.cls.check, (view, action), {}, [*checked, Case(legal, None, clause)])


def refuses_strangers(scope, calls):
    """What is no state or no action of this game gets our error."""
    for function, *arguments in calls:
        scope.expect(function, arguments, {}, [Case(True, Raises(InvalidSetupError), "no clause")])
