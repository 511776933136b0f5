"""Playing a game out, with the greedy bot in every seat."""

from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import cast

from flowerrules import bella_bluemchen as bella
from flowerrules import kota_bunga as kota
from flowerrules.bots.greedy import ranked
from flowerrules.core.actors import CHANCE

# A game of Bella Blümchen can have any length, so it is cut off after so many turns.
HORIZON = 24


def play_cards_out(state: kota.State, rng: Random) -> kota.State:
    """The end of a game of Kota Bunga, which always comes."""
    while state.to_act is not None:
        best = ranked(kota.legal_actions(state), state, rng)[0]
        state = kota.apply(state, cast(kota.Action, best))
    return state


def play_to_horizon(state: bella.State, rng: Random) -> bella.State:
    """The end of a game of Bella Blümchen, or the start of the turn at which it is cut off."""
    for later in islice(turns(state, rng), HORIZON):
        state = later
    return state


def turns(state: bella.State, rng: Random) -> Iterator[bella.State]:
    """The state after each turn, until the game is over."""
    while (actor := bella.to_act(state)) is not None:
        if actor is CHANCE:
            action = bella.sample_chance(state, rng)
        elif len(legal := bella.legal_actions(state)) == 1:
            action = legal[0]
        else:
            action = cast(bella.Action, ranked(legal, state, rng)[0])
        state = bella.apply(state, action)
        if state.step in (bella.NextStep.ROLL, bella.NextStep.OVER):
            yield state
