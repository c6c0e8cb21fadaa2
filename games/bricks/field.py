"""The playfield: a wall at the top, and open space below it."""

from dataclasses import replace

from engine import Grid, Position, World, show_text

GRID = Grid(10, 25, 32, 16)
OPEN_ROWS = 13  # the fewest empty rows that are added below a map
FEWEST_COLS = 2  # keeps the playfield wider than the paddle


def fit(wall: Grid) -> Grid:
    return replace(wall, cols=max(wall.cols, FEWEST_COLS), rows=max(wall.rows + OPEN_ROWS, GRID.rows))


def announce(world: World, news: str) -> None:
    """Shows a message just above the paddle. Among the bricks, the text would be unreadable and would hide the ball."""
    grid = world[Grid]
    show_text(world, news, Position(grid.width / 2, grid.height - 48))
