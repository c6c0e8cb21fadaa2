"""One agent's game, for Gymnasium."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium.spaces import Discrete

from engine.errors import PlayfieldError
from engine.files import FilePath
from engine.game.game import Game
from engine.gym.episode import Episode
from engine.gym.options import RENDER_MODES, EnvOptions
from engine.render.raster.pixel_array import Pixels
from engine.sim.simulation import Simulation
from engine.systems.score import Score


class PlayfieldEnv(gymnasium.Env[Pixels, np.int64]):
    """A step is `frameskip` ticks, an action is one of the mode's combinations, and the reward is the score gained."""

    metadata: dict[str, Any] = {"render_modes": RENDER_MODES, "render_fps": 60}  # noqa: RUF012 - as Gymnasium has it

    def __init__(self, game: FilePath | Game, **options: Any) -> None:
        self._episode = episode = Episode(EnvOptions.of(game, options), agents=1)
        self.metadata, self.render_mode = episode.metadata, episode.options.render_mode
        self.combinations, self.legend = episode.combinations, episode.observer.legend
        self.action_space, self.observation_space = Discrete(len(self.combinations)), episode.observer.space

    @property
    def sim(self) -> Simulation:
        return self._episode.sim

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Pixels, dict[str, Any]]:
        """With a seed, it is the game that `engine.start` gives for that seed."""
        if options:
            raise PlayfieldError(f"reset takes no options. Give {', '.join(options)} to gymnasium.make.")
        super().reset(seed=seed)
        self._episode.restart(int(self.np_random.integers(10**9)) if seed is None else seed, self.np_random)
        return self._episode.observer.observe(), self._episode.info()

    def step(self, action: np.int64 | int) -> tuple[Pixels, float, bool, bool, dict[str, Any]]:
        episode, world = self._episode, self._episode.sim.world
        before = world[Score].points
        bonus, info = episode.play((episode.checked(action),)), episode.info()
        reward = float(world[Score].points - before + bonus)
        return episode.observer.observe(), reward, info["status"] != "playing", False, info

    def render(self) -> Any:
        return self._episode.observer.rgb() if self.render_mode else None
