"""Which part of the playfield is in sight."""

from engine.ecs import World
from engine.space.grid import Grid
from engine.space.position import Position
from engine.systems.damage import Player


def focus_of(world: World) -> Position:
    return world.single(Player, Position) if world.count(Player, Position) else Position()


def in_sight(world: World, view: tuple[int, int] | None) -> tuple[range, range]:
    """The columns and rows around the Player."""
    grid = world[Grid]
    focus, (cols, rows) = grid.cell_at(focus_of(world)), view or (grid.cols, grid.rows)
    return _span(focus.col, cols, grid.cols), _span(focus.row, rows, grid.rows)


def _span(focus: int, most: int, extent: int) -> range:
    start = max(min(focus - most // 2, extent - most), 0)
    return range(start, min(start + most, extent))
