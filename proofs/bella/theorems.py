# ruff: noqa: RUF001 (the formulas use mathematical signs)
"""What is proved of Bella Blümchen's specification, for any length of play.

Each theorem is a function that yields its goals for all boards within some limits, and Z3 must
prove them all. Most are about one arbitrary legal action in a state that meets the invariant. The
first two theorems show that every state of a game meets it.

The decorator has the theorem's text for the manual, and its ``planted`` faults. Each fault replaces
a piece of the text of ``spec.py``, and a test sees that the theorem then fails.
"""

from collections.abc import Iterator
from functools import partial
from types import ModuleType

import z3

from proofs.bella import spec as bella_spec
from proofs.bella.induction import (
    all_conserved,
    any_start,
    any_state,
    any_transitions,
    conserved,
    core_invariant,
    in_towers,
    is_legal,
    pile_is_taken,
)
from proofs.bella.spec import Limits, State
from proofs.prover import solver
from proofs.prover.checks import SpecFault, checks_in
from proofs.prover.lemmas import Lemma, assumed, for_any_values, lemma, use
from proofs.prover.solver import NO_SPLIT, Goal
from proofs.prover.terms import And, Below, Condition, Count, If, Implies, Mod, Not, Number, Or, Sum

SMALL_LIMITS = bella_spec.Limits(players=3, ring=4, sides=3, dots=5)
# The full limits include the small ones, which come first only to keep a counterexample small.
BOARD_LIMITS = (SMALL_LIMITS, bella_spec.LIMITS)
COVERED_BOARDS = "every valid board and number of players; all three switches on and off"
SEAT = z3.Int("p")  # any seat
SQUARE = z3.Int("q")  # any square

theorem = partial(solver.theorem, instances=BOARD_LIMITS, covers=COVERED_BOARDS)


@theorem(
    "bella.theorem.invariant",
    statement="Bella is on the meadow, the turn is a seat's, and no count is negative. A face of "
    "the die is showing before a move, and none at any other time. A flower lies face up before a "
    "roll or a move. Before a reveal, a flower lies face down and Bella's square has no pile. "
    "After the end, no flower lies face up or face down.",
    formula=("start(s) ⇒ Inv(s)", "Inv(s) ∧ s → s′ ⇒ Inv(s′)"),
    clauses="setup.square setup.first setup.flowers turn.steps reveal.face-down",
    planted=[SpecFault("a missing flower is turned", "down(square) > 0)", "down(square) >= 0)")],
)
def invariant(spec: ModuleType, limits: Limits) -> Iterator[Goal]:
    def not_negative(state: State) -> Condition:
        return state.taken(SEAT, SQUARE) >= 0

    start, is_start = any_start(spec, limits)
    yield Goal(
        is_start, And(core_invariant(spec, start), pile_is_taken(spec, start), not_negative(start))
    )
    for transition in any_transitions(spec, limits):
        premises = [*transition.premises, not_negative(transition.before)]
        after = transition.after
        yield Goal(premises, And(core_invariant(spec, after), not_negative(after)))
        yield Goal(transition.premises, pile_is_taken(spec, after))


@theorem(
    "bella.theorem.flowers-conserved",
    statement="The flowers of each kind, face up, face down and in the towers, add up to those "
    "that the game began with.",
    formula=("∀q: up[q] + down[q] + Σₚ taken[p][q] = copies[q]",),
    clauses="setup.flowers take.pile reveal.face-down",
    planted=[
        SpecFault(
            "a pile counts as one", "If(is_gained, pile, 0)", "If(And(is_gained, pile > 0), 1, 0)"
        )
    ],
    invariants="flowers-conserved",
)
def flowers_conserved(spec: ModuleType, limits: Limits) -> Iterator[Goal]:
    start, is_start = any_start(spec, limits)
    yield Goal(is_start, conserved(spec, start, SQUARE))
    for transition in any_transitions(spec, limits):
        before, after = transition.before, transition.after
        cases = NO_SPLIT
        may_change_towers = after.taken is not before.taken  # a roll or reveal keeps the function
        if may_change_towers:
            cases = [[(before.turn, seat)] for seat in range(limits.players)]
        premises = [*transition.premises, conserved(spec, before, SQUARE)]
        yield Goal(premises, conserved(spec, after, SQUARE), cases)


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
    planted=[
        SpecFault(
            "the square left is emptied", "plus(state.up, target,", "plus(state.up, state.square,"
        )
    ],
    invariants="towers-never-shrink only-reached-square-emptied",
)
def taking(spec: ModuleType, limits: Limits) -> Iterator[Goal]:
    roll, move, reveal = any_transitions(spec, limits)
    pile = move.before.up(SQUARE)
    taken = move.before.taken(SEAT, SQUARE)
    is_reached = move.value == SQUARE
    gain = If(And(move.asker == SEAT, is_reached), pile, 0)
    yield Goal(move.premises, move.after.up(SQUARE) == If(is_reached, 0, pile))
    yield Goal(move.premises, move.after.taken(SEAT, SQUARE) == taken + gain)
    for transition in (roll, reveal):
        after = transition.after
        nothing_taken = And(after.up(SQUARE) >= pile, after.taken(SEAT, SQUARE) == taken)
        yield Goal(transition.premises, nothing_taken)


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
    planted=[SpecFault("Bella walks one too far", "(square + dots,", "(square + dots + 1,")],
    invariants="moves-by-the-dots",
)
def moves(spec: ModuleType, limits: Limits) -> Iterator[Goal]:
    roll, move, reveal = any_transitions(spec, limits)
    state = move.before
    target = move.value
    rules = state.rules
    ring = rules.ring

    def is_reached_by(steps: Number) -> Condition:
        return (state.square + steps - target) % ring == 0

    by_dots = Or(is_reached_by(state.face), And(rules.either_direction, is_reached_by(-state.face)))
    allowed = If(state.face == spec.BELLA, Or(rules.may_stay, target != state.square), by_dots)
    # Z3 divides well only by a plain number, so it gets one case for each size of ring.
    by_ring = [[(ring, size)] for size in range(2, limits.ring + 1)]
    on_board = lemma(
        [move.invariant], And(ring >= 2, ring <= limits.ring, Below(state.square, ring))
    )
    premises = [use(on_board, [move.invariant]), state.step == spec.MOVE, move.asker == state.turn]
    yield Goal(premises, move.legal == And(Below(target, ring), allowed), by_ring)
    yield Goal(move.premises, move.after.square == target)
    yield Goal(roll.premises, And(roll.after.square == state.square, roll.after.face == roll.value))
    yield Goal(reveal.premises, reveal.after.square == state.square)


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
        SpecFault("no reveal after a miss", "Or(pile > 0, rules.reveal_after_miss)", "pile > 0"),
        SpecFault("turns go counterclockwise", "(state.turn + 1,", "(state.turn - 1,"),
    ],
    invariants="one-reveal-when-due",
)
def turns(spec: ModuleType, limits: Limits) -> Iterator[Goal]:
    roll, move, reveal = any_transitions(spec, limits)
    before = move.before
    rules = before.rules
    has_supply = spec.has_flowers(rules, before.down)
    is_due = And(has_supply, Or(before.up(move.value) > 0, rules.reveal_after_miss))
    next_seat = If(before.turn == rules.players - 1, 0, before.turn + 1)
    for transition, right_step_follows in (
        (roll, roll.after.step == spec.MOVE),
        (move, And((move.after.step == spec.REVEAL) == is_due, move.after.step != spec.MOVE)),
        (reveal, reveal.after.step == spec.ROLL),
    ):
        after = transition.after
        right_turn = after.turn == If(after.step == spec.ROLL, next_seat, before.turn)
        revealed = If(And(transition is reveal, transition.value == SQUARE), 1, 0)
        right_supply = after.down(SQUARE) == before.down(SQUARE) - revealed
        yield Goal(transition.premises, And(right_step_follows, right_turn, right_supply))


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
            "odds are out of all flowers", "total(rules, state.down)", "total(rules, rules.copies)"
        ),
    ],
    invariants="odds-sum-to-one",
)
def can_act(spec: ModuleType, limits: Limits) -> Iterator[Goal]:
    state = any_state(spec, limits)
    rules = state.rules
    meets_invariant = core_invariant(spec, state)
    legal = partial(is_legal, spec, state)

    # At each step, here is an action that is legal.
    yield Goal([meets_invariant, state.step == spec.ROLL], legal(spec.ROLL, rules.die(0)))
    other_square = If(state.square == 0, 1, 0)
    target = If(state.face == spec.BELLA, other_square, Mod(state.square + state.face, rules.ring))
    yield Goal([meets_invariant, state.step == spec.MOVE], legal(spec.MOVE, target))
    can_reveal = Or(legal(spec.REVEAL, square) for _, square in spec.squares(rules))
    yield Goal([meets_invariant, state.step == spec.REVEAL], can_reveal)

    # Chance may do exactly what has odds above 0, and the odds add up to 1.
    outcome = z3.Int("q")  # any face or square
    all_faces = [(True, face) for face in (spec.BELLA, *range(1, limits.dots + 1))]
    for kind, outcomes in ((spec.ROLL, all_faces), (spec.REVEAL, spec.squares(rules))):
        premises = [meets_invariant, state.step == kind]
        in_favour, out_of = spec.odds(state, spec.Action(kind, outcome))
        exists = Or(And(present, value == outcome) for present, value in outcomes)
        yield Goal(premises, legal(kind, outcome) == And(exists, in_favour > 0))
        all_in_favour = Sum(
            If(present, spec.odds(state, spec.Action(kind, value)).in_favour, 0)
            for present, value in outcomes
        )
        if kind == spec.ROLL:  # the sum is far easier from the lemmas alone than from the state
            lemmas = each_side_counts_once(spec, state, all_in_favour)
            premises = [use(proved, [meets_invariant]) for proved in lemmas]
        yield Goal(premises, And(out_of > 0, all_in_favour == out_of))


def each_side_counts_once(spec: ModuleType, state: State, sum_by_faces: Number) -> list[Lemma]:
    """Lemmas to show that ``sum_by_faces`` is the number of sides.

    That sum adds up, for each possible face, the sides that show it. Each side shows exactly one
    face, so it is counted once.
    """
    rules = state.rules
    sides = spec.faces(rules)
    all_faces = (spec.BELLA, *range(1, rules.limits.dots + 1))

    def times_counted(present: Condition, shown: Number) -> Number:
        return Count(And(present, shown == face) for face in all_faces)

    is_there = z3.Bool("there")
    any_face = z3.Int("q")
    is_counted_once = times_counted(is_there, any_face) == If(is_there, 1, 0)
    for_any_side = lemma([spec.is_face(rules, any_face)], is_counted_once)
    lemmas = [for_any_side.at([(is_there, present), (any_face, face)]) for present, face in sides]
    sum_by_sides = Sum(times_counted(present, face) for present, face in sides)
    lemmas.append(lemma([], sum_by_faces == sum_by_sides))
    has_its_sides = And(rules.sides > 0, Count(present for present, _ in sides) == rules.sides)
    lemmas.append(lemma([core_invariant(spec, state)], has_its_sides))
    return lemmas


@theorem(
    "bella.theorem.over-when-all-taken",
    statement="The game is over exactly when the towers hold every flower. No action is legal "
    "after that.",
    formula=("over′ ⇔ Σₚ tower′(p) = Σ copies", "over ⇒ no action is legal"),
    clauses="end.all-taken",
    planted=[
        SpecFault(
            "the game ends with the supply",
            "Or(has_flowers(state.rules, state.up), has_supply)",
            "has_supply",
        )
    ],
)
def over_when_all_taken(spec: ModuleType, limits: Limits) -> Iterator[Goal]:
    state = any_state(spec, limits)
    squares = spec.squares(state.rules)
    is_over = state.step == spec.OVER
    all_taken = And(
        Implies(present, in_towers(spec, state, square) == state.rules.copies(square))
        for present, square in squares
    )
    claim = Implies(And(*all_conserved(spec, state)), is_over == all_taken)
    sums = [in_towers(spec, state, square) for _, square in squares]
    yield Goal([core_invariant(spec, state)], for_any_values(claim, sums))
    for transition in any_transitions(spec, limits):
        # The goal above assumes ``core_invariant``, so an action that ends the game must keep it.
        yield Goal(
            transition.premises,
            Implies(transition.after.step == spec.OVER, core_invariant(spec, transition.after)),
        )
        yield Goal([transition.invariant, is_over], Not(transition.legal))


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
def highest_towers_win(spec: ModuleType, limits: Limits) -> Iterator[Goal]:
    state = any_state(spec, limits)
    rules = state.rules
    seats = spec.seats(rules)
    # Only the heights of the towers matter, so an unknown replaces each of those long sums.
    towers = z3.IntVector("tower", limits.players)
    abbreviations = [(spec.tower(state, seat), tower) for seat, tower in enumerate(towers)]
    has_won = [z3.substitute(wins, *abbreviations) for wins in spec.winners(state)]
    given = [rules.players >= 2, rules.players <= limits.players]
    is_over = state.step == spec.OVER
    for seat, tower in enumerate(towers):
        comparisons = [
            Implies(present, If(has_won[other], towers[other] == tower, towers[other] < tower))
            for present, other in seats
        ]
        yield Goal(given, Implies(has_won[seat], And(is_over, seat < rules.players, *comparisons)))

    # Among the first ``count`` seats, one has the tallest tower. Z3 sees it seat by seat.
    so_far = assumed()
    for count in range(1, limits.players + 1):
        rivals = [(present, towers[seat]) for present, seat in seats[:count]]
        is_tallest = [
            And(is_playing, *(Implies(present, tower >= other) for present, other in rivals))
            for is_playing, tower in rivals
        ]
        so_far = lemma(given, Or(*is_tallest), using=[so_far, assumed(*given)])
    yield Goal([*given, use(so_far, given), is_over], Or(*has_won))


CHECKS = checks_in(globals())
