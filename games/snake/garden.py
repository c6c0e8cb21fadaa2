"""The ground that the snake crosses: its walls and its edges."""

from dataclasses import dataclass

from engine import Area, Deadly, Grid, GridCell, Heading, Lasts, Layer, Plugin, Sprite, Static, World
from games.snake.settings import Settings

plugin = Plugin("garden")


@dataclass(slots=True)
class Wall:
    pass


plugin.prefab(
    "wall", Wall(), Sprite("wall", Layer.SCENERY), GridCell(), Area(), Static(), Deadly("You hit a wall."), Lasts.LEVEL
)
plugin.symbol("#", "wall")


def next_cell(world: World, cell: GridCell, heading: Heading) -> GridCell:
    """The cell that a step leads to. At an edge this cell is off the board, unless the edges wrap."""
    return world[Grid].wrap(cell.ahead(heading)) if world[Settings].wrap else cell.ahead(heading)
