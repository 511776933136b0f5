"""Bella Blümchen's shipped functions do what its specification says."""

from fractions import Fraction
from functools import partial

import z3

from flowerrules import CHANCE, InvalidSetupError
from flowerrules import bella_bluemchen as bella
from flowerrules.bella_bluemchen import turn
from flowerrules.bella_bluemchen.model import _any_face, _any_square
from flowerrules.core import draws
from flowerrules.core.limits import MAX_WHOLE
from proofs import bella_values as values
from proofs.agreement import Raises, clause, same
from proofs.bella_theorems import BOARDS, SCOPE
from proofs.bella_values import any_table, face
from proofs.checks import checks_in, met
from proofs.interpreter.comparing import distinct, equal
from proofs.interpreter.machine import Fault
from proofs.interpreter.values import Either, Items, Opaque, Record, entries, first, merge
from proofs.lemmas import assumed, lemma
from proofs.shipped import (
    Case,
    Scope,
    all_askers,
    any_seat,
    proof,
    prove_acting,
    prove_view_check,
    refuses_strangers,
)
from proofs.summaries import any_rng, below, require_rng
from proofs.terms import And, Below, Count, Equal, First, If, Implies, Mod, Not, Or

on_all_boards = partial(
    proof,
    instances=BOARDS,
    scope=f"{SCOPE}; every sound state",
    scope_of=lambda limits: "up to {} players, {} squares, {} sides and {} dots".format(*limits),
)
ACTING = (bella.check, bella.apply, bella.step, bella.events)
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
VALUE = z3.Int("value")


def scope_of(theorem, table, *premises, is_linear=True):
    limits = table.s.rules.limits
    bound = max(limits.players, limits.ring, limits.dots)
    premises = [*table.premises, *premises]
    return Scope(bella, theorem.id, premises, bound=bound, likely=table.likely, is_linear=is_linear)


def action_of(spec, kind, value):
    if kind == spec.ROLL:
        return Record(bella.Roll, {"face": face(spec, value)})
    return Record(bella.Move if kind == spec.MOVE else bella.Reveal, {"square": value})


def prove_action(spec, limits, theorem, kind, told):
    """``told`` gives the events, from the state before and the library's state after."""
    table, model = any_table(spec, limits), spec.Action(kind, VALUE)
    s, real, action = table.s, table.real, action_of(spec, kind, VALUE)
    can_be_made = Or(Below(VALUE, MAX_WHOLE + 1), And(kind == spec.ROLL, VALUE == spec.BELLA))
    scope = scope_of(theorem, table, can_be_made, is_linear=False)
    t = spec.effect(s, model)
    prove_acting(
        scope,
        ACTING,
        (real, action),
        lambda asker: spec.guards(s, asker, model),
        all_askers(s.rules.players, spec.to_act(s), spec.CHANCE, spec.NOBODY),
        after=values.state(spec, t, real.fields["rules"]),
        clauses=CLAUSES,
        events=partial(told, scope, s, t),
        actor=values.actor(spec, t),
    )
    seat = z3.Int("viewer.seat")
    is_seat = Below(seat, s.rules.players)
    guards = spec.guards(s, If(is_seat, seat, spec.NOBODY), model)
    seen = values.view(real, merge(is_seat, seat, None))
    prove_view_check(scope, seen, action, guards, CLAUSES[None])


@on_all_boards(
    "bella.shipped.rolling",
    functions=(*ACTING, bella.View.check),
    statement="Any roll, from any asker, is refused under the clause that the specification "
    "names, or gives its next state and events.",
    clauses="turn.order turn.steps die.faces end.all-taken",
)
def rolling(spec, limits):
    def told(scope, s, t, after):
        return (Record(bella.Rolled, {"seat": s.turn, "face": face(spec, VALUE)}),)

    shown, scope = (
        face(spec, VALUE),
        scope_of(rolling, any_table(spec, limits), VALUE >= 1, limits.dots >= VALUE),
    )
    for each in (shown, bella.BELLA):  # what Roll makes of a face
        scope.expect(_any_face, (each,), {}, [Case(True, each, "bella.die.faces")])
    prove_action(spec, limits, rolling, spec.ROLL, told)


@on_all_boards(
    "bella.shipped.moving",
    functions=(*ACTING, bella.View.check),
    statement="Any move, from any asker, is refused under the clause that the specification "
    "names, or gives its next state and events, with Bella's path.",
    clauses="turn.order turn.steps move.dots move.free variation.direction take.pile take.miss "
    "reveal.due end.all-taken",
)
def moving(spec, limits):
    def told(scope, s, t, after):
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
        # The state after is sound, and winners() is proved right on every such state.
        won = Record(bella.GameWon, {"seats": scope.result(bella.winners, after)})
        events = Record(bella.Moved, moved), got
        return merge(Equal(t.step, spec.OVER), (*events, won), events)

    prove_action(spec, limits, moving, spec.MOVE, told)


@on_all_boards(
    "bella.shipped.revealing",
    functions=(*ACTING, bella.View.check),
    statement="Any reveal, from any asker, is refused under the clause that the specification "
    "names, or gives its next state and events.",
    clauses="turn.order turn.steps reveal.face-down end.all-taken",
)
def revealing(spec, limits):
    told = (Record(bella.Revealed, {"square": VALUE}),)
    prove_action(spec, limits, revealing, spec.REVEAL, lambda *_: told)


def first_faces(table):
    """The faces of the die, each at the first side that shows it."""
    firsts = distinct(table.real.fields["rules"].fields["die"])
    return [(there, table.s.rules.die(i)) for i, (there, _) in enumerate(firsts)]


def has_value(listed):
    return Or(And(there, value == VALUE) for there, value in listed)


def no_face_is_left_out(spec, table):
    """If some side shows a face, then some side is the first to. Z3 sees it side by side."""
    faces, firsts, so_far = spec.faces(table.s.rules), first_faces(table), assumed()
    for sides in range(1, len(faces) + 1):
        so_far = lemma([], has_value(faces[:sides]) == has_value(firsts[:sides]), using=[so_far])
    return so_far


@on_all_boards(
    "bella.shipped.legal-actions",
    functions=(bella.legal_actions,),
    statement="It lists exactly the actions that the specification allows, and so exactly those "
    "that apply accepts: each once, and in the promised order.",
    clauses="turn.steps die.faces move.dots move.free variation.direction reveal.face-down",
)
def legal_actions(spec, limits):
    table = any_table(spec, limits)
    s, r = table.s, table.s.rules

    def legal(kind, value):
        return met(spec.guards(s, spec.to_act(s), spec.Action(kind, value)))

    ahead, behind = Mod(s.square + s.face, r.ring), Mod(s.square - s.face, r.ring)
    walks = [(True, ahead), (And(behind != ahead, legal(spec.MOVE, behind)), behind)]
    free, down = ([(legal(k, q), q) for _, q in spec.squares(r)] for k in (spec.MOVE, spec.REVEAL))
    rolls = first_faces(table)
    for kind, shows, may_stay, listed, id in (
        (spec.ROLL, None, r.may_stay, rolls, "bella.die.faces"),
        (spec.MOVE, s.face, r.may_stay, walks, "bella.move.dots"),
        (spec.MOVE, bella.BELLA, True, free, "bella.move.free"),
        (spec.MOVE, bella.BELLA, False, free, "bella.move.free"),
        (spec.REVEAL, None, r.may_stay, down, "bella.reveal.face-down"),
    ):
        step = s.step >= kind if kind == spec.REVEAL else s.step == kind  # or the end
        case = step, Equal(r.may_stay, may_stay), Equal(s.face == spec.BELLA, shows is bella.BELLA)
        scope = scope_of(legal_actions, table, *case, is_linear=kind != spec.MOVE)
        if kind == spec.ROLL:
            scope.use(no_face_is_left_out(spec, table))
        scope.lemma(Equal(has_value(listed), legal(kind, VALUE)))
        rules = changed(table.real.fields["rules"], may_stay=may_stay)
        real = changed(at_step(spec, table, kind), face=shows, rules=rules)
        expected = Items(tuple, [(there, action_of(spec, kind, v)) for there, v in listed])
        scope.expect(bella.legal_actions, (real,), {}, [Case(True, expected, id)])


def changed(record, **fields):
    return Record(record.cls, record.fields | fields)


def at_step(spec, table, kind):
    """The state with its step filled in, so that other paths fall away. It may also be over."""
    step = list(bella.NextStep)[kind]
    if kind != spec.ROLL:
        step = merge(table.s.step == spec.OVER, bella.NextStep.OVER, step)
    return changed(table.real, step=step)


def drawn(spec, r, counts, ticket):
    """The square that holds flower number ``ticket``, if they are numbered square by square."""
    found = []
    for _, q in spec.squares(r):
        found.append((ticket < counts(q), q))
        ticket -= counts(q)
    return First(found, spec.NOBODY)


def rng_of(*tickets):
    return any_rng(tickets)


@on_all_boards(
    "bella.shipped.odds",
    functions=(bella.chance_outcomes, bella.sample_chance),
    statement="The odds are the specification's. A draw gives one ticket to each side of the die, "
    "or to each flower that is face down.",
    clauses="die.faces reveal.face-down",
)
def odds(spec, limits):
    table, ticket = any_table(spec, limits), z3.Int("ticket")
    s, r, die = table.s, table.s.rules, entries(table.real.fields["rules"].fields["die"])

    def sides_with(model):
        return [And(there, equal(side, face(spec, model))) for there, side in die]

    def prove_odds(kind, id, chances, draw):
        out_of = spec.odds(s, spec.Action(kind, VALUE))[1]
        scope = scope_of(odds, table, Equal(s.step, kind), Below(ticket, out_of))
        real = at_step(spec, table, kind)
        listed = [
            (there, (action_of(spec, kind, value), Record(Fraction, {"args": (cases, out_of)})))
            for there, value, cases in chances
        ]
        scope.expect(bella.chance_outcomes, (real,), {}, [Case(True, Items(tuple, listed), id)])
        scope.lemma(met(spec.guards(s, spec.CHANCE, spec.Action(kind, draw))))
        # A draw out of the wrong number shows best on the last ticket, which is a rare flower's.
        rare = And(ticket == out_of - 1, r.ring == 2, s.down(0) > 1, s.down(1) == 1, s.up(1) == 0)
        scope.likely = [lambda: And(rare, table.likely[0]()), *table.likely]
        case = Case(True, action_of(spec, kind, draw), id)
        scope.expect(bella.sample_chance, (real, rng_of((ticket, out_of))), {}, [case])

    # The library's way of counting a face's sides is the specification's, side by side.
    scope = scope_of(odds, table)
    pairs = zip(sides_with(VALUE), spec.faces(r), strict=True)
    scope.lemma(And(If(a, 1, 0) == If(And(g, each == VALUE), 1, 0) for a, (g, each) in pairs))
    scope.lemma(Count(sides_with(VALUE)) == spec.odds(s, spec.Action(spec.ROLL, VALUE))[0])
    rolls = [(there, each, Count(sides_with(each))) for there, each in first_faces(table)]
    prove_odds(spec.ROLL, "bella.die.faces", rolls, r.die(ticket))
    shares = [(g, q, spec.odds(s, spec.Action(spec.REVEAL, q))[0]) for g, q in spec.squares(r)]
    reveals = [(And(there, cases > 0), q, cases) for there, q, cases in shares]
    prove_odds(spec.REVEAL, "bella.reveal.face-down", reveals, drawn(spec, r, s.down, ticket))

    scope = scope_of(odds, table, Or(s.step == spec.MOVE, s.step == spec.OVER))
    real, steps = at_step(spec, table, spec.MOVE), "bella.turn.steps"
    scope.expect(bella.chance_outcomes, (real,), {}, [Case(True, (), steps)])
    refused = Case(True, Raises(InvalidSetupError), steps)
    scope.expect(bella.sample_chance, (real, rng_of()), {}, [refused])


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
        (bella.sample_chance, None, rng_of()),
        (bella.new_game, None, rng_of()),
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


def are_counts(spec, r, counts):
    return And(Implies(there, counts(q) >= 0) for there, q in spec.squares(r))


def prove_weighted(spec, r):
    """For any counts, one ticket out of their sum gives the square that holds that flower."""
    counts, ticket = z3.Function("count", z3.IntSort(), z3.IntSort()), z3.Int("ticket")
    total, found = spec.total(r, counts), drawn(spec, r, counts, ticket)
    premises = [Below(r.ring, r.limits.ring + 1), are_counts(spec, r, counts), Below(ticket, total)]
    scope = Scope(bella, set_up.id, premises, bound=r.limits.ring, likely=[lambda: True])
    call = values.counts(r, counts), rng_of((ticket, total))
    scope.expect(draws.weighted, call, {}, [Case(True, found, "bella.setup.flowers")])
    scope.lemma(And(Below(found, r.ring), counts(found) > 0))


@on_all_boards(
    "bella.shipped.set-up",
    functions=(bella.new_game,),
    scope=f"{SCOPE}; every draw",
    statement="Whatever is drawn, the game begins in one of the specification's starts. Each "
    "square, seat and flower has one ticket.",
    clauses="setup.square setup.first setup.flowers",
)
def set_up(spec, limits):
    r, (square, seat, a, b) = any_table(spec, limits).s.rules, z3.Ints("square seat a b")
    prove_weighted(spec, r)
    rules, left = values.rules(spec, r), spec.plus(r.copies, a, -1)
    foreseen_draws = iter([(r.copies, a), (left, b)])

    def weighted(machine, counts, rng):
        """Any square that has a flower. ``prove_weighted`` shows that it is no other."""
        require_rng(machine, rng)
        foreseen, found = next(foreseen_draws, None) or machine.crash("one draw too many")
        next(machine.calls[below])
        machine.faults.append(Fault(Not(machine.path), "a draw on only some paths", False))
        machine.need(same(counts, values.counts(r, foreseen)), "a draw from the wrong flowers")
        machine.need(are_counts(spec, r, foreseen), "a draw from a count below 0")
        return found

    def ticket(counts, found):
        before = spec.total(r, lambda q: If(q < found, counts(q), 0))
        return before, spec.total(r, counts)

    has_flowers = [Below(a, r.ring), r.copies(a) > 0, Below(b, r.ring), left(b) > 0]
    premises = [met(spec.rules_guards(r)), Below(square, r.ring), Below(seat, r.players)]
    # Draws that come out otherwise if the first flower is put back, or if two are taken.
    telling = [And(a == 0, b == 1, r.copies(0) == 1), And(a + b == 0, r.copies(0) == 2), True]
    scope = Scope(
        bella,
        set_up.id,
        premises + has_flowers,
        bound=max(limits.players, limits.ring),
        likely=[partial(And, values.is_playable(spec, r), each) for each in telling],
        contracts={draws.weighted: weighted},
    )
    scope.lemma(met(spec.start_guards(r, square, seat, a, b)))
    start = values.state(spec, spec.start(r, square, seat, a, b), rules)
    rng = rng_of((square, r.ring), (seat, r.players), ticket(r.copies, a), ticket(left, b))
    clauses = {
        None: "bella.setup.flowers",
        "square": "bella.setup.square",
        "turn": "bella.setup.first",
    }
    scope.expect(bella.new_game, (rules, rng), {}, [Case(True, start, clauses)])


CHECKS = checks_in(globals())
