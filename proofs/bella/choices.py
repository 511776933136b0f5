"""Bella Blümchen's shipped functions list and draw what its specification allows."""

from fractions import Fraction

import z3

from flowerrules import InvalidSetupError
from flowerrules import bella_bluemchen as bella
from proofs.bella.scope import VALUE, action_of, on_all_boards, scope_of
from proofs.bella.values import any_table, face
from proofs.bridge.shipped import (
    Case,
)
from proofs.bridge.summaries import any_rng
from proofs.prover.agreement import Raises
from proofs.prover.checks import checks_in, met
from proofs.prover.interpreter.comparing import distinct, equal
from proofs.prover.interpreter.values import Items, Record, entries, merge
from proofs.prover.lemmas import assumed, lemma
from proofs.prover.terms import And, Below, Count, Equal, First, If, Mod, Or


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
        scope.expect(bella.sample_chance, (real, any_rng(((ticket, out_of),))), {}, [case])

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
    scope.expect(bella.sample_chance, (real, any_rng()), {}, [refused])


CHECKS = checks_in(globals())
