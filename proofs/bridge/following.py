"""The proof of ``follow``, up to its last step: a call of ``views.view``, which is proved apart.

That proof shows that a view rests on nothing but the public fields, the sizes of the hands and
the seat's own hand. So it is enough that the call is for the same seat, on a state that agrees with
the expected one in those.
"""

from collections.abc import Iterator, Mapping
from functools import partial
from types import ModuleType

from proofs.bridge.refusals import Reasons
from proofs.bridge.scope import Case, CitedClaim, Scope
from proofs.bridge.shipped import verdicts
from proofs.prover.agreement import same
from proofs.prover.checks import Guards
from proofs.prover.interpreter import Machine
from proofs.prover.interpreter.values import (
    Opaque,
    Record,
    Value,
    item_at,
    kind_of,
    length,
    opened,
    options,
)
from proofs.prover.terms import And, Condition, Implies, Or


def prove_follow(
    scope: Scope,
    view: Record,
    action: Value,
    guards: Guards,
    reasons: Mapping[str, Reasons],
    after: Record,
    clause: str,
) -> None:
    """From ``view``, ``follow`` refuses by the guards, or gives that seat's view of ``after``."""
    game = scope.game
    seat = view.fields["seat"]
    _, refused, allowed = verdicts(guards, reasons, True, clause)

    def view_of(state: Value, seat: Value) -> Opaque:
        """A stand-in for a view, which records what it was made from."""
        return Opaque(Record(game.views.view, {"args": (state, seat)}))

    def summary(machine: Machine, state: Value, seat: Value) -> Opaque:
        """There is one call and only for an allowed action, so the claims are about that one."""
        machine.need(not next(machine.calls[summary]), "a second view", is_modelled=False)
        machine.need(allowed, "a view after a refused action")
        return view_of(state, seat)

    case = Case(allowed, view_of(after, seat), clause, partial(_claims, game, after, seat, clause))
    scope.machine.summaries[game.views.view] = summary
    scope.expect(game.follow, (view, action), {}, [*refused, case])
    del scope.machine.summaries[game.views.view]


def _claims(
    game: ModuleType, after: Record, seat: Value, clause: str, result: Value
) -> Iterator[CitedClaim]:
    """The result is a view for ``seat``, of a state that agrees with ``after``."""
    for when, value in options(result):
        if not isinstance(value, Opaque) or kind_of(value.example) is not game.views.view:
            yield clause, Implies(when, False)
            continue
        states, viewer = value.example.fields["args"]
        yield clause, Implies(when, same(viewer, seat))
        for if_so, state in options(states):
            for claim in _agree(game, state, after, seat):
                yield clause, Implies(And(when, if_so), claim)


def _agree(game: ModuleType, state: Value, after: Record, seat: Value) -> Iterator[Condition]:
    """The states are the same in all that ``seat`` may see."""
    if kind_of(state) is not game.State:
        yield False
        return
    fields = opened(state).fields
    for name, expected in after.fields.items():
        if name != "hands":
            yield same(fields[name], expected)
    if "hands" not in after.fields:
        return
    hands = fields["hands"]
    expected_hands = after.fields["hands"]
    yield kind_of(hands) is tuple and length(hands) == length(expected_hands)
    for place in range(length(expected_hands)):
        hand = item_at(hands, place)
        expected_hand = item_at(expected_hands, place)
        is_own = Or(And(when, same(viewer, place)) for when, viewer in options(seat))
        yield kind_of(hand) is tuple and same(length(hand), length(expected_hand))
        yield is_own is False or Implies(is_own, same(hand, expected_hand))
