"""A line of text on the board, which hides nothing that the player needs to see."""

from dataclasses import dataclass

from engine import Box, Grid, GridCell, Layer, OnScreen, Plugin, Position, Text, World, occupants
from games.snake.apple import Apple
from games.snake.body import Body
from games.snake.garden import Prop
from games.snake.head import Head

plugin = Plugin("notice")

VIEW = (40, 30)  # the most cells in sight. A bigger map scrolls
LETTER_WIDTH = 6


@dataclass(slots=True)
class Notice:
    """It goes when the snakes start to move."""


@dataclass(frozen=True, slots=True)
class Announced:
    """An event, so that the notice is placed only once the snakes and apples of a new board are."""

    text: str
    colour: str = "white"


@plugin.on(Announced)
def show_notice(world: World, news: Announced) -> None:
    """Shows it on the lowest clear row, or on the highest if a head is near the bottom."""
    world.deliver()  # a new apple may yet bring something with it
    grid = world[Grid]
    cols, rows = min(grid.cols, VIEW[0]), min(grid.rows, VIEW[1])
    x, width = cols * grid.cell_width / 2, LETTER_WIDTH * (len(news.text) + 2)
    reach = width / 2 + grid.cell_width  # a terminal's letters are wider
    things = (cell for kind in (Head, Body, Apple, Prop) for cell in occupants(world, kind))
    taken = {row for col, row in things if abs(grid.centre(GridCell(col, row)).x - x) < reach}
    low = any(cell.row >= grid.rows - 2 for _, (_, cell) in world.query(Head, GridCell))
    row = min(range(rows), key=lambda row: (row in taken, row if low else -row))
    backing = Box(width, grid.cell_height - 2, "#0d0e1a", layer=Layer.TOP, alpha=0.8)
    words = Text(news.text, news.colour, layer=Layer.TOP)
    world.spawn(Notice(), OnScreen(), Position(x, (row + 0.5) * grid.cell_height), backing, words)
