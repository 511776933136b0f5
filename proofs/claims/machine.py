"""The interpreter as claims need it, and the condition under which a claim fails."""

import sys
from collections.abc import Callable
from types import ModuleType
from typing import NamedTuple

from flowerrules.core.actors import WHOEVER
from proofs.bridge import lookup_tables, summaries
from proofs.bridge.assumptions import CLASSES
from proofs.claims import operations
from proofs.claims.situations import Situation
from proofs.prover.interpreter import builtin_models
from proofs.prover.interpreter.comparing import contains, distinct, is_same_object, truth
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
    facts: Condition  # true statements about the results of its calls, which help Z3


class _LegalAction(NamedTuple):
    """An action that is known to be legal in a state, under a condition."""

    state: Value
    action: Value
    when: Condition


class _RowLength(NamedTuple):
    """The unknown length of a row, and the most that it can be."""

    term: Number
    most: int


class ClaimMachine(Machine):
    """Interprets claims in one situation.

    It calls ``on_branch`` at each branch, so that the caller can stop a run that takes too long.
    """

    def __init__(
        self, game: ModuleType, situation: Situation, on_branch: Callable[[], None]
    ) -> None:
        classes = (*CLASSES, AssertionError, ValueError)
        super().__init__(situation.loop_bound, summaries.FUNCTIONS, lookup_tables.TABLES, classes)
        self.game = game
        self.situation = situation
        self.on_branch = on_branch
        self.facts: list[Condition] = []
        # These two are keyed by id. Each entry holds the objects themselves, so no id is reused.
        self.known_legal: dict[tuple[int, int], _LegalAction] = {}  # by (id(state), id(action))
        self.row_lengths: dict[int, _RowLength] = {}  # by Z3's id of the length
        # By function, the model that is called in its place. These models get a call's keyword
        # arguments, which ``Machine.call`` refuses for most of ``self.summaries``.
        self.models = operations.FUNCTIONS | {
            len: ClaimMachine._len,
            range: ClaimMachine._range,
            game.apply: ClaimMachine._apply,
            game.check: ClaimMachine._check,
            game.legal_actions: ClaimMachine._legal_actions,
        }
        if situation.has_action:
            self._note_legal(situation.state, situation.action, when=True)

    def failure(self, claim: Callable) -> Failure:
        """Interpret ``bool(claim(*arguments))``, and say when it does not return true."""
        # A fault in ``bool`` is reported only if that conversion is part of the run. So run a
        # placeholder function, whose model both calls the claim and converts the result.
        self.models[_placeholder] = lambda _: truth(self.call(claim, *self.situation.arguments))
        outcome = self.run(_placeholder)
        never_returns = outcome.returned is False
        holds = False if never_returns else And(outcome.returned, outcome.value)
        return Failure(Not(holds), outcome.faults, And(*self.facts))

    def call(self, function: Value, /, *arguments: Value, **keywords: Value) -> Value:
        if callable(function) and function in self.models:
            return self._summarised(self.models[function], *arguments, **keywords)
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
            self.row_lengths[size.get_id()] = _RowLength(size, collection.most)
        if isinstance(collection, Items):
            # These facts hold for any count, but Z3 would try every combination of items to see it.
            is_in_range = And(size >= 0, size <= len(collection.entries))
            self.facts.append(And(is_in_range, Equal(size > 0, truth(collection))))
            if kind_of(collection) in SETS:
                size_with_repeats = Count(present for present, _ in collection.entries)
                self.facts.append(Or(_has_repeats(collection), Equal(size, size_with_repeats)))
        return size

    def _range(self, *ends: Value) -> Value:
        limit = self.situation.range_bound
        if len(ends) == 1 and is_term(ends[0]) and ends[0].get_id() in self.row_lengths:
            limit = self.row_lengths[ends[0].get_id()].most
        # The interpreter has one bound for both loops and ranges, so change it for this call only.
        self.bound = limit
        try:
            return builtin_models.FUNCTIONS[range](self, *ends)
        finally:
            self.bound = self.situation.loop_bound

    # ``legal_actions`` is proved to list just what ``check`` and ``apply`` accept. So ``_check``
    # need not interpret the call for an action that was listed, or that is the claim's own.

    def _note_legal(self, state: Value, action: Value, when: Condition) -> None:
        key = id(state), id(action)
        earlier = self.known_legal[key].when if key in self.known_legal else False
        self.known_legal[key] = _LegalAction(state, action, Or(earlier, when))

    def _legal_actions(self, state: Value) -> Value:
        listing = self.collection(self.interpret(self.game.legal_actions, state))
        # The library shares its action objects, and ``known_legal`` goes by id. ``as_symbolic``
        # copies each, so that what is noted here does not apply to the same object elsewhere.
        actions = Items(
            tuple, [(present, as_symbolic(action)) for present, action in entries(listing)]
        )
        for present, action in actions.entries:
            self._note_legal(state, action, And(self.path, present))
        situation = self.situation
        if state is situation.state or state is situation.state_after:
            # By the theorem ``can-act``, a sound state has a legal action until the game is over.
            is_over = is_same_object(self.interpret(self.game.to_act, state), None)
            self.facts.append(Implies(self.path, Or(is_over, truth(actions))))
        if situation.has_action and state is situation.state:
            self.facts.append(Implies(self.path, contains(actions, situation.action)))
        return actions

    def _check(self, state: Value, action: Value, *, seat: Value = WHOEVER) -> Value:
        known = self.known_legal.get((id(state), id(action)))
        if known is None or seat is not WHOEVER:
            return self.interpret(self.game.check, state, action, seat=seat)
        self.fault_unless(known.when, "an action that may not be listed", is_modelled=False)
        return None  # what ``check`` returns for a legal action

    def _apply(self, state: Value, action: Value, *, seat: Value = WHOEVER) -> Value:
        situation = self.situation
        is_own_step = state is situation.state and action is situation.action
        if situation.has_action and is_own_step and seat is WHOEVER:
            return situation.state_after
        return self.interpret(self.game.apply, state, action, seat=seat)


def _has_repeats(members: Items) -> Condition:
    """Whether the same item was put into a set twice."""
    pairs = zip(members.entries, distinct(members), strict=True)
    return Or(And(present, Not(is_first)) for (present, _), (is_first, _) in pairs)


def _placeholder() -> None:
    """The function that ``ClaimMachine.failure`` runs. Only its model is ever called."""
    raise Unsupported("a call of the placeholder")
