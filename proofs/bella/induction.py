"""The induction for Bella Blümchen: its invariant, any start, and any transition from any state.

A theorem shows that something holds of ``any_start``, and that each of ``any_transitions``
preserves it. The invariant comes in parts, so that a proof can assume only those that it needs.
"""

from collections.abc import Callable
from functools import cache
from types import ModuleType
from typing import NamedTuple

import z3

from proofs.bella.spec import Limits, State
from proofs.prover.checks import all_hold
from proofs.prover.terms import And, Below, Condition, If, Implies, Not, Number, Or, Sum


class Transition(NamedTuple):
    """An action, with the states on either side of it."""

    before: State
    value: Number  # the action's face or square
    after: State
    asker: Number
    invariant: Condition  # that ``before`` meets ``core_invariant``
    legal: Condition  # that the action meets its guards

    @property
    def premises(self) -> list[Condition]:
        return [self.invariant, self.legal]


def core_invariant(spec: ModuleType, state: State) -> Condition:
    """The part of the invariant that most proofs need. It says nothing of the towers."""
    rules = state.rules
    step = state.step
    some_face_up = spec.has_flowers(rules, state.up)
    some_face_down = spec.has_flowers(rules, state.down)
    none_negative = And(
        Implies(present, counts(square) >= 0)
        for counts in (state.up, state.down)
        for present, square in spec.squares(rules)
    )
    is_a_step = Below(step, spec.OVER + 1)  # OVER has the highest number
    return And(
        all_hold(spec.rules_guards(rules)),
        And(Below(state.square, rules.ring), Below(state.turn, rules.players), is_a_step),
        none_negative,
        If(step == spec.MOVE, spec.is_on_die(rules, state.face), state.face == spec.NO_FACE),
        Implies(Or(step == spec.ROLL, step == spec.MOVE), some_face_up),
        Implies(step == spec.REVEAL, some_face_down),
        Implies(step == spec.OVER, Not(Or(some_face_up, some_face_down))),
    )


def in_towers(spec: ModuleType, state: State, square: Number) -> Number:
    """How many flowers of a square are in all the towers together."""
    return Sum(
        If(present, state.taken(seat, square), 0) for present, seat in spec.seats(state.rules)
    )


def conserved(spec: ModuleType, state: State, square: Number) -> Condition:
    """No flower of this square is lost, and none is added."""
    anywhere = state.up(square) + state.down(square) + in_towers(spec, state, square)
    return anywhere == state.rules.copies(square)


def all_conserved(spec: ModuleType, state: State) -> list[Condition]:
    squares = spec.squares(state.rules)
    return [Implies(present, conserved(spec, state, square)) for present, square in squares]


def pile_is_taken(spec: ModuleType, state: State) -> Condition:
    """Before a reveal, Bella's square is empty. No proof about play needs this part."""
    return Implies(state.step == spec.REVEAL, state.up(state.square) == 0)


def whole_invariant(spec: ModuleType, state: State) -> Condition:
    """All the parts of the invariant together, and that no tower has a negative count."""
    negative_tower = Or(
        And(has_seat, has_square, state.taken(seat, square) < 0)
        for has_seat, seat in spec.seats(state.rules)
        for has_square, square in spec.squares(state.rules)
    )
    return And(
        core_invariant(spec, state),
        pile_is_taken(spec, state),
        Not(negative_tower),
        *all_conserved(spec, state),
    )


def _any_function(name: str, arity: int = 1) -> Callable[..., Number]:
    """An unknown function from whole numbers to a whole number."""
    function = z3.Function(name, *[z3.IntSort()] * (arity + 1))
    cached = cache(function)  # Z3's own call is slow

    def call(*arguments: Number) -> Number:
        if all(type(argument) is int for argument in arguments):
            return cached(*arguments)
        return function(*arguments)

    return call


@cache
def any_state(spec: ModuleType, limits: Limits) -> State:
    """A state on any board within these limits. Nothing is assumed, not even that it is sound."""
    rules = spec.Rules(
        limits=limits,
        players=z3.Int("players"),
        ring=z3.Int("ring"),
        copies=_any_function("copies"),
        sides=z3.Int("sides"),
        die=_any_function("die"),
        either_direction=z3.Bool("either_direction"),
        may_stay=z3.Bool("may_stay"),
        reveal_after_miss=z3.Bool("reveal_after_miss"),
    )
    return spec.State(
        rules=rules,
        square=z3.Int("square"),
        turn=z3.Int("turn"),
        step=z3.Int("step"),
        face=z3.Int("face"),
        up=_any_function("up"),
        down=_any_function("down"),
        taken=_any_function("taken", arity=2),
    )


def any_start(spec: ModuleType, limits: Limits) -> tuple[State, list[Condition]]:
    """The state after any set-up, and the premises that the board and the set-up are valid."""
    rules = any_state(spec, limits).rules
    square, first_seat, one_flower, other_flower = z3.Ints("square first a b")
    choices = (square, first_seat, one_flower, other_flower)
    premises = [all_hold(spec.rules_guards(rules)), all_hold(spec.start_guards(rules, *choices))]
    return spec.start(rules, *choices), premises


@cache
def any_transitions(spec: ModuleType, limits: Limits) -> list[Transition]:
    """Any legal roll, move and reveal, from any state that meets ``core_invariant``."""
    state = any_state(spec, limits)
    asker = z3.Int("asker")
    value = z3.Int("value")
    invariant = core_invariant(spec, state)
    transitions = []
    for kind in (spec.ROLL, spec.MOVE, spec.REVEAL):
        action = spec.Action(kind, value)
        after = spec.effect(state, action)
        legal = all_hold(spec.guards(state, asker, action))
        transitions.append(Transition(state, value, after, asker, invariant, legal))
    return transitions


def is_legal(spec: ModuleType, state: State, kind: int, value: Number) -> Condition:
    """Whether whoever is to act may take this action."""
    return all_hold(spec.guards(state, spec.to_act(state), spec.Action(kind, value)))
