"""The tables on which Kota Bunga's shipped functions are proved.

Two decorators declare a proof that is run once for each of several sizes:

- ``on_tables`` is for proofs that start from a ``Table``, as the proofs about play do.
- ``on_positions`` is for proofs that set up their own unknown cards, such as that of ``validate``.
  A ``PositionSize`` limits the trick and its sets as well as the hands.

The first size is small, so that a counterexample is small and quick to find. Only that size is run
by default. The rest are the full sizes, one for each number of players.
"""

from collections.abc import Callable, Sequence
from functools import partial
from types import ModuleType
from typing import NamedTuple

from flowerrules import kota_bunga as kota
from proofs.bridge.scope import Scope
from proofs.bridge.shipped import Proof, proof
from proofs.kota import spec as kota_spec
from proofs.kota.history import MOST_SETS
from proofs.kota.spec import NOBODY, NUMBERS, PLAYERS
from proofs.kota.values import Table, any_table
from proofs.prover.terms import And, Condition


class TableSize(NamedTuple):
    players: int
    slots: int  # the most cards in a hand


class PositionSize(NamedTuple):
    players: int
    slots: int  # the most cards in a hand
    sets: int  # the most sets in the trick
    set_size: int  # the most cards in a set


SMALL_TABLE = TableSize(players=3, slots=4)
TABLES = (SMALL_TABLE, *(TableSize(players, kota_spec.slots(players)) for players in PLAYERS))
on_tables = partial(
    proof,
    instances=TABLES,
    describe_instance=lambda size: "{} players with up to {} cards".format(*size),
    by_default=lambda size: size == SMALL_TABLE,
    covers="2 to 8 players; every hand size and sound state; each switch on and off",
)

SMALL_POSITION = PositionSize(*SMALL_TABLE, sets=3, set_size=3)
# Hands, tricks and sets may each be one longer than in any game, so that the proofs see the library
# refuse that. Nine cards show each number, so a set of ten is one too long.
OVERSIZED = tuple(
    PositionSize(players, kota_spec.slots(players) + 1, MOST_SETS + 1, len(NUMBERS))
    for players in PLAYERS
)
on_positions = partial(
    proof,
    instances=(SMALL_POSITION, *OVERSIZED),
    describe_instance=lambda size: "{} players with up to {} cards, and {} sets of {}".format(
        *size
    ),
    by_default=lambda size: size == SMALL_POSITION,
    covers="2 to 8 players and every option; any whole numbers; hands, tricks and sets of up to "
    "one more than a game can have",
)

# The ids of clauses that several proofs cite in a counterexample.
TRICK_CLAUSE = "kota.trick.follow"
FROM_HAND_CLAUSE = "kota.set.from-hand"
VIEW_CLAUSE = "kota.view.public"


def tables(spec: ModuleType, players: int, slots: int) -> list[Table]:
    """A table for each seat to act, and then one for finished games."""
    return [any_table(spec, players, seat, slots) for seat in (*range(players), NOBODY)]


def open_scope(
    this_proof: Proof, table: Table, premises: Sequence[Condition], likely: Condition = True
) -> Scope:
    """A scope for proving things from ``premises``. A counterexample also meets ``likely``."""

    def on_table_with(preference: Callable[[], Condition]) -> Condition:
        return And(*table.premises, preference(), likely)

    preferences = [partial(on_table_with, preference) for preference in table.likely]
    bound = max(table.spec_state.rules.players, len(table.spec_state.hands[0]))
    return Scope(kota, this_proof.id, premises, bound=bound, likely=preferences)
