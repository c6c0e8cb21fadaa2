"""The ground that the snake crosses: its walls, its edges and its portals."""

from collections.abc import Iterable
from dataclasses import dataclass

from engine import (
    Area,
    Cell,
    Deadly,
    Entity,
    Grid,
    GridCell,
    Heading,
    Lasts,
    Layer,
    Plugin,
    Sprite,
    Static,
    World,
    found_at,
    occupants,
)
from games.snake.settings import Settings

plugin = Plugin("garden")


@dataclass(slots=True)
class Wall:
    pass


@dataclass(slots=True)
class Prop:
    """Takes up its cell without being deadly, so that nothing else appears there."""


@dataclass(frozen=True, slots=True)
class Portal:
    """A head that goes in comes out in the cell `to`, on the same move and heading the same way."""

    to: Cell


plugin.prefab(
    "wall", Wall(), Sprite("wall", Layer.SCENERY), GridCell(), Area(), Static(), Deadly("You hit a wall."), Lasts.LEVEL
)
plugin.symbol("#", "wall")
plugin.describe("wall", "Deadly to run into.", group="Tiles")


def next_cell(world: World, cell: GridCell, heading: Heading) -> GridCell:
    """The cell that a step leads to. At an edge this cell is off the board, unless the edges wrap."""
    return world[Grid].wrap(cell.ahead(heading)) if world[Settings].wrap else cell.ahead(heading)


def landing(world: World, cell: GridCell) -> GridCell:
    """Where a head that enters this cell ends its move."""
    return next((GridCell(*world.get(portal, Portal).to) for portal in found_at(world, cell, Portal)), cell)


def join_by_portal(world: World, one: Entity, other: Entity) -> None:
    world.add(one, Portal(world.get(other, GridCell).pair))
    world.add(other, Portal(world.get(one, GridCell).pair))


def neighbours(world: World, cell: Cell) -> list[Cell]:
    """The cells of the board that are one step away."""
    cells = (next_cell(world, GridCell(*cell), way) for way in Heading)
    return [each.pair for each in cells if world[Grid].contains(each)]


def reachable(world: World, start: Cell, cells: Iterable[Cell]) -> list[Cell]:
    """Those of the cells that no wall shuts off from the start."""
    walls, found, frontier = occupants(world, Wall), {start}, [start]
    portals = {cell.pair: portal.to for _, (portal, cell) in world.query(Portal, GridCell)}
    while frontier:
        for entered in neighbours(world, frontier.pop()):
            if entered not in walls and (cell := portals.get(entered, entered)) not in found:
                found.add(cell)
                frontier.append(cell)
    return [cell for cell in cells if cell in found]


def steps_between(one: Cell, other: Cell) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])
