"""Any sound state of Bella Blümchen on any valid board, and any legal action in it.

Claims often add up a row of counts, which Z3 finds hard on 64 squares. So each row's total is an
unknown of its own. The premise that it equals the row's sum is in a late layer (see ``Situation``),
which most claims never need.
"""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import NamedTuple

import z3

from flowerrules import bella_bluemchen as bella
from proofs.bella import spec
from proofs.bella.induction import all_conserved, any_state, core_invariant, is_legal, pile_is_taken
from proofs.bella.values import real_action, real_rules, real_state
from proofs.claims.situations import CountRow, Situation
from proofs.prover.interpreter.values import Record, Row
from proofs.prover.terms import And, Condition, Equal, If, Implies, Not, Number, Or, Sum


class _Totals(NamedTuple):
    """How many flowers are face up, face down, and in each seat's tower."""

    up: Number
    down: Number
    tower: Callable[[Number], Number]


class _Position(NamedTuple):
    """A state of the specification, with the totals of its rows."""

    spec_state: spec.State
    totals: _Totals


@cache
def situations(limits: spec.Limits, players: int | None, *, with_action: bool) -> list[Situation]:
    """One situation for any state, or with ``with_action`` one each for a roll, move and reveal.

    If ``players`` is ``None``, the number of players is unknown too.
    """
    spec_state = any_state(spec, limits)
    if players:
        spec_state = spec_state._replace(rules=spec_state.rules._replace(players=players))
    tower = z3.Function("tower", z3.IntSort(), z3.IntSort())
    before = _Position(spec_state, _Totals(z3.Int("all up"), z3.Int("all down"), tower))
    rules = real_rules(spec, spec_state.rules)
    library_state = _library_state(before, rules)
    totals_are_sums = cache(partial(_totals_are_sums, before))
    reaches_every_square = cache(partial(_reaches_every_square, spec_state.rules))

    def situation(
        arguments: tuple[Record, ...], positions: Sequence[_Position], legal: Condition = True
    ) -> Situation:
        layers = [
            cache(lambda: And(legal, *map(_main_invariant, positions))),
            cache(lambda: And(*map(_counts_are_in_range, positions))),
            totals_are_sums,
            reaches_every_square,
        ]
        bound = max(limits.players, limits.ring, limits.sides, limits.dots)
        return Situation(arguments, layers, loop_bound=bound, range_bound=bound)

    if not with_action:
        return [situation((library_state,), [before])]
    by_kind = []
    value = z3.Int("value")
    for kind in (spec.ROLL, spec.MOVE, spec.REVEAL):
        after = _after(before, spec.Action(kind, value))
        arguments = (library_state, real_action(spec, kind, value), _library_state(after, rules))
        legal = is_legal(spec, spec_state, kind, value)
        by_kind.append(situation(arguments, [before, after], legal))
    return by_kind


def _after(before: _Position, action: spec.Action) -> _Position:
    """The position after an action.

    A move or reveal changes the counts of only one square. Each total changes by as much as that
    square's count does.
    """
    old = before.spec_state
    new = spec.effect(old, action)
    if action.kind == spec.ROLL:
        return _Position(new, before.totals)
    square = action.value

    def tower(seat: Number) -> Number:
        return before.totals.tower(seat) + new.taken(seat, square) - old.taken(seat, square)

    up = before.totals.up + new.up(square) - old.up(square)
    down = before.totals.down + new.down(square) - old.down(square)
    return _Position(new, _Totals(up, down, tower))


def _library_state(position: _Position, rules: Record) -> Record:
    """The library's state, whose rows know their totals."""
    spec_state, totals = position
    fields = real_state(spec, spec_state, rules).fields
    towers = fields["collected"]

    def with_total(row: Row, total: Number) -> CountRow:
        return CountRow(tuple, row.length, row.most, row.at, total)

    def tower(seat: Number) -> CountRow:
        return with_total(towers.at(seat), totals.tower(seat))

    counts = {
        "face_up": with_total(fields["face_up"], totals.up),
        "face_down": with_total(fields["face_down"], totals.down),
        "collected": Row(tuple, towers.length, towers.most, tower),
    }
    return Record(bella.State, fields | counts)


def _main_invariant(position: _Position) -> Condition:
    """The core invariant, with facts about the totals that follow from the whole invariant.

    This is the first layer of premises. It says nothing about a tower's count for a single square.
    """
    spec_state, totals = position
    rules = spec_state.rules
    towers = [If(present, totals.tower(seat), 0) for present, seat in spec.seats(rules)]
    flowers = spec.total(rules, rules.copies)
    return And(
        core_invariant(spec, spec_state),
        pile_is_taken(spec, spec_state),
        *(total >= 0 for total in (totals.up, totals.down, *towers)),
        Equal(totals.up > 0, spec.has_flowers(rules, spec_state.up)),
        Equal(totals.down > 0, spec.has_flowers(rules, spec_state.down)),
        Sum([totals.up, totals.down, *towers]) == flowers,
        And(flowers >= 2, flowers <= spec.MAX_FLOWERS),
    )


def _counts_are_in_range(position: _Position) -> Condition:
    """No flower is lost, and no tower has a negative count.

    A square's face-up and face-down counts are also limited by their totals and by its copies.
    """
    spec_state, totals = position
    rules = spec_state.rules
    premises = all_conserved(spec, spec_state)
    for has_square, square in spec.squares(rules):
        in_range = [spec_state.up(square) <= totals.up, spec_state.down(square) <= totals.down]
        in_range.append(spec_state.up(square) + spec_state.down(square) <= rules.copies(square))
        for has_seat, seat in spec.seats(rules):
            in_range.append(Implies(has_seat, spec_state.taken(seat, square) >= 0))
        premises.append(Implies(has_square, And(*in_range)))
    return And(*premises)


def _totals_are_sums(position: _Position) -> Condition:
    """Each total is the sum of its row."""
    spec_state, totals = position
    rules = spec_state.rules
    towers = [
        Implies(present, totals.tower(seat) == spec.tower(spec_state, seat))
        for present, seat in spec.seats(rules)
    ]
    return And(
        totals.up == spec.total(rules, spec_state.up),
        totals.down == spec.total(rules, spec_state.down),
        *towers,
    )


def _reaches_every_square(rules: spec.Rules) -> Condition:  # bella.setup.die
    """The die has a Bella face, or the ring's size and all the dots have no common factor."""
    candidates = range(2, rules.limits.ring + 1)
    primes = [n for n in candidates if all(n % divisor for divisor in range(2, n))]

    def divides_all(prime: int) -> Condition:
        dots = [Implies(present, face % prime == 0) for present, face in spec.faces(rules)]
        return And(rules.ring % prime == 0, *dots)

    return Or(spec.is_on_die(rules, spec.BELLA), Not(Or(*map(divides_all, primes))))
