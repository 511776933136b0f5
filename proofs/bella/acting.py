"""Bella Blümchen's shipped functions judge and apply an action as its specification does.

``prove_action`` compares ``check``, ``apply``, ``events`` and ``follow`` with the guards and the
effect, for one kind of action.
"""

from functools import partial
from types import ModuleType

import attrs
import z3

from flowerrules import bella_bluemchen as bella
from flowerrules.core.limits import MAX_WHOLE
from proofs.bella.reports import real_events, real_reasons
from proofs.bella.scope import VALUE, VIEW_CLAUSE, on_all_boards, open_scope
from proofs.bella.spec import Limits
from proofs.bella.values import any_table, real_action, real_actor, real_face, real_state, real_view
from proofs.bridge.following import prove_follow
from proofs.bridge.scope import Case
from proofs.bridge.shipped import Proof, all_askers, prove_acting, prove_view_check
from proofs.prover.checks import checks_in
from proofs.prover.interpreter.values import merge
from proofs.prover.terms import And, Below, If, Or

ACTING = (bella.check, bella.apply, bella.step, bella.events)
# For each part of a result, the clause that a wrong value breaks. ``None`` is any other part.
CLAUSES_BY_PART = {
    "events": "bella.turn.steps",
    "to_act": "bella.turn.order",
    None: "bella.turn.steps",
    "square": "bella.move.dots",
    "turn": "bella.turn.order",
    "face_up": "bella.take.pile",
    "face_down": "bella.reveal.face-down",
    "collected": "bella.take.pile",
}


def prove_action(spec: ModuleType, limits: Limits, this_proof: Proof, kind: int) -> None:
    table = any_table(spec, limits)
    state = table.spec_state
    spec_action = spec.Action(kind, VALUE)
    library_action = real_action(spec, kind, VALUE)
    # The library's constructors of actions refuse any other value.
    is_constructible = Or(Below(VALUE, MAX_WHOLE + 1), And(kind == spec.ROLL, VALUE == spec.BELLA))
    scope = open_scope(this_proof, table, is_constructible, is_linear=False)
    after = spec.effect(state, spec_action)
    reasons = real_reasons(spec, table, spec_action)
    guards_for = partial(spec.guards, state, action=spec_action)
    applied = prove_acting(
        scope,
        ACTING,
        (table.real, library_action),
        guards_for,
        reasons,
        all_askers(state.rules.players, spec.to_act(state), spec.CHANCE, spec.NOBODY),
        after=real_state(spec, after, table.real.fields["rules"]),
        clauses=CLAUSES_BY_PART,
        events=partial(real_events, spec, scope, state, spec_action),
        actor=real_actor(spec, after),
    )

    # The same from the view of any seat, or of a spectator.
    viewer = z3.Int("viewer.seat")
    is_seat = Below(viewer, state.rules.players)
    asker = If(is_seat, viewer, spec.NOBODY)
    view = real_view(table.real, merge(is_seat, viewer, None))
    prove_view_check(scope, view, library_action, guards_for(asker), reasons, CLAUSES_BY_PART[None])
    prove_follow(
        scope, view, library_action, guards_for(spec.to_act(state)), reasons, applied, VIEW_CLAUSE
    )


@on_all_boards(
    "bella.shipped.rolling",
    functions=(*ACTING, bella.View.check, bella.follow),
    statement="Any roll, from any asker, gives the specification's refusal, or its next state "
    "and events.",
    clauses="turn.order turn.steps die.faces end.all-taken",
)
def rolling(spec: ModuleType, limits: Limits) -> None:
    face = real_face(spec, VALUE)

    # The constructor of a roll leaves a face as it is.
    scope = open_scope(rolling, any_table(spec, limits), VALUE >= 1, limits.dots >= VALUE)
    converter = attrs.fields(bella.Roll).face.converter
    for given in (face, bella.BELLA):
        scope.expect(converter, (given,), {}, [Case(True, given, "bella.die.faces")])
    prove_action(spec, limits, rolling, spec.ROLL)


@on_all_boards(
    "bella.shipped.moving",
    functions=(*ACTING, bella.View.check, bella.follow),
    statement="Any move, from any asker, gives the specification's refusal, or its next state "
    "and events, with Bella's path.",
    clauses="turn.order turn.steps move.dots move.free variation.direction take.pile take.miss "
    "reveal.due end.all-taken",
)
def moving(spec: ModuleType, limits: Limits) -> None:
    prove_action(spec, limits, moving, spec.MOVE)


@on_all_boards(
    "bella.shipped.revealing",
    functions=(*ACTING, bella.View.check, bella.follow),
    statement="Any reveal, from any asker, gives the specification's refusal, or its next state "
    "and events.",
    clauses="turn.order turn.steps reveal.face-down end.all-taken",
)
def revealing(spec: ModuleType, limits: Limits) -> None:
    prove_action(spec, limits, revealing, spec.REVEAL)


CHECKS = checks_in(globals())
