"""Bella Blümchen's shipped functions set a game up, and tell of it, as its specification does."""

from functools import partial

import z3

from flowerrules import CHANCE, InvalidSetupError
from flowerrules import bella_bluemchen as bella
from flowerrules.bella_bluemchen import turn
from flowerrules.bella_bluemchen.model import _any_square
from flowerrules.core import draws
from flowerrules.core.limits import MAX_WHOLE
from proofs.bella import values
from proofs.bella.choices import drawn
from proofs.bella.scope import VALUE, on_all_boards, scope_of
from proofs.bella.theorems import SCOPE
from proofs.bella.values import any_table
from proofs.bridge.shipped import (
    Case,
    Scope,
    any_seat,
    refuses_strangers,
)
from proofs.bridge.summaries import any_rng
from proofs.prover.agreement import Raises
from proofs.prover.checks import checks_in, met
from proofs.prover.interpreter.values import Either, Items, Opaque, Record, merge
from proofs.prover.lemmas import lemma
from proofs.prover.terms import And, Below, Implies, Not, Or


@on_all_boards(
    "bella.shipped.status",
    functions=(bella.to_act, bella.winners, bella.places, bella.View.places.fget),
    statement="They give the specification's actor, winners and places.",
    clauses="turn.order end.highest-tower",
)
def status(spec, limits):
    table = any_table(spec, limits)
    s, real, scope = table.s, table.real, scope_of(status, table)
    is_square, made = Below(VALUE, MAX_WHOLE + 1), "bella.turn.steps"  # what an action may name
    cases = [Case(is_square, VALUE, made), Case(Not(is_square), Raises(InvalidSetupError), made)]
    scope.expect(_any_square, (VALUE,), {}, cases)
    scope.expect(bella.to_act, (real,), {}, [Case(True, values.actor(spec, s), "bella.turn.order")])
    piles, left = (real.fields["face_up"], real.fields["face_down"]), (s.up, s.down)
    none_left = Not(Or(spec.some(s.rules, counts) for counts in left))
    for each in (piles, piles[::-1]):
        scope.expect(turn.all_taken, each, {}, [Case(True, none_left, "bella.end.all-taken")])
    scope.name(spec.tower(s, p) for _, p in spec.seats(s.rules))
    won = Case(True, values.seats(spec.winners(s)), "bella.end.highest-tower")
    scope.expect(bella.winners, (real,), {}, [won])
    places = [merge(s.step == spec.OVER, place, None) for place in spec.places(s)]
    placed = Items(tuple, [(there, places[p]) for there, p in spec.seats(s.rules)])
    seen = values.view(real, Opaque())
    for function, given in ((bella.places, real), (bella.View.places.fget, seen)):
        scope.expect(function, (given,), {}, [Case(True, placed, "bella.end.highest-tower")])
    alone = (*status.functions[:-1], bella.chance_outcomes, bella.legal_actions)
    calls = [(each, None) for each in alone] + [
        (bella.view, None, 0),
        (bella.sample_chance, None, any_rng()),
        (bella.new_game, None, any_rng()),
    ]
    scope.narrow(s.step != spec.OVER)
    refuses_strangers(
        scope, [*calls, (bella.apply, None, bella.Move(0)), (bella.apply, real, None)]
    )
    scope.narrow(s.step == spec.MOVE)
    refuses_strangers(scope, [(bella.View.check, values.view(real, s.turn), None)])


@on_all_boards(
    "bella.shipped.view",
    functions=(bella.view,),
    statement="A view holds the whole state, which has no secret, and its seat's legal actions if "
    "it is to act.",
    clauses="view.public",
)
def view(spec, limits):
    table, (kind, seat) = any_table(spec, limits), z3.Ints("viewer.kind viewer.seat")
    s, real, is_seat = table.s, table.real, Not(Below(kind, 2))
    scope = scope_of(view, table, Below(seat, s.rules.players), is_linear=False)
    viewer = Either([(kind == 0, None), (kind == 1, CHANCE), *any_seat(is_seat, seat)])
    acts = And(is_seat, seat == spec.to_act(s))
    fields = real.fields | {
        "seat": merge(is_seat, seat, None),
        "to_act": values.actor(spec, s),
        "winners": scope.result(bella.winners, real),
        "legal_actions": merge(acts, scope.result(bella.legal_actions, real), ()),
    }
    case = Case(True, Record(bella.View, fields), {None: "bella.view.public"})
    scope.expect(bella.view, (real, viewer), {}, [case])
    scope.expect(bella.views.view, (real, fields["seat"]), {}, [case])  # which follow calls


def prove_draw(spec, r, copies, ticket):
    """A ticket gives the square that holds that flower: as a contract, and that it has one."""
    found, ring = drawn(spec, r, copies, ticket), r.limits.ring
    are_counts = And(Implies(there, copies(q) >= 0) for there, q in spec.squares(r))
    premises = [Below(r.ring, ring + 1), are_counts, Below(ticket, spec.total(r, copies))]
    scope = Scope(bella, set_up.id, premises, bound=ring, likely=[lambda: True])
    case = Case(True, found, "bella.setup.flowers")
    contract = scope.contract(draws.holder_of, (ticket, values.counts(r, copies)), [case])
    return contract, scope.lemma(And(Below(found, r.ring), copies(found) > 0))


@on_all_boards(
    "bella.shipped.set-up",
    functions=(bella.new_game,),
    scope=f"{SCOPE}; every draw",
    statement="Whatever is drawn, the game begins in one of the specification's starts. Each "
    "square, seat and flower has one ticket.",
    clauses="setup.square setup.first setup.flowers",
)
def set_up(spec, limits):
    r, (square, seat, one, two) = any_table(spec, limits).s.rules, z3.Ints("square seat one two")
    a = drawn(spec, r, r.copies, one)
    left = spec.plus(r.copies, a, -1)
    b, flowers = drawn(spec, r, left, two), spec.total(r, r.copies)
    tickets = (square, r.ring), (seat, r.players), (one, flowers), (two, flowers - 1)
    # Draws that come out otherwise if the first flower is put back, or if two are taken.
    telling = [And(one + two == 0, r.copies(0) == copies) for copies in (1, 2)]
    scope = Scope(
        bella,
        set_up.id,
        [met(spec.rules_guards(r)), *(Below(*each) for each in tickets)],
        bound=max(limits.players, limits.ring),
        likely=[partial(And, values.is_playable(spec, r), each) for each in (*telling, True)],
    )
    contracts, have_flowers = zip(
        prove_draw(spec, r, r.copies, one), prove_draw(spec, r, left, two), strict=True
    )
    scope.name([b, a])
    taken = z3.Int("taken from")
    is_one_less = spec.total(r, spec.plus(r.copies, taken, -1)) == flowers - 1
    on_board = [r.ring <= limits.ring, Below(taken, r.ring)]
    one_less = lemma(on_board, is_one_less, cases=[[(taken, q)] for q in range(limits.ring)])
    scope.use(have_flowers[0], one_less.at([(taken, a)]), have_flowers[1])
    scope.rely_on(*contracts)
    scope.lemma(met(spec.start_guards(r, square, seat, a, b)))
    rules, rng = values.rules(spec, r), any_rng(tickets)
    start = values.state(spec, spec.start(r, square, seat, a, b), rules)
    clauses = {
        None: "bella.setup.flowers",
        "square": "bella.setup.square",
        "turn": "bella.setup.first",
    }
    scope.expect(bella.new_game, (rules, rng), {}, [Case(True, start, clauses)])


CHECKS = checks_in(globals())
