"""Bella Blümchen as a transition system.

The meadow is a ring of squares, and each flower belongs to one of them. A *state* has Bella's
square, whose turn it is, the step that comes next, and where the flowers are: face up, face down or
in a tower. An *action* is a roll, a move or a reveal. Rolls and reveals are chance's actions, with
the outcome in them, so every action has one result and ``odds`` says how likely it is. An action
is legal if it meets all its ``guards``, and then ``effect`` gives the next state and ``events``
says what happened. Otherwise the first guard that fails names the clause that refuses it, and
``reasons`` says why. The *asker* is the seat, or chance, that asks to take the action, whether or
not it is to act. A game is a ``start`` followed by legal actions.

One proof covers every board, so even the numbers of squares, players and sides may be unknown. Z3
is slow on lists of unknown length, and that decides the encoding:

- The flowers of one square are all alike, so they are only counted. A row of counts is a function
  from the square to a number.
- A loop runs up to a fixed limit, and marks each item with whether the board really has it. That
  is what ``seats``, ``squares`` and ``faces`` give: pairs of (present, item).
- A missing or special value is a number that can't otherwise occur, such as ``BELLA``.
"""

# Every function works on plain numbers and on Z3 terms alike. So it uses ``And``, ``If`` and
# ``Sum`` where ordinary code has ``and``, ``if`` and ``sum``. The manual prints this file, with the
# bodies as formulas. A comment that starts with two hashes is a heading there.

from collections.abc import Callable, Sequence
from typing import NamedTuple

from proofs.prover.checks import Guards
from proofs.prover.reports import Choose, Reason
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

## States and actions

Counts = Callable[[Number], Number]  # by square, a number of its flowers
MarkedNumbers = Sequence[tuple[Condition, Number]]  # (whether it is present, a number)


class Limits(NamedTuple):
    """The largest board that a proof covers."""

    players: int
    ring: int
    sides: int
    dots: int


class Rules(NamedTuple):
    """A board and its options."""

    limits: Limits
    players: Number
    ring: Number  # how many squares the meadow has
    copies: Counts  # by square, all its flowers
    sides: Number  # how many sides the die has
    die: Callable[[Number], Number]  # by side, its face: a number of dots, or BELLA
    either_direction: Condition
    may_stay: Condition
    reveal_after_miss: Condition


class State(NamedTuple):
    """A moment between two actions."""

    rules: Rules
    square: Number  # where Bella stands
    turn: Number  # the seat whose turn it is
    step: Number  # what comes next: ROLL, MOVE, REVEAL, or OVER
    face: Number  # what was rolled, if a move is next, and otherwise NO_FACE
    up: Counts  # by square, the flowers that lie face up
    down: Counts  # by square, the flowers that lie face down
    taken: Callable[[Number, Number], Number]  # by seat and square, the flowers in a tower


class Action(NamedTuple):
    """One step of a turn."""

    kind: int  # ROLL, MOVE or REVEAL
    value: Number  # a face for a roll, and otherwise a square


class Odds(NamedTuple):
    """A probability, as a fraction."""

    in_favour: Number
    out_of: Number


LIMITS = Limits(players=24, ring=64, sides=64, dots=64)
MAX_FLOWERS = 1000
ROLL, MOVE, REVEAL, OVER = range(4)
BELLA = -1  # as a face
NO_FACE = -2
NOBODY = -1  # as an actor
CHANCE = -2

## Setting up


def squares(rules: Rules) -> list[tuple[Condition, int]]:  # bella.setup.meadow
    """Squares are numbered clockwise from 0."""
    return Upto(rules.ring, rules.limits.ring)


def total(rules: Rules, counts: Counts) -> Number:
    """The sum of a row of counts."""
    return Sum(If(present, counts(square), 0) for present, square in squares(rules))


def has_flowers(rules: Rules, counts: Counts) -> Condition:
    """Whether a row counts any flower."""
    return Or(And(present, Not(Equal(counts(square), 0))) for present, square in squares(rules))


def plus(counts: Counts, changed: Number, more: Number) -> Counts:
    """The same counts, but with ``more`` added on one square."""
    return lambda square: If(Equal(square, changed), counts(changed) + more, counts(square))


def faces(rules: Rules) -> list[tuple[Condition, Number]]:  # bella.setup.die
    """Each side of the die shows a face."""
    return [(present, rules.die(side)) for present, side in Upto(rules.sides, rules.limits.sides)]


def is_face(rules: Rules, face: Number) -> Condition:  # bella.setup.die
    """A face is Bella, or some dots."""
    return Or(face == BELLA, And(face >= 1, face <= rules.limits.dots))


def seats(rules: Rules) -> list[tuple[Condition, int]]:  # bella.setup.players
    """Seats are numbered clockwise from 0."""
    return Upto(rules.players, rules.limits.players)


def rules_guards(rules: Rules) -> Guards:
    """What a board must meet. The library has further checks, which no theorem needs."""
    yield "bella.setup.players", And(rules.players >= 2, rules.players <= rules.limits.players)
    yield "bella.setup.meadow", And(rules.ring >= 2, rules.ring <= rules.limits.ring)
    yield "bella.setup.meadow", And(rules.copies(square) >= 0 for _, square in squares(rules))
    yield "bella.setup.die", And(rules.sides >= 1, rules.sides <= rules.limits.sides)
    yield "bella.setup.die", And(is_face(rules, face) for _, face in faces(rules))


def start_guards(rules: Rules, square: Number, first: Number, one: Number, other: Number) -> Guards:
    """A game may start with any square, any first player and any two flowers.

    ``one`` and ``other`` are the squares that those flowers belong to.
    """
    yield "bella.setup.square", Below(square, rules.ring)
    yield "bella.setup.first", Below(first, rules.players)
    enough = And(rules.copies(one) >= 1, rules.copies(other) >= If(one == other, 2, 1))
    yield "bella.setup.flowers", And(Below(one, rules.ring), Below(other, rules.ring), enough)


def start(rules: Rules, square: Number, first: Number, one: Number, other: Number) -> State:
    """Bella is on ``square``, and a flower each of squares ``one`` and ``other`` is face up."""

    def up(flower_square: Number) -> Number:  # bella.setup.flowers
        return Count((one == flower_square, other == flower_square))

    return State(
        rules=rules,
        square=square,
        turn=first,
        step=ROLL,
        face=NO_FACE,
        up=up,
        down=lambda flower_square: rules.copies(flower_square) - up(flower_square),
        taken=lambda seat, flower_square: 0,
    )


## A turn


def next_seat(state: State) -> Number:  # bella.turn.order
    """Turns go clockwise."""
    return Mod(state.turn + 1, state.rules.players)


def to_act(state: State) -> Number:  # bella.turn.order
    """The player moves Bella. Chance does the rest."""
    return If(state.step == OVER, NOBODY, If(state.step == MOVE, state.turn, CHANCE))


def after_roll(state: State, face: Number) -> State:  # bella.turn.steps
    """A move follows a roll."""
    return state._replace(step=MOVE, face=face)


def is_on_die(rules: Rules, face: Number) -> Condition:  # bella.die.faces
    """A roll gives a face that the die has."""
    return Or(And(present, shown == face) for present, shown in faces(rules))


def ahead(rules: Rules, square: Number, dots: Number) -> Number:  # bella.move.dots
    """Bella walks clockwise, a square for each dot."""
    return Mod(square + dots, rules.ring)


def is_free_choice(rules: Rules, square: Number, target: Number) -> Condition:  # bella.move.free
    """The Bella face lets Bella go to any square, though to her own only with ``may_stay``."""
    return And(Below(target, rules.ring), Or(rules.may_stay, target != square))


def after_taking(state: State, target: Number) -> State:  # bella.take.pile, bella.take.miss
    """The player takes the whole pile where Bella stops. A miss is a pile of 0."""
    pile = state.up(target)

    def taken(seat: Number, square: Number) -> Number:
        is_gained = And(seat == state.turn, square == target)
        return state.taken(seat, square) + If(is_gained, pile, 0)

    return state._replace(square=target, up=plus(state.up, target, -pile), taken=taken)


def is_reveal_due(state: State, pile: Number) -> Condition:  # bella.reveal.due
    """While any flower is face down, one is turned after a take.

    With ``reveal_after_miss``, one is turned after a miss too.
    """
    rules = state.rules
    return And(has_flowers(rules, state.down), Or(pile > 0, rules.reveal_after_miss))


def is_face_down(state: State, square: Number) -> Condition:  # bella.reveal.face-down
    """A reveal may turn any flower that is face down."""
    return And(Below(square, state.rules.ring), state.down(square) > 0)


def after_reveal(state: State, square: Number) -> State:  # bella.reveal.face-down
    """The revealed flower goes face up to its own square, and the turn ends."""
    return state._replace(
        turn=next_seat(state),
        step=ROLL,
        up=plus(state.up, square, 1),
        down=plus(state.down, square, -1),
    )


## The end


def all_taken(state: State) -> Condition:  # bella.end.all-taken
    """The game ends when no flower is left, face up or in the face-down supply."""
    has_supply = has_flowers(state.rules, state.down)
    return Not(Or(has_flowers(state.rules, state.up), has_supply))


def tower(state: State, seat: Number) -> Number:
    """How many flowers a seat has taken."""
    return total(state.rules, lambda square: state.taken(seat, square))


def winners(state: State) -> tuple[Condition, ...]:  # bella.end.highest-tower
    """By seat, whether it has won: the game is over, and no tower is higher."""
    towers = [(present, tower(state, seat)) for present, seat in seats(state.rules)]

    def none_higher(mine: Number) -> list[Condition]:
        return [Implies(present, mine >= other) for present, other in towers]

    return tuple(And(state.step == OVER, present, *none_higher(mine)) for present, mine in towers)


def places(state: State) -> tuple[Number, ...]:  # bella.end.highest-tower
    """By seat, its place, or 0 before the end."""
    towers = [(present, tower(state, seat)) for present, seat in seats(state.rules)]

    def count_higher(mine: Number) -> Number:
        return Count(And(present, other > mine) for present, other in towers)

    return tuple(If(state.step == OVER, 1 + count_higher(mine), 0) for _, mine in towers)


## The variation


def behind(rules: Rules, square: Number, dots: Number) -> Number:  # bella.variation.direction
    """With ``either_direction``, Bella may walk the other way instead."""
    return Mod(square - dots, rules.ring)


## A whole action


def guards(state: State, asker: Number, action: Action) -> Guards:
    """What an action must meet, by clause. The first that fails is the one that refuses it."""
    yield "bella.end.all-taken", state.step != OVER
    yield "bella.turn.order", asker == to_act(state)
    yield "bella.turn.steps", state.step == action.kind
    if action.kind == ROLL:
        yield "bella.die.faces", is_on_die(state.rules, action.value)
    elif action.kind == MOVE:
        yield from move_guards(state.rules, state.square, state.face, action.value)
    else:
        yield "bella.reveal.face-down", is_face_down(state, action.value)


def move_guards(rules: Rules, square: Number, face: Number, target: Number) -> Guards:
    """Where a face lets Bella go."""
    has_dots = face != BELLA
    forward = target == ahead(rules, square, face)
    back = target == behind(rules, square, face)
    either_way = rules.either_direction
    yield "bella.move.dots", Implies(And(has_dots, Not(either_way)), forward)
    yield "bella.variation.direction", Implies(And(has_dots, either_way), Or(forward, back))
    yield "bella.move.free", Or(has_dots, is_free_choice(rules, square, target))


def after_move(state: State, target: Number) -> State:
    """After the taking comes the end, a reveal or the next turn."""
    after = after_taking(state, target)
    is_over = all_taken(after)
    is_due = is_reveal_due(state, state.up(target))
    return after._replace(
        turn=If(Or(is_over, is_due), state.turn, next_seat(state)),
        step=If(is_over, OVER, If(is_due, REVEAL, ROLL)),
        face=NO_FACE,
    )


def effect(state: State, action: Action) -> State:
    """The state after a legal action."""
    if action.kind == ROLL:
        return after_roll(state, action.value)
    if action.kind == MOVE:
        return after_move(state, action.value)
    return after_reveal(state, action.value)


def odds(state: State, action: Action) -> Odds:
    """Each side of the die is as likely as any other, and so is each face-down flower."""
    rules = state.rules
    if action.kind == ROLL:  # bella.die.faces
        sides = Count(And(present, face == action.value) for present, face in faces(rules))
        return Odds(sides, rules.sides)
    return Odds(state.down(action.value), total(rules, state.down))  # bella.reveal.face-down


## Refusals


class SquareName(NamedTuple):
    """The name of a square's flower. A square that is off the meadow is named by its number."""

    square: Number


class SquareNames(NamedTuple):
    """The names of those of the squares that are present."""

    squares: MarkedNumbers


class FaceName(NamedTuple):
    """A face, as text."""

    face: Number


class AllFaceNames(NamedTuple):
    """The faces of the board's die as text, in order and without repeats."""


class StepName(NamedTuple):
    """One of the words roll, move and reveal."""

    step: Number


def reasons(state: State, action: Action) -> dict[str, list[Reason]]:
    """For each clause, its reasons to refuse."""
    rules = state.rules
    value = action.value
    expected = {"expected": StepName(state.step)}
    given = {"given": StepName(action.kind)}
    roll = {"face": FaceName(value), "faces": AllFaceNames()}
    flower = {"flower": SquareName(value)}
    walk = {"dots": state.face, "start": SquareName(state.square), "targets": targets(state)}
    off_the_meadow = {"square": value, "last": rules.ring - 1}
    return {
        "bella.end.all-taken": [Reason(True, "game-over", {})],
        "bella.turn.order": [
            Reason(state.step == MOVE, "not-your-turn", {}),
            Reason(True, "chance-to-act", expected),
        ],
        "bella.turn.steps": [Reason(True, "wrong-step", expected | given)],
        "bella.die.faces": [Reason(True, "no-such-face", roll)],
        "bella.move.dots": [Reason(True, "wrong-square", walk | flower)],
        "bella.variation.direction": [Reason(True, "wrong-square-either-way", walk | flower)],
        "bella.move.free": [
            Reason(value >= rules.ring, "no-such-square", off_the_meadow),
            Reason(True, "must-leave", flower),
        ],
        "bella.reveal.face-down": [Reason(True, "not-face-down", flower)],
    }


def targets(state: State) -> SquareNames:
    """The names of the one or two squares that the dots lead to."""
    forward = ahead(state.rules, state.square, state.face)
    back = behind(state.rules, state.square, state.face)
    has_two_ways = And(state.rules.either_direction, back != forward)
    return SquareNames([(True, forward), (has_two_ways, back)])


## Events


class Rolled(NamedTuple):
    """The die was rolled for a seat."""

    seat: Number
    face: Number


class Moved(NamedTuple):
    """A seat has moved Bella."""

    seat: Number
    path: Choose  # the squares that Bella steps on
    clause: Choose  # the clause that allows it


class Took(NamedTuple):
    """A seat has taken a pile."""

    seat: Number
    square: Number
    count: Number


class Missed(NamedTuple):
    """A seat has found no pile."""

    seat: Number


class Revealed(NamedTuple):
    """A flower of this square was turned."""

    square: Number


class GameWon(NamedTuple):
    """The game is over."""

    seats: Sequence[Condition]  # by seat, whether it has won


def moved(state: State, target: Number) -> Moved:
    """Bella jumps on the Bella face. On dots she walks, and clockwise if that gets her there."""
    rules = state.rules
    is_free = Equal(state.face, BELLA)
    is_forward = Equal(target, ahead(rules, state.square, state.face))
    walk = [
        (steps <= state.face, ahead(rules, state.square, If(is_forward, steps, -steps)))
        for steps in range(1, rules.limits.dots + 1)
    ]
    on_dots = Choose(is_forward, "bella.move.dots", "bella.variation.direction")
    clause = Choose(is_free, "bella.move.free", on_dots)
    return Moved(state.turn, Choose(is_free, (target,), walk), clause)


def move_events(state: State, target: Number) -> Choose:
    """A move reports the path, then a take or a miss, and then the end of the game, if any."""
    after = after_move(state, target)
    move = moved(state, target)
    pile = state.up(target)
    arrival = Choose(pile > 0, Took(state.turn, target, pile), Missed(state.turn))
    game_won = GameWon(winners(after))
    return Choose(Equal(after.step, OVER), (move, arrival, game_won), (move, arrival))


def events(state: State, action: Action) -> Choose | tuple[Rolled | Revealed]:
    """What a legal action reports."""
    if action.kind == ROLL:
        return (Rolled(state.turn, action.value),)
    if action.kind == MOVE:
        return move_events(state, action.value)
    return (Revealed(action.value),)
