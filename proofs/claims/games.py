"""What differs between the games: their positions, and the sizes at which a claim is tried."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from random import Random
from types import ModuleType
from typing import NamedTuple

from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules._games import State
from proofs.bella.spec import LIMITS
from proofs.claims import bella_positions, bella_unknowns, kota_positions, kota_unknowns
from proofs.claims.examples import PositionBuilder
from proofs.claims.situations import Situation
from proofs.kota.history import MOST_SETS
from proofs.kota.spec import PLAYERS, slots

# A family is all the positions within some limits of size. It is a function that takes the keyword
# ``with_action``, and returns the situations that stand for those positions.
Family = Callable[..., Sequence[Situation]]


class Subject(NamedTuple):
    """A game, with one number of players or with all."""

    game: ModuleType
    players: int | None
    description: str  # what a proof covers, in words
    random_start: Callable[[Random], State]
    smaller_positions: Callable[[State], Iterator[PositionBuilder]]  # to shrink a counterexample
    complete_position: Callable[[State], State]  # fills in what Z3's counterexample leaves open
    small: Sequence[Family]  # searched first, since most false claims fail quickly in these
    whole: Sequence[Family]  # a proof must cover all of these
    narrow: Sequence[Family]  # each is large in only one way; searched if the proof fails


def kota_bunga(players: int | None) -> Subject:
    # ``player_count`` raises if the game does not allow this number.
    player_counts = list(PLAYERS) if players is None else [kota.model.player_count(players)]
    lowest_counts = player_counts[:3]

    def family(count: int, most_cards: int, sets: int) -> Family:
        limits = kota_unknowns.Limits(count, min(most_cards, slots(count)), sets)
        return partial(kota_unknowns.situations, limits)

    players_in_words = players or f"{player_counts[0]} to {player_counts[-1]}"
    return Subject(
        game=kota,
        players=players,
        description=f"{players_in_words} players, every hand size and every option",
        random_start=partial(kota_positions.random_start, players=players),
        smaller_positions=kota_positions.smaller,
        complete_position=kota_positions.rebuilt,
        small=[family(count, most_cards=3, sets=2) for count in lowest_counts],
        whole=[family(count, most_cards=slots(count), sets=MOST_SETS) for count in player_counts],
        narrow=[
            *(family(count, most_cards=slots(count), sets=1) for count in player_counts),
            *(family(count, most_cards=2, sets=10) for count in player_counts),
        ],
    )


def bella_bluemchen(players: int | None) -> Subject:
    if players is not None:
        bella.model.player_count(players)  # raises if the game does not allow this number

    def family(**lower_limits: int) -> Family:
        limits = LIMITS._replace(**lower_limits)
        if players:  # the user's number of players overrides the family's own limit
            limits = limits._replace(players=players)
        return partial(bella_unknowns.situations, limits, players)

    players_in_words = players or f"2 to {LIMITS.players}"
    return Subject(
        game=bella,
        players=players,
        description=f"{players_in_words} players, every valid board and every option",
        random_start=partial(bella_positions.random_start, players=players),
        smaller_positions=bella_positions.smaller,
        complete_position=lambda state: state,
        small=[family(players=3, ring=4, sides=3), family(ring=2, sides=1)],
        whole=[family()],
        narrow=[family(ring=2, sides=1), family(players=2, sides=2), family(players=2, ring=2)],
    )


SUBJECTS = {kota.ID: kota_bunga, bella.ID: bella_bluemchen}
