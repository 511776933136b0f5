"""``follow`` ends in a call of ``views.view``, of which the theorem on views says the rest.

That theorem shows that a view rests on nothing but the public fields, the sizes of the hands and
the seat's own. So it is enough that the call is for the same seat, on a state that agrees in those.
"""

from functools import partial

from proofs.bridge.shipped import Case, verdicts
from proofs.prover.agreement import same
from proofs.prover.interpreter.values import (
    Opaque,
    Record,
    item_at,
    kind_of,
    length,
    opened,
    options,
)
from proofs.prover.terms import And, Implies, Or


def prove_follow(scope, seen, action, guards, told, after, clause):
    """From the view ``seen``, it refuses by the guards, or gives that seat's view of ``after``."""
    game, seat = scope.game, seen.fields["seat"]

    _, refused, allowed = verdicts(guards, told, True, clause)

    def view_of(state, seat):
        return Opaque(Record(game.views.view, {"args": (state, seat)}))

    def call(machine, state, seat):
        """There is one call and only for an allowed action, so the claims are about that one."""
        machine.need(not next(machine.calls[call]), "a second view", is_modelled=False)
        machine.need(allowed, "a view after a refused action")
        return view_of(state, seat)

    case = Case(allowed, view_of(after, seat), clause, partial(_claims, game, after, seat, clause))
    scope.machine.summaries[game.views.view] = call
    scope.expect(game.follow, (seen, action), {}, [*refused, case])
    del scope.machine.summaries[game.views.view]


def _claims(game, after, seat, clause, result):
    for when, value in options(result):
        if not isinstance(value, Opaque) or kind_of(value.example) is not game.views.view:
            yield clause, Implies(when, False)
            continue
        states, viewer = value.example.fields["args"]
        yield clause, Implies(when, same(viewer, seat))
        for if_so, state in options(states):
            is_state = kind_of(state) is game.State
            for claim in _agree(opened(state).fields, after.fields, seat) if is_state else [False]:
                yield clause, Implies(And(when, if_so), claim)


def _agree(found, expected, seat):
    yield from (same(found[name], part) for name, part in expected.items() if name != "hands")
    if "hands" in expected:
        hands, wanted = found["hands"], expected["hands"]
        yield kind_of(hands) is tuple and length(hands) == length(wanted)
        for place in range(length(wanted)):
            hand, right = item_at(hands, place), item_at(wanted, place)
            is_own = Or(And(when, same(each, place)) for when, each in options(seat))
            yield kind_of(hand) is tuple and same(length(hand), length(right))
            yield is_own is False or Implies(is_own, same(hand, right))
