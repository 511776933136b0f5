"""Comparing actions by playing games out, in which every seat is the greedy bot."""

from collections.abc import Callable, Collection, Sequence
from math import fsum
from random import Random

from attrs import define

from flowerrules import kota_bunga as kota
from flowerrules._games import Action, State, View, as_view, game_of
from flowerrules._games.payoffs import scores
from flowerrules.bots.playouts import play_cards_out, play_to_horizon
from flowerrules.bots.sets import pack, sets_under
from flowerrules.bots.towers import final_towers
from flowerrules.core.draws import below, require_rng
from flowerrules.core.errors import InvalidSetupError

_SEEDS = 2**61  # whole numbers, since a float seeds a generator otherwise on 32-bit Python


@define
class Trials:
    """The sums of an action's games."""

    games: int = 0
    wins: int = 0  # a tie is a win
    score: float = 0  # a tie is divided, and a game for places pays by the place

    def for_the_win(self) -> tuple[float, float]:
        """A sort key for :func:`race`: the share of wins, and among equals the mean score."""
        return self.wins / (self.games or 1), self.for_the_score()[0]

    def for_the_score(self) -> tuple[float]:
        """A sort key for :func:`race`: the mean score alone."""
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
    trials = {action: Trials() for action in actions}
    stages = max(1, (len(actions) - 1).bit_length())  # log2 of their number, rounded up
    running = list(actions)
    for stage in range(1, stages + 1):
        for _ in range(max(1, simulations // stages // len(running))):
            _play_one_game({action: trials[action] for action in running}, view, rng)
        order = sorted(actions, key=lambda action: merit(trials[action]), reverse=True)
        better_half = order[: 2 ** (stages - stage)]
        running = list(dict.fromkeys([*better_half, *kept]))
    return {action: trials[action] for action in order}


def confirm_leader(
    trials: dict[Action, Trials], view: View, rng: Random, enough: int
) -> dict[Action, Trials]:
    """Play on until the action that wins most has had ``enough`` games. Gives the new order.

    Among many actions, one that dropped out of the race after a few lucky games would else lead.
    """
    while True:
        order = sorted(trials, key=lambda action: trials[action].for_the_win(), reverse=True)
        leader = order[0]
        if trials[leader].games >= enough:
            return {action: trials[action] for action in order}
        _play_one_game({leader: trials[leader]}, view, rng)


def _play_one_game(trials: dict[Action, Trials], view: View, rng: Random) -> None:
    """Try each of these actions on the same deal and the same dice."""
    state = _likely_state(view, rng)
    seed = below(_SEEDS, rng)
    for action, tally in trials.items():
        after = game_of(view).apply(state, action)
        has_won, score = _play_out(after, view.seat or 0, Random(seed))
        tally.games += 1
        tally.wins += has_won
        tally.score += score


def _likely_state(view: View, rng: Random) -> State:
    """Deal the unseen cards twice, and keep the deal that gives the opponents the better hands.

    Players tend to keep the better part of a hand. Before the second set of the game no opponent
    has had much choice, so one deal will do.
    """
    if not isinstance(view, kota.View) or len(view.trick) + len(view.out_of_play) < 2:
        return game_of(view).sample_state(view, rng)
    deals = kota.sample_state(view, rng), kota.sample_state(view, rng)
    sets = sets_under(view.rules)
    return min(deals, key=lambda deal: fsum(sets.burden(pack(hand)) for hand in deal.hands))


def _play_out(state: State, seat: int, rng: Random) -> tuple[bool, float]:
    """Whether the seat wins one game from here, alone or not, and its score."""
    if isinstance(state, kota.State):
        end = play_cards_out(state, rng)
        return seat in kota.winners(end), scores(end)[seat]
    towers = final_towers(play_to_horizon(state, rng), rng)
    has_won = towers[seat] == max(towers)
    return has_won, has_won / towers.count(max(towers))
