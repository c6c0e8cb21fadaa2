"""The ground that the snake crosses: its lawn, its walls and its edges."""

from dataclasses import dataclass

from engine import (
    Area,
    Deadly,
    GameStarted,
    Grid,
    GridCell,
    Heading,
    Lasts,
    Layer,
    LevelStarted,
    Plugin,
    Sprite,
    Static,
    World,
)
from games.snake.settings import Settings

plugin = Plugin("garden")

Cell = tuple[int, int]


@dataclass(slots=True)
class Wall:
    pass


@dataclass(slots=True)
class Lawn:
    """Only shows where the cells are. Its glyph is that of an empty cell, so no map has it."""


plugin.prefab(
    "wall", Wall(), Sprite("wall", Layer.SCENERY), GridCell(), Area(), Static(), Deadly("You hit a wall."), Lasts.LEVEL
)
plugin.symbol("#", "wall")


def next_cell(world: World, cell: GridCell, heading: Heading) -> GridCell:
    """Where a step leads. That is off the board at an edge, unless the edges wrap."""
    grid, ahead = world[Grid], cell.ahead(heading)
    return GridCell(ahead.col % grid.cols, ahead.row % grid.rows) if world[Settings].wrap else ahead


@plugin.on(GameStarted)
def sow_lawn(world: World, _: GameStarted) -> None:
    """Before any map is laid out, because the older lies under the newer."""
    world.spawn(Lawn(), Sprite("lawn", Layer.SCENERY), GridCell(), Static(), Lasts.GAME)


@plugin.on(LevelStarted)
def spread_lawn(world: World, _: LevelStarted) -> None:
    grid = world[Grid]
    for lawn, _parts in world.query(Lawn):
        world.add(lawn, Area(grid.cols, grid.rows))
