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
from proofs.bella.induction import all_conserved, any_state, is_legal, pile_is_taken, sound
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
    model: spec.State
    totals: _Totals


@cache
def situations(limits: spec.Limits, players: int | None, *, with_action: bool) -> list[Situation]:
    """One situation for any state, or with ``with_action`` one each for a roll, move and reveal.

    If ``players`` is ``None``, the number of players is unknown too.
    """
    model = any_state(spec, limits)
    if players:
        model = model._replace(rules=model.rules._replace(players=players))
    tower = z3.Function("tower", z3.IntSort(), z3.IntSort())
    before = _Position(model, _Totals(z3.Int("all up"), z3.Int("all down"), tower))
    rules = real_rules(spec, model.rules)
    real = _real(before, rules)
    totals_are_sums = cache(partial(_totals_are_sums, before))
    playable = cache(partial(_reaches_every_square, model.rules))

    def situation(
        arguments: tuple[Record, ...], positions: Sequence[_Position], legal: Condition = True
    ) -> Situation:
        layers = [
            cache(lambda: And(legal, *map(_turn_is_sound, positions))),
            cache(lambda: And(*map(_counts_are_in_range, positions))),
            totals_are_sums,
            playable,
        ]
        return Situation(arguments, layers, loop_bound=max(limits), range_bound=max(limits))

    if not with_action:
        return [situation((real,), [before])]
    steps = []
    value = z3.Int("value")
    for kind in (spec.ROLL, spec.MOVE, spec.REVEAL):
        after = _after(before, spec.Action(kind, value))
        arguments = (real, real_action(spec, kind, value), _real(after, rules))
        steps.append(situation(arguments, [before, after], is_legal(spec, model, kind, value)))
    return steps


def _after(before: _Position, action: spec.Action) -> _Position:
    """An action changes the counts of its own square at most, so the totals change as those do."""
    old = before.model
    new = spec.effect(old, action)
    if action.kind == spec.ROLL:
        return _Position(new, before.totals)
    square = action.value

    def tower(seat: Number) -> Number:
        return before.totals.tower(seat) + new.taken(seat, square) - old.taken(seat, square)

    up = before.totals.up + new.up(square) - old.up(square)
    down = before.totals.down + new.down(square) - old.down(square)
    return _Position(new, _Totals(up, down, tower))


def _real(position: _Position, rules: Record) -> Record:
    """The library's state, whose rows know their totals."""
    model, totals = position
    fields = real_state(spec, model, rules).fields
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


def _turn_is_sound(position: _Position) -> Condition:
    """The invariant, except for what it says of the towers' counts square by square.

    In place of that part are the facts about the totals that follow from the whole invariant.
    """
    model, totals = position
    rules = model.rules
    towers = [If(present, totals.tower(seat), 0) for present, seat in spec.seats(rules)]
    flowers = spec.total(rules, rules.copies)
    return And(
        sound(spec, model),
        pile_is_taken(spec, model),
        *(total >= 0 for total in (totals.up, totals.down, *towers)),
        Equal(totals.up > 0, spec.has_flowers(rules, model.up)),
        Equal(totals.down > 0, spec.has_flowers(rules, model.down)),
        Sum([totals.up, totals.down, *towers]) == flowers,
        And(flowers >= 2, flowers <= spec.MAX_FLOWERS),
    )


def _counts_are_in_range(position: _Position) -> Condition:
    """No flower is lost and no count is negative, so no count exceeds its row's total."""
    model, totals = position
    rules = model.rules
    premises = all_conserved(spec, model)
    for has_square, square in spec.squares(rules):
        in_range = [model.up(square) <= totals.up, model.down(square) <= totals.down]
        in_range.append(model.up(square) + model.down(square) <= rules.copies(square))
        for has_seat, seat in spec.seats(rules):
            in_range.append(Implies(has_seat, model.taken(seat, square) >= 0))
        premises.append(Implies(has_square, And(*in_range)))
    return And(*premises)


def _totals_are_sums(position: _Position) -> Condition:
    """Each total is the sum of its row."""
    model, totals = position
    rules = model.rules
    towers = [
        Implies(present, totals.tower(seat) == spec.tower(model, seat))
        for present, seat in spec.seats(rules)
    ]
    return And(
        totals.up == spec.total(rules, model.up),
        totals.down == spec.total(rules, model.down),
        *towers,
    )


def _reaches_every_square(rules: spec.Rules) -> Condition:  # bella.setup.die
    """The die has a Bella face, or no prime divides both the ring and all its dots."""
    candidates = range(2, rules.limits.ring + 1)
    primes = [n for n in candidates if all(n % divisor for divisor in range(2, n))]

    def divides_all(prime: int) -> Condition:
        dots = [Implies(present, face % prime == 0) for present, face in spec.faces(rules)]
        return And(rules.ring % prime == 0, *dots)

    return Or(spec.is_on_die(rules, spec.BELLA), Not(Or(*map(divides_all, primes))))
