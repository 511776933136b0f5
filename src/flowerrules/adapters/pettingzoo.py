"""Either game as a PettingZoo AEC environment. Needs the extra ``pettingzoo``."""

from collections.abc import Mapping
from typing import Any, NamedTuple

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
    """PettingZoo's wrapper that refuses calls before ``reset``, with a faster ``last``."""

    def last(self, observe: bool = True) -> object:
        """A shortcut: the inherited method fetches five attributes through the slow wrapper."""
        return self.env.last(observe) if self._has_reset else super().last(observe)

    def __str__(self) -> str:
        return str(self.env)


class _CachedView(NamedTuple):
    state: State
    agent: str
    view: View


class _Environment(AECEnv):  # type: ignore[misc]
    """The environment. It keeps the game's state in ``table``, since ``state`` is a method."""

    def __init__(self, rules: Rules, max_moves: int, render_mode: str | None) -> None:
        super().__init__()
        self.rules = as_rules(rules)
        self.max_moves = require_int(max_moves, "max_moves", 1)
        if render_mode not in (None, "ansi", "human"):
            raise InvalidSetupError(
                f"render_mode must be ansi or human, not {brief_repr(render_mode)}"
            )
        self.render_mode = render_mode
        self.metadata = {
            "name": f"flowerrules_{self.game.ID.replace('-', '_')}_v0",
            "render_modes": ["ansi", "human"],
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(rules.players)]
        self.seeded = False  # whether reset() has ever been given a seed
        self._cached_view: _CachedView | None = None  # observe() and step() ask for the same one
        actions = encoding.action_count(rules)
        size = sum(encoding.layout_of(rules).values())
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (size,), np.float32),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }

    def __setstate__(self, fields: dict[str, Any]) -> None:
        self.__dict__.update(fields)
        # An older pickle lacks this field, and goes on with the generator that it holds.
        self.seeded = fields.get("seeded", True)
        self._cached_view = None

    @property
    def game(self) -> EitherGame:  # not stored, since a module can't be pickled or copied
        return game_of(self.rules)

    def _require_agent(self, agent: str) -> str:
        if not isinstance(agent, str) or agent not in self.possible_agents:
            known = ", ".join(self.possible_agents)
            raise InvalidSetupError(f"the agent must be one of {known}, not {brief_repr(agent)}")
        return agent

    def observation_space(self, agent: str) -> spaces.Space:
        return self.observation_spaces[self._require_agent(agent)]

    def action_space(self, agent: str) -> spaces.Space:
        return self.action_spaces[self._require_agent(agent)]

    @property
    def state_space(self) -> spaces.Box:
        size = sum(encoding.layout_of(self.rules).values()) + 1  # a seat's observation and place
        return spaces.Box(0, 1, (self.rules.players * size,), np.float32)

    def reset(self, seed: int | None = None, options: object = None) -> None:
        start = options.get("state") if isinstance(options, Mapping) else None
        if start is not None:
            self._require_playable(start)
        # Until a seed is given, each game gets a fresh random one. So copies of an environment
        # get different deals.
        if seed is not None or not self.seeded:
            self.rng = generator(read_seed(seed), "episodes", 0)
            self.seeded = seed is not None
        self.agents = list(self.possible_agents)
        self.moves = 0
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, object]] = {agent: {} for agent in self.agents}
        if start is None:
            start = self.game.new_game(self.rules, self.rng)
        self._advance_to(start)

    def _require_playable(self, start: State) -> None:
        self.game.validate(start)
        if start.rules != self.rules:
            raise InvalidSetupError(
                f"the state has {start.rules}, but the environment {self.rules}"
            )
        if self.game.to_act(start) is None:
            raise InvalidSetupError("the state's game is over, so no agent could act")

    def _advance_to(self, state: State) -> None:
        """Go on from ``state``, and resolve chance until an agent is to act or the game ends."""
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
        cached = self._cached_view
        if cached is None or cached.state is not self.table or cached.agent is not agent:
            seat = self.possible_agents.index(self._require_agent(agent))
            cached = _CachedView(self.table, agent, self.game.view(self.table, seat))
            self._cached_view = cached
        return cached.view

    def observe(self, agent: str) -> dict[str, np.ndarray]:
        view = self.view(agent)
        mask = np.zeros(self.action_spaces[agent].n, np.int8)
        for number in encoding.legal_numbers(view):
            mask[number] = 1
        observation = np.frombuffer(encoding.observation(view), np.float32)
        return {"observation": observation, "action_mask": mask}

    def state(self) -> np.ndarray:
        """Every agent's observation, and then their places. It holds all the hands."""
        observations = [encoding.observation(self.view(agent)) for agent in self.possible_agents]
        places = [(place or 0) / self.rules.players for place in self.game.places(self.table)]
        return np.concatenate([*observations, places], dtype=np.float32)

    def step(self, action: int) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        game = self.game
        move = encoding.action_of(self.view(agent), action)
        self._advance_to(game.apply(self.table, move))
        self.moves += 1
        if game.to_act(self.table) is None:
            self.rewards = dict(zip(self.agents, rewards(self.table), strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        elif self.moves >= self.max_moves:
            self.truncations = dict.fromkeys(self.agents, True)

    def render(self) -> str | None:
        text = render.text(self.game.view(self.table, None), names=self.possible_agents)
        if self.render_mode == "human":
            print(text, end="\n\n")
        return text if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release, but PettingZoo requires ``close`` along with ``render``."""
