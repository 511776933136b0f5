"""Choosing among a few actions by playing games out."""

from collections.abc import Sequence
from random import Random

from flowerrules._games import Action, EitherGame, State, View, game_of
from flowerrules._games.payoffs import scores
from flowerrules.bots.greedy import ranked
from flowerrules.core.actors import CHANCE

_CAP = 400  # steps; a game that is still going by then counts as not won


def best_of(candidates: Sequence[Action], view: View, simulations: int, rng: Random) -> Action:
    """The candidate that scores most, or the earliest of equals.

    All meet the same sampled games, so that luck cancels out. Halfway, the two best go on alone.
    """
    game, wins = game_of(view), dict.fromkeys(candidates[:simulations], 0.0)
    left = simulations
    while 1 < len(wins) <= left:
        state, seed = game.sample_state(view, rng), rng.random()
        for action in wins:
            end = _play_out(game, game.apply(state, action), Random(seed))
            wins[action] += scores(end)[view.seat or 0]
        left -= len(wins)
        if len(wins) > 2 and left <= simulations // 2:
            wins = {action: wins[action] for action in sorted(wins, key=lambda a: -wins[a])[:2]}
    return max(wins, key=wins.__getitem__)


def _play_out(game: EitherGame, state: State, rng: Random) -> State:
    for _ in range(_CAP):
        if (actor := game.to_act(state)) is None:
            break
        if actor is CHANCE:
            state = game.apply(state, game.sample_chance(state, rng))
        else:  # no view is built, for speed
            legal = game.legal_actions(state)
            state = game.apply(state, ranked(legal, state, rng)[0] if legal[1:] else legal[0])
    return state
