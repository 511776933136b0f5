"""The interpreter as claims need it, and the condition under which a claim fails."""

import sys
from collections.abc import Callable
from types import ModuleType
from typing import NamedTuple

from flowerrules.core.actors import WHOEVER
from proofs.bridge import summaries, tables
from proofs.bridge.premises import CLASSES
from proofs.claims import operations
from proofs.claims.situations import Situation
from proofs.prover.interpreter import builtin_models
from proofs.prover.interpreter.comparing import contains, distinct, truth
from proofs.prover.interpreter.machine import Machine
from proofs.prover.interpreter.paths import Fault, Work
from proofs.prover.interpreter.values import (
    SETS,
    Items,
    Row,
    Unsupported,
    Value,
    as_symbolic,
    entries,
    first,
    kind_of,
    options,
)
from proofs.prover.terms import And, Condition, Count, Equal, If, Implies, Not, Number, Or, is_term

sys.setrecursionlimit(20_000)  # each round of a while loop is a few calls deeper


class OutOfTime(Exception):
    """A claim has used up the time that it is allowed."""


class Failure(NamedTuple):
    """How a claim can fail in one situation."""

    is_false: Condition  # it returns something false, or raises
    faults: list[Fault]
    facts: Condition  # what is known of the calls that it makes


class ClaimMachine(Machine):
    """Interprets claims in one situation. It calls ``on_branch`` for each branch that it takes."""

    def __init__(
        self, game: ModuleType, situation: Situation, on_branch: Callable[[], None]
    ) -> None:
        classes = (*CLASSES, AssertionError, ValueError)
        super().__init__(situation.loop_bound, summaries.FUNCTIONS, tables.TABLES, classes)
        self.game = game
        self.situation = situation
        self.on_branch = on_branch
        self.facts: list[Condition] = []
        # (id of a state, id of an action) -> (state, action, when the action is known to be legal).
        # The state and action are kept so that their ids can't be reused.
        self.legal: dict[tuple[int, int], tuple[Value, Value, Condition]] = {}
        # Z3's id of a row's length -> (that length, the most that it can be).
        self.longest: dict[int, tuple[Number, int]] = {}
        self.extras = operations.FUNCTIONS | {
            len: ClaimMachine._len,
            range: ClaimMachine._range,
            game.apply: ClaimMachine._apply,
            game.check: ClaimMachine._check,
            game.legal_actions: ClaimMachine._legal_actions,
        }
        if len(situation.arguments) == 3:
            self._note_legal(*situation.arguments[:2], True)

    def failure(self, claim: Callable) -> Failure:
        """Interpret ``bool(claim(*arguments))``, and say when it does not return true."""
        self.extras[_holds] = lambda machine: truth(self.call(claim, *self.situation.arguments))
        outcome = self.run(_holds)
        may_return = outcome.returned is not False
        holds = may_return and And(outcome.returned, outcome.value)
        return Failure(Not(holds), outcome.faults, And(*self.facts))

    def call(self, function: Value, /, *arguments: Value, **keywords: Value) -> Value:
        if callable(function) and function in self.extras:
            return self._summarised(self.extras[function], *arguments, **keywords)
        return super().call(function, *arguments, **keywords)

    def branch(self, condition: Condition, then: Work, otherwise: Work) -> Value:
        self.on_branch()
        return super().branch(condition, then, otherwise)

    def number(self, value: Value, when: Condition = True) -> Number:
        """As in CPython, a truth value counts as 0 or 1."""
        if any(kind_of(option) is bool for _, option in options(value)):
            value = first(
                [
                    (condition, If(option, 1, 0) if kind_of(option) is bool else option)
                    for condition, option in options(value)
                ]
            )
        return super().number(value, when)

    # ``_len`` notes how long each row can be, so that ``_range`` unrolls ``range(len(row))`` only
    # that far.

    def _len(self, collection: Value) -> Number:
        size = builtin_models.FUNCTIONS[len](self, collection)
        if isinstance(collection, Row) and is_term(size):
            self.longest[size.get_id()] = (size, collection.most)
        if isinstance(collection, Items):
            # These facts hold for any count, but Z3 would try every combination of items to see it.
            is_in_range = And(size >= 0, size <= len(collection.entries))
            self.facts.append(And(is_in_range, Equal(size > 0, truth(collection))))
            if kind_of(collection) in SETS:
                put_in = Count(there for there, _ in collection.entries)
                self.facts.append(Or(_has_repeats(collection), Equal(size, put_in)))
        return size

    def _range(self, *ends: Value) -> Value:
        limit = self.situation.range_bound
        if len(ends) == 1 and is_term(ends[0]):
            _, limit = self.longest.get(ends[0].get_id(), (None, limit))
        self.bound = limit
        try:
            return builtin_models.FUNCTIONS[range](self, *ends)
        finally:
            self.bound = self.situation.loop_bound

    # ``legal_actions`` is proved to list just what ``check`` and ``apply`` accept. So ``_check``
    # need not interpret the call for an action that was listed, or that is the claim's own.

    def _note_legal(self, state: Value, action: Value, when: Condition) -> None:
        key = id(state), id(action)
        _, _, earlier = self.legal.get(key, (state, action, False))
        self.legal[key] = (state, action, Or(earlier, when))

    def _legal_actions(self, state: Value) -> Value:
        listing = self.collection(self.interpret(self.game.legal_actions, state))
        # The library shares its action objects, and ``self.legal`` goes by id. ``as_symbolic``
        # copies each, so that what is noted here does not apply to the same object elsewhere.
        actions = Items(tuple, [(there, as_symbolic(action)) for there, action in entries(listing)])
        for there, action in actions.entries:
            self._note_legal(state, action, And(self.path, there))
        before, *step = self.situation.arguments
        if step and state is before:
            self.facts.append(Implies(self.path, contains(actions, step[0])))
        return actions

    def _check(self, state: Value, action: Value, *, seat: Value = WHOEVER) -> Value:
        known = self.legal.get((id(state), id(action)))
        if known is None or seat is not WHOEVER:
            return self.interpret(self.game.check, state, action, seat=seat)
        _, _, is_legal = known
        self.fault_unless(is_legal, "an action that may not be listed", is_modelled=False)
        return None

    def _apply(self, state: Value, action: Value, *, seat: Value = WHOEVER) -> Value:
        before, *step = self.situation.arguments
        if step and state is before and action is step[0] and seat is WHOEVER:
            return step[1]
        return self.interpret(self.game.apply, state, action, seat=seat)


def _has_repeats(members: Items) -> Condition:
    """Whether the same item was put into a set twice."""
    pairs = zip(members.entries, distinct(members), strict=True)
    return Or(And(there, Not(is_first)) for (there, _), (is_first, _) in pairs)


def _holds() -> None:
    """A marker whose call ``ClaimMachine.failure`` models as ``bool(claim(*arguments))``.

    Converting the result to a truth value is then part of the run, so a fault in it is reported.
    """
    raise Unsupported("a call of a marker")
