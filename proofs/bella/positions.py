"""Bella Blümchen's ``set_up``, ``position`` and ``validate`` accept only sound states.

``set_up`` must accept its arguments if they describe one of the specification's starts.
``position`` and ``validate`` must accept theirs if the state that they describe meets the whole
invariant, so ``validate`` accepts every state that play reaches. Otherwise each of the three must
raise InvalidSetupError.

The numbers in the arguments are unknown. So are the lengths of the rows and the number of towers,
up to one beyond what the largest board has.

The proof of ``sample_state`` is here too.
"""

import ast
import inspect
from collections.abc import Callable
from functools import cache, partial
from types import FunctionType, ModuleType
from typing import NamedTuple

import z3

from flowerrules import bella_bluemchen as bella
from proofs.bella.induction import any_state, in_towers, whole_invariant
from proofs.bella.scope import VIEW_CLAUSE, on_all_boards
from proofs.bella.spec import LIMITS, MAX_FLOWERS, Counts, Limits, Rules, State
from proofs.bella.values import any_table, by_square, is_playable, real_rules, real_state, real_view
from proofs.bridge.scope import Case, Scope
from proofs.bridge.shipped import Proof, acceptance_cases, any_integer_type
from proofs.bridge.summaries import any_rng, listed
from proofs.prover.checks import all_hold, checks_in
from proofs.prover.interpreter.values import Items, Opaque, Record, Row, Value, entries, merge
from proofs.prover.lemmas import lemma
from proofs.prover.terms import And, Below, Condition, If, Implies, Not, Number, Or, Sum

FLOWERS_CLAUSE = "bella.setup.flowers"  # the clause that a counterexample cites
COVERED_ROWS = f"rows of up to {LIMITS.ring + 1} counts, and up to {LIMITS.players + 1} towers"


def board_scope(this_proof: Proof, spec: ModuleType, rules: Rules, *premises: Condition) -> Scope:
    """A scope for any board that the library's ``Rules`` takes."""
    few_enough = And(rules.copies(square) <= MAX_FLOWERS for _, square in spec.squares(rules))
    playable = partial(is_playable, spec, rules)
    likely = [lambda: And(playable(), rules.players == 2), playable]
    given = [all_hold(spec.rules_guards(rules)), few_enough, *premises]
    return Scope(bella, this_proof.id, given, bound=max(rules.limits), likely=likely)


@cache
def row_reader() -> FunctionType | None:
    """The library's private helper that checks a row of counts and returns it as a tuple.

    It is found by its call, ``helper(rules, row, "face_up")``, so the library is free to rename or
    drop it. Its contract only saves work: without one, each of its calls is interpreted.
    """
    for node in ast.walk(ast.parse(inspect.getsource(bella.positions))):
        match node:
            case ast.Call(ast.Name(name), [_, _, ast.Constant("face_up")]):
                return vars(bella.positions).get(name)
    return None


class TowerList(NamedTuple):
    """A value for ``collected``, which may have too few or too many towers."""

    has_one_per_seat: bool
    collected: Value


class AnyRows:
    """Makes rows of counts, each of any length up to one beyond the limit.

    ``as_number`` and ``as_row`` give a number and a row the types that a caller may use.
    """

    def __init__(
        self,
        this_proof: Proof,
        spec: ModuleType,
        rules: Record,
        board: Rules,
        *,
        as_number: Callable[[Number], Value] = lambda number: number,
        as_row: Callable[[Row], Value] = lambda row: row,
    ) -> None:
        self.this_proof = this_proof
        self.spec = spec
        self.rules = rules
        self.board = board
        self.as_number = as_number
        self.as_row = as_row
        self.premises = []  # one for each row so far, on its length
        self.contracts = []
        self.have_right_lengths = True  # that each row so far has a count for each square

    def row(self, counts: Counts, field: str | None = None, present: Condition = True) -> Value:
        """A new row of these counts, with an unknown length.

        ``field`` is the name that the library passes to ``row_reader()`` with this row. If it is
        given, a contract for that call is proved and kept. The row needs the right length only if
        it is ``present`` in the arguments.
        """
        board = self.board
        length = z3.Int(f"length{len(self.premises)}")
        most = board.limits.ring + 1
        row = self.as_row(Row(tuple, length, most, lambda square: self.as_number(counts(square))))
        is_bounded = Below(length, most + 1)
        self.premises.append(is_bounded)
        is_right_length = length == board.ring
        self.have_right_lengths = And(self.have_right_lengths, Implies(present, is_right_length))
        if field and row_reader():
            in_range = And(
                Implies(has_square, Below(counts(square), MAX_FLOWERS + 1))
                for has_square, square in self.spec.squares(board)
            )
            cases = acceptance_cases(
                And(is_right_length, in_range), by_square(board, counts), FLOWERS_CLAUSE
            )
            scope = board_scope(self.this_proof, self.spec, board, is_bounded)
            self.contracts.append(scope.contract(row_reader(), (self.rules, row, field), cases))
        return row

    def towers(self, state: State) -> list[TowerList]:
        """A list with a tower for each player, and a list with any other number of towers."""
        players = state.rules.players
        most = state.rules.limits.players
        rows = [
            self.row(partial(state.taken, seat), "collected", seat < players)
            for seat in range(most)
        ]
        count = z3.Int("towers")
        # ``wrong_count`` is any number from 0 to ``most + 1`` except ``players``. Other values of
        # ``count`` become 0, which is wrong too. The greatest count needs one more row.
        is_excluded = Or(count == players, Not(Below(count, most + 2)))
        wrong_count = If(is_excluded, 0, count)
        rows.append(self.row(partial(state.taken, most), "collected", present=False))
        return [
            TowerList(True, self.as_row(Row(tuple, players, most, rows.__getitem__))),
            TowerList(False, self.as_row(Row(tuple, wrong_count, most + 1, rows.__getitem__))),
        ]

    def scope(self, state: State, *premises: Condition) -> Scope:
        """A scope that knows all the rows made so far."""
        spec = self.spec
        board = self.board
        scope = board_scope(self.this_proof, spec, board, *self.premises, *premises)
        if self.contracts:
            scope.rely_on(*self.contracts)

        # Two lemmas on the sum of a square's flowers over all towers. No one tower exceeds the sum.
        # And the sum is bounded, as it must be for the interpreter to put it into a message.
        parts = z3.IntVector("part", board.limits.players)
        none_negative = And(part >= 0 for part in parts)
        none_too_large = And(part <= MAX_FLOWERS for part in parts)
        for_any_parts = [
            lemma([none_negative], And(Below(part, Sum(parts) + 1) for part in parts)),
            lemma([none_too_large], Sum(parts) <= len(parts) * MAX_FLOWERS),
        ]
        for _, square in spec.squares(board):
            taken = [
                If(present, state.taken(seat, square), 0) for present, seat in spec.seats(board)
            ]
            for for_any in for_any_parts:
                scope.use(for_any.at(zip(parts, taken, strict=True)).as_implication)
        scope.abbreviate(in_towers(spec, state, square) for _, square in spec.squares(board))
        return scope


@on_all_boards(
    "bella.shipped.known-start",
    functions=(bella.set_up,),
    covers="every valid board and number of players; any whole numbers",
    statement="If the specification allows a start with this square, first player and flowers, it "
    "gives that start. Otherwise it raises InvalidSetupError.",
    clauses="setup.square setup.first setup.flowers",
)
def known_start(spec: ModuleType, limits: Limits) -> None:
    board = any_state(spec, limits).rules
    # A start has two flowers. The third is there to prove that ``set_up`` refuses too many.
    square, first, *flowers = z3.Ints("square first a b c")
    choices = (square, first, *flowers[:2])
    real_square, real_first, *real_flowers = map(any_integer_type, (square, first, *flowers))
    scope = board_scope(known_start, spec, board)
    rules = real_rules(spec, board)
    start = real_state(spec, spec.start(board, *choices), rules)
    for count in range(len(flowers) + 1):
        is_start = And(count == 2, all_hold(spec.start_guards(board, *choices)))
        revealed = listed(tuple(real_flowers[:count]))
        keywords = {"square": real_square, "first": real_first, "revealed": revealed}
        cases = acceptance_cases(is_start, start, FLOWERS_CLAUSE)
        scope.expect(bella.set_up, (rules,), keywords, cases)


@on_all_boards(
    "bella.shipped.position",
    functions=(bella.position,),
    covers=f"every valid board and number of players; any whole numbers; {COVERED_ROWS}",
    statement="It gives the state that its arguments describe if that is sound, and otherwise "
    "InvalidSetupError.",
    clauses="setup.flowers turn.steps end.all-taken",
)
def position(spec: ModuleType, limits: Limits) -> None:
    described = any_state(spec, limits)  # its square, turn, piles and towers are the arguments
    board = described.rules
    rules = real_rules(spec, board)
    rows = AnyRows(position, spec, rules, board, as_number=any_integer_type, as_row=listed)

    # The flowers that the arguments don't name are face down, and a turn is about to begin.
    def down(square: Number) -> Number:
        return board.copies(square) - described.up(square) - in_towers(spec, described, square)

    is_over = Not(Or(spec.has_flowers(board, described.up), spec.has_flowers(board, down)))
    state = described._replace(down=down, step=If(is_over, spec.OVER, spec.ROLL), face=spec.NO_FACE)
    keywords = {
        "square": any_integer_type(state.square),
        "turn": any_integer_type(state.turn),
        "face_up": rows.row(state.up, "face_up"),
    }
    towers = rows.towers(state)
    scope = rows.scope(state)
    expected = real_state(spec, state, rules)
    # Compare ``face_down`` square by square, not at an unknown index. Then its sums over the towers
    # are the very terms that ``rows.scope`` has abbreviated.
    expected.fields["face_down"] = Items(tuple, entries(expected.fields["face_down"]))
    for has_one_per_seat, collected in towers:
        is_valid = And(has_one_per_seat, rows.have_right_lengths, whole_invariant(spec, state))
        cases = acceptance_cases(is_valid, expected, FLOWERS_CLAUSE)
        scope.expect(bella.position, (rules,), keywords | {"collected": collected}, cases)


@on_all_boards(
    "bella.shipped.validate",
    functions=(bella.validate,),
    covers=f"every valid board and number of players; fields of the right types; {COVERED_ROWS}",
    statement="It accepts a state just if that meets the invariant and has lost no flower. So it "
    "accepts every state that play reaches.",
    clauses="setup.flowers turn.steps die.faces take.pile end.all-taken",
)
def validate(spec: ModuleType, limits: Limits) -> None:
    state = any_state(spec, limits)
    rules = real_rules(spec, state.rules)
    real = real_state(spec, state, rules)
    rows = AnyRows(validate, spec, rules, state.rules)
    # ``real_state`` never gives -1 or -2 dots, since those numbers stand for BELLA and NO_FACE. To
    # cover them too, the face is passed as a plain number whenever ``has_dots`` holds.
    has_dots = z3.Bool("has dots")
    fields = {
        "face": merge(has_dots, state.face, real.fields["face"]),
        "face_up": rows.row(state.up, "face_up"),
        "face_down": rows.row(state.down),  # only compared, so it needs no contract
    }
    towers = rows.towers(state)
    is_valid = And(
        rows.have_right_lengths, Implies(has_dots, state.face >= 0), whole_invariant(spec, state)
    )
    scope = rows.scope(state, Below(state.step, len(bella.NextStep)))
    for has_one_per_seat, collected in towers:
        argument = Record(bella.State, real.fields | fields | {"collected": collected})
        cases = acceptance_cases(And(has_one_per_seat, is_valid), None, FLOWERS_CLAUSE)
        scope.expect(bella.validate, (argument,), {}, cases)


@on_all_boards(
    "bella.shipped.sampling",
    functions=(bella.sample_state,),
    statement="It gives the very state that the view was made of, and draws nothing.",
    clauses="view.public",
)
def sampling(spec: ModuleType, limits: Limits) -> None:
    table = any_table(spec, limits)
    scope = Scope(bella, sampling.id, table.premises, bound=1, likely=table.likely)
    view = real_view(table.real, Opaque())
    scope.expect(bella.sample_state, (view, any_rng()), {}, [Case(True, table.real, VIEW_CLAUSE)])


CHECKS = checks_in(globals())
