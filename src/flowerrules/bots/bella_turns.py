"""Playing on in Bella Blümchen, with the greedy bot in every seat.

Each action is known to be legal. So for speed, this module calls the rules directly, and skips the
validation that the game's public functions do.
"""

from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import cast

from flowerrules import bella_bluemchen as bella
from flowerrules.bella_bluemchen.choices import legal_actions, sample_chance
from flowerrules.bella_bluemchen.model import MOVE, OVER, REVEAL
from flowerrules.bella_bluemchen.turn import take_turn
from flowerrules.bots.greedy import largest_pile_first

# The most turns that a playout plays before it is cut off, since a game can have any length.
HORIZON = 24


def play_to_horizon(state: bella.State, rng: Random, horizon: int = HORIZON) -> bella.State:
    """The end of the game, or the start of the turn at which it is cut off."""
    for later in islice(turns(state, rng), horizon):
        state = later
    return state


def turns(state: bella.State, rng: Random) -> Iterator[bella.State]:
    """The state after each turn, until the game is over."""
    while state.step is not OVER:
        if state.step is MOVE:
            moves = cast(tuple[bella.Move, ...], legal_actions(state))
            best = largest_pile_first(moves, state.face_up, rng)[0] if len(moves) > 1 else moves[0]
            state = take_turn(state, best)
        else:
            state = take_turn(state, sample_chance(state, rng))
        if state.step is not MOVE and state.step is not REVEAL:  # the turn has ended
            yield state
