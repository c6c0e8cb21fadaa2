"""Every installed game as a Gymnasium environment: `gymnasium.make("engine.gym:Playfield/NAME-v0")`."""

import re
from collections.abc import Mapping, Sequence
from importlib.metadata import entry_points
from math import gcd
from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Box, Discrete
from numpy.typing import NDArray

from engine.errors import PlayfieldError, match
from engine.files import FilePath
from engine.game.game import Game
from engine.game.importing import GROUP
from engine.game.settings import plain
from engine.game.setup import choose
from engine.plugin import Plugin
from engine.render.image import render_field
from engine.sim.observation import GridObserver
from engine.sim.simulation import Simulation
from engine.space.grid import Grid
from engine.systems.camera import in_sight
from engine.systems.controls import Input
from engine.systems.outcome import Progress
from engine.systems.scoring import Score

Pixels = NDArray[np.uint8]

FINEST = 8  # pixels to a square of the grid, where things move by less than a cell


class PlayfieldEnv(gymnasium.Env[Pixels, np.int64]):
    """A step is `frameskip` ticks, an action is one of the mode's combinations, and the reward is the score gained."""

    metadata: dict[str, Any] = {"render_modes": ["rgb_array"], "render_fps": 60}  # noqa: RUF012 - as Gymnasium has it

    def __init__(
        self,
        game: FilePath | Game,
        *,
        mode: str | None = None,
        difficulty: str = "normal",
        settings: Mapping[str, object] | None = None,
        level: int | FilePath | None = None,
        mods: Sequence[FilePath | Plugin] = (),
        obs_type: str = "grid",
        frameskip: int = 1,
        render_mode: str | None = None,
    ) -> None:
        if type(plain(frameskip)) is not int or frameskip < 1:
            raise PlayfieldError(f"frameskip must be a whole number from 1 up, not {frameskip!r}.")
        self._setup = choose(game, mode=mode, difficulty=difficulty, settings=settings, level=level, mods=mods)
        self._skipped, self._as_grid = range(1, frameskip), match("obs_type", obs_type, ("grid", "rgb")) == "grid"
        self.render_mode = render_mode and match("render_mode", render_mode, self.metadata["render_modes"])
        self.metadata = self.metadata | {"render_fps": max(self._setup.mode.tick_rate // frameskip, 1)}
        self.sim = Simulation(self._setup)
        self.combinations = self._setup.mode.combinations
        self.action_space = Discrete(len(self.combinations))
        self._inputs = [[self._input(before, now) for now in self.combinations] for before in self.combinations]
        self._last: int | None = None  # the action of the step before

        frame = self.sim.frame()
        (wide, high), self._size = frame.cell, self._largest_view()
        square = (gcd(wide, FINEST), gcd(high, FINEST)) if frame.smooth else frame.cell
        self._observer = GridObserver(list(self.sim.world.prefabs), self.sim.assets.symbols, square)
        self.legend = self._observer.names  # what each number of a grid stands for
        self._shape = self._size[1] // square[1], self._size[0] // square[0]
        if self._as_grid:
            self.observation_space = Box(0, min(max(len(self.legend) - 1, 1), 255), self._shape, np.uint8)
        else:
            self.observation_space = Box(0, 255, self._picture().shape, np.uint8)

    def _input(self, before: tuple[str, ...], now: tuple[str, ...]) -> Input:
        """Like a button, an action that goes on from the step before is held and not pressed again, except in turns."""
        fresh = now if self._setup.mode.turn_based else tuple(action for action in now if action not in before)
        return Input(fresh, now if fresh != now else ())

    def _largest_view(self) -> tuple[int, int]:
        """In pixels, over all the levels that may come, so that the shape of an observation never changes."""
        setup, mode = self._setup, self._setup.mode
        last = setup.last_level + setup.flow.endless  # the levels after the last are all alike
        grids = [setup.grid_for(setup.level(each)) for each in range(setup.first_level, last + 1)]
        grids.append(self.sim.world[Grid])
        cols, rows = max(grid.cols for grid in grids), max(grid.rows for grid in grids)
        most_cols, most_rows = mode.view or (cols, rows)
        return min(cols, most_cols) * grids[-1].cell_width, min(rows, most_rows) * grids[-1].cell_height

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Pixels, dict[str, Any]]:
        """With a seed, it is the game that `engine.start` gives for that seed."""
        if options:
            raise PlayfieldError(f"reset takes no options. Give {', '.join(options)} to gymnasium.make.")
        super().reset(seed=seed)
        self.sim.restart(int(self.np_random.integers(10**9)) if seed is None else seed)
        self._last = 0
        return self._observe(), self._info()

    def step(self, action: np.int64 | int) -> tuple[Pixels, float, bool, bool, dict[str, Any]]:
        sim, inputs, action = self.sim, self._inputs, action if type(action) is int else plain(action)
        if type(action) is not int or not 0 <= action < len(inputs):
            raise PlayfieldError(f"An action is a whole number from 0 to {len(inputs) - 1}, not {action!r}.")
        if self._last is None:
            raise ResetNeeded("Call reset() before step().")
        before = sim.world[Score].points
        sim.play(inputs[self._last][action])
        for _ in self._skipped:
            sim.play(inputs[action][action])
        self._last, info = action, self._info()
        return self._observe(), float(sim.world[Score].points - before), info["status"] != "playing", False, info

    def _info(self) -> dict[str, Any]:
        progress = self.sim.world[Progress]
        return {"lives": progress.lives, "level": progress.level, "status": progress.status}

    def render(self) -> Any:
        return self._picture() if self.render_mode else None

    def _observe(self) -> Pixels:
        if not self._as_grid:
            return self._picture()
        cells, cols = self._observer.observe(self.sim.world)
        whole: Pixels = np.ndarray(shape := (len(cells) // cols, cols), np.uint8, cells)
        if shape == self._shape:
            return whole
        (x, y), _ = in_sight(self.sim.world, self._setup.mode.view)
        left, top = max(int(x // self._observer.square[0]), 0), max(int(y // self._observer.square[1]), 0)
        part, padded = whole[top : top + self._shape[0], left : left + self._shape[1]], np.zeros(self._shape, np.uint8)
        padded[: part.shape[0], : part.shape[1]] = part
        return padded

    def _picture(self) -> Pixels:
        zoom = self._setup.mode.zoom
        return np.array(render_field(self.sim.frame(), self._size[0] // zoom, self._size[1] // zoom))


for _name in entry_points(group=GROUP).names:
    gymnasium.register(
        f"Playfield/{re.sub(r'[^A-Za-z0-9]', '', _name.title())}-v0",
        "engine.gym:PlayfieldEnv",
        kwargs={"game": _name},
        disable_env_checker=True,
        order_enforce=False,  # `step` refuses to run before a reset, which is quicker than Gymnasium's wrapper for that
    )
