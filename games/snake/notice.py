"""A line of text on the board, which keeps out of the snakes' way."""

from dataclasses import dataclass

from engine import Box, Grid, GridCell, Layer, OnScreen, Position, Text, World
from games.snake.head import Head

VIEW = (40, 30)  # the most cells in sight. A bigger map scrolls
LETTER_WIDTH = 6


@dataclass(slots=True)
class Notice:
    """It goes when the snakes start to move."""


def show_notice(world: World, text: str, colour: str = "white") -> None:
    """Shows it along the bottom row, or along the top if a head is near the bottom."""
    grid = world[Grid]
    cols, rows = min(grid.cols, VIEW[0]), min(grid.rows, VIEW[1])
    low = any(cell.row >= grid.rows - 2 for _, (_, cell) in world.query(Head, GridCell))
    at = Position(cols * grid.cell_width / 2, (0.5 if low else rows - 0.5) * grid.cell_height)
    backing = Box(LETTER_WIDTH * (len(text) + 2), grid.cell_height - 2, "#0d0e1a", layer=Layer.TOP, alpha=0.8)
    world.spawn(Notice(), OnScreen(), at, backing, Text(text, colour, layer=Layer.TOP))
