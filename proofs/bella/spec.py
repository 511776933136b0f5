"""Bella Blümchen as a transition system: a state, a start, and guards and an effect per action.

Every function works on plain numbers and on Z3 terms alike. So it uses ``And``, ``If`` and ``Sum``
where ordinary code has ``and``, ``if`` and ``sum``. Comments and guards name their clauses.

One proof covers every board, so even the numbers of squares, players and sides may be unknown. Z3
is slow on lists of unknown length, and that decides the encoding:

- The flowers of one square are all alike, so they are only counted. A row of counts is a function
  from the square to a number.
- A loop runs up to a fixed limit, and marks each item with whether the board really has it. That
  is what ``seats``, ``squares`` and ``faces`` give: pairs of (present, item).
- A missing or special value is a number that can't otherwise occur, such as ``BELLA``.
"""

from collections.abc import Callable
from typing import NamedTuple

from proofs.prover.checks import Guards
from proofs.prover.terms import (
    And,
    Below,
    Condition,
    Count,
    Equal,
    If,
    Implies,
    Mod,
    Not,
    Number,
    Or,
    Sum,
    Upto,
)

Counts = Callable[[Number], Number]  # by square, a number of its flowers


class Limits(NamedTuple):
    """The largest board that a proof covers."""

    players: int
    ring: int
    sides: int
    dots: int


class Rules(NamedTuple):
    limits: Limits
    players: Number
    ring: Number  # how many squares the meadow has
    copies: Counts  # all the flowers of the game
    sides: Number  # of the die
    die: Callable[[Number], Number]  # by side, its face: a number of dots, or BELLA
    either_direction: Condition
    may_stay: Condition
    reveal_after_miss: Condition


class State(NamedTuple):
    rules: Rules
    square: Number  # where Bella stands
    turn: Number  # the seat whose turn it is
    step: Number  # what comes next: ROLL, MOVE, REVEAL, or OVER
    face: Number  # what was rolled, if a move is next, and otherwise NO_FACE
    up: Counts  # the flowers that lie face up
    down: Counts  # the flowers that lie face down
    taken: Callable[[Number, Number], Number]  # by seat and square, the flowers in a tower


class Action(NamedTuple):
    kind: int  # ROLL, MOVE or REVEAL
    value: Number  # a face for a roll, and otherwise a square


LIMITS = Limits(players=24, ring=64, sides=64, dots=64)
MAX_FLOWERS = 1000
ROLL, MOVE, REVEAL, OVER = range(4)
BELLA = -1  # as a face
NO_FACE = -2
NOBODY = -1  # as an actor
CHANCE = -2


def seats(rules: Rules) -> list[tuple[Condition, int]]:
    return Upto(rules.players, rules.limits.players)


def squares(rules: Rules) -> list[tuple[Condition, int]]:
    return Upto(rules.ring, rules.limits.ring)


def faces(rules: Rules) -> list[tuple[Condition, Number]]:
    return [(present, rules.die(side)) for present, side in Upto(rules.sides, rules.limits.sides)]


def total(rules: Rules, counts: Counts) -> Number:
    return Sum(If(present, counts(square), 0) for present, square in squares(rules))


def has_flowers(rules: Rules, counts: Counts) -> Condition:
    return Or(And(present, Not(Equal(counts(square), 0))) for present, square in squares(rules))


def is_face(rules: Rules, face: Number) -> Condition:
    return Or(face == BELLA, And(face >= 1, face <= rules.limits.dots))


def is_on_die(rules: Rules, face: Number) -> Condition:
    return Or(And(present, shown == face) for present, shown in faces(rules))


def rules_guards(rules: Rules) -> Guards:
    """What a board must meet. The library asks more of it, which no theorem needs."""
    yield "bella.setup.players", And(rules.players >= 2, rules.players <= rules.limits.players)
    yield "bella.setup.meadow", And(rules.ring >= 2, rules.ring <= rules.limits.ring)
    yield "bella.setup.meadow", And(rules.copies(square) >= 0 for _, square in squares(rules))
    yield "bella.setup.die", And(rules.sides >= 1, rules.sides <= rules.limits.sides)
    yield "bella.setup.die", And(is_face(rules, face) for _, face in faces(rules))


def start_guards(rules: Rules, square: Number, first: Number, one: Number, other: Number) -> Guards:
    """What the choices of ``start`` must meet."""
    yield "bella.setup.square", Below(square, rules.ring)
    yield "bella.setup.first", Below(first, rules.players)
    enough = And(rules.copies(one) >= 1, rules.copies(other) >= If(one == other, 2, 1))
    yield "bella.setup.flowers", And(Below(one, rules.ring), Below(other, rules.ring), enough)


def start(rules: Rules, square: Number, first: Number, one: Number, other: Number) -> State:
    """Bella is on ``square``, and a flower each of squares ``one`` and ``other`` is face up.

    A flower's ``kind`` is the square that it belongs to.
    """

    def up(kind: Number) -> Number:  # bella.setup.flowers
        return Count((one == kind, other == kind))

    return State(
        rules=rules,
        square=square,
        turn=first,
        step=ROLL,
        face=NO_FACE,
        up=up,
        down=lambda kind: rules.copies(kind) - up(kind),
        taken=lambda seat, kind: 0,
    )


def to_act(state: State) -> Number:  # bella.turn.order
    return If(state.step == OVER, NOBODY, If(state.step == MOVE, state.turn, CHANCE))


def tower(state: State, seat: Number) -> Number:
    return total(state.rules, lambda square: state.taken(seat, square))


def winners(state: State) -> tuple[Condition, ...]:  # bella.end.highest-tower
    """By seat, whether it has won."""
    towers = [(present, tower(state, seat)) for present, seat in seats(state.rules)]
    by_seat = []
    for is_playing, mine in towers:
        none_higher = [Implies(present, mine >= other) for present, other in towers]
        by_seat.append(And(state.step == OVER, is_playing, *none_higher))
    return tuple(by_seat)


def places(state: State) -> tuple[Number, ...]:
    """By seat, its place, or 0 before the end."""
    towers = [(present, tower(state, seat)) for present, seat in seats(state.rules)]
    by_seat = []
    for _, mine in towers:
        higher = Count(And(present, other > mine) for present, other in towers)
        by_seat.append(If(state.step == OVER, 1 + higher, 0))
    return tuple(by_seat)


class Odds(NamedTuple):
    in_favour: Number
    out_of: Number


def odds(state: State, action: Action) -> Odds:
    """The chance of a roll or a reveal."""
    rules = state.rules
    if action.kind == ROLL:  # bella.die.faces
        sides = Count(And(present, face == action.value) for present, face in faces(rules))
        return Odds(sides, rules.sides)
    return Odds(state.down(action.value), total(rules, state.down))  # bella.reveal.face-down


def guards(state: State, asker: Number, action: Action) -> Guards:
    """What an action must meet, by clause. The first that fails is the one that refuses it."""
    kind, value = action
    yield "bella.end.all-taken", state.step != OVER
    yield "bella.turn.order", asker == to_act(state)
    yield "bella.turn.steps", state.step == kind
    if kind == ROLL:
        yield "bella.die.faces", is_on_die(state.rules, value)
    elif kind == MOVE:
        yield from move_guards(state.rules, state.square, state.face, value)
    else:
        yield "bella.reveal.face-down", And(Below(value, state.rules.ring), state.down(value) > 0)


def move_guards(rules: Rules, square: Number, face: Number, target: Number) -> Guards:
    has_dots = face != BELLA
    forward = target == Mod(square + face, rules.ring)
    back = target == Mod(square - face, rules.ring)
    either_way = rules.either_direction
    yield "bella.move.dots", Implies(And(has_dots, Not(either_way)), forward)
    yield "bella.variation.direction", Implies(And(has_dots, either_way), Or(forward, back))
    is_free_choice = And(Below(target, rules.ring), Or(rules.may_stay, target != square))
    yield "bella.move.free", Or(has_dots, is_free_choice)


def effect(state: State, action: Action) -> State:
    """The state after a legal action."""
    by_kind = {ROLL: after_roll, MOVE: after_move, REVEAL: after_reveal}
    return by_kind[action.kind](state, action.value)


def after_roll(state: State, face: Number) -> State:  # bella.turn.steps
    return state._replace(step=MOVE, face=face)


def after_move(state: State, target: Number) -> State:
    rules = state.rules
    pile = state.up(target)  # bella.take.pile, bella.take.miss
    up = plus(state.up, target, -pile)
    has_supply = has_flowers(rules, state.down)
    is_over = Not(Or(has_flowers(rules, up), has_supply))  # bella.end.all-taken
    reveal_is_due = And(has_supply, Or(pile > 0, rules.reveal_after_miss))  # bella.reveal.due

    def taken(seat: Number, square: Number) -> Number:
        is_gained = And(seat == state.turn, square == target)
        return state.taken(seat, square) + If(is_gained, pile, 0)

    return state._replace(
        square=target,
        turn=If(Or(is_over, reveal_is_due), state.turn, next_seat(state)),
        step=If(is_over, OVER, If(reveal_is_due, REVEAL, ROLL)),
        face=NO_FACE,
        up=up,
        taken=taken,
    )


def after_reveal(state: State, square: Number) -> State:  # bella.reveal.face-down
    return state._replace(
        turn=next_seat(state),
        step=ROLL,
        up=plus(state.up, square, 1),
        down=plus(state.down, square, -1),
    )


def plus(counts: Counts, changed: Number, more: Number) -> Counts:
    """The same counts, but with ``more`` added on one square."""
    return lambda square: If(Equal(square, changed), counts(changed) + more, counts(square))


def next_seat(state: State) -> Number:  # bella.turn.order
    return Mod(state.turn + 1, state.rules.players)
