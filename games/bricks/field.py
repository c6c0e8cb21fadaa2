"""The playfield: a wall at the top, and open space below it."""

from dataclasses import replace

from engine import Grid

GRID = Grid(10, 25, 32, 16)
OPEN_ROWS = 13  # the fewest below a map
FEWEST_COLS = 2  # wider than the paddle


def fit(wall: Grid) -> Grid:
    return replace(wall, cols=max(wall.cols, FEWEST_COLS), rows=max(wall.rows + OPEN_ROWS, GRID.rows))
