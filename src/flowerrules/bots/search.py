"""Choosing among a few actions by playing games out."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, TypeAlias

from flowerrules.core.actors import CHANCE
from flowerrules.core.game import AnyGame
from flowerrules.games import game_of
from flowerrules.payoffs import scores

Policy: TypeAlias = Callable[[Any, Random], Any]

_CAP = 400  # steps; a game that is still going by then counts as not won


def best_of(
    candidates: Sequence[Any], view: Any, policy: Policy, simulations: int, rng: Random
) -> Any:
    """The candidate that scores most, or the earliest of equals.

    All meet the same sampled games, so that luck cancels out. Halfway, the two best go on alone.
    """
    game, wins = game_of(view), dict.fromkeys(candidates[:simulations], 0.0)
    left = simulations
    while 1 < len(wins) <= left:
        state, seed = game.sample_state(view, rng), rng.random()
        for action in wins:
            end = _play_out(game, game.apply(state, action), policy, Random(seed))
            wins[action] += scores(end)[view.seat]
        left -= len(wins)
        if len(wins) > 2 and left <= simulations // 2:
            wins = {action: wins[action] for action in sorted(wins, key=lambda a: -wins[a])[:2]}
    return max(wins, key=wins.__getitem__)


def _play_out(game: AnyGame, state: Any, policy: Policy, rng: Random) -> Any:
    for _ in range(_CAP):
        actor = game.to_act(state)
        if actor is None:
            break
        choose = game.sample_chance if actor is CHANCE else policy
        state = game.apply(state, choose(state, rng))
    return state
