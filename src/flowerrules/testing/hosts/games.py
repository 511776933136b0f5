"""Testing a host on a new game, or repeating a recorded trial."""

from functools import partial
from random import Random

from flowerrules import kota_bunga as kota
from flowerrules._games import State
from flowerrules.testing.hosts.host import HostFactory
from flowerrules.testing.hosts.referee import referee_game
from flowerrules.testing.hosts.scripts import whole_game
from flowerrules.testing.hosts.secrecy import check_secrecy, twin_trials
from flowerrules.testing.hosts.trials import Failure, Trial

MOST_ACTIONS = 1_000  # on some boards Bella Blümchen need not end


def play_game(
    start_host: HostFactory, start: State, rng: Random, most_actions: int = MOST_ACTIONS
) -> Failure | None:
    """The first failure in a game from this start, if there is one."""
    played = referee_game(
        start_host, start, partial(whole_game, rng=rng, most_actions=most_actions)
    )
    if isinstance(played, Failure):
        return played
    if isinstance(start, kota.State) and hasattr(played.host, "sent_to"):
        for trial in twin_trials(played, rng):
            if failure := run_trial(start_host, trial):
                return failure
    return None


def run_trial(start_host: HostFactory, trial: Trial) -> Failure | None:
    if trial.twin:
        return check_secrecy(start_host, trial, trial.twin)
    played = referee_game(start_host, trial.start, lambda referee: trial.steps)
    return played if isinstance(played, Failure) else None
