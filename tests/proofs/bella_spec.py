"""Bella Blümchen as a transition system: a state, a start, and a guard and an effect per action."""

from collections import namedtuple

from tests.proofs.terms import And, At, Below, Count, If, Implies, Not, Or, Put

# copies[q] is the number of flowers that belong to square q. A face is its dots, or BELLA.
Rules = namedtuple("Rules", "players copies die either_direction may_stay reveal_after_miss")
# up[q], down[q] and taken[p][q] count the flowers of square q: face up, face down, with seat p.
State = namedtuple("State", "rules square turn step face up down taken")
# The kind is ROLL, MOVE or REVEAL. The value is a face for a roll, and a square otherwise.
Action = namedtuple("Action", "kind value")

ROLL, MOVE, REVEAL, OVER = range(4)
BELLA, NO_FACE = -1, -2
NOBODY, CHANCE = -1, -2


def default(players):  # bella.ruling.meadow and .die, .stay, .reveal-after-miss
    return Rules(players, (3,) * 8, (1, 2, 3, 4, 5, BELLA), False, True, True)


def rules_guards(r):
    ring = len(r.copies)
    yield "bella.setup.players", And(r.players >= 2, r.players <= 24)
    yield "bella.setup.meadow", And(ring >= 2, sum(r.copies) >= 2, *(c >= 0 for c in r.copies))
    yield "bella.setup.die", all(face == BELLA or face >= 1 for face in r.die)
    reached = {0}
    for _ in range(ring):
        reached |= {(q + dots) % ring for q in reached for dots in r.die}
    yield "bella.setup.die", BELLA in r.die or len(reached) == ring


def start_guards(r, square, first, a, b):
    ring = len(r.copies)
    yield "bella.setup.square", Below(square, ring)
    yield "bella.setup.first", Below(first, r.players)
    enough = And(Count((a == q, b == q)) <= r.copies[q] for q in range(ring))
    yield "bella.setup.flowers", And(Below(a, ring), Below(b, ring), enough)


def start(r, square, first, a, b):  # bella.setup.flowers
    up = tuple(Count((a == q, b == q)) for q in range(len(r.copies)))
    down = tuple(copies - turned for copies, turned in zip(r.copies, up, strict=True))
    return State(r, square, first, ROLL, NO_FACE, up, down, ((0,) * len(up),) * r.players)


def to_act(s):  # bella.turn.order
    return If(s.step == OVER, NOBODY, If(s.step == MOVE, s.turn, CHANCE))


def winners(s):  # bella.end.highest-tower
    towers = [sum(flowers) for flowers in s.taken]
    return tuple(And(s.step == OVER, *(mine >= other for other in towers)) for mine in towers)


def odds(s, action):
    """The chance of a roll or a reveal, as (cases in favour, cases in all)."""
    if action.kind == ROLL:  # bella.die.faces
        return Count(face == action.value for face in s.rules.die), len(s.rules.die)
    return At(s.down, action.value), sum(s.down)  # bella.reveal.face-down


def guards(s, asker, action):
    """What an action must meet, by clause. The first that fails is the one that refuses it."""
    kind, value = action
    yield "bella.end.all-taken", s.step != OVER
    yield "bella.turn.order", asker == to_act(s)
    yield "bella.turn.steps", s.step == kind
    if kind == ROLL:
        yield "bella.die.faces", Or(value == face for face in s.rules.die)
    elif kind == MOVE:
        yield from move_guards(s.rules, s.square, s.face, value)
    else:
        yield "bella.reveal.face-down", And(Below(value, len(s.down)), At(s.down, value) > 0)


def move_guards(r, square, face, target):
    ring, dots = len(r.copies), face != BELLA
    forward, back = target == (square + face) % ring, target == (square - face) % ring
    yield "bella.move.dots", Implies(And(dots, Not(r.either_direction)), forward)
    yield "bella.variation.direction", Implies(And(dots, r.either_direction), Or(forward, back))
    yield "bella.move.free", Or(dots, And(Below(target, ring), Or(r.may_stay, target != square)))


def effect(s, action):
    return (after_roll, after_move, after_reveal)[action.kind](s, action.value)


def after_roll(s, face):  # bella.turn.steps
    return s._replace(step=MOVE, face=face)


def after_move(s, target):
    pile, mine = At(s.up, target), At(s.taken, s.turn)  # bella.take.pile, bella.take.miss
    up, mine = Put(s.up, target, 0), Put(mine, target, At(mine, target) + pile)
    done = sum(up) + sum(s.down) == 0  # bella.end.all-taken
    due = And(sum(s.down) > 0, Or(pile > 0, s.rules.reveal_after_miss))  # bella.reveal.due
    return s._replace(
        square=target,
        turn=If(Or(done, due), s.turn, next_seat(s)),
        step=If(done, OVER, If(due, REVEAL, ROLL)),
        face=NO_FACE,
        up=up,
        taken=Put(s.taken, s.turn, mine),
    )


def after_reveal(s, square):  # bella.reveal.face-down
    return s._replace(
        turn=next_seat(s),
        step=ROLL,
        up=Put(s.up, square, At(s.up, square) + 1),
        down=Put(s.down, square, At(s.down, square) - 1),
    )


def next_seat(s):  # bella.turn.order
    return (s.turn + 1) % s.rules.players
