"""Bella Blümchen's shipped functions set a game up, and report on it, as its specification does.

Each proof opens a ``Scope`` with its premises. ``scope.expect`` then runs the library's source on
unknown arguments, and has Z3 show that the result is the one that each ``Case`` gives.
"""

from functools import partial
from types import ModuleType

import attrs
import z3

from flowerrules import CHANCE, InvalidSetupError
from flowerrules import bella_bluemchen as bella
from flowerrules.bella_bluemchen import turn
from flowerrules.core import draws
from flowerrules.core.limits import MAX_WHOLE
from proofs.bella.choices import drawn_square
from proofs.bella.scope import VALUE, VIEW_CLAUSE, on_all_boards, open_scope
from proofs.bella.spec import Counts, Limits, Rules
from proofs.bella.theorems import COVERED_BOARDS
from proofs.bella.values import (
    Table,
    any_table,
    by_square,
    is_playable,
    real_actor,
    real_rules,
    real_seats,
    real_state,
    real_view,
)
from proofs.bridge.scope import Case, Scope
from proofs.bridge.shipped import any_seat, prove_invalid_seats_refused, prove_wrong_types_refused
from proofs.bridge.summaries import any_rng
from proofs.prover.agreement import Raises
from proofs.prover.checks import all_hold, checks_in
from proofs.prover.contracts import Contract
from proofs.prover.interpreter.values import Either, Items, Opaque, Record, merge
from proofs.prover.lemmas import Lemma, lemma
from proofs.prover.terms import And, Below, Implies, Not, Number, Or


@on_all_boards(
    "bella.shipped.status",
    functions=(bella.to_act, bella.winners, bella.places, bella.View.places.fget),
    statement="They give the specification's actor, winners and places.",
    clauses="turn.order end.highest-tower",
)
def status(spec: ModuleType, limits: Limits) -> None:
    """Prove ``to_act``, ``winners``, ``places``, and three facts too small for their own proofs.

    Those are about the square of a ``Move``, ``all_taken``, and ``None`` as an argument.
    """
    table = any_table(spec, limits)
    state = table.spec_state
    real = table.real
    scope = open_scope(status, table)

    prove_square_converter(scope)
    actor_case = Case(True, real_actor(spec, state), "bella.turn.order")
    scope.expect(bella.to_act, (real,), {}, [actor_case])
    prove_all_taken(spec, scope, table)

    seats = spec.seats(state.rules)
    scope.abbreviate(spec.tower(state, seat) for _, seat in seats)
    winners_case = Case(True, real_seats(spec.winners(state)), "bella.end.highest-tower")
    scope.expect(bella.winners, (real,), {}, [winners_case])
    places = [merge(state.step == spec.OVER, place, None) for place in spec.places(state)]
    real_places = Items(tuple, [(present, places[seat]) for present, seat in seats])
    places_case = Case(True, real_places, "bella.end.highest-tower")
    scope.expect(bella.places, (real,), {}, [places_case])
    scope.expect(bella.View.places.fget, (real_view(real, Opaque()),), {}, [places_case])

    prove_none_is_refused(spec, scope, table)


def prove_square_converter(scope: Scope) -> None:
    """The constructor of ``Move`` takes the squares that the proofs in ``acting`` assume."""
    is_square = Below(VALUE, MAX_WHOLE + 1)
    cases = [
        Case(is_square, VALUE, "bella.turn.steps"),
        Case(Not(is_square), Raises(InvalidSetupError), "bella.turn.steps"),
    ]
    scope.expect(attrs.fields(bella.Move).square.converter, (VALUE,), {}, cases)


def prove_all_taken(spec: ModuleType, scope: Scope, table: Table) -> None:
    """``all_taken`` holds just if no flower is face up or face down, whichever row comes first."""
    state = table.spec_state
    none_left = Not(Or(spec.has_flowers(state.rules, counts) for counts in (state.up, state.down)))
    rows = (table.real.fields["face_up"], table.real.fields["face_down"])
    for arguments in (rows, rows[::-1]):
        scope.expect(turn.all_taken, arguments, {}, [Case(True, none_left, "bella.end.all-taken")])


def prove_none_is_refused(spec: ModuleType, scope: Scope, table: Table) -> None:
    """``None`` in place of a state, rules or an action is refused. This narrows the scope."""
    state = table.spec_state
    real = table.real
    calls = [
        (bella.to_act, None),
        (bella.winners, None),
        (bella.places, None),
        (bella.chance_outcomes, None),
        (bella.legal_actions, None),
        (bella.view, None, 0),
        (bella.sample_chance, None, any_rng()),
        (bella.new_game, None, any_rng()),
        (bella.apply, None, bella.Move(0)),
        (bella.apply, real, None),
    ]
    scope.narrow(state.step != spec.OVER)
    prove_wrong_types_refused(scope, calls)
    scope.narrow(state.step == spec.MOVE)
    prove_wrong_types_refused(scope, [(bella.View.check, real_view(real, state.turn), None)])


@on_all_boards(
    "bella.shipped.view",
    functions=(bella.view,),
    statement="A view holds the whole state, which has no secret, and its seat's legal actions if "
    "it is to act. A number that is no seat gets InvalidSetupError.",
    clauses="view.public",
)
def view(spec: ModuleType, limits: Limits) -> None:
    table = any_table(spec, limits)
    state = table.spec_state
    real = table.real
    kind = z3.Int("viewer.kind")  # 0 for None, 1 for CHANCE, and otherwise a seat
    seat = z3.Int("viewer.seat")
    is_seat = Not(Below(kind, 2))
    scope = open_scope(view, table, Below(seat, state.rules.players), is_linear=False)
    viewer = Either([(kind == 0, None), (kind == 1, CHANCE), *any_seat(is_seat, seat)])
    is_to_act = And(is_seat, seat == spec.to_act(state))
    fields = real.fields | {
        "seat": merge(is_seat, seat, None),
        "to_act": real_actor(spec, state),
        "winners": scope.result(bella.winners, real),
        "legal_actions": merge(is_to_act, scope.result(bella.legal_actions, real), ()),
    }
    case = Case(True, Record(bella.View, fields), {None: VIEW_CLAUSE})
    scope.expect(bella.view, (real, viewer), {}, [case])
    # The proof of ``follow`` stops at its call of ``views.view``, so prove that call here.
    scope.expect(bella.views.view, (real, fields["seat"]), {}, [case])
    prove_invalid_seats_refused(scope, bella.view, real, state.rules.players, VIEW_CLAUSE)


def prove_draw(
    spec: ModuleType, rules: Rules, counts: Counts, ticket: Number
) -> tuple[Contract, Lemma]:
    """The contract of ``holder_of`` for a ticket, and a lemma that the drawn flower exists."""
    square = drawn_square(spec, rules, counts, ticket)
    premises = [
        Below(rules.ring, rules.limits.ring + 1),
        And(Implies(present, counts(other) >= 0) for present, other in spec.squares(rules)),
        Below(ticket, spec.total(rules, counts)),
    ]
    scope = Scope(bella, new_game.id, premises, bound=rules.limits.ring, likely=[lambda: True])
    case = Case(True, square, "bella.setup.flowers")
    contract = scope.contract(draws.holder_of, (ticket, by_square(rules, counts)), [case])
    return contract, scope.lemma(And(Below(square, rules.ring), counts(square) > 0))


def drawing_leaves_one_less(spec: ModuleType, rules: Rules, drawn: Number) -> Lemma:
    """Taking a flower from this square lowers the total by one."""
    any_square = z3.Int("taken from")
    left = spec.plus(rules.copies, any_square, -1)
    for_any = lemma(
        [rules.ring <= rules.limits.ring, Below(any_square, rules.ring)],
        spec.total(rules, left) == spec.total(rules, rules.copies) - 1,
        cases=[[(any_square, square)] for square in range(rules.limits.ring)],
    )
    return for_any.at([(any_square, drawn)])


@on_all_boards(
    "bella.shipped.set-up",
    functions=(bella.new_game,),
    covers=f"{COVERED_BOARDS}; every draw",
    statement="Whatever is drawn, the game begins in one of the specification's starts. Each "
    "square, seat and flower has one ticket.",
    clauses="setup.square setup.first setup.flowers",
)
def new_game(spec: ModuleType, limits: Limits) -> None:
    board = any_table(spec, limits).spec_state.rules
    # Four draws: Bella's square, the first seat, and two flowers, the second from those left.
    square, seat, first_ticket, second_ticket = z3.Ints("square seat one two")
    flower_count = spec.total(board, board.copies)
    tickets_and_counts = (
        (square, board.ring),
        (seat, board.players),
        (first_ticket, flower_count),
        (second_ticket, flower_count - 1),
    )
    first_flower = drawn_square(spec, board, board.copies, first_ticket)
    flowers_left = spec.plus(board.copies, first_flower, -1)
    second_flower = drawn_square(spec, board, flowers_left, second_ticket)

    # Look for a counterexample first where both tickets are 0, and square 0 has one or two flowers.
    # There the second flower changes if the first draw wrongly removes no flower, or removes two.
    sensitive_draws = [
        And(first_ticket + second_ticket == 0, board.copies(0) == copies) for copies in (1, 2)
    ]
    scope = Scope(
        bella,
        new_game.id,
        [
            all_hold(spec.rules_guards(board)),
            *(Below(ticket, count) for ticket, count in tickets_and_counts),
        ],
        bound=max(limits.players, limits.ring),
        likely=[partial(And, is_playable(spec, board), draw) for draw in (*sensitive_draws, True)],
    )
    first_contract, first_is_available = prove_draw(spec, board, board.copies, first_ticket)
    second_contract, second_is_available = prove_draw(spec, board, flowers_left, second_ticket)
    scope.abbreviate([second_flower, first_flower])
    scope.use(
        first_is_available, drawing_leaves_one_less(spec, board, first_flower), second_is_available
    )
    scope.rely_on(first_contract, second_contract)
    choices = (square, seat, first_flower, second_flower)
    scope.lemma(all_hold(spec.start_guards(board, *choices)))

    rules = real_rules(spec, board)
    rng = any_rng(tickets_and_counts)
    start = real_state(spec, spec.start(board, *choices), rules)
    clauses = {
        None: "bella.setup.flowers",
        "square": "bella.setup.square",
        "turn": "bella.setup.first",
    }
    scope.expect(bella.new_game, (rules, rng), {}, [Case(True, start, clauses)])


CHECKS = checks_in(globals())
