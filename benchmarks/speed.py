"""Random whole games, beside OpenSpiel's C++ hearts and RLCard's uno.

Each game's set-up and chance steps are on the clock. A decision is a step that a player takes.
"""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from statistics import median
from time import perf_counter
from typing import Any

import pyspiel
from rlcard.games.uno.game import UnoGame

from benchmarks.measure import Figure
from flowerrules import CHANCE, Game, Match, bella_bluemchen, kota_bunga

Count = tuple[int, int]  # decisions, and all steps
# RLCard's uno is pure Python too, so there is no excuse for being slower.
RATIOS = {
    ("Kota Bunga in a Match", "hearts"): None,
    ("Bella Blümchen in a Match", "hearts"): None,
    ("Kota Bunga", "hearts"): None,
    ("Bella Blümchen", "hearts"): None,
    ("Kota Bunga", "uno"): 1,
    ("Bella Blümchen", "uno"): 1,
}


def ours(game: Game[Any, Any, Any, Any, Any], rules: object, rng: Random) -> Count:
    state, decisions, steps = game.new_game(rules, rng), 0, 0
    while (actor := game.to_act(state)) is not None:
        if actor is CHANCE:
            state = game.apply(state, game.sample_chance(state, rng))
        else:
            state = game.apply(state, rng.choice(game.legal_actions(state)))
            decisions += 1
        steps += 1
    return decisions, steps


def through_match(rules: Any, rng: Random) -> Count:
    """As a client plays: a view, a choice, and a move."""
    match, decisions = Match.start(rules, seed=rng.getrandbits(32)), 0
    while match.to_act is not None:
        match = match.play(rng.choice(match.view(match.to_act).legal_actions))
        decisions += 1
    return decisions, len(match.history)


def hearts(game: Any, rng: Random) -> Count:
    state, decisions, steps = game.new_initial_state(), 0, 0
    while (actor := state.current_player()) != -4:  # -4 is the end, and -1 is chance
        state = state.child(rng.choice(state.legal_actions()))  # its chance is uniform
        decisions += actor >= 0
        steps += 1
    return decisions, steps


def uno(game: Any, rng: Random) -> Count:
    game.init_game()
    steps = 0
    while not game.is_over():
        game.step(rng.choice(game.get_legal_actions()))
        steps += 1
    return steps, steps


def rates(play: Callable[[Random], Count], duration: float = 0.5) -> tuple[float, float]:
    """Decisions and steps per second."""
    rng, start, decisions, steps = Random(1), perf_counter(), 0, 0
    while (elapsed := perf_counter() - start) < duration:
        more_decisions, more_steps = play(rng)
        decisions, steps = decisions + more_decisions, steps + more_steps
    return decisions / elapsed, steps / elapsed


def figures() -> Iterator[Figure]:
    games = {
        "Kota Bunga": partial(ours, kota_bunga, kota_bunga.Rules(4)),
        "Bella Blümchen": partial(ours, bella_bluemchen, bella_bluemchen.Rules(2)),
        "Kota Bunga in a Match": partial(through_match, kota_bunga.Rules(4)),
        "Bella Blümchen in a Match": partial(through_match, bella_bluemchen.Rules(2)),
        "hearts": partial(hearts, pyspiel.load_game("hearts")),
        "uno": partial(uno, UnoGame()),
    }
    rounds = [{name: rates(play) for name, play in games.items()} for _ in range(15)]
    for name in games:
        yield Figure(f"{name}: decisions per second", median(r[name][0] for r in rounds))
    for (name, other), least in RATIOS.items():
        decisions, steps = (median(r[name][i] / r[other][i] for r in rounds) for i in (0, 1))
        note = f"counting chance's steps too: {steps:.2f}"
        yield Figure(f"{name} / {other}", decisions, least, note=note)
