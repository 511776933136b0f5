"""Making a failure small.

Hypothesis would shrink a game by dropping some of its actions, but then the later ones are illegal.
So this looks for a shorter game with the same kind of failure, and then drops the refused attempts,
reads and restarts that the failure does not need.
"""

from collections.abc import Sequence
from random import Random
from time import monotonic

from attrs import evolve

from flowerrules._games import Rules, State, game_of
from flowerrules.core.draws import pick
from flowerrules.testing.hosts.games import play_game, run_trial
from flowerrules.testing.hosts.host import HostFactory
from flowerrules.testing.hosts.trials import Call, Failure, Step
from flowerrules.testing.near_misses import Attempt
from flowerrules.testing.strategies import set_up

_ACTIONS_TO_SEARCH = 2_000  # in all the shorter games together
_SECONDS_PER_STAGE = 12  # a time limit, which only a slow host reaches


def repeats(start_host: HostFactory, failure: Failure) -> bool:
    """Whether the same steps fail in the same way again. With unseeded dice they don't."""
    again = run_trial(start_host, failure.trial)
    return again is not None and (again.kind, again.actions) == (failure.kind, failure.actions)


def shrink(
    start_host: HostFactory, failure: Failure, known_rules: Sequence[Rules], rng: Random
) -> Failure:
    """A smaller failure of the same kind, or else ``failure`` itself.

    Shorter games are also sought under ``known_rules``, which the host is known to support.
    """
    return _fewest_steps(start_host, _shortest_game(start_host, failure, known_rules, rng))


def _shortest_game(
    start_host: HostFactory, failure: Failure, known_rules: Sequence[Rules], rng: Random
) -> Failure:
    deadline = monotonic() + _SECONDS_PER_STAGE
    budget = _ACTIONS_TO_SEARCH
    while failure.actions and budget > 0 and monotonic() < deadline:
        rules = pick(known_rules, rng) if rng.random() < 0.5 else failure.trial.start.rules
        start = set_up(rules, rng, is_clustered=rng.random() < 0.5)
        budget -= len(failure.actions)
        shorter = play_game(start_host, start, rng, most_actions=len(failure.actions) - 1)
        if shorter and shorter.kind == failure.kind and repeats(start_host, shorter):
            failure = shorter
    return failure


def _fewest_steps(start_host: HostFactory, failure: Failure) -> Failure:
    """Drop the refused attempts, reads and restarts that the failure doesn't need.

    It tries large chunks first, then smaller ones.
    """
    deadline = monotonic() + _SECONDS_PER_STAGE
    chunk_size = len(failure.trial.steps)
    while chunk_size:
        kept = 0  # how many of these steps have turned out to be needed
        while monotonic() < deadline:
            chunk = non_action_indexes(failure)[kept : kept + chunk_size]
            if not chunk:
                break
            dropped = set(chunk)
            steps = [step for at, step in enumerate(failure.trial.steps) if at not in dropped]
            smaller = run_trial(start_host, evolve(failure.trial, steps=tuple(steps)))
            if smaller and smaller.kind == failure.kind:
                failure = smaller
            else:
                kept += len(chunk)
        chunk_size //= 2
    return failure


def non_action_indexes(failure: Failure) -> list[int]:
    """The indexes of the refused attempts, reads and restarts before the trial's last step."""
    state = failure.trial.start
    actions = iter(failure.actions)
    indexes = []
    for at, step in enumerate(failure.trial.steps[:-1]):
        if _moves_on(state, step):
            state = game_of(state).apply(state, next(actions))
        else:
            indexes.append(at)
    return indexes


def _moves_on(state: State, step: Step) -> bool:
    if isinstance(step, Attempt):
        return game_of(state).check(state, step.action, seat=step.seat) is None
    return step is Call.DRAW
