"""Comparing actions by playing games out, in which every seat is the greedy bot."""

from collections.abc import Callable, Collection, Sequence
from random import Random

from attrs import define

from flowerrules import kota_bunga as kota
from flowerrules._games import Action, EitherGame, State, View, as_view, game_of
from flowerrules._games.payoffs import scores, shares_of_the_win
from flowerrules.bots.greedy import burden, ranked
from flowerrules.core.actors import CHANCE
from flowerrules.core.draws import require_rng
from flowerrules.core.errors import InvalidSetupError

_CAP = 400  # steps; a game that is still going by then counts as not won


@define
class Trials:
    """The sums of an action's games. A score differs from a win only in a game for places."""

    games: int = 0
    wins: float = 0
    score: float = 0

    def for_the_win(self) -> tuple[float, float]:
        return self.wins / (self.games or 1), self.for_the_score()[0]

    def for_the_score(self) -> tuple[float]:
        return (self.score / (self.games or 1),)


def view_to_act(view: object, rng: Random) -> View:
    require_rng(rng)
    if not (seen := as_view(view)).legal_actions:
        raise InvalidSetupError("expected the view of the seat that is to act")
    return seen


def race(
    actions: Sequence[Action],
    view: View,
    rng: Random,
    simulations: int,
    merit: Callable[[Trials], tuple[float, ...]],
    kept: Collection[Action] = (),
) -> dict[Action, Trials]:
    """Play about so many games. The actions come back best first, and equals in the given order.

    All meet the same sampled games, so that luck cancels out. After each stage the better half go
    on, until two are left, and with them those that are ``kept``.
    """
    game, trials = game_of(view), {action: Trials() for action in actions}
    stages, running = max(1, (len(actions) - 1).bit_length()), list(actions)
    for stage in range(1, stages + 1):
        for _ in range(max(1, simulations // stages // len(running))):
            state, seed = _likely_state(view, rng), rng.random()
            for action in running:
                end = _play_out(game, game.apply(state, action), Random(seed))
                trials[action].games += 1
                trials[action].wins += shares_of_the_win(end)[view.seat or 0]
                trials[action].score += scores(end)[view.seat or 0]
        order = sorted(actions, key=lambda action: merit(trials[action]), reverse=True)
        running = list(dict.fromkeys([*order[: 1 << (stages - stage)], *kept]))
    return {action: trials[action] for action in order}


def _likely_state(view: View, rng: Random) -> State:
    """Players keep the better part of a hand, so of two deals it is the one that suits them."""
    if not isinstance(view, kota.View) or len(view.trick) + len(view.out_of_play) < 2:
        return game_of(view).sample_state(view, rng)
    deals = kota.sample_state(view, rng), kota.sample_state(view, rng)
    return min(deals, key=lambda deal: sum(map(burden, deal.hands)))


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
