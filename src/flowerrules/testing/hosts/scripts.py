"""Choosing what to do to a host in one game."""

from collections.abc import Iterator
from random import Random

from flowerrules import bella_bluemchen as bella
from flowerrules.core.actors import CHANCE
from flowerrules.core.draws import pick, shuffled
from flowerrules.testing.hosts.referee import Referee
from flowerrules.testing.hosts.trials import Call, Step
from flowerrules.testing.near_misses import Attempt, near_misses, pick_legal_action

# How likely a restart is before a state's illegal attempts, and again after them. Each game uses
# one of these rates. One is 0, since a restart can hide a fault.
_RESTART_RATES = (0, 0.05, 0.3)


def whole_game(referee: Referee, rng: Random, most_actions: int) -> Iterator[Step]:
    """In each state, the near misses and then a legal action, until the game is over.

    The referee takes each step before the next is chosen.
    """
    restart_rate = pick(_RESTART_RATES, rng) if hasattr(referee.host, "restart") else 0
    if isinstance(referee.state, bella.State):
        restart_rate /= 3  # a turn has three steps
    while True:
        actor = referee.game.to_act(referee.state)
        # A game with restarts always has one in its first and last state, which come only once.
        is_first_or_last = not referee.actions or actor is None
        if rng.random() < restart_rate or (is_first_or_last and restart_rate > 0):
            yield Call.RESTART
        if not referee.waits_for_draw:
            yield from _illegal_attempts(referee, rng)
            # A refused attempt may have damaged only the saved game, which a restart loads.
            if rng.random() < restart_rate:
                yield Call.RESTART
            if hasattr(referee.host, "read"):
                yield Call.READ
        if actor is None or len(referee.actions) >= most_actions:
            return
        if referee.waits_for_draw:
            yield Call.DRAW
        else:
            yield Attempt(actor, pick_legal_action(referee.state, rng))


def _illegal_attempts(referee: Referee, rng: Random) -> Iterator[Attempt]:
    rolls_itself = hasattr(referee.host, "draw")
    for attempt in shuffled(near_misses(referee.state, rng), rng):
        if not (rolls_itself and attempt.seat is CHANCE):
            yield attempt
