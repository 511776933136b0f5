"""Either game as a PettingZoo AEC environment. Needs the extra ``pettingzoo``."""

from itertools import chain
from random import Random
from typing import Any

from flowerrules import render
from flowerrules.adapters.encoding import action_from_number, encoding_of, legal_numbers
from flowerrules.core.actors import CHANCE
from flowerrules.core.errors import InvalidSetupError
from flowerrules.core.extras import needs_extra
from flowerrules.core.game import AnyGame
from flowerrules.core.inputs import show, whole
from flowerrules.core.seeds import generator, read_seed
from flowerrules.games import game_of
from flowerrules.payoffs import rewards

with needs_extra("pettingzoo"):
    import numpy as np
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper

__all__ = ["env"]


def env(rules: Any, *, max_moves: int = 1_000, render_mode: str | None = None) -> Any:
    """An AEC environment for these rules. It resolves chance itself.

    All agents are truncated once they have taken ``max_moves`` actions between them.
    ``render_mode`` is ``"ansi"`` or ``"human"``, and shows what a spectator sees. An illegal
    action raises one of our errors and changes nothing.
    """
    return OrderEnforcingWrapper(_Environment(rules, max_moves, render_mode))


class _Environment(AECEnv):  # type: ignore[misc]
    seeded = True  # a pickle without this field goes on with the generator that it holds

    def __init__(self, rules: Any, max_moves: int, render_mode: str | None) -> None:
        super().__init__()
        self.rules, count = rules, encoding_of(rules).action_count(rules)
        self.max_moves, self.render_mode = whole(max_moves, "max_moves", 1), render_mode
        if render_mode not in (None, "ansi", "human"):
            raise InvalidSetupError(f"render_mode must be ansi or human, not {show(render_mode)}")
        name = f"flowerrules_{self.game.ID.replace('-', '_')}_v0"
        self.metadata = {
            "name": name,
            "render_modes": ["ansi", "human"],
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(rules.players)]
        self.seeded = False
        size = len(self._features(self.game.view(self.game.new_game(rules, Random(0)), 0)))
        self.action_spaces = {agent: spaces.Discrete(count) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (size,), np.float32),
                action_mask=spaces.Box(0, 1, (count,), np.int8),
            )
            for agent in self.possible_agents
        }

    @property
    def game(self) -> AnyGame:  # not stored, since a module can't be pickled or copied
        return game_of(self.rules)

    def _known(self, agent: str) -> str:
        if not isinstance(agent, str) or agent not in self.possible_agents:
            known = ", ".join(self.possible_agents)
            raise InvalidSetupError(f"the agent must be one of {known}, not {show(agent)}")
        return agent

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[self._known(agent)]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[self._known(agent)]

    def reset(self, seed: int | None = None, options: object = None) -> None:
        # Until a seed is given each game draws its own, so that copies of this deal apart.
        if seed is not None or not self.seeded:
            self.rng = generator(read_seed(seed), "episodes", 0)
            self.seeded = seed is not None
        self.agents, self.moves = list(self.possible_agents), 0
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._arrive(self.game.new_game(self.rules, self.rng))

    def _arrive(self, state: Any) -> None:
        while (actor := self.game.to_act(state)) is CHANCE:
            state = self.game.apply(state, self.game.sample_chance(state, self.rng))
        self.table = state
        if actor is not None:
            self.agent_selection = self.possible_agents[actor]
        if self.render_mode == "human":
            self.render()

    def _view(self, agent: str) -> Any:
        return self.game.view(self.table, self.possible_agents.index(self._known(agent)))

    def _features(self, view: Any) -> Any:
        return np.fromiter(chain(*encoding_of(self.rules).observation(view).values()), np.float32)

    def observe(self, agent: str) -> dict[str, Any]:
        view, mask = self._view(agent), np.zeros(self.action_space(agent).n, np.int8)
        mask[legal_numbers(view)] = 1
        return {"observation": self._features(view), "action_mask": mask}

    def step(self, action: Any) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        self._arrive(self.game.apply(self.table, action_from_number(self._view(agent), action)))
        self.moves += 1
        if self.game.winners(self.table):
            self.rewards = dict(zip(self.agents, rewards(self.table), strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        elif self.moves >= self.max_moves:
            self.truncations = dict.fromkeys(self.agents, True)

    def render(self) -> str | None:
        table = render.text(self.game.view(self.table, None), names=self.possible_agents)
        if self.render_mode == "human":
            print(table, end="\n\n")
        return table if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release, but PettingZoo wants this of whatever renders."""
