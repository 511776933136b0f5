"""The proof of ``follow``, up to its last step, which is a call of ``views.view``.

A separate proof shows that a view depends only on the public fields, the sizes of the hands and the
seat's own hand. So it is enough to show here that the call is for the right seat, and that its
state agrees with the expected state in those parts.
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
    as_symbolic,
    item_at,
    kind_of,
    length,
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
    """Prove that ``follow(view, action)`` refuses the action if a guard fails.

    Otherwise it must give the view of the state ``after`` for the same seat. If it gives another
    result, the counterexample cites ``clause``.
    """
    game = scope.game
    seat = view.fields["seat"]
    verdict = verdicts(guards, reasons, is_valid=True, turn_clause=clause)

    def summary(machine: Machine, state: Value, viewer: Value) -> Opaque:
        """Note the call of ``views.view``. Only one is allowed, and only for a legal action."""
        is_first_call = machine.count_use(summary) == 0
        machine.fault_unless(is_first_call, "a second view", is_modelled=False)
        machine.fault_unless(verdict.is_legal, "a view after a refused action")
        return _view_call(game, state, viewer)

    claims = partial(_claims, game, after, seat, clause)
    legal_case = Case(verdict.is_legal, _view_call(game, after, seat), clause, claims)
    scope.machine.summaries[game.views.view] = summary
    scope.expect(game.follow, (view, action), {}, [*verdict.apply_cases, legal_case])
    del scope.machine.summaries[game.views.view]


def _view_call(game: ModuleType, state: Value, seat: Value) -> Opaque:
    """A stand-in for the result of ``views.view(state, seat)``, which keeps those arguments.

    The proof compares only the arguments. ``views.view`` is really called only to build the view
    that a counterexample expects.
    """
    return Opaque(Record(game.views.view, {"args": (state, seat)}))


def _is_view_call(game: ModuleType, value: Value) -> bool:
    """Whether ``_view_call`` made this value. The kind of a call's record is the function."""
    return isinstance(value, Opaque) and kind_of(value.example) is game.views.view


def _claims(
    game: ModuleType, after: Record, seat: Value, clause: str, result: Value
) -> Iterator[CitedClaim]:
    """The result is a view for ``seat``, of a state that agrees with ``after``."""
    for when, value in options(result):
        if not _is_view_call(game, value):
            yield clause, Implies(when, False)  # this option must never be the result
            continue
        viewed_state, viewer = value.example.fields["args"]
        yield clause, Implies(when, same(viewer, seat))
        for when_state, state in options(viewed_state):
            for claim in _look_the_same(game, state, after, seat):
                yield clause, Implies(And(when, when_state), claim)


def _look_the_same(
    game: ModuleType, state: Value, after: Record, seat: Value
) -> Iterator[Condition]:
    """The claims that ``state`` and ``after`` are the same in all that ``seat`` may see."""
    if kind_of(state) is not game.State:
        yield False
        return
    fields = as_symbolic(state).fields
    for name, expected in after.fields.items():
        if name != "hands":
            yield same(fields[name], expected)
    if "hands" not in after.fields:  # Bella Blümchen has no hands
        return
    hands = fields["hands"]
    expected_hands = after.fields["hands"]
    yield kind_of(hands) is tuple and length(hands) == length(expected_hands)
    for holder in range(length(expected_hands)):
        hand = item_at(hands, holder)
        expected_hand = item_at(expected_hands, holder)
        is_own = Or(And(when, same(viewer, holder)) for when, viewer in options(seat))
        yield kind_of(hand) is tuple and same(length(hand), length(expected_hand))
        if is_own is False:  # the seat can't see this hand's cards, so there is nothing to prove
            yield True
        else:
            yield Implies(is_own, same(hand, expected_hand))
