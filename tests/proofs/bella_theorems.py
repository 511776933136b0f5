# ruff: noqa: RUF001 (the formulas use mathematical signs)
"""What is proved of Bella Blümchen's specification, for any length of play."""

from collections import namedtuple
from functools import cache, partial
from itertools import groupby

import z3

from tests.proofs import bella_spec, solver
from tests.proofs.checks import SpecFault, checks_in, listed, met
from tests.proofs.solver import Goal
from tests.proofs.terms import And, At, Below, Count, If, Implies, Not, Or

Board = namedtuple("Board", "players squares die")
BELLA, DEFAULT = bella_spec.BELLA, bella_spec.default(2)
BOARDS = (
    *(Board(players, len(DEFAULT.copies), DEFAULT.die) for players in (3, 2, 4, 6)),
    *(Board(2, squares, DEFAULT.die) for squares in (2, 4)),
    Board(2, 2, (1,)),
    Board(5, 3, (1, 1, 7, BELLA)),
    Board(3, 6, (2, 4, BELLA)),
)


def die_text(die):
    return "-".join("Bella" if face == BELLA else str(face) for face in die)


def boards_text(boards):
    for (squares, die), alike in groupby(boards, lambda board: board[1:]):
        players = listed(sorted(board.players for board in alike))
        yield f"{squares} squares, die {die_text(die)}, {players} players"


theorem = partial(
    solver.theorem,
    instances=BOARDS,
    scope="any numbers of flowers, all three switches on and off, any length of play; "
    + "; ".join(boards_text(BOARDS)),
)


def sound(spec, s):
    """The invariant, but for the conservation of flowers."""
    r, face_up, face_down = s.rules, sum(s.up), sum(s.down)
    return And(
        met(spec.rules_guards(r)),
        And(Below(s.square, len(r.copies)), Below(s.turn, r.players), Below(s.step, 4)),
        And(count >= 0 for counts in (s.up, s.down, *s.taken) for count in counts),
        If(s.step == spec.MOVE, Or(s.face == face for face in r.die), s.face == spec.NO_FACE),
        Implies(Or(s.step == spec.ROLL, s.step == spec.MOVE), face_up > 0),
        Implies(s.step == spec.REVEAL, face_down > 0),
        Implies(s.step == spec.OVER, face_up + face_down == 0),
    )


def conserved(s):
    places = zip(s.rules.copies, s.up, s.down, *s.taken, strict=True)
    return And(copies == sum(counts) for copies, *counts in places)


@cache
def any_state(spec, board):
    def counts(name):
        return tuple(z3.IntVector(name, board.squares))

    switches = z3.Bools("either_direction may_stay reveal_after_miss")
    rules = spec.Rules(board.players, counts("copies"), board.die, *switches)
    taken = tuple(counts(f"taken{p}") for p in range(board.players))
    return spec.State(rules, *z3.Ints("square turn step face"), counts("up"), counts("down"), taken)


def any_start(spec, board):
    rules, choices = any_state(spec, board).rules, z3.Ints("square first a b")
    valid = [met(spec.rules_guards(rules)), met(spec.start_guards(rules, *choices))]
    return spec.start(rules, *choices), valid


Step = namedtuple("Step", "before value after asker premises")


@cache
def any_steps(spec, board):
    """Any legal roll, move and reveal, from any state that is ``sound``."""
    s, (asker, value) = any_state(spec, board), z3.Ints("asker value")
    actions = [spec.Action(kind, value) for kind in (spec.ROLL, spec.MOVE, spec.REVEAL)]
    invariant = sound(spec, s)
    return [
        Step(s, value, spec.effect(s, a), asker, [invariant, met(spec.guards(s, asker, a))])
        for a in actions
    ]


def equal(these, those):
    return And(a == b for a, b in zip(these, those, strict=True))


@theorem(
    "bella.theorem.invariant",
    statement="Bella is on the meadow and no count is negative. A flower lies face up whenever a "
    "turn starts, and one lies face down whenever one is to be turned.",
    formula=("start(s) ⇒ Inv(s)", "Inv(s) ∧ s → s′ ⇒ Inv(s′)"),
    clauses="setup.square setup.first setup.flowers turn.steps reveal.face-down",
    planted=[SpecFault("a missing flower is turned", "value) > 0)", "value) >= 0)")],
)
def invariant(spec, board):
    start, valid = any_start(spec, board)
    yield Goal(valid, sound(spec, start))
    for step in any_steps(spec, board):
        yield Goal(step.premises, sound(spec, step.after))


@theorem(
    "bella.theorem.flowers-conserved",
    statement="The flowers of each kind, face up, face down and in the towers, add up to those "
    "that the game began with.",
    formula=("∀q: up[q] + down[q] + Σₚ taken[p][q] = copies[q]",),
    clauses="setup.flowers take.pile reveal.face-down",
    planted=[SpecFault("a pile counts as one", "target) + pile)", "target) + If(pile > 0, 1, 0))")],
    invariants="flowers-conserved",
)
def flowers_conserved(spec, board):
    start, valid = any_start(spec, board)
    yield Goal(valid, conserved(start))
    for step in any_steps(spec, board):
        yield Goal([*step.premises, conserved(step.before)], conserved(step.after))


@theorem(
    "bella.theorem.taking",
    statement="A move gives its player the whole pile at the square reached, and touches no other "
    "pile or tower. Nothing else takes from a pile or changes a tower, so no tower shrinks.",
    formula=(
        "move to t ⇒ up′[t] = 0 ∧ taken′[turn][t] = taken[turn][t] + up[t]",
        "any other q: up′[q] ≥ up[q], and = after a move",
        "any other p, q: taken′[p][q] = taken[p][q]",
    ),
    clauses="take.pile take.miss",
    planted=[SpecFault("the square left is emptied", "Put(s.up, target,", "Put(s.up, s.square,")],
    invariants="towers-never-shrink only-reached-square-emptied",
)
def taking(spec, board):
    roll, (s, target, t, asker, premises), reveal = any_steps(spec, board)
    claims = [t.up[q] == If(target == q, 0, s.up[q]) for q in range(board.squares)]
    for p, (old, new) in enumerate(zip(s.taken, t.taken, strict=True)):
        gains = [If(And(asker == p, target == q), pile, 0) for q, pile in enumerate(s.up)]
        claims += [b == a + gain for a, b, gain in zip(old, new, gains, strict=True)]
    yield Goal(premises, And(*claims))
    for step in (roll, reveal):
        piles_stay = (new >= old for old, new in zip(s.up, step.after.up, strict=True))
        yield Goal(step.premises, And(*piles_stay, *map(equal, s.taken, step.after.taken)))


@theorem(
    "bella.theorem.moves",
    statement="Bella moves only in a move. On dots she can stop just where they lead: clockwise, "
    "or either way in the variation. On the Bella face she can go to any square, though to her "
    "own only with may_stay.",
    formula=(
        "dots d: legal(t) ⇔ t ≡ square + d ∨ either_direction ∧ t ≡ square − d",
        "Bella face: legal(t) ⇔ may_stay ∨ t ≠ square",
    ),
    clauses="move.dots move.free variation.direction",
    planted=[SpecFault("Bella walks one too far", "(square + face)", "(square + face + 1)")],
    invariants="moves-by-the-dots",
)
def moves(spec, board):
    roll, (s, target, t, asker, (inv, legal)), reveal = any_steps(spec, board)
    r, ring = s.rules, board.squares
    ahead, behind = (target - s.square) % ring, (s.square - target) % ring
    walked = Or(ahead == s.face % ring, And(r.either_direction, behind == s.face % ring))
    allowed = If(s.face == BELLA, Or(r.may_stay, ahead != 0), walked)
    asked = [inv, s.step == spec.MOVE, asker == s.turn]
    yield Goal(asked, legal == And(Below(target, ring), allowed))
    yield Goal([inv, legal], t.square == target)
    yield Goal(roll.premises, And(roll.after.square == s.square, roll.after.face == roll.value))
    yield Goal(reveal.premises, reveal.after.square == s.square)


@theorem(
    "bella.theorem.turns",
    statement="A turn is a roll, a move, and then one reveal exactly when one is due. The next "
    "turn is the next seat's. A reveal turns one flower, and nothing else changes the supply.",
    formula=(
        "due = Σ down > 0 ∧ (up[t] > 0 ∨ reveal_after_miss)",
        "move to t ⇒ (step′ = reveal ⇔ due)",
        "Σ down′ = Σ down − [reveal]",
        "turn′ ≡ turn + [step′ = roll]",
    ),
    clauses="turn.order turn.steps reveal.due reveal.face-down",
    planted=[
        SpecFault("no reveal after a miss", "Or(pile > 0, s.rules.reveal_after_miss)", "pile > 0"),
        SpecFault("turns go counterclockwise", "(s.turn + 1)", "(s.turn - 1)"),
    ],
    invariants="one-reveal-when-due",
)
def turns(spec, board):
    roll, move, reveal = any_steps(spec, board)
    s = move.before
    due = And(sum(s.down) > 0, Or(At(s.up, move.value) > 0, s.rules.reveal_after_miss))
    follows = (
        roll.after.step == spec.MOVE,
        And((move.after.step == spec.REVEAL) == due, move.after.step != spec.MOVE),
        reveal.after.step == spec.ROLL,
    )
    for step, in_order in zip((roll, move, reveal), follows, strict=True):
        t = step.after
        handed_on = If(s.turn == board.players - 1, 0, s.turn + 1)
        turn = t.turn == If(t.step == spec.ROLL, handed_on, s.turn)
        supply = sum(t.down) == sum(s.down) - Count([step is reveal])
        yield Goal(step.premises, And(in_order, turn, supply))


@theorem(
    "bella.theorem.can-act",
    statement="Until the game ends, whoever is to act has a legal action. When that is chance, "
    "the legal actions are those with odds above 0, and their odds add up to 1.",
    formula=(
        "¬over ⇒ ∃a: legal(a)",
        "chance acts ⇒ (legal(a) ⇔ odds(a) > 0) ∧ Σₐ odds(a) = 1",
    ),
    clauses="turn.steps die.faces reveal.face-down",
    planted=[
        SpecFault("no move without may_stay", "target != square", "False"),
        SpecFault(
            "odds are out of all flowers", "value), sum(s.down)", "value), sum(s.rules.copies)"
        ),
    ],
    invariants="odds-sum-to-one",
)
def can_act(spec, board):
    s, squares = any_state(spec, board), range(board.squares)
    inv, anything = sound(spec, s), []
    for kind, values in ((spec.ROLL, set(board.die)), (spec.MOVE, squares), (spec.REVEAL, squares)):
        actions = [spec.Action(kind, value) for value in sorted(values)]
        legal = [met(spec.guards(s, spec.to_act(s), action)) for action in actions]
        anything += legal
        if kind != spec.MOVE:
            cases, totals = zip(*(spec.odds(s, action) for action in actions), strict=True)
            possible = equal(legal, [n > 0 for n in cases])
            whole = And(And(total > 0, sum(cases) == total) for total in totals)
            yield Goal([inv, s.step == kind], And(possible, whole))
    yield Goal([inv, s.step != spec.OVER], Or(*anything))


@theorem(
    "bella.theorem.over-when-all-taken",
    statement="The game is over exactly when the towers hold every flower. No action is legal "
    "after that.",
    formula=("over′ ⇔ Σₚ tower′(p) = Σ copies", "over ⇒ no action is legal"),
    clauses="end.all-taken",
    planted=[SpecFault("the game ends with the supply", "sum(up) + sum(s.down)", "sum(s.down)")],
)
def over_when_all_taken(spec, board):
    def ends_in_time(s):
        return (s.step == spec.OVER) == (sum(map(sum, s.taken)) == sum(s.rules.copies))

    start, valid = any_start(spec, board)
    yield Goal(valid, ends_in_time(start))
    for step in any_steps(spec, board):
        (inv, legal), s = step.premises, step.before
        yield Goal([inv, legal, conserved(step.after)], ends_in_time(step.after))
        yield Goal([inv, s.step == spec.OVER], Not(legal))


@theorem(
    "bella.theorem.highest-towers-win",
    statement="Nobody wins before the end. Then at least one player wins, all winners' towers are "
    "equally tall, and every other tower is lower.",
    formula=(
        "over ⇔ winners ≠ ∅",
        "p ∈ winners ⇒ (o ∈ winners ⇔ tower(o) = tower(p))",
        "p ∈ winners ⇒ tower(o) ≤ tower(p)",
    ),
    clauses="end.highest-tower",
    planted=[SpecFault("the lowest tower wins", "mine >= other", "mine <= other")],
    invariants="highest-towers-win",
)
def highest_towers_win(spec, board):
    s = any_state(spec, board)
    players = list(zip(spec.winners(s), map(sum, s.taken), strict=True))
    ranked = And(
        Implies(won, If(also_won, theirs == mine, theirs < mine))
        for won, mine in players
        for also_won, theirs in players
    )
    yield Goal([sound(spec, s)], And(ranked, Or(*spec.winners(s)) == (s.step == spec.OVER)))


CHECKS = checks_in(globals())
