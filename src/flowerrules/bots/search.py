"""Comparing actions by playing games out, and spending games only where the answer is open."""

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

_ROUNDS = 40  # in one round, an action gets at most the budget divided by this
_STANDARD_ERRORS = 1.5  # an action stays in the race while it is this close to leading
_NEGLIGIBLE = 0.5  # divided by the root of the budget: a gain so small is not looked for


@define
class Trials:
    """An action's games, in the order in which they were played."""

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


def view_to_act(view: object, rng: Random) -> View:
    """Check a bot's arguments, and give the view. It must be that of the seat to act."""
    require_rng(rng)
    if not (seen := as_view(view)).legal_actions:
        raise InvalidSetupError("expected the view of the seat that is to act")
    return seen


class Race:
    """The games that have been played after each of some actions."""

    def __init__(self, actions: Sequence[Action], view: View, rng: Random) -> None:
        self.trials = {action: Trials() for action in actions}
        self._rng = rng
        self._playouts: Playouts
        self._playouts = KotaPlayouts(view) if isinstance(view, kota.View) else BellaPlayouts(view)

    def play(self, actions: Sequence[Action], games: int) -> None:
        """Give each of these actions so many more games."""
        trials = [self.trials[action] for action in actions]
        for _ in range(games):
            for own, outcome in zip(trials, self._playouts.play(actions, self._rng), strict=True):
                own.wins.append(outcome.has_won)
                own.scores.append(outcome.score)

    def find_best(self, budget: int, results: Callable[[Trials], list[float]]) -> Action:
        """The action with the best ``results``, by at most about ``budget`` games in all.

        They play in rounds. One drops out when it is unlikely to be noticeably better than the
        leader, or when the budget gets short: the field is halved in even stages, down to two.
        """
        running = list(self.trials)
        stages = max(1, (len(running) - 1).bit_length())  # log2 of their number, rounded up
        negligible = _NEGLIGIBLE / sqrt(budget)
        spent = 0
        while True:
            affordable = min(budget // stages, budget - spent) // len(running)
            games = max(1, min(budget // _ROUNDS, affordable))
            self.play(running, games)
            spent += games * len(running)
            running.sort(key=lambda action: fsum(results(self.trials[action])), reverse=True)
            leader, *rivals = running
            leader_results = results(self.trials[leader])
            rivals = [
                rival
                for rival in rivals
                if _possible_gain(results(self.trials[rival]), leader_results) > negligible
            ]
            stages_left = stages - stages * spent // budget
            field_size = 2 ** max(1, stages_left)
            running = [leader, *rivals][:field_size]
            if not rivals or spent + len(running) > budget:
                return leader


def _possible_gain(results: list[float], leader_results: list[float]) -> float:
    """How much better than the leader an action may be, by its results on the same games."""
    differences = list(map(sub, results, leader_results))
    games = len(differences)
    mean = fsum(differences) / games
    # Adding 1 keeps the standard error above 0, since a few equal results don't show equality.
    squares = fsum(difference**2 for difference in differences) + 1
    return mean + _STANDARD_ERRORS * sqrt(squares - games * mean**2) / games
