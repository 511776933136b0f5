"""Playouts of Bella Blümchen. Each plays a limited number of turns, and estimates the rest."""

from collections.abc import Iterable
from random import Random

from flowerrules import bella_bluemchen as bella
from flowerrules._games import Action
from flowerrules.bella_bluemchen.views import state_of
from flowerrules.bots.bella_turns import play_to_horizon
from flowerrules.bots.playouts import Outcome
from flowerrules.bots.towers import final_towers, horizon_for
from flowerrules.core.draws import below

# The dice are seeded with an integer, since a float would give other rolls on 32-bit Python.
_SEED_LIMIT = 2**61


class BellaPlayouts:
    def __init__(self, view: bella.View) -> None:
        self._seat = view.turn
        self._horizon = horizon_for(state_of(view))
        self._after: dict[Action, bella.State] = {
            move: bella.apply(state_of(view), move) for move in view.legal_actions
        }

    def play(self, actions: Iterable[Action], rng: Random) -> list[Outcome]:
        seed = below(_SEED_LIMIT, rng)
        return [self._play_out(self._after[action], Random(seed)) for action in actions]

    def _play_out(self, state: bella.State, dice: Random) -> Outcome:
        towers = final_towers(play_to_horizon(state, dice, self._horizon), dice)
        has_won = towers[self._seat] == max(towers)
        winner_count = towers.count(max(towers))
        return Outcome(has_won, score=1 / winner_count if has_won else 0.0)
