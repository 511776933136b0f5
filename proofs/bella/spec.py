"""Bella Blümchen as a transition system: a state, a start, and a guard and an effect per action."""

from collections import namedtuple

from proofs.prover.terms import And, Below, Count, Equal, If, Implies, Mod, Not, Or, Sum, Upto

# The meadow has ring squares, and copies(q) flowers belong to square q. The die has sides faces,
# and die(i) is a face: its dots, or BELLA. Any number may be unknown, up to its limit.
Rules = namedtuple(
    "Rules", "limits players ring copies sides die either_direction may_stay reveal_after_miss"
)
Limits = namedtuple("Limits", "players ring sides dots")
# up(q), down(q) and taken(p, q) count the flowers of square q: face up, face down, with seat p.
State = namedtuple("State", "rules square turn step face up down taken")
# The kind is ROLL, MOVE or REVEAL. The value is a face for a roll, and a square otherwise.
Action = namedtuple("Action", "kind value")

LIMITS = Limits(players=24, ring=64, sides=64, dots=64)
MAX_FLOWERS = 1000
MAX_FLOWERS = 1000
ROLL, MOVE, REVEAL, OVER = range(4)
BELLA, NO_FACE = -1, -2
NOBODY, CHANCE = -1, -2


def seats(r):
    return Upto(r.players, r.limits.players)


def squares(r):
    return Upto(r.ring, r.limits.ring)


def faces(r):
    return [(there, r.die(i)) for there, i in Upto(r.sides, r.limits.sides)]


def total(r, counts):
    return Sum(If(there, counts(q), 0) for there, q in squares(r))


def some(r, counts):
    return Or(And(there, Not(Equal(counts(q), 0))) for there, q in squares(r))


def is_face(r, face):
    return Or(face == BELLA, And(face >= 1, face <= r.limits.dots))


def is_on_die(r, face):
    return Or(And(there, each == face) for there, each in faces(r))


def rules_guards(r):
    """The library asks more of a board, which no theorem needs."""
    yield "bella.setup.players", And(r.players >= 2, r.players <= r.limits.players)
    yield "bella.setup.meadow", And(r.ring >= 2, r.ring <= r.limits.ring)
    yield "bella.setup.meadow", And(r.copies(q) >= 0 for _, q in squares(r))
    yield "bella.setup.die", And(r.sides >= 1, r.sides <= r.limits.sides)
    yield "bella.setup.die", And(is_face(r, face) for _, face in faces(r))


def start_guards(r, square, first, a, b):
    yield "bella.setup.square", Below(square, r.ring)
    yield "bella.setup.first", Below(first, r.players)
    enough = And(r.copies(a) >= 1, r.copies(b) >= If(a == b, 2, 1))
    yield "bella.setup.flowers", And(Below(a, r.ring), Below(b, r.ring), enough)


def start(r, square, first, a, b):  # bella.setup.flowers
    def up(q):
        return Count((a == q, b == q))

    return State(r, square, first, ROLL, NO_FACE, up, lambda q: r.copies(q) - up(q), lambda p, q: 0)


def to_act(s):  # bella.turn.order
    return If(s.step == OVER, NOBODY, If(s.step == MOVE, s.turn, CHANCE))


def tower(s, p):
    return total(s.rules, lambda q: s.taken(p, q))


def winners(s):  # bella.end.highest-tower
    towers = [(there, tower(s, p)) for there, p in seats(s.rules)]
    return tuple(
        And(s.step == OVER, plays, *(Implies(there, mine >= other) for there, other in towers))
        for plays, mine in towers
    )


def places(s):
    """By seat, with 0 for none."""
    towers = [(there, tower(s, p)) for there, p in seats(s.rules)]
    return tuple(
        If(s.step == OVER, 1 + Count(And(there, other > mine) for there, other in towers), 0)
        for _, mine in towers
    )


def odds(s, action):
    """The chance of a roll or a reveal, as (cases in favour, cases in all)."""
    r = s.rules
    if action.kind == ROLL:  # bella.die.faces
        return Count(And(there, face == action.value) for there, face in faces(r)), r.sides
    return s.down(action.value), total(r, s.down)  # bella.reveal.face-down


def guards(s, asker, action):
    """What an action must meet, by clause. The first that fails is the one that refuses it."""
    kind, value = action
    yield "bella.end.all-taken", s.step != OVER
    yield "bella.turn.order", asker == to_act(s)
    yield "bella.turn.steps", s.step == kind
    if kind == ROLL:
        yield "bella.die.faces", is_on_die(s.rules, value)
    elif kind == MOVE:
        yield from move_guards(s.rules, s.square, s.face, value)
    else:
        yield "bella.reveal.face-down", And(Below(value, s.rules.ring), s.down(value) > 0)


def move_guards(r, square, face, target):
    dots = face != BELLA
    forward, back = target == Mod(square + face, r.ring), target == Mod(square - face, r.ring)
    yield "bella.move.dots", Implies(And(dots, Not(r.either_direction)), forward)
    yield "bella.variation.direction", Implies(And(dots, r.either_direction), Or(forward, back))
    yield "bella.move.free", Or(dots, And(Below(target, r.ring), Or(r.may_stay, target != square)))


def effect(s, action):
    return (after_roll, after_move, after_reveal)[action.kind](s, action.value)


def after_roll(s, face):  # bella.turn.steps
    return s._replace(step=MOVE, face=face)


def after_move(s, target):
    r, pile = s.rules, s.up(target)  # bella.take.pile, bella.take.miss
    up = plus(s.up, target, -pile)
    done = Not(Or(some(r, up), some(r, s.down)))  # bella.end.all-taken
    due = And(some(r, s.down), Or(pile > 0, r.reveal_after_miss))  # bella.reveal.due
    return s._replace(
        square=target,
        turn=If(Or(done, due), s.turn, next_seat(s)),
        step=If(done, OVER, If(due, REVEAL, ROLL)),
        face=NO_FACE,
        up=up,
        taken=lambda p, q: s.taken(p, q) + If(And(p == s.turn, q == target), pile, 0),
    )


def after_reveal(s, square):  # bella.reveal.face-down
    up, down = plus(s.up, square, 1), plus(s.down, square, -1)
    return s._replace(turn=next_seat(s), step=ROLL, up=up, down=down)


def plus(counts, square, more):
    return lambda q: If(Equal(q, square), counts(square) + more, counts(q))


def next_seat(s):  # bella.turn.order
    return Mod(s.turn + 1, s.rules.players)
