"""Train OpenSpiel's Q-learner on a small Kota Bunga, and measure it and our bots."""

from collections.abc import Callable
from random import Random
from typing import Any

import click
import numpy as np
import pyspiel
from open_spiel.python import policy, rl_environment, rl_tools
from open_spiel.python.algorithms import exploitability, tabular_qlearner

from flowerrules import adapters, kota_bunga, playtest
from flowerrules.adapters import openspiel
from flowerrules.bots import greedy_bot, random_bot, search_bot

Bot = Callable[[kota_bunga.View, Random], kota_bunga.Action]


def train(game: Any, episodes: int) -> list[Any]:
    """One learner for each seat, each playing against the other."""
    environment = rl_environment.Environment(
        game,
        observation_type=rl_environment.ObservationType.OBSERVATION,
        chance_event_sampler=rl_environment.ChanceEventSampler(seed=0),
    )
    learners = [
        tabular_qlearner.QLearner(
            seat,
            game.num_distinct_actions(),
            step_size=0.2,
            epsilon_schedule=rl_tools.LinearSchedule(
                init_val=0.5, final_val=0.05, num_steps=2 * episodes
            ),
        )
        for seat in range(game.num_players())
    ]
    for _ in range(episodes):
        step = environment.reset()
        have_acted = set()
        while not step.last():
            seat = step.current_player()
            have_acted.add(seat)
            action = learners[seat].step(step).action
            step = environment.step([action])
        # Show each learner its reward, unless the game ended before its first turn.
        for seat in have_acted:
            learners[seat].step(step)
    return learners


def as_view_bot(learners: list[Any]) -> Bot:
    """The learners as one of our bots: a function of a view."""

    def choose(view: kota_bunga.View, rng: Random) -> kota_bunga.Action:
        seat = view.seat or 0  # for the type checker: a bot never gets a spectator's view
        legal = [adapters.action_number(view, action) for action in view.legal_actions]
        observations = {
            "info_state": {seat: list(adapters.encode(view))},
            "legal_actions": {seat: legal},
        }
        step = rl_environment.TimeStep(
            observations, rewards=None, discounts=None, step_type=rl_environment.StepType.MID
        )
        number = learners[seat].step(step, is_evaluation=True).action
        return adapters.action_of(view, number)

    return choose


class Greedy(policy.Policy):  # type: ignore[misc]
    """Our greedy bot, which uses no randomness, as a policy of OpenSpiel's."""

    def action_probabilities(self, state: Any, player_id: int | None = None) -> dict[int, float]:
        bot = openspiel.as_bot(greedy_bot, state.current_player(), Random(0))
        choice = bot.step(state)
        return {number: float(number == choice) for number in state.legal_actions()}


@click.command()
@click.option("--hand-size", default=3, show_default=True, help="Exploitability is slow beyond 3.")
@click.option("--episodes", default=30_000, show_default=True, help="How many games to train on.")
@click.option("--games", default=4_000, show_default=True, help="How many in the tournament.")
def main(hand_size: int, episodes: int, games: int) -> None:
    np.random.seed(0)  # the learners draw from NumPy's own generator
    game = pyspiel.load_game("flowerrules_kota_bunga", {"players": 2, "hand_size": hand_size})
    learner = as_view_bot(train(game, episodes))
    bots = {"learner": learner, "search": search_bot, "greedy": greedy_bot, "random": random_bot}
    rules = kota_bunga.Rules(players=2, hand_size=hand_size)
    print(playtest.run(rules, bots, games=games, workers=1))

    gain = exploitability.exploitability(game, Greedy(game, [0, 1]))
    win_rate = 0.5 + gain  # over both seats, two equal players each win half of the games
    print(f"\nThe greedy bot's exploitability is {gain:.4f}: a best response wins {win_rate:.1%}.")


if __name__ == "__main__":
    main()
