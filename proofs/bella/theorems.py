# ruff: noqa: RUF001 (the formulas use mathematical signs)
"""What is proved of Bella Blümchen's specification, for any length of play."""

from functools import partial

import z3

from proofs.bella import spec as bella_spec
from proofs.bella.induction import (
    any_start,
    any_state,
    any_steps,
    conserved,
    in_towers,
    pile_is_taken,
    sound,
)
from proofs.prover import solver
from proofs.prover.checks import SpecFault, checks_in, met
from proofs.prover.lemmas import assumed, for_any_values, lemma, use
from proofs.prover.solver import Goal
from proofs.prover.terms import And, Below, Count, If, Implies, Mod, Not, Or, Sum

# The small boards are among the others. They come first to make a counterexample small and quick.
BOARDS = (bella_spec.Limits(players=3, ring=4, sides=3, dots=5), bella_spec.LIMITS)
SCOPE = "every valid board and number of players; all three switches on and off"
P, Q = z3.Ints("p q")  # any seat, and any square

theorem = partial(solver.theorem, instances=BOARDS, scope=SCOPE)


@theorem(
    "bella.theorem.invariant",
    statement="Bella is on the meadow and no count is negative. A flower lies face up whenever a "
    "turn starts. Whenever one is to be turned, one lies face down and none by Bella.",
    formula=("start(s) ⇒ Inv(s)", "Inv(s) ∧ s → s′ ⇒ Inv(s′)"),
    clauses="setup.square setup.first setup.flowers turn.steps reveal.face-down",
    planted=[SpecFault("a missing flower is turned", "value) > 0)", "value) >= 0)")],
)
def invariant(spec, boards):
    start, valid = any_start(spec, boards)
    yield Goal(valid, And(sound(spec, start), pile_is_taken(spec, start), start.taken(P, Q) >= 0))
    for s, _, t, _, premises in any_steps(spec, boards):
        yield Goal([*premises, s.taken(P, Q) >= 0], And(sound(spec, t), t.taken(P, Q) >= 0))
        yield Goal(premises, pile_is_taken(spec, t))


@theorem(
    "bella.theorem.flowers-conserved",
    statement="The flowers of each kind, face up, face down and in the towers, add up to those "
    "that the game began with.",
    formula=("∀q: up[q] + down[q] + Σₚ taken[p][q] = copies[q]",),
    clauses="setup.flowers take.pile reveal.face-down",
    planted=[SpecFault("a pile counts as one", "target), pile, 0)", "target, pile > 0), 1, 0)")],
    invariants="flowers-conserved",
)
def flowers_conserved(spec, boards):
    start, valid = any_start(spec, boards)
    yield Goal(valid, conserved(spec, start, Q))
    for s, _, t, _, premises in any_steps(spec, boards):
        by_seat = [[(s.turn, p)] for p in range(boards.players)] if t.taken is not s.taken else [()]
        yield Goal([*premises, conserved(spec, s, Q)], conserved(spec, t, Q), by_seat)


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
    planted=[SpecFault("the square left is emptied", "plus(s.up, target,", "plus(s.up, s.square,")],
    invariants="towers-never-shrink only-reached-square-emptied",
)
def taking(spec, boards):
    roll, (s, target, t, asker, premises), reveal = any_steps(spec, boards)
    gain = If(And(asker == P, target == Q), s.up(Q), 0)
    yield Goal(premises, t.up(Q) == If(target == Q, 0, s.up(Q)))
    yield Goal(premises, t.taken(P, Q) == s.taken(P, Q) + gain)
    for _, _, t, _, premises in (roll, reveal):
        yield Goal(premises, And(t.up(Q) >= s.up(Q), t.taken(P, Q) == s.taken(P, Q)))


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
    planted=[SpecFault("Bella walks one too far", "(square + face,", "(square + face + 1,")],
    invariants="moves-by-the-dots",
)
def moves(spec, boards):
    roll, (s, target, t, asker, (inv, legal)), reveal = any_steps(spec, boards)
    r, ring = s.rules, s.rules.ring
    ahead, behind = ((s.square + way - target) % ring == 0 for way in (s.face, -s.face))
    walked = Or(ahead, And(r.either_direction, behind))
    allowed = If(s.face == spec.BELLA, Or(r.may_stay, target != s.square), walked)
    on_board = And(ring >= 2, ring <= boards.ring, Below(s.square, ring))
    by_ring = [[(ring, size)] for size in range(2, boards.ring + 1)]
    asked = [use(lemma([inv], on_board), [inv]), s.step == spec.MOVE, asker == s.turn]
    yield Goal(asked, legal == And(Below(target, ring), allowed), by_ring)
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
        SpecFault("no reveal after a miss", "Or(pile > 0, r.reveal_after_miss)", "pile > 0"),
        SpecFault("turns go counterclockwise", "(s.turn + 1,", "(s.turn - 1,"),
    ],
    invariants="one-reveal-when-due",
)
def turns(spec, boards):
    roll, move, reveal = any_steps(spec, boards)
    s, r = move.before, move.before.rules
    due = And(spec.some(r, s.down), Or(s.up(move.value) > 0, r.reveal_after_miss))
    follows = (
        roll.after.step == spec.MOVE,
        And((move.after.step == spec.REVEAL) == due, move.after.step != spec.MOVE),
        reveal.after.step == spec.ROLL,
    )
    for step, in_order in zip((roll, move, reveal), follows, strict=True):
        t = step.after
        handed_on = If(s.turn == r.players - 1, 0, s.turn + 1)
        turn = t.turn == If(t.step == spec.ROLL, handed_on, s.turn)
        supply = t.down(Q) == s.down(Q) - Count([And(step is reveal, step.value == Q)])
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
        SpecFault("odds are out of all flowers", "total(r, s.down)", "total(r, r.copies)"),
    ],
    invariants="odds-sum-to-one",
)
def can_act(spec, boards):
    s = any_state(spec, boards)
    r, inv, all_faces = s.rules, sound(spec, s), (spec.BELLA, *range(1, boards.dots + 1))

    def legal(kind, value):
        return met(spec.guards(s, spec.to_act(s), spec.Action(kind, value)))

    def times_counted(there, face):
        return Count(And(there, face == each) for each in all_faces)

    yield Goal([inv, s.step == spec.ROLL], legal(spec.ROLL, r.die(0)))
    target = If(s.face == spec.BELLA, If(s.square == 0, 1, 0), Mod(s.square + s.face, r.ring))
    yield Goal([inv, s.step == spec.MOVE], legal(spec.MOVE, target))
    yield Goal([inv, s.step == spec.REVEAL], Or(legal(spec.REVEAL, q) for _, q in spec.squares(r)))
    for kind, values in (
        (spec.ROLL, [(True, f) for f in all_faces]),
        (spec.REVEAL, spec.squares(r)),
    ):
        cases, out_of = spec.odds(s, spec.Action(kind, Q))
        exists = Or(And(there, value == Q) for there, value in values)
        yield Goal([inv, s.step == kind], legal(kind, Q) == And(exists, cases > 0))
        shares = [If(there, spec.odds(s, spec.Action(kind, v))[0], 0) for there, v in values]
        if kind == spec.REVEAL:
            yield Goal([inv, s.step == kind], And(out_of > 0, Sum(shares) == out_of))
            continue
        # The die is counted by sides, and the odds by faces.
        there, sides = z3.Bool("there"), spec.faces(r)
        once = lemma([spec.is_face(r, Q)], times_counted(there, Q) == If(there, 1, 0))
        steps = [once.at([(there, g), (Q, face)]) for g, face in sides]
        by_sides = Sum(times_counted(*side) for side in sides)
        steps.append(lemma([], Sum(shares) == by_sides))
        steps.append(lemma([inv], And(out_of > 0, Count(g for g, _ in sides) == out_of)))
        yield Goal([use(step, [inv]) for step in steps], And(out_of > 0, Sum(shares) == out_of))


@theorem(
    "bella.theorem.over-when-all-taken",
    statement="The game is over exactly when the towers hold every flower. No action is legal "
    "after that.",
    formula=("over′ ⇔ Σₚ tower′(p) = Σ copies", "over ⇒ no action is legal"),
    clauses="end.all-taken",
    planted=[
        SpecFault(
            "the game ends with the supply", "Or(some(r, up), some(r, s.down))", "some(r, s.down)"
        )
    ],
)
def over_when_all_taken(spec, boards):
    s, _, _, _, (inv, _) = any_steps(spec, boards)[0]
    r, squares = s.rules, spec.squares(s.rules)
    kept = And(Implies(there, conserved(spec, s, q)) for there, q in squares)
    all_held = And(Implies(there, in_towers(spec, s, q) == r.copies(q)) for there, q in squares)
    claim = Implies(kept, (s.step == spec.OVER) == all_held)
    yield Goal([inv], for_any_values(claim, [in_towers(spec, s, q) for _, q in squares]))
    for step in any_steps(spec, boards):
        yield Goal(step.premises, Implies(step.after.step == spec.OVER, sound(spec, step.after)))
        yield Goal([inv, s.step == spec.OVER], Not(step.premises[1]))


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
def highest_towers_win(spec, boards):
    s = any_state(spec, boards)
    r, towers = s.rules, z3.IntVector("tower", boards.players)
    # Nothing depends on how a tower adds up, and a name for each spares Z3 the sums.
    named = [(spec.tower(s, p), tower) for p, tower in enumerate(towers)]
    won = [z3.substitute(each, *named) for each in spec.winners(s)]
    given, over = [r.players >= 2, r.players <= boards.players], s.step == spec.OVER
    for p, mine in enumerate(towers):
        ranks = [
            Implies(g, If(won[o], towers[o] == mine, towers[o] < mine)) for g, o in spec.seats(r)
        ]
        yield Goal(given, Implies(won[p], And(over, p < r.players, *ranks)))
    # Among the first so many seats, one has the tallest tower. Z3 sees it seat by seat.
    so_far = assumed()
    for seats in range(1, boards.players + 1):
        first = list(zip((there for there, _ in spec.seats(r)), towers[:seats], strict=False))
        tallest = [And(g, *(Implies(h, mine >= other) for h, other in first)) for g, mine in first]
        so_far = lemma(given, Or(*tallest), using=[so_far, assumed(*given)])
    yield Goal([*given, use(so_far, given), over], Or(*won))


CHECKS = checks_in(globals())
