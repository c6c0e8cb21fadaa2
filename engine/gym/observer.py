"""What an agent sees of a game: a grid of numbers, or pixels."""

from math import gcd

import numpy as np
from gymnasium.spaces import Box

from engine.ecs import Query
from engine.render.raster.pixel_array import ArrayRenderer, Pixels
from engine.sim.observation import GridObserver
from engine.sim.simulation import Simulation
from engine.space.grid import Grid
from engine.space.position import Static
from engine.systems.camera import in_sight

FINEST = 8  # pixels to a square of the grid, where things move by less than a cell
LUMA = np.array([0.299, 0.587, 0.114], np.float32)  # as in ALE's grey screens


class Observer:
    def __init__(self, sim: Simulation, obs_type: str) -> None:
        self._sim, board = sim, sim.board()
        (wide, high), (width, height) = board.cell, _largest_view(sim)
        square = (gcd(wide, FINEST), gcd(high, FINEST)) if board.smooth else board.cell
        self._squares = GridObserver(sim.world.prefabs, sim.assets.symbols, square, sim.setup.mode.players)
        self._shape = height // square[1], width // square[0]
        self._painter = ArrayRenderer(width // board.zoom, height // board.zoom)
        self.legend = self._squares.names  # what each number of a grid stands for
        self.observe = {"grid": self.grid, "rgb": self.rgb, "grayscale": self.grey}[obs_type]
        most = min(max(len(self.legend) - 1, 1), 255) if obs_type == "grid" else 255
        self.space = Box(0, most, self.observe().shape, np.uint8)

    def grid(self) -> Pixels:
        cells, cols = self._squares.observe(self._sim.world)
        whole: Pixels = np.ndarray(shape := (len(cells) // cols, cols), np.uint8, cells)
        if shape == self._shape:
            return whole
        (x, y), _ = in_sight(self._sim.world, self._sim.setup.mode.view_of(None))
        left, top = max(int(x // self._squares.square[0]), 0), max(int(y // self._squares.square[1]), 0)
        part, padded = whole[top : top + self._shape[0], left : left + self._shape[1]], np.zeros(self._shape, np.uint8)
        padded[: part.shape[0], : part.shape[1]] = part
        return padded

    def rgb(self) -> Pixels:
        return self._painter.paint(self._sim.board(), self._sim.world.index(Query, (Static,), ()).rows)

    def grey(self) -> Pixels:
        shades: Pixels = (self.rgb() @ LUMA + 0.5).astype(np.uint8)
        return shades


def _largest_view(sim: Simulation) -> tuple[int, int]:
    """In pixels, over all the levels that may come, so that the shape of an observation never changes."""
    setup, mode = sim.setup, sim.setup.mode
    last = setup.last_level + setup.flow.endless  # the levels after the last are all alike
    grids = [*(setup.grid_for(setup.level(each)) for each in range(setup.first_level, last + 1)), sim.world[Grid]]
    cols, rows = max(grid.cols for grid in grids), max(grid.rows for grid in grids)
    most_cols, most_rows = mode.view_of(None) or (cols, rows)
    width, height = min(cols, most_cols) * grids[-1].cell_width, min(rows, most_rows) * grids[-1].cell_height
    return max(width, sim.frame().size[0]), max(height, sim.frame().size[1])
