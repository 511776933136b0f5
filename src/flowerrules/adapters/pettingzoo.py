"""Either game as a PettingZoo AEC environment. Needs the extra ``pettingzoo``."""

from collections.abc import Mapping
from typing import Any, cast

from flowerrules import render
from flowerrules._games import EitherGame, Rules, State, View, as_rules, game_of
from flowerrules._games.payoffs import rewards
from flowerrules.adapters import encoding
from flowerrules.core.actors import CHANCE
from flowerrules.core.arguments import brief_repr, require_int
from flowerrules.core.errors import InvalidSetupError, needs_extra
from flowerrules.core.seeds import generator, read_seed

with needs_extra("pettingzoo"):
    import numpy as np
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper

__all__ = ["env"]


def env(rules: Rules, *, max_moves: int = 1_000, render_mode: str | None = None) -> AECEnv:
    """An AEC environment for these rules. It resolves chance itself.

    All agents are truncated once they have taken ``max_moves`` actions between them.
    ``render_mode`` is ``"ansi"`` or ``"human"``, and shows what a spectator sees. An illegal
    action raises one of our errors and changes nothing.
    """
    return _InOrder(_Environment(rules, max_moves, render_mode))


class _InOrder(OrderEnforcingWrapper):  # type: ignore[misc]
    def last(self, observe: bool = True) -> object:
        """Asked of the wrapper, each of its five parts would take the slow way through it."""
        return self.env.last(observe) if self._has_reset else super().last(observe)

    def __str__(self) -> str:
        return str(self.env)


class _Environment(AECEnv):  # type: ignore[misc]
    seeded = True  # a pickle without this field goes on with the generator that it holds
    _latest: tuple[object, str, Any] = (None, "", None)  # a state, an agent and its view

    def __init__(self, rules: Rules, max_moves: int, render_mode: str | None) -> None:
        super().__init__()
        self.rules, count = rules, encoding.action_count(as_rules(rules))
        self.max_moves, self.render_mode = require_int(max_moves, "max_moves", 1), render_mode
        if render_mode not in (None, "ansi", "human"):
            raise InvalidSetupError(
                f"render_mode must be ansi or human, not {brief_repr(render_mode)}"
            )
        name = f"flowerrules_{self.game.ID.replace('-', '_')}_v0"
        self.metadata = {
            "name": name,
            "render_modes": ["ansi", "human"],
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(rules.players)]
        self.seeded = False
        size = sum(encoding.layout_of(rules).values())
        self.action_spaces = {agent: spaces.Discrete(count) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (size,), np.float32),
                action_mask=spaces.Box(0, 1, (count,), np.int8),
            )
            for agent in self.possible_agents
        }

    @property
    def game(self) -> EitherGame:  # not stored, since a module can't be pickled or copied
        return game_of(self.rules)

    def _known(self, agent: str) -> str:
        if not isinstance(agent, str) or agent not in self.possible_agents:
            known = ", ".join(self.possible_agents)
            raise InvalidSetupError(f"the agent must be one of {known}, not {brief_repr(agent)}")
        return agent

    def observation_space(self, agent: str) -> spaces.Space:
        return self.observation_spaces[self._known(agent)]

    def action_space(self, agent: str) -> spaces.Space:
        return self.action_spaces[self._known(agent)]

    @property
    def state_space(self) -> spaces.Box:
        size = sum(encoding.layout_of(self.rules).values()) + 1
        return spaces.Box(0, 1, (self.rules.players * size,), np.float32)

    def reset(self, seed: int | None = None, options: object = None) -> None:
        start = options.get("state") if isinstance(options, Mapping) else None
        if start is not None:
            self._require_fit(start)
        # Until a seed is given each game draws its own, so that copies of this deal apart.
        if seed is not None or not self.seeded:
            self.rng = generator(read_seed(seed), "episodes", 0)
            self.seeded = seed is not None
        self.agents, self.moves = list(self.possible_agents), 0
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, object]] = {agent: {} for agent in self.agents}
        self._arrive(self.game.new_game(self.rules, self.rng) if start is None else start)

    def _require_fit(self, start: State) -> None:
        self.game.validate(start)
        if start.rules != self.rules:
            raise InvalidSetupError(
                f"the state has {start.rules}, but the environment {self.rules}"
            )
        if self.game.to_act(start) is None:
            raise InvalidSetupError("the state's game is over, so no agent could act")

    def _arrive(self, state: State) -> None:
        game = self.game
        while (actor := game.to_act(state)) is CHANCE:
            state = game.apply(state, game.sample_chance(state, self.rng))
        self.table = state
        if actor is not None:
            self.agent_selection = self.possible_agents[actor]
        if self.render_mode == "human":
            self.render()

    def view(self, agent: str) -> View:
        """What the agent may know now, as the game's ``View``."""
        if not hasattr(self, "table"):
            raise InvalidSetupError("there is no game to view before reset()")
        state, viewer, view = self._latest  # observe() and step() ask for the same one
        if state is not self.table or viewer is not agent:
            view = self.game.view(self.table, self.possible_agents.index(self._known(agent)))
            self._latest = self.table, agent, view
        return cast(View, view)

    def observe(self, agent: str) -> dict[str, np.ndarray]:
        view, mask = self.view(agent), np.zeros(self.action_spaces[agent].n, np.int8)
        for number in encoding.legal_numbers(view):
            mask[number] = 1
        seen = np.frombuffer(encoding.observation(view), np.float32)
        return {"observation": seen, "action_mask": mask}

    def state(self) -> np.ndarray:
        """Every agent's observation, and then their places. It holds all the hands."""
        seen = [encoding.observation(self.view(agent)) for agent in self.possible_agents]
        places = [(place or 0) / self.rules.players for place in self.game.places(self.table)]
        return np.concatenate([*seen, places], dtype=np.float32)

    def step(self, action: int) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        game = self.game
        self._arrive(game.apply(self.table, encoding.action_of(self.view(agent), action)))
        self.moves += 1
        if game.to_act(self.table) is None:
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
