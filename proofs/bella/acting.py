"""Bella Blümchen's shipped functions judge and apply an action as its specification does."""

from functools import partial

import z3

from flowerrules import bella_bluemchen as bella
from flowerrules.bella_bluemchen.model import _any_face
from flowerrules.core.limits import MAX_WHOLE
from proofs.bella import values
from proofs.bella.refusals import refusals
from proofs.bella.scope import VALUE, action_of, on_all_boards, scope_of
from proofs.bella.values import any_table, face
from proofs.bridge.following import prove_follow
from proofs.bridge.refusals import clause
from proofs.bridge.shipped import (
    Case,
    all_askers,
    prove_acting,
    prove_view_check,
)
from proofs.prover.checks import checks_in, met
from proofs.prover.interpreter.values import Items, Record, first, merge
from proofs.prover.terms import And, Below, Equal, If, Mod, Or

ACTING = (bella.check, bella.apply, bella.step, bella.events)
VIEW = "bella.view.public"
CLAUSES = {  # that a wrong part of a result would break
    "events": "bella.turn.steps",
    "to_act": "bella.turn.order",
    None: "bella.turn.steps",
    "square": "bella.move.dots",
    "turn": "bella.turn.order",
    "face_up": "bella.take.pile",
    "face_down": "bella.reveal.face-down",
    "collected": "bella.take.pile",
}


def prove_action(spec, limits, theorem, kind, events):
    """``events`` gives the events, from the state before and the library's state after."""
    table, model = any_table(spec, limits), spec.Action(kind, VALUE)
    s, real, action = table.s, table.real, action_of(spec, kind, VALUE)
    can_be_made = Or(Below(VALUE, MAX_WHOLE + 1), And(kind == spec.ROLL, VALUE == spec.BELLA))
    scope = scope_of(theorem, table, can_be_made, is_linear=False)
    t, told = spec.effect(s, model), refusals(spec, table, model)
    after = prove_acting(
        scope,
        ACTING,
        (real, action),
        lambda asker: spec.guards(s, asker, model),
        told,
        all_askers(s.rules.players, spec.to_act(s), spec.CHANCE, spec.NOBODY),
        after=values.state(spec, t, real.fields["rules"]),
        clauses=CLAUSES,
        events=partial(events, scope, s, t),
        actor=values.actor(spec, t),
    )
    seat = z3.Int("viewer.seat")
    is_seat = Below(seat, s.rules.players)
    guards = spec.guards(s, If(is_seat, seat, spec.NOBODY), model)
    seen = values.view(real, merge(is_seat, seat, None))
    prove_view_check(scope, seen, action, guards, told, CLAUSES[None])
    prove_follow(scope, seen, action, spec.guards(s, spec.to_act(s), model), told, after, VIEW)


@on_all_boards(
    "bella.shipped.rolling",
    functions=(*ACTING, bella.View.check, bella.follow),
    statement="Any roll, from any asker, is refused under the clause that the specification "
    "names, or gives its next state and events.",
    clauses="turn.order turn.steps die.faces end.all-taken",
)
def rolling(spec, limits):
    def seen(scope, s, t, after):
        return (Record(bella.Rolled, {"seat": s.turn, "face": face(spec, VALUE)}),)

    shown, scope = (
        face(spec, VALUE),
        scope_of(rolling, any_table(spec, limits), VALUE >= 1, limits.dots >= VALUE),
    )
    for each in (shown, bella.BELLA):  # what Roll makes of a face
        scope.expect(_any_face, (each,), {}, [Case(True, each, "bella.die.faces")])
    prove_action(spec, limits, rolling, spec.ROLL, seen)


@on_all_boards(
    "bella.shipped.moving",
    functions=(*ACTING, bella.View.check, bella.follow),
    statement="Any move, from any asker, is refused under the clause that the specification "
    "names, or gives its next state and events, with Bella's path.",
    clauses="turn.order turn.steps move.dots move.free variation.direction take.pile take.miss "
    "reveal.due end.all-taken",
)
def moving(spec, limits):
    def seen(scope, s, t, after):
        ring, pile, is_free = s.rules.ring, s.up(VALUE), Equal(s.face, spec.BELLA)
        forward = Equal(VALUE, Mod(s.square + s.face, ring))
        walk = [
            (step <= s.face, Mod(s.square + If(forward, step, -step), ring))
            for step in range(1, max(limits.players, limits.ring, limits.dots) + 1)
        ]
        basis = [(is_free, "move.free"), (forward, "move.dots"), (True, "variation.direction")]
        moved = {
            "seat": s.turn,
            "path": merge(is_free, (VALUE,), Items(tuple, walk)),
            "clause": first([(when, clause(f"bella.{id}")) for when, id in basis]),
        }
        took = Record(bella.Took, {"seat": s.turn, "square": VALUE, "count": pile})
        got = merge(pile > 0, took, Record(bella.Missed, {"seat": s.turn}))
        legal = met(spec.guards(s, s.turn, spec.Action(spec.MOVE, VALUE)))
        won = Record(bella.GameWon, {"seats": scope.result(bella.winners, after, when=legal)})
        events = Record(bella.Moved, moved), got
        return merge(Equal(t.step, spec.OVER), (*events, won), events)

    prove_action(spec, limits, moving, spec.MOVE, seen)


@on_all_boards(
    "bella.shipped.revealing",
    functions=(*ACTING, bella.View.check, bella.follow),
    statement="Any reveal, from any asker, is refused under the clause that the specification "
    "names, or gives its next state and events.",
    clauses="turn.order turn.steps reveal.face-down end.all-taken",
)
def revealing(spec, limits):
    seen = (Record(bella.Revealed, {"square": VALUE}),)
    prove_action(spec, limits, revealing, spec.REVEAL, lambda *_: seen)


CHECKS = checks_in(globals())
