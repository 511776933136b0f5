"""Bella Blümchen's shipped functions list and draw what its specification allows.

For each step of a turn, the proof writes down the expected list. A lemma shows that it has exactly
the legal actions, and the library is then shown to give that list. A random draw is an unknown
*ticket*: a number below the count of the sides or flowers.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from types import ModuleType
from typing import NamedTuple

import z3

from flowerrules import InvalidSetupError
from flowerrules import bella_bluemchen as bella
from proofs.bella.induction import is_legal
from proofs.bella.scope import VALUE, on_all_boards, open_scope
from proofs.bella.spec import Action, Counts, Limits, Rules
from proofs.bella.values import Table, any_table, real_action, real_face
from proofs.bridge.scope import Case
from proofs.bridge.summaries import any_rng
from proofs.prover.agreement import Raises
from proofs.prover.checks import all_hold, checks_in
from proofs.prover.interpreter.comparing import distinct, equal
from proofs.prover.interpreter.values import Items, Record, Value, entries, merge
from proofs.prover.lemmas import Lemma, assumed, lemma
from proofs.prover.terms import And, Below, Condition, Count, Equal, First, If, Mod, Number, Or

Candidates = Sequence[tuple[Condition, Number]]  # (whether it is listed, a face or square)


class Listing(NamedTuple):
    """What ``legal_actions`` must give in one kind of state."""

    kind: int  # the step that is next
    face: Value  # the library's ``State.face``: some dots, the Bella face, or None
    may_stay: Condition  # the option, which may be unknown
    candidates: Candidates
    clause: str  # what a counterexample cites


def distinct_faces(table: Table) -> Candidates:
    """The faces of the die, each at the first side that shows it."""
    sides = distinct(table.real.fields["rules"].fields["die"])
    return [
        (is_first, table.spec_state.rules.die(side)) for side, (is_first, _) in enumerate(sides)
    ]


def is_value_listed(candidates: Candidates) -> Condition:
    """Whether the unknown ``VALUE`` is among the candidates that are listed."""
    return Or(And(present, value == VALUE) for present, value in candidates)


def no_face_is_left_out(spec: ModuleType, table: Table) -> Lemma:
    """``distinct_faces`` lists exactly the faces of the die. Z3 sees it one side at a time."""
    faces = spec.faces(table.spec_state.rules)
    firsts = distinct_faces(table)
    so_far = assumed()
    for count in range(1, len(faces) + 1):
        so_far = lemma(
            [], is_value_listed(faces[:count]) == is_value_listed(firsts[:count]), using=[so_far]
        )
    return so_far


@on_all_boards(
    "bella.shipped.legal-actions",
    functions=(bella.legal_actions,),
    statement="It lists exactly the actions that the specification allows, and so exactly those "
    "that apply accepts: each once, and in the promised order.",
    clauses="turn.steps die.faces move.dots move.free variation.direction reveal.face-down",
)
def legal_actions(spec: ModuleType, limits: Limits) -> None:
    table = any_table(spec, limits)
    state = table.spec_state
    rules = state.rules
    legal = partial(is_legal, spec, state)
    ahead = Mod(state.square + state.face, rules.ring)
    behind = Mod(state.square - state.face, rules.ring)
    walks = [(True, ahead), (And(behind != ahead, legal(spec.MOVE, behind)), behind)]
    free_moves = [(legal(spec.MOVE, square), square) for _, square in spec.squares(rules)]
    reveals = [(legal(spec.REVEAL, square), square) for _, square in spec.squares(rules)]
    for listing in (
        Listing(spec.ROLL, None, rules.may_stay, distinct_faces(table), "bella.die.faces"),
        Listing(spec.MOVE, state.face, rules.may_stay, walks, "bella.move.dots"),
        # On the Bella face, each value of ``may_stay`` has a proof of its own.
        Listing(spec.MOVE, bella.BELLA, True, free_moves, "bella.move.free"),
        Listing(spec.MOVE, bella.BELLA, False, free_moves, "bella.move.free"),
        Listing(spec.REVEAL, None, rules.may_stay, reveals, "bella.reveal.face-down"),
    ):
        prove_listing(spec, table, listing)


def prove_listing(spec: ModuleType, table: Table, listing: Listing) -> None:
    state = table.spec_state
    kind = listing.kind
    # The proof for reveals covers a finished game too: ``step >= REVEAL`` means REVEAL or OVER.
    covers_the_end = kind == spec.REVEAL
    is_at_step = state.step >= spec.REVEAL if covers_the_end else state.step == kind
    premises = [
        is_at_step,
        Equal(state.rules.may_stay, listing.may_stay),
        Equal(state.face == spec.BELLA, listing.face is bella.BELLA),
    ]
    scope = open_scope(legal_actions, table, *premises, is_linear=kind != spec.MOVE)
    if kind == spec.ROLL:
        scope.use(no_face_is_left_out(spec, table))
    scope.lemma(Equal(is_value_listed(listing.candidates), is_legal(spec, state, kind, VALUE)))

    # Fill in the fields that the premises fix, so that the interpreter follows fewer paths.
    rules = with_fields(table.real.fields["rules"], may_stay=listing.may_stay)
    real = with_fields(at_step(spec, table, kind), face=listing.face, rules=rules)
    actions = [(present, real_action(spec, kind, value)) for present, value in listing.candidates]
    scope.expect(
        bella.legal_actions, (real,), {}, [Case(True, Items(tuple, actions), listing.clause)]
    )


def with_fields(record: Record, **fields: Value) -> Record:
    return Record(record.cls, record.fields | fields)


def at_step(spec: ModuleType, table: Table, kind: int) -> Record:
    """The state with its step filled in, so that other paths fall away.

    For a move or a reveal, the step may still be ``OVER``, so that a proof can cover the end too.
    """
    step = list(bella.NextStep)[kind]  # the specification numbers the steps in this order
    if kind != spec.ROLL:
        step = merge(table.spec_state.step == spec.OVER, bella.NextStep.OVER, step)
    return with_fields(table.real, step=step)


def drawn_square(spec: ModuleType, rules: Rules, counts: Counts, ticket: Number) -> Number:
    """The square that holds flower number ``ticket``, if they are numbered square by square."""
    candidates = []
    for _, square in spec.squares(rules):
        candidates.append((ticket < counts(square), square))
        ticket -= counts(square)
    return First(candidates, spec.NOBODY)


class ChanceOutcome(NamedTuple):
    """A face or a square that chance may give."""

    present: Condition  # whether it is listed
    value: Number
    in_favour: Number


@on_all_boards(
    "bella.shipped.odds",
    functions=(bella.chance_outcomes, bella.sample_chance),
    statement="The odds are the specification's. A draw gives one ticket to each side of the die, "
    "or to each flower that is face down.",
    clauses="die.faces reveal.face-down",
)
def odds(spec: ModuleType, limits: Limits) -> None:
    table = any_table(spec, limits)
    ticket = z3.Int("ticket")
    prove_roll_odds(spec, table, ticket)
    prove_reveal_odds(spec, table, ticket)
    prove_no_odds(spec, table)


def prove_roll_odds(spec: ModuleType, table: Table, ticket: Number) -> None:
    state = table.spec_state
    rules = state.rules
    die = entries(table.real.fields["rules"].fields["die"])

    def sides_showing(face: Number) -> list[Condition]:
        return [And(present, equal(shown, real_face(spec, face))) for present, shown in die]

    # The library's way of counting a face's sides is the specification's, one side at a time.
    scope = open_scope(odds, table)
    agree_on_each_side = And(
        If(shows_it, 1, 0) == If(And(present, face == VALUE), 1, 0)
        for shows_it, (present, face) in zip(sides_showing(VALUE), spec.faces(rules), strict=True)
    )
    scope.lemma(agree_on_each_side)
    in_favour = spec.odds(state, spec.Action(spec.ROLL, VALUE)).in_favour
    scope.lemma(Count(sides_showing(VALUE)) == in_favour)
    rolls = [
        ChanceOutcome(present, face, Count(sides_showing(face)))
        for present, face in distinct_faces(table)
    ]
    drawn = spec.Action(spec.ROLL, rules.die(ticket))
    prove_outcomes_and_draw(spec, table, ticket, drawn, rolls, "bella.die.faces")


def prove_reveal_odds(spec: ModuleType, table: Table, ticket: Number) -> None:
    state = table.spec_state
    rules = state.rules
    reveals = []
    for present, square in spec.squares(rules):
        in_favour = spec.odds(state, spec.Action(spec.REVEAL, square)).in_favour
        reveals.append(ChanceOutcome(And(present, in_favour > 0), square, in_favour))
    drawn = spec.Action(spec.REVEAL, drawn_square(spec, rules, state.down, ticket))
    prove_outcomes_and_draw(spec, table, ticket, drawn, reveals, "bella.reveal.face-down")


def prove_no_odds(spec: ModuleType, table: Table) -> None:
    """When chance is not to act, there are no odds and nothing to draw."""
    state = table.spec_state
    scope = open_scope(odds, table, Or(state.step == spec.MOVE, state.step == spec.OVER))
    real = at_step(spec, table, spec.MOVE)
    scope.expect(bella.chance_outcomes, (real,), {}, [Case(True, (), "bella.turn.steps")])
    refused = Case(True, Raises(InvalidSetupError), "bella.turn.steps")
    scope.expect(bella.sample_chance, (real, any_rng()), {}, [refused])


def prove_outcomes_and_draw(
    spec: ModuleType,
    table: Table,
    ticket: Number,
    drawn: Action,
    outcomes: Sequence[ChanceOutcome],
    clause: str,
) -> None:
    """The library lists these outcomes, and for ``ticket`` it gives ``drawn``, which is legal."""
    state = table.spec_state
    kind = drawn.kind
    out_of = spec.odds(state, spec.Action(kind, VALUE)).out_of
    scope = open_scope(odds, table, Equal(state.step, kind), Below(ticket, out_of))
    real = at_step(spec, table, kind)
    expected = []
    for present, value, in_favour in outcomes:
        action = real_action(spec, kind, value)
        expected.append((present, (action, Record(Fraction, {"args": (in_favour, out_of)}))))
    scope.expect(bella.chance_outcomes, (real,), {}, [Case(True, Items(tuple, expected), clause)])
    scope.lemma(all_hold(spec.guards(state, spec.CHANCE, drawn)))

    # Where to look first for a counterexample. If the library draws from a wrong total, that shows
    # best when the last ticket is the only one for its square.
    last_ticket_is_alone = And(
        ticket == out_of - 1,
        state.rules.ring == 2,
        state.down(0) > 1,
        state.down(1) == 1,
        state.up(1) == 0,
    )
    scope.likely = [lambda: And(last_ticket_is_alone, table.likely[0]()), *table.likely]
    case = Case(True, real_action(spec, kind, drawn.value), clause)
    scope.expect(bella.sample_chance, (real, any_rng(((ticket, out_of),))), {}, [case])


CHECKS = checks_in(globals())
