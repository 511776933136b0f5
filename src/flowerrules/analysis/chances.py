"""Each action's chance of winning, from games that are played out."""

from collections.abc import Sequence
from random import Random

from flowerrules._games import Action, View
from flowerrules.analysis.estimate import Estimate, wilson
from flowerrules.bots.search import Race, Trials

_Z = 1.96  # for an interval of 95%
# After the race, extra games are played in batches. These three are fractions of the budget.
_BATCH_FRACTION = 1 / 60
# The best action gets at least this many games, so that its chance is precise enough to state.
_BEST_ACTION_FRACTION = 1 / 5
# To tell the played action from the best, each of the two gets up to this many games.
_SEPARATION_FRACTION = 1 / 4


def estimate_chances(
    actions: Sequence[Action], view: View, rng: Random, budget: int, played: Action | None
) -> dict[Action, Estimate]:
    """Each action's chance, the best first.

    The action that was ``played`` gets extra games, if they may show it to be worse than the best.
    """
    race = Race(actions, view, rng)
    race.find_best(budget, lambda trials: trials.wins)
    batch = max(1, int(budget * _BATCH_FRACTION))
    while True:
        order = sorted(actions, key=lambda action: _merit(race.trials[action]), reverse=True)
        # An action that left the race after a few lucky games may lead now, so it plays on.
        best = race.trials[order[0]]
        if best.games < budget * _BEST_ACTION_FRACTION:
            race.play(order[:1], batch)
        elif played in race.trials and _may_yet_separate(best, race.trials[played], budget):
            less_tried = min(order[0], played, key=lambda action: race.trials[action].games)
            race.play([less_tried], batch)
        else:
            return {action: _chance(race.trials[action]) for action in order}


def _merit(trials: Trials) -> tuple[float, float]:
    """A sort key. The score breaks ties, in favour of unshared wins and of better places."""
    return trials.share_won, trials.mean_score


def _chance(trials: Trials) -> Estimate:
    return wilson(trials.share_won, trials.games, _Z)


def _may_yet_separate(best: Trials, played: Trials, budget: int) -> bool:
    """Whether the two intervals overlap, but the remaining games may well separate them."""
    most_games = budget * _SEPARATION_FRACTION
    are_games_used_up = min(best.games, played.games) >= most_games
    are_separate = _chance(played).high < _chance(best).low
    if are_games_used_up or are_separate:
        return False
    # The action that was played may still turn out worse than it looks, by a standard error.
    pessimistic_share = wilson(played.share_won, played.games, z=1).low
    played_after_all_games = wilson(pessimistic_share, most_games, _Z)
    best_after_all_games = wilson(best.share_won, most_games, _Z)
    return played_after_all_games.high < best_after_all_games.low
