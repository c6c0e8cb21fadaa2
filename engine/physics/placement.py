"""Derives an entity's GridCell from its Position, and makes the place of a Static one read-only."""

from collections.abc import Collection
from math import floor
from typing import Any

from engine.ecs import Components, World, whole_number
from engine.ecs.stand_ins import set_read_only
from engine.errors import PlayfieldError
from engine.plugin import Plugin
from engine.space.colliders import UNSTRETCHED, Collider
from engine.space.grid import Area, Grid, GridCell
from engine.space.position import Point, Position, Static, Velocity

plugin = Plugin("engine placement")

FIXED = "A Static entity's Position, GridCell and Collider are fixed. Use world.add to give it a new one."


class LiveCell(GridCell):
    """Stands in for an entity's GridCell. It reads the cell off the Position, and an assignment moves the Position."""

    __slots__ = ("grid", "position")
    _is_fixed = True  # so snapshots need not watch it
    __class__ = GridCell  # type: ignore[assignment]

    def __init__(self, position: Position, grid: Grid) -> None:
        self.position, self.grid = position, grid

    @property
    def col(self) -> int:
        return floor(self.position.x / self.grid.cell_width)

    @col.setter
    def col(self, col: int) -> None:
        self.position.x = (whole_number(col, "GridCell.col") + 0.5) * self.grid.cell_width

    @property
    def row(self) -> int:
        return floor(self.position.y / self.grid.cell_height)

    @row.setter
    def row(self, row: int) -> None:
        self.position.y = (whole_number(row, "GridCell.row") + 0.5) * self.grid.cell_height

    def __reduce_ex__(self, protocol: object) -> tuple[Any, ...]:
        return GridCell, self.pair  # a copy is a plain cell


@plugin.adapter(Position, GridCell, Collider, Area, Velocity, Static, Grid)
def bind_place(world: World, parts: Components, named: Collection[type]) -> Components:
    on_the_grid = GridCell in parts or (Area in parts and Position in parts)
    derived = _bind_cell(world[Grid], parts, named) if on_the_grid else {}
    if Static in parts or Static in named:
        for part in filter(None, (derived.get(Position, parts.get(Position)), parts.get(Collider))):
            set_read_only(part, FIXED if Static in parts else "")
    return derived


def _bind_cell(grid: Grid, parts: Components, named: Collection[type]) -> Components:
    """Returns the entity's LiveCell and its Position, where either is new."""
    cell, old = parts.get(GridCell), parts.get(Position)
    if old is None and isinstance(cell, LiveCell):
        raise PlayfieldError("A GridCell is derived from the Position. Remove the GridCell first.")
    if cell is None and GridCell in named:
        raise PlayfieldError("An Area counts from its GridCell. Remove the Area first.")
    position = _true_position(grid, parts, named)
    derived: Components = {} if position is old else {Position: position}
    if isinstance(cell, LiveCell) and cell.grid is grid:
        cell.position = position  # so that a loop which holds this cell still sees the truth
    else:
        derived[GridCell] = LiveCell(position, grid)
    return derived


def _true_position(grid: Grid, parts: Components, named: Collection[type]) -> Position:
    """Decides between an entity's Position and its GridCell. `named` has the kinds that the caller gave or removed."""
    position: Position | None = parts.get(Position)
    if position and GridCell not in parts:
        return position
    cell, lives_on_the_grid = parts[GridCell], Velocity not in parts
    if position is None or (GridCell in named and Position not in named):
        return grid.centre(cell)
    if lives_on_the_grid and (Position in named or Velocity in named):  # the entity was moved, or has stopped
        return position if Area in parts else grid.centre(grid.cell_at(position))
    is_bound = isinstance(cell, LiveCell) and cell.grid is grid
    if lives_on_the_grid and not is_bound and grid.cell_at(position) != cell:  # a prefab's cell, or a new Grid
        return grid.centre(cell)
    return position


def stretch_of(area: Area | None, cell: GridCell | None) -> Point:
    """How far an Area reaches beyond its first cell, in pixels."""
    if area is None or not isinstance(cell, LiveCell):
        return UNSTRETCHED
    return (area.cols - 1) * cell.grid.cell_width, (area.rows - 1) * cell.grid.cell_height
