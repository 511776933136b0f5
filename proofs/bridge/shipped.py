"""Declaring a proof about library functions, and the steps that both games' proofs share."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from types import FunctionType, ModuleType
from typing import Any, NamedTuple

import z3

from flowerrules import IllegalActionError, InvalidSetupError
from flowerrules.core.actors import CHANCE, WHOEVER
from proofs.bridge import summaries
from proofs.bridge.assumptions import require_assumptions
from proofs.bridge.refusals import Reasons, Refused
from proofs.bridge.scope import Case, Citation, Scope
from proofs.prover.agreement import Raises
from proofs.prover.checks import PROVED, Check, Guards, clause_ids
from proofs.prover.interpreter.values import Conditional, Either, Record, Value, kind_of, options
from proofs.prover.terms import And, Below, Condition, First, Implies, Not, Number

ProofBody = Callable[[ModuleType, Any], None]  # takes a specification and an instance


@dataclass(frozen=True, kw_only=True)
class Proof(Check):
    """A check of shipped functions. ``run`` takes a specification and one of the instances."""

    method: str = PROVED
    functions: tuple[Callable, ...]
    instances: tuple  # such as numbers of players, from the smallest up
    # Whether an instance is proved in a default run. The others need --all.
    by_default: Callable = field(default=lambda instance: True)
    describe_instance: Callable  # an instance in words
    planted: tuple = ()


def proof(id: str, *, clauses: str, **fields: object) -> Callable[[ProofBody], Proof]:
    """Turn a function into a ``Proof``, whose ``run`` first calls ``require_assumptions``."""

    def decorate(prove: ProofBody) -> Proof:
        def run(spec: ModuleType, instance: object) -> None:
            try:
                require_assumptions()
                prove(spec, instance)
            except Exception as error:
                error.add_note(f"In the proof of {id}.")
                raise

        return Proof(id=id, clauses=clause_ids(id, clauses), run=run, **fields)

    return decorate


def any_integer_type(number: Number) -> Either:
    """A whole number as an ``int``, or as another type, such as NumPy's."""
    is_int = z3.FreshBool("is an int")
    return Either([(is_int, number), (Not(is_int), summaries.non_int_number(number))])


def any_seat(when: Condition, seat: Number) -> list[Conditional]:
    """Options for an ``Either``: if ``when`` holds, the value is ``seat`` in any integer type."""
    return [(And(when, has_type), option) for has_type, option in any_integer_type(seat).options]


def acceptance_cases(
    holds: Condition | list[Condition], result: Value, clause: Citation
) -> list[Case]:
    """The cases of a call that returns ``result`` if ``holds``, or raises ``InvalidSetupError``.

    If ``holds`` is a list, all its conditions must hold, and each gets an error case of its own.
    """
    parts = holds if isinstance(holds, list) else [holds]
    refused = [Case(Not(part), Raises(InvalidSetupError), clause) for part in parts]
    return [*refused, Case(And(*parts), result, clause)]


class Asker(NamedTuple):
    """Who asks to take an action."""

    argument: Value  # the library's ``seat=``
    in_spec: Number  # the same, as the specification numbers it
    is_valid: Condition  # false for a seat that the table does not have


def all_askers(
    players: Number, whoever: Number, chance: Number, nobody: Number
) -> tuple[Asker, Asker]:
    """Two askers: whoever is to act, and an unknown asker that covers every value of ``seat=``.

    ``whoever``, ``chance`` and ``nobody`` are the specification's numbers for ``WHOEVER``,
    ``CHANCE`` and ``None``.
    """
    # A ``kind`` of 0, 1 or 2 makes the asker WHOEVER, CHANCE or None. Any other makes it ``seat``.
    kind, seat = z3.Ints("asker.kind asker.seat")
    is_seat = Not(Below(kind, 3))
    is_whoever = kind == 0
    is_chance = kind == 1
    is_none = kind == 2
    non_seats = [(is_whoever, WHOEVER), (is_chance, CHANCE), (is_none, None)]
    argument = Either([*non_seats, *any_seat(is_seat, seat)])
    in_spec = First([(is_whoever, whoever), (is_chance, chance), (is_none, nobody)], seat)
    is_valid = Implies(is_seat, Below(seat, players))
    return Asker(WHOEVER, whoever, True), Asker(argument, in_spec, is_valid)


class Verdicts(NamedTuple):
    """How an action is judged."""

    check_cases: list[Case]  # those in which ``check`` returns a violation or raises
    apply_cases: list[Case]  # those in which ``apply`` raises
    is_legal: Condition  # that none of those cases applies


def verdicts(
    guards: Guards, reasons: Mapping[str, Reasons], is_valid: Condition, turn_clause: str
) -> Verdicts:
    """The first guard that fails refuses the action, with the ``reasons`` of its clause.

    ``is_valid`` is false if ``seat=`` is a seat that the table does not have. The call must then
    raise ``InvalidSetupError``, and a counterexample cites ``turn_clause``. For a call that takes
    no ``seat=``, pass ``True``.
    """
    invalid_seat = Case(Not(is_valid), Raises(InvalidSetupError), turn_clause)
    check_cases = [invalid_seat]
    apply_cases = [invalid_seat]
    legal_so_far = is_valid
    for clause, holds in guards:
        refused = Refused(clause, reasons[clause])
        fails_first = And(legal_so_far, Not(holds))
        check_cases.append(Case(fails_first, refused, clause))
        apply_cases.append(Case(fails_first, Raises(IllegalActionError, refused), clause))
        legal_so_far = And(legal_so_far, holds)
    return Verdicts(check_cases, apply_cases, legal_so_far)


def prove_acting(
    scope: Scope,
    functions: Sequence[FunctionType],
    arguments: tuple[Value, Value],
    guards: Callable[[Number], Guards],
    reasons: Mapping[str, Reasons],
    askers: Iterable[Asker],
    *,
    after: Record,
    clauses: Mapping[str | None, str],
    events: Callable[[Value], Value],
    actor: Value,
) -> Record:
    """Prove that ``check``, ``apply``, ``step`` and ``events`` follow the specification.

    Each must refuse the action if a guard fails, and otherwise give the expected result.

    ``functions`` are those four, and ``arguments`` are the state and the action.
    The first asker must be whoever is to act, since that proof makes the next one easy for Z3.
    ``after`` is the expected state, and ``actor`` is who is to act next. ``events`` gives the
    expected events from the result of ``apply``.

    ``clauses`` says what a counterexample cites, by field of the state. It also needs the keys
    "events", "to_act" (for a seat that the table does not have) and ``None`` (for all else).

    This returns the state that ``apply`` makes.
    """
    check, apply, step, library_events = functions
    for asker in askers:
        seat = asker.argument
        its_guards = guards(asker.in_spec)
        check_cases, apply_cases, is_legal = verdicts(
            its_guards, reasons, asker.is_valid, clauses["to_act"]
        )
        # The first asker leaves ``seat=`` out. The second covers an explicit ``seat=WHOEVER``.
        keywords = {} if seat is WHOEVER else {"seat": seat}
        scope.expect(
            check, arguments, keywords, [*check_cases, Case(is_legal, None, clauses[None])]
        )
        next_state = scope.expect(
            apply, arguments, keywords, [*apply_cases, Case(is_legal, after, clauses)]
        )
        expected_events = events(next_state)
        # ``Match`` uses ``step``, which must give the next state, the events and the actor at once.
        stepped = Case(is_legal, (next_state, expected_events, actor), clauses["events"])
        scope.expect(step, (*arguments, seat), {}, [*apply_cases, stepped])
        if seat is WHOEVER:
            # The state from ``apply`` is now proved equal to ``after``, and takes its place:
            # Z3 finds it easier to compare with the next asker's result.
            states = [state for _, state in options(next_state) if kind_of(state) is after.cls]
            if states:
                after = states[0]
            reported = Case(is_legal, expected_events, clauses["events"])
            scope.expect(library_events, arguments, {}, [*apply_cases, reported])
    return after


def prove_view_check(
    scope: Scope,
    view: Record,
    action: Value,
    guards: Guards,
    reasons: Mapping[str, Reasons],
    clause: str,
) -> None:
    """Prove that a view's ``check`` refuses its seat's action exactly when a guard fails."""
    check_cases, _, is_legal = verdicts(guards, reasons, is_valid=True, turn_clause=clause)
    scope.expect(view.cls.check, (view, action), {}, [*check_cases, Case(is_legal, None, clause)])


def prove_invalid_seats_refused(
    scope: Scope, view: FunctionType, state: Value, players: Number, clause: str
) -> None:
    """Prove that ``view`` raises ``InvalidSetupError`` for a number that is no seat, such as -1."""
    no_seat = z3.Int("no seat")
    scope.narrow(Not(Below(no_seat, players)))
    case = Case(True, Raises(InvalidSetupError), clause)
    scope.expect(view, (state, any_integer_type(no_seat)), {}, [case])


def prove_wrong_types_refused(scope: Scope, calls: Iterable[Sequence[Value]]) -> None:
    """Prove that each call raises ``InvalidSetupError``.

    A call is a tuple of the function and then its arguments. Each call passes a value of another
    type where the function takes a state or an action of this game.
    """
    for function, *arguments in calls:
        scope.expect(function, arguments, {}, [Case(True, Raises(InvalidSetupError), "no clause")])
