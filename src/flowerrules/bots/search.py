"""Comparing actions by playouts. Actions that fall clearly behind are dropped early."""

from collections.abc import Callable, Sequence
from math import fsum, sqrt
from operator import sub
from random import Random

from attrs import define, field

from flowerrules import kota_bunga as kota
from flowerrules._games import Action, View, as_view
from flowerrules.bots.bella_playouts import BellaPlayouts
from flowerrules.bots.kota_playouts import KotaPlayouts
from flowerrules.bots.playouts import Playouts
from flowerrules.core.draws import require_rng
from flowerrules.core.errors import InvalidSetupError

_ROUND_DIVISOR = 40  # in one round, an action gets at most the budget divided by this
# An action is assumed to be at most this many standard errors better than its results so far.
_STANDARD_ERRORS = 1.5
# A gain is too small to look for if it is below this number divided by the budget's square root.
_NEGLIGIBLE_GAIN_FACTOR = 0.5


@define
class Trials:
    """The results of one action's games, in the order in which they were played."""

    wins: list[float] = field(factory=list)
    scores: list[float] = field(factory=list)

    @property
    def games(self) -> int:
        return len(self.wins)

    @property
    def share_won(self) -> float:
        return sum(self.wins) / self.games

    @property
    def mean_score(self) -> float:
        return fsum(self.scores) / self.games


def require_view_to_act(view: object, rng: Random) -> View:
    """Check a bot's arguments and return the view, which must be that of the seat to act."""
    require_rng(rng)
    checked_view = as_view(view)
    if not checked_view.legal_actions:
        raise InvalidSetupError("expected the view of the seat that is to act")
    return checked_view


class Race:
    """A contest between actions. It plays games out after each action, and keeps the results."""

    def __init__(self, actions: Sequence[Action], view: View, rng: Random) -> None:
        self.trials = {action: Trials() for action in actions}
        self._rng = rng
        self._playouts: Playouts
        self._playouts = KotaPlayouts(view) if isinstance(view, kota.View) else BellaPlayouts(view)

    def play(self, actions: Sequence[Action], games: int) -> None:
        """Play ``games`` more games for each of these actions."""
        trials = [self.trials[action] for action in actions]
        for _ in range(games):
            outcomes = self._playouts.play(actions, self._rng)
            for action_trials, outcome in zip(trials, outcomes, strict=True):
                action_trials.wins.append(outcome.has_won)
                action_trials.scores.append(outcome.score)

    def find_best(self, budget: int, results_of: Callable[[Trials], list[float]]) -> Action:
        """The action with the best results, found with at most about ``budget`` games in all.

        ``results_of`` selects which results to compare: an action's wins, or its scores.

        The method is successive halving. The budget is divided into equal stages, and each stage
        has room for half as many actions as the one before, down to two. Games are played in short
        rounds. After each round, an action also drops out if it is unlikely to be noticeably better
        than the leader.
        """
        contenders = list(self.trials)
        stages = max(1, (len(contenders) - 1).bit_length())  # log2(len(contenders)), rounded up
        stage_budget = budget // stages
        negligible_gain = _NEGLIGIBLE_GAIN_FACTOR / sqrt(budget)
        spent = 0
        while True:
            affordable_games = min(stage_budget, budget - spent) // len(contenders)
            games_each = max(1, min(budget // _ROUND_DIVISOR, affordable_games))
            self.play(contenders, games_each)
            spent += games_each * len(contenders)

            contenders.sort(key=lambda action: fsum(results_of(self.trials[action])), reverse=True)
            leader, *rivals = contenders
            leader_results = results_of(self.trials[leader])
            rivals = [
                rival
                for rival in rivals
                if _possible_gain(results_of(self.trials[rival]), leader_results) > negligible_gain
            ]

            stages_done = stages * spent // budget
            most_contenders = 2 ** max(1, stages - stages_done)
            contenders = [leader, *rivals][:most_contenders]
            can_afford_a_round = spent + len(contenders) <= budget
            if not rivals or not can_afford_a_round:
                return leader


def _possible_gain(results: list[float], leader_results: list[float]) -> float:
    """An upper confidence bound on an action's gain over the leader, from their paired games."""
    differences = list(map(sub, results, leader_results))
    games = len(differences)
    mean = fsum(differences) / games
    # Adding 1 keeps the standard error above 0, since a few equal results don't show equality.
    squares = fsum(difference**2 for difference in differences) + 1
    standard_error_of_sum = sqrt(squares - games * mean**2)
    return mean + _STANDARD_ERRORS * standard_error_of_sum / games
