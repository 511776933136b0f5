"""Any sound state of Bella Blümchen, both as the specification has it and as the library does.

The ``real_...`` functions turn a value of the specification into the interpreter's form of the
library's value. They are trusted: they define what it means for the two to agree. ``any_table``
gives the pair of states from which the proofs about play start.
"""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import product
from types import ModuleType
from typing import NamedTuple

import attrs
import z3

from flowerrules import CHANCE
from flowerrules import bella_bluemchen as bella
from proofs.bella.induction import all_conserved, any_state, core_invariant
from proofs.bella.spec import Limits, Rules, State
from proofs.bridge.assumptions import rules_record
from proofs.prover.interpreter.values import Items, Opaque, Record, Row, Text, Value, first, merge
from proofs.prover.terms import And, Condition, Equal, Number, Or


class Table(NamedTuple):
    """Any sound state."""

    spec_state: State
    real: Record
    premises: list[Condition]  # the part of soundness that the proofs about play need
    likely: list[Callable[[], Condition]]  # tried in turn, to find a realistic counterexample


@attrs.frozen
class Name:
    """A placeholder for the name of a square's flower."""

    square: int

    def __str__(self) -> str:
        return f"flower{self.square}"


def flower_name(square: Number) -> Text:
    return Text((Record(Name, {"square": square}),))


def real_step(step: Number) -> Value:
    """The specification numbers the steps in the order of the members of ``NextStep``."""
    return first([(Equal(step, number), member) for number, member in enumerate(bella.NextStep)])


def real_face(spec: ModuleType, face: Number) -> Value:
    return merge(Equal(face, spec.BELLA), bella.BELLA, face)


def real_action(spec: ModuleType, kind: int, value: Number) -> Record:
    if kind == spec.ROLL:
        return Record(bella.Roll, {"face": real_face(spec, value)})
    return Record(bella.Move if kind == spec.MOVE else bella.Reveal, {"square": value})


def by_square(rules: Rules, item_at: Callable[[Number], Value]) -> Row:
    """The library's tuple with an item for each square."""
    return Row(tuple, rules.ring, rules.limits.ring, item_at)


def real_seats(flags: Sequence[Condition]) -> Items:
    return Items(frozenset, [(flag, seat) for seat, flag in enumerate(flags)])


def real_actor(spec: ModuleType, state: State) -> Value:
    actor = spec.to_act(state)
    return first(
        [(Equal(actor, spec.NOBODY), None), (Equal(actor, spec.CHANCE), CHANCE), (True, actor)]
    )


def real_rules(spec: ModuleType, board: Rules) -> Record:
    die = Row(tuple, board.sides, board.limits.sides, lambda side: real_face(spec, board.die(side)))
    fields = {
        "players": board.players,
        "either_direction": board.either_direction,
        "meadow": by_square(board, lambda square: (flower_name(square), board.copies(square))),
        "die": die,
        "may_stay": board.may_stay,
        "reveal_after_miss": board.reveal_after_miss,
    }
    return rules_record(bella.Rules, fields)


def real_state(spec: ModuleType, state: State, rules: Record) -> Record:
    board = state.rules

    def tower(seat: Number) -> Row:
        return by_square(board, partial(state.taken, seat))

    fields = {
        "rules": rules,
        "square": state.square,
        "turn": state.turn,
        "step": real_step(state.step),
        "face": merge(Equal(state.face, spec.NO_FACE), None, real_face(spec, state.face)),
        "face_up": by_square(board, state.up),
        "face_down": by_square(board, state.down),
        "collected": Row(tuple, board.players, board.limits.players, tower),
    }
    return Record(bella.State, fields)


def real_view(real: Record, seat: Value) -> Record:
    """The library's view of the state ``real``. ``shipped.view`` proves that views have this form.

    The fields that a proof should not need are ``Opaque``, so reading one fails that proof.
    """
    unreadable = dict.fromkeys(("to_act", "winners", "legal_actions"), Opaque())
    return Record(bella.View, real.fields | unreadable | {"seat": seat})


def any_table(spec: ModuleType, limits: Limits) -> Table:
    state = any_state(spec, limits)
    playable = partial(is_playable, spec, state.rules)
    # Best is a valid state for two players, then any valid state, and then any valid board.
    likely = [
        lambda: And(playable(), state.rules.players == 2, _towers_are_valid(spec, state, 2)),
        lambda: And(playable(), _towers_are_valid(spec, state, limits.players)),
        playable,
    ]
    real = real_state(spec, state, real_rules(spec, state.rules))
    return Table(state, real, [core_invariant(spec, state)], likely)


def is_playable(spec: ModuleType, rules: Rules) -> Condition:
    """A condition under which the library accepts a board that meets ``rules_guards``."""
    flowers = spec.total(rules, rules.copies)
    reaches_every_square = Or(spec.is_on_die(rules, spec.BELLA), rules.die(0) == 1)
    return And(flowers >= 2, flowers <= spec.MAX_FLOWERS, reaches_every_square)


def _towers_are_valid(spec: ModuleType, state: State, players: int) -> Condition:
    """No flower is lost and no tower's count is negative, for at most this many players."""
    limits = state.rules.limits._replace(players=players)
    state = state._replace(rules=state.rules._replace(limits=limits))
    squares = [square for _, square in spec.squares(state.rules)]
    not_negative = [
        state.taken(seat, square) >= 0 for seat, square in product(range(players), squares)
    ]
    return z3.And(*not_negative, *all_conserved(spec, state))
