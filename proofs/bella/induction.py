"""The induction for Bella Blümchen: its invariant, any start, and any legal step from any state."""

from collections import namedtuple
from functools import cache

import z3

from proofs.prover.checks import met
from proofs.prover.terms import And, Below, If, Implies, Not, Or, Sum

Step = namedtuple("Step", "before value after asker premises")


def sound(spec, s):
    """The invariant, but for the towers."""
    r, face_up, face_down = s.rules, spec.some(s.rules, s.up), spec.some(s.rules, s.down)
    return And(
        met(spec.rules_guards(r)),
        And(Below(s.square, r.ring), Below(s.turn, r.players), Below(s.step, 4)),
        And(Implies(g, each(q) >= 0) for each in (s.up, s.down) for g, q in spec.squares(r)),
        If(s.step == spec.MOVE, spec.is_on_die(r, s.face), s.face == spec.NO_FACE),
        Implies(Or(s.step == spec.ROLL, s.step == spec.MOVE), face_up),
        Implies(s.step == spec.REVEAL, face_down),
        Implies(s.step == spec.OVER, Not(Or(face_up, face_down))),
    )


def in_towers(spec, s, q):
    return Sum(If(there, s.taken(p, q), 0) for there, p in spec.seats(s.rules))


def conserved(spec, s, q):
    """The rest of the invariant, which holds of every square."""
    return s.up(q) + s.down(q) + in_towers(spec, s, q) == s.rules.copies(q)


def pile_is_taken(spec, s):
    """No proof about play needs this part of the invariant."""
    return Implies(s.step == spec.REVEAL, s.up(s.square) == 0)


def valid(spec, s):
    """The whole invariant."""
    r = s.rules
    towers = [And(g, h, s.taken(p, q) < 0) for g, p in spec.seats(r) for h, q in spec.squares(r)]
    kept = [Implies(there, conserved(spec, s, q)) for there, q in spec.squares(r)]
    return And(sound(spec, s), pile_is_taken(spec, s), Not(Or(*towers)), *kept)


def _unknown(name, arguments=1):
    function = z3.Function(name, *[z3.IntSort()] * (arguments + 1))
    at_numbers = cache(function)  # Z3's own call is slow
    return lambda *at: (at_numbers if all(type(i) is int for i in at) else function)(*at)


@cache
def any_state(spec, limits):
    """On any board within these limits."""
    players, ring, sides = z3.Ints("players ring sides")
    switches = z3.Bools("either_direction may_stay reveal_after_miss")
    rules = spec.Rules(limits, players, ring, _unknown("copies"), sides, _unknown("die"), *switches)
    counts = _unknown("up"), _unknown("down"), _unknown("taken", 2)
    return spec.State(rules, *z3.Ints("square turn step face"), *counts)


def any_start(spec, limits):
    rules, choices = any_state(spec, limits).rules, z3.Ints("square first a b")
    valid = [met(spec.rules_guards(rules)), met(spec.start_guards(rules, *choices))]
    return spec.start(rules, *choices), valid


@cache
def any_steps(spec, limits):
    """Any legal roll, move and reveal, from any state that is ``sound``."""
    s, (asker, value) = any_state(spec, limits), z3.Ints("asker value")
    actions = [spec.Action(kind, value) for kind in (spec.ROLL, spec.MOVE, spec.REVEAL)]
    invariant = sound(spec, s)
    return [
        Step(s, value, spec.effect(s, a), asker, [invariant, met(spec.guards(s, asker, a))])
        for a in actions
    ]
