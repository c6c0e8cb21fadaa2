"""What is in a cell, and stepping from one cell to the next."""

from collections import defaultdict
from math import floor
from typing import Any

from engine.ecs import Entity, Index, World
from engine.ecs.store import require_kind
from engine.errors import PlayfieldError
from engine.physics.placement import stretch_of
from engine.space.colliders import Collider, shape_at
from engine.space.grid import Area, Cell, Grid, GridCell, Heading
from engine.space.position import OnScreen, Position, Static, Wraps
from engine.space.shapes import SLACK
from engine.space.spatial_hash import SpatialHash


def cells_of(world: World, entity: Entity) -> list[Cell]:
    """The cells that an entity covers, or the one that it is centred in."""
    position = world.maybe(entity, Position)
    return (
        covered_cells(world[Grid], position, world.maybe(entity, Area))
        if position and not world.has(entity, OnScreen)
        else []
    )


def covered_cells(grid: Grid, position: Position, area: Area | None) -> list[Cell]:
    col, row = floor(position.x / grid.cell_width), floor(position.y / grid.cell_height)
    return area.cells(GridCell(col, row)) if area else [(col, row)]


def found_at(world: World, cell: GridCell, trait: type[Any]) -> list[Entity]:
    """The entities with a trait in a cell, in spawn order. It costs nothing for Static ones elsewhere."""
    wanted, index = pair_of(cell), world.index(Occupants, trait)
    found = list(index.static.get(wanted, ()))
    for entity, (at, area) in index.loose.items():
        if wanted in covered_cells(world[Grid], at, area):
            found.append(entity)
    found.sort()
    return found


def count_in_rows(world: World, trait: type[Any], rows: range) -> int:
    """The cells that things with a trait hold in these rows, at a cost that does not grow with the Static ones."""
    index = world.index(Occupants, trait)
    total = sum(map(index.static_by_row.__getitem__, rows))
    for at, area in index.loose.values():
        total += sum(row in rows for _, row in covered_cells(world[Grid], at, area))
    return total


def occupants(world: World, trait: type[Any]) -> dict[Cell, list[Entity]]:
    """Every cell that holds something with a trait, for a system that will ask about many cells."""
    found: dict[Cell, list[Entity]] = {}
    grid, areas = world[Grid], world.count(trait, Area)
    for entity, (_, at) in world.query(trait, Position, without=(OnScreen,)):
        if areas and world.has(entity, Area):
            for cell in cells_of(world, entity):
                found.setdefault(cell, []).append(entity)
        else:
            found.setdefault((floor(at.x / grid.cell_width), floor(at.y / grid.cell_height)), []).append(entity)
    return found


def is_open(world: World, cell: GridCell, *traits: type) -> bool:
    """Is the cell on the grid, and free of everything with one of these traits?"""
    return world[Grid].contains(GridCell(*pair_of(cell))) and not any(found_at(world, cell, trait) for trait in traits)


def open_cells(world: World, *traits: type) -> list[GridCell]:
    """Every cell that is free of these traits, in reading order."""
    grid, taken = world[Grid], {cell for trait in traits for cell in occupants(world, trait)}
    return [GridCell(col, row) for row in range(grid.rows) for col in range(grid.cols) if (col, row) not in taken]


def take_step(world: World, entity: Entity, heading: Heading, *traits: type) -> bool:
    """Moves an entity one cell on, unless the edge or another with a trait is in its way. Returns whether it moved."""
    if not isinstance(heading, Heading):
        raise PlayfieldError(f"A step takes a Heading, such as Heading.UP, and not {heading!r}.")
    cell = world.get(entity, GridCell)
    ahead, grid = cell.ahead(heading), world[Grid]
    for col, row in (world.maybe(entity, Area) or _ONE_CELL).cells(ahead):
        covered = grid.wrap(GridCell(col, row)) if world.has(entity, Wraps) else GridCell(col, row)
        others = (other for trait in traits for other in found_at(world, covered, trait) if other != entity)
        if not grid.contains(covered) or any(others):
            return False
    if grid.contains(ahead):
        cell.col, cell.row = ahead.pair
    else:
        world.add(entity, grid.wrap(ahead))  # a jump, or it would collide all the way across
    return True


_ONE_CELL = Area()


def pair_of(cell: GridCell | Cell) -> Cell:
    pair = (cell.col, cell.row) if isinstance(cell, GridCell) else cell
    if not isinstance(pair, tuple) or pair[0] % 1 or pair[1] % 1:
        raise PlayfieldError(f"Give a cell in whole numbers, not {cell!r}. Grid.cell_at finds one.")
    return pair


def overhangs(grid: Grid, at: Position, size: Collider) -> bool:
    """Whether a collider reaches out of the cell that its Position is in."""
    left, top, right, bottom, _, _ = shape_at(at.x % grid.cell_width, at.y % grid.cell_height, size)
    return min(left, top, grid.cell_width - right, grid.cell_height - bottom) < -SLACK


class Occupants(Index):
    """The entities with a trait. Static ones that have a GridCell are filed by cell, and the rest are `loose`."""

    without = (OnScreen,)
    optional = (GridCell, Area, Static, Collider)

    def __init__(self, trait: type) -> None:
        self.kinds = (Position, require_kind(trait))
        self.loose: dict[Entity, tuple[Position, Area | None]] = {}
        self.static: dict[Cell, list[Entity]] = {}
        self.static_by_row: defaultdict[int, int] = defaultdict(int)
        self.overhanging: SpatialHash[Entity] = SpatialHash()  # the Static colliders that reach beyond their cells
        self._cells: dict[Entity, list[Cell]] = {}

    def enter(self, entity: Entity, components: tuple[Any, ...]) -> None:
        self.leave(entity)
        at, _, corner, area, is_static, size = components
        if not (is_static and corner):
            self.loose[entity] = at, area
            return
        if size and overhangs(corner.grid, at, size):
            self.overhanging.put(entity, shape_at(at.x, at.y, size, stretch_of(area, corner)))
        self._cells[entity] = area.cells(corner) if area else [corner.pair]
        for cell in self._cells[entity]:
            self.static.setdefault(cell, []).append(entity)
            self.static_by_row[cell[1]] += 1

    def leave(self, entity: Entity) -> None:
        self.loose.pop(entity, None)
        if entity in self.overhanging.shapes:
            self.overhanging.remove(entity)
        for cell in self._cells.pop(entity, ()):
            self.static[cell].remove(entity)
            self.static_by_row[cell[1]] -= 1
