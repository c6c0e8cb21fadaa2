"""A game with an agent for each player, for PettingZoo."""

from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Discrete
from pettingzoo import ParallelEnv

from engine.errors import unknown
from engine.files import FilePath
from engine.game.game import Game
from engine.gym.episode import Episode
from engine.gym.options import EnvOptions
from engine.render.raster.pixel_array import Pixels
from engine.sim.simulation import Simulation

ByAgent = dict[str, Any]


class ParallelPlayfieldEnv(ParallelEnv):  # type: ignore[misc]
    """All agents see the same board, and each is rewarded with its own player's score."""

    def __init__(self, game: FilePath | Game, **options: Any) -> None:
        self._episode = episode = Episode(EnvOptions.of(game, options))
        self.metadata = episode.metadata | {"name": f"playfield_{episode.sim.setup.game.name}"}
        self.render_mode = episode.options.render_mode
        self.combinations, self.legend = episode.combinations, episode.observer.legend
        self.possible_agents = [f"player_{number}" for number in range(1, episode.agents + 1)]
        self.agents: list[str] = []
        self.action_spaces = {agent: Discrete(len(self.combinations)) for agent in self.possible_agents}
        self.observation_spaces = dict.fromkeys(self.possible_agents, episode.observer.space)
        self.state_space = episode.observer.space
        self._dice = np.random.default_rng()

    @property
    def sim(self) -> Simulation:
        return self._episode.sim

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: object = None) -> tuple[ByAgent, ByAgent]:
        """PettingZoo asks that any `options` be accepted. None has a meaning here."""
        self._dice = self._dice if seed is None else np.random.default_rng(seed)
        self._episode.restart(int(self._dice.integers(10**9) if seed is None else seed), self._dice)
        self.agents = list(self.possible_agents)
        return self._observations(), self._infos()

    def step(self, actions: ByAgent) -> tuple[ByAgent, ByAgent, ByAgent, ByAgent, ByAgent]:
        """An agent that is left out presses nothing."""
        if not self.agents:
            raise ResetNeeded("Call reset() before step().")
        if strangers := actions.keys() - set(self.agents):
            raise unknown("agent", strangers.pop(), self.agents)
        episode, agents, before = self._episode, self.agents, self.sim.scores
        bonus = episode.play(tuple(episode.checked(actions.get(agent, 0)) for agent in agents))
        gains = zip(agents, before, self.sim.scores, strict=True)
        rewards, is_over = {agent: float(new - old + bonus) for agent, old, new in gains}, self.sim.status != "playing"
        self.agents = [] if is_over else agents
        return (
            self._observations(),
            rewards,
            dict.fromkeys(agents, is_over),
            dict.fromkeys(agents, False),
            self._infos(),
        )

    def state(self) -> Pixels:
        return self._episode.observer.observe()

    def render(self) -> Any:
        return self._episode.observer.rgb() if self.render_mode else None

    def _observations(self) -> ByAgent:
        seen = self.state()
        return {agent: seen.copy() for agent in self.possible_agents}

    def _infos(self) -> ByAgent:
        return {agent: self._episode.info() for agent in self.possible_agents}
