"""Bella Blümchen's shipped functions judge and apply an action as its specification does.

``prove_action`` compares ``check``, ``apply``, ``events`` and ``follow`` with the guards and the
effect, for one kind of action. The specification has no events, so each proof states its own.
"""

from collections.abc import Callable
from functools import partial
from types import ModuleType

import z3

from flowerrules import bella_bluemchen as bella
from flowerrules.bella_bluemchen.model import _any_face
from flowerrules.core.limits import MAX_WHOLE
from proofs.bella.refusals import refusals
from proofs.bella.scope import VALUE, VIEW, on_all_boards, scope_of
from proofs.bella.spec import Limits, State
from proofs.bella.values import any_table, real_action, real_actor, real_face, real_state, real_view
from proofs.bridge.following import prove_follow
from proofs.bridge.refusals import clause
from proofs.bridge.scope import Case, Scope
from proofs.bridge.shipped import Proof, all_askers, prove_acting, prove_view_check
from proofs.prover.checks import checks_in, met
from proofs.prover.interpreter.values import Items, Record, Value, first, merge
from proofs.prover.terms import And, Below, Equal, If, Mod, Or

ACTING = (bella.check, bella.apply, bella.step, bella.events)
CLAUSES = {  # by part of the result, the clause that a wrong value breaks; None is any other part
    "events": "bella.turn.steps",
    "to_act": "bella.turn.order",
    None: "bella.turn.steps",
    "square": "bella.move.dots",
    "turn": "bella.turn.order",
    "face_up": "bella.take.pile",
    "face_down": "bella.reveal.face-down",
    "collected": "bella.take.pile",
}

# The events of a legal action: from the scope, the states before and after, and ``apply``'s result.
ExpectedEvents = Callable[[Scope, State, State, Value], Value]


def prove_action(
    spec: ModuleType, limits: Limits, theorem: Proof, kind: int, events: ExpectedEvents
) -> None:
    table = any_table(spec, limits)
    state = table.model
    model = spec.Action(kind, VALUE)
    action = real_action(spec, kind, VALUE)
    can_be_made = Or(Below(VALUE, MAX_WHOLE + 1), And(kind == spec.ROLL, VALUE == spec.BELLA))
    scope = scope_of(theorem, table, can_be_made, is_linear=False)
    after = spec.effect(state, model)
    causes = refusals(spec, table, model)
    guards_for = partial(spec.guards, state, action=model)
    applied = prove_acting(
        scope,
        ACTING,
        (table.real, action),
        guards_for,
        causes,
        all_askers(state.rules.players, spec.to_act(state), spec.CHANCE, spec.NOBODY),
        after=real_state(spec, after, table.real.fields["rules"]),
        clauses=CLAUSES,
        events=partial(events, scope, state, after),
        actor=real_actor(spec, after),
    )

    # The same from the view of any seat, or of a spectator.
    viewer = z3.Int("viewer.seat")
    is_seat = Below(viewer, state.rules.players)
    asker = If(is_seat, viewer, spec.NOBODY)
    view = real_view(table.real, merge(is_seat, viewer, None))
    prove_view_check(scope, view, action, guards_for(asker), causes, CLAUSES[None])
    prove_follow(scope, view, action, guards_for(spec.to_act(state)), causes, applied, VIEW)


@on_all_boards(
    "bella.shipped.rolling",
    functions=(*ACTING, bella.View.check, bella.follow),
    statement="Any roll, from any asker, is refused under the clause that the specification "
    "names, or gives its next state and events.",
    clauses="turn.order turn.steps die.faces end.all-taken",
)
def rolling(spec: ModuleType, limits: Limits) -> None:
    face = real_face(spec, VALUE)

    def events(scope: Scope, before: State, after: State, applied: Value) -> Value:
        return (Record(bella.Rolled, {"seat": before.turn, "face": face}),)

    # The constructor of a roll leaves a face as it is.
    scope = scope_of(rolling, any_table(spec, limits), VALUE >= 1, limits.dots >= VALUE)
    for given in (face, bella.BELLA):
        scope.expect(_any_face, (given,), {}, [Case(True, given, "bella.die.faces")])
    prove_action(spec, limits, rolling, spec.ROLL, events)


@on_all_boards(
    "bella.shipped.moving",
    functions=(*ACTING, bella.View.check, bella.follow),
    statement="Any move, from any asker, is refused under the clause that the specification "
    "names, or gives its next state and events, with Bella's path.",
    clauses="turn.order turn.steps move.dots move.free variation.direction take.pile take.miss "
    "reveal.due end.all-taken",
)
def moving(spec: ModuleType, limits: Limits) -> None:
    def events(scope: Scope, before: State, after: State, applied: Value) -> Value:
        moved = moved_event(spec, before)
        pile = before.up(VALUE)
        took = Record(bella.Took, {"seat": before.turn, "square": VALUE, "count": pile})
        arrival = merge(pile > 0, took, Record(bella.Missed, {"seat": before.turn}))
        legal = met(spec.guards(before, before.turn, spec.Action(spec.MOVE, VALUE)))
        game_won = Record(
            bella.GameWon, {"seats": scope.result(bella.winners, applied, when=legal)}
        )
        return merge(Equal(after.step, spec.OVER), (moved, arrival, game_won), (moved, arrival))

    prove_action(spec, limits, moving, spec.MOVE, events)


def moved_event(spec: ModuleType, state: State) -> Record:
    """Bella's path to the square ``VALUE``, and the clause that allows it."""
    ring = state.rules.ring
    limits = state.rules.limits
    is_free = Equal(state.face, spec.BELLA)
    is_forward = Equal(VALUE, Mod(state.square + state.face, ring))
    walk = [
        (steps <= state.face, Mod(state.square + If(is_forward, steps, -steps), ring))
        for steps in range(1, max(limits.players, limits.ring, limits.dots) + 1)
    ]
    allowed_by = [
        (is_free, clause("bella.move.free")),
        (is_forward, clause("bella.move.dots")),
        (True, clause("bella.variation.direction")),
    ]
    path = merge(is_free, (VALUE,), Items(tuple, walk))
    return Record(bella.Moved, {"seat": state.turn, "path": path, "clause": first(allowed_by)})


@on_all_boards(
    "bella.shipped.revealing",
    functions=(*ACTING, bella.View.check, bella.follow),
    statement="Any reveal, from any asker, is refused under the clause that the specification "
    "names, or gives its next state and events.",
    clauses="turn.order turn.steps reveal.face-down end.all-taken",
)
def revealing(spec: ModuleType, limits: Limits) -> None:
    events = (Record(bella.Revealed, {"square": VALUE}),)
    prove_action(spec, limits, revealing, spec.REVEAL, lambda *_: events)


CHECKS = checks_in(globals())
