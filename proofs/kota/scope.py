"""The tables on which Kota Bunga's shipped functions are proved."""

from functools import partial

from flowerrules import kota_bunga as kota
from proofs.bridge.shipped import (
    Scope,
    proof,
)
from proofs.kota import spec as kota_spec
from proofs.kota.history import MOST_SETS
from proofs.kota.spec import NOBODY, NUMBERS, PLAYERS
from proofs.kota.values import any_table
from proofs.prover.terms import And

# (players, the most cards in a hand). The short hands are among the others. They come first to
# make a counterexample small and quick.
SHORT = (3, 4)
TABLES = (SHORT, *((n, kota_spec.slots(n)) for n in PLAYERS))
in_play = partial(
    proof,
    instances=TABLES,
    scope_of=lambda instance: "{} players with up to {} cards".format(*instance),
    by_default=lambda instance: instance == SHORT,
    scope="2 to 8 players; every hand size and sound state; each switch on and off",
)
# (players, and the most cards in a hand, sets in the trick and cards in a set)
TINY = (*SHORT, 3, 3)
on_positions = partial(
    proof,
    instances=(TINY, *((n, kota_spec.slots(n) + 1, MOST_SETS + 1, len(NUMBERS)) for n in PLAYERS)),
    scope_of=lambda instance: "{} players with up to {} cards, and {} sets of {}".format(*instance),
    by_default=lambda instance: instance == TINY,
    scope="2 to 8 players and every option; any whole numbers; hands, tricks and sets of up to one "
    "more than a game can have",
)
FOLLOW = "kota.trick.follow"


def tables(spec, n, slots):
    """One for each seat to act, and last the finished games."""
    return [any_table(spec, n, seat, slots) for seat in (*range(n), NOBODY)]


def scope_of(theorem, table, premises, likely=True):
    def sound_and(make):
        return And(*table.premises, make(), likely)

    ladder = [partial(sound_and, make) for make in table.likely]
    bound = max(table.s.rules.players, len(table.s.hands[0]))
    return Scope(kota, theorem.id, premises, bound=bound, likely=ladder)
