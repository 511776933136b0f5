"""Proving that a function of the library does what a specification says."""

import sys
from collections import namedtuple
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

import z3

from flowerrules import FlowerRulesError, IllegalActionError, InvalidSetupError
from flowerrules.core.actors import CHANCE, WHOEVER
from proofs import replay, summaries, tables
from proofs.agreement import OUT_OF_STEP, Raises, Refused, gives, same
from proofs.checks import PROVED, Check, Refuted
from proofs.interpreter import Machine
from proofs.interpreter.values import (
    Either,
    first,
    in_model,
    kind_of,
    opened,
    options,
)
from proofs.lemmas import use
from proofs.premises import CLASSES, require_premises
from proofs.second_solver import confirm
from proofs.solver import WORK_LIMIT, Unproved
from proofs.terms import And, Below, First, Implies, Not, Or, is_term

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
            require_premises()
            prove(spec, instance)

        return Proof(id=id, clauses=named, run=run, **fields)

    return decorate


class Scope:
    """All the values that meet some premises, and what has been proved of them so far.

    ``likely`` give further premises, tried in turn to make a counterexample small and sound.
    ``contracts`` stand in for functions that another theorem is about.
    """

    interpreted = set()  # noqa: RUF012 (by all proofs in this process)

    def __init__(self, game, theorem, premises, *, bound, likely, is_linear=True, contracts=()):
        self.game, self.theorem, self.likely = game, theorem, likely
        self.arithmetic = 2 if is_linear else 6  # Z3's older solver is faster, but can't divide
        self.machine = Machine(bound, summaries.FUNCTIONS | dict(contracts), tables.TABLES, CLASSES)
        self.machine.interpreted = Scope.interpreted
        self._premises, self._known, self.names, self.proved = [], [], [], {}
        self.builds_on_claims = True  # which helps, unless they are many and have little in common
        self.narrow(*premises)

    def narrow(self, *premises):
        """From now on, speak only of the values that meet these premises too."""
        self._premises += premises
        self._known.append(And(*premises))
        if self._model(True) is None:
            raise Unproved(f"{self.theorem}: the premises contradict each other")

    def use(self, *lemmas):
        """Build on lemmas, whose premises must follow from ours."""
        self._known += [use(each, self._premises) for each in lemmas]

    def lemma(self, claim):
        """Prove something that is not about the code."""
        if self._model(Not(claim), names=self.names) is not None:
            raise Unproved(f"{self.theorem}: a lemma is false")
        self._known.append(claim)

    def name(self, terms):
        """From now on, first try each claim for any numbers in place of these long terms."""
        self.names += [(term, z3.Int(f"name{i}")) for i, term in enumerate(terms, len(self.names))]

    def result(self, function, *arguments, **keywords):
        """What a function returns, in order to state what another must."""
        return self.machine.run(function, *arguments, **keywords).value

    def expect(self, function, arguments, keywords, cases):
        """Prove that a call goes wrong nowhere, and gives what its case says."""
        outcome = self.machine.run(function, *arguments, **keywords)
        call = function, arguments, keywords, cases
        is_safe, is_covered = Not(Or(f.when for f in outcome.faults)), Or(c.when for c in cases)
        claims = [each for case in cases for each in _claims(outcome, case)]
        if self._are_easy([is_safe, is_covered, *(claim for _, claim in claims)]):
            return outcome.value
        is_clear = (
            _id(is_safe) in self.proved or self._model(Not(is_safe), names=self.names) is None
        )
        if not is_clear and (model := self._model(Not(is_safe))) is not None:
            self._refute(Not(is_safe), call, outcome=outcome)
            what = next(fault.what for fault in outcome.faults if in_model(fault.when, model))
            raise Unproved(f"{self.theorem}: CPython is right where the interpreter stops: {what}")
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

    def _prove(self, given, call, clause):
        """Whether the claim holds. If not, this raises a counterexample where it can."""
        if given is True or _id(given) in self.proved:
            return True
        # First a claim that implies this one, and can be far easier.
        more, claim = _in_step(given), _in_step(given, only=False)
        holds = self._model(Not(more), names=self.names) is None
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
        given = tuple(arguments), tuple(keywords.values()), case.expected
        arguments, values, expected = in_model(given, model)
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
        yield case.clause, Implies(gives(outcome, case.expected), case.when)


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


def any_seat(when, seat):
    """The options for a seat's number: as an ``int``, and as another type, such as NumPy's."""
    is_int = z3.Bool("the seat is an int")
    return [(And(when, is_int), seat), (And(when, Not(is_int)), summaries.foreign(seat))]


def all_askers(players, actor, chance, nobody):
    """Any ``seat=``: as the library takes it, as the specification does, and whether it is fit."""
    kind, seat = z3.Ints("asker.kind asker.seat")
    is_seat = Not(Below(kind, 3))
    nobodies = [(kind == 0, WHOEVER), (kind == 1, CHANCE), (kind == 2, None)]
    value = Either([*nobodies, *any_seat(is_seat, seat)])
    model = First([(kind == 0, actor), (kind == 1, chance), (kind == 2, nobody)], seat)
    return (WHOEVER, actor, True), (value, model, Implies(is_seat, Below(seat, players)))


def verdicts(guards, is_fit, turn_clause):
    """The cases in which ``check`` objects, those in which ``apply`` does, and what is left."""
    unfit = Case(Not(is_fit), Raises(InvalidSetupError), turn_clause)
    checked, applied, clear = [unfit], [unfit], is_fit
    for clause, holds in guards:
        checked.append(Case(And(clear, Not(holds)), Refused(clause), clause))
        applied.append(Case(checked[-1].when, Raises(IllegalActionError, clause), clause))
        clear = And(clear, holds)
    return checked, applied, clear


def prove_acting(scope, functions, call, guards, askers, *, after, clauses, events, actor):
    """``check``, ``apply``, ``step`` and ``events`` refuse by the guards, or give what follows.

    The first asker is whoever is to act. After that, any other is easy.
    """
    check, apply, step, events_of = functions
    turn = clauses["to_act"]
    for seat, asker, is_fit in askers:
        checked, applied, legal = verdicts(guards(asker), is_fit, turn)
        named = {} if seat is WHOEVER else {"seat": seat}  # the second asker may name it too
        scope.expect(check, call, named, [*checked, Case(legal, None, clauses[None])])
        made = scope.expect(apply, call, named, [*applied, Case(legal, after, clauses)])
        told = events(made)
        # What a match calls must be these three in one.
        stepped = Case(legal, (made, told, actor), clauses["events"])
        scope.expect(step, (*call, seat), {}, [*applied, stepped])
        if seat is WHOEVER:
            after = next((x for _, x in options(made) if kind_of(x) is after.cls), after)
            scope.expect(events_of, call, {}, [*applied, Case(legal, told, clauses["events"])])


def prove_view_check(scope, view, action, guards, clause):
    """A view's ``check`` objects just as the guards do, for its seat."""
    checked, _, legal = verdicts(guards, True, clause)
    scope.expect(view.cls.check, (view, action), {}, [*checked, Case(legal, None, clause)])


def refuses_strangers(scope, calls):
    """What is no state or no action of this game gets our error."""
    for function, *arguments in calls:
        scope.expect(function, arguments, {}, [Case(True, Raises(InvalidSetupError), "no clause")])
