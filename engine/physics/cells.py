"""What is in a cell, and stepping from one cell to the next."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, compress, product
from math import ceil, floor
from typing import Any

from engine.ecs import Entity, Index, World
from engine.ecs.store import require_kind
from engine.errors import PlayfieldError
from engine.physics.colliders import shape_of
from engine.space.grid import Area, Cell, Grid, GridCell, Heading
from engine.space.paths import shortest_path
from engine.space.position import OnScreen, Position, Static, Wraps
from engine.space.shapes import Collider


def cells_of(world: World, entity: Entity) -> list[Cell]:
    """The cells that an entity covers, or the one that it is centred in."""
    position = world.maybe(entity, Position)
    return (
        _covered(world[Grid], position, world.maybe(entity, Area))
        if position and not world.has(entity, OnScreen)
        else []
    )


def _covered(grid: Grid, position: Position, area: Area | None) -> list[Cell]:
    col, row = floor(position.x / grid.cell_width), floor(position.y / grid.cell_height)
    return area.cells(GridCell(col, row)) if area else [(col, row)]


def found_at(world: World, cell: GridCell, trait: type[Any]) -> list[Entity]:
    """The entities with a trait in a cell, in spawn order. It costs nothing for Static ones elsewhere."""
    wanted, index = _pair(cell), world.index(_Occupants, trait)
    found = list(index.static.get(wanted, ()))
    for entity, (at, area) in index.loose.items():
        if wanted in _covered(world[Grid], at, area):
            found.append(entity)
    found.sort()
    return found


def count_in_rows(world: World, trait: type[Any], rows: range) -> int:
    """The cells that things with a trait hold in these rows, at a cost that does not grow with the Static ones."""
    index = world.index(_Occupants, trait)
    total = sum(map(index.static_by_row.__getitem__, rows))
    for at, area in index.loose.values():
        total += sum(row in rows for _, row in _covered(world[Grid], at, area))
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
    return world[Grid].contains(GridCell(*_pair(cell))) and not any(found_at(world, cell, trait) for trait in traits)


def open_cells(world: World, *traits: type) -> list[GridCell]:
    """Every such cell, in reading order."""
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


def path(
    world: World, start: GridCell | Cell, goal: GridCell | Cell, *traits: type, wrap: bool = False
) -> list[Cell] | None:
    """A shortest four-way path round what has the traits, without the start and with the goal. None if there is none.

    With `wrap`, it may leave at one edge and come in at the other.
    """
    blocked: set[Cell] = set()
    for index in (world.index(_Occupants, trait) for trait in traits):
        blocked.update(compress(index.static, index.static.values()))
        blocked.update(cell for at, area in index.loose.values() for cell in _covered(world[Grid], at, area))
    blocked.update(chain.from_iterable(_under_large_colliders(world, trait) for trait in traits))
    return shortest_path(world[Grid], _pair(start), _pair(goal), blocked, wrap=wrap)


def _under_large_colliders(world: World, trait: type) -> Iterator[Cell]:
    """The cells whose centres lie in the bounds of a collider that is larger than a cell."""
    grid = world[Grid]
    for entity, (_, size, _) in world.query(trait, Collider, Position):
        if size.width > grid.cell_width or size.height > grid.cell_height:
            left, top, right, bottom, _ = shape_of(world, entity)
            yield from product(
                _centres(left, right, grid.cell_width, grid.cols), _centres(top, bottom, grid.cell_height, grid.rows)
            )


def _centres(low: float, high: float, size: int, count: int) -> range:
    return range(floor(max(low / size + 0.5, 0)), ceil(min(high / size - 0.5, count)))


_ONE_CELL = Area()


def _pair(cell: GridCell | Cell) -> Cell:
    pair = (cell.col, cell.row) if isinstance(cell, GridCell) else cell
    if not isinstance(pair, tuple) or pair[0] % 1 or pair[1] % 1:
        raise PlayfieldError(f"Give a cell in whole numbers, not {cell!r}. Grid.cell_at finds one.")
    return pair


class _Occupants(Index):
    """Those with a trait. The Static ones that have a GridCell are filed by cell, and the rest are `loose`."""

    without = (OnScreen,)
    optional = (GridCell, Area, Static)

    def __init__(self, trait: type) -> None:
        self.kinds = (Position, require_kind(trait))
        self.loose: dict[Entity, tuple[Position, Area | None]] = {}
        self.static: dict[Cell, list[Entity]] = {}
        self.static_by_row: defaultdict[int, int] = defaultdict(int)
        self._cells: dict[Entity, list[Cell]] = {}

    def enter(self, entity: Entity, components: tuple[Any, ...]) -> None:
        self.leave(entity)
        at, _, corner, area, is_static = components
        if not (is_static and corner):
            self.loose[entity] = at, area
            return
        self._cells[entity] = area.cells(corner) if area else [corner.pair]
        for cell in self._cells[entity]:
            self.static.setdefault(cell, []).append(entity)
            self.static_by_row[cell[1]] += 1

    def leave(self, entity: Entity) -> None:
        self.loose.pop(entity, None)
        for cell in self._cells.pop(entity, ()):
            self.static[cell].remove(entity)
            self.static_by_row[cell[1]] -= 1
