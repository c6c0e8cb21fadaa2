"""Keeps each GridCell and Position in step, and finds what is in a cell."""

from collections import defaultdict
from collections.abc import Collection
from math import floor
from typing import Any

from engine.ecs import EVERY_STAGE, Entity, Index, Phase, Plugin, World
from engine.systems.pinning import pin, unpin
from engine.systems.space import Area, Cell, Collider, Grid, GridCell, Position, Static, Velocity

plugin = Plugin("grid")
plugin.resource(Grid(30, 30, 8, 8))


@plugin.on_change(Position, GridCell, Collider, Static, on_restore=True)
def settle(world: World, entity: Entity, given: Collection[type]) -> None:
    """Makes a Position and a GridCell agree with whichever was given, and pins them if they are Static."""
    position, cell = world.maybe(entity, Position), world.maybe(entity, GridCell)
    if cell and (not position or (GridCell in given and Position not in given)):
        world.add(entity, world[Grid].centre(cell))  # which comes back here
        return
    parts = [part for part in (position, cell, world.maybe(entity, Collider)) if part]
    for part in parts:
        unpin(part)
    if cell and position and Position in given:
        cell.col, cell.row = world[Grid].cell_at(position).pair
        if not world.has(entity, Velocity):
            centre = world[Grid].centre(cell)
            position.x, position.y = centre.x, centre.y
    if world.has(entity, Static):
        for part in parts:
            pin(part)


class _Places(Index):
    kinds = (Position, GridCell)
    without = (Static,)
    optional = (Velocity,)

    def __init__(self) -> None:
        self.free: dict[Entity, tuple[Position, GridCell]] = {}
        self.dwelling: dict[Entity, tuple[Position, GridCell]] = {}

    def enter(self, entity: Entity, components: tuple[Any, ...]) -> None:
        self.leave(entity)
        position, cell, velocity = components
        (self.free if velocity else self.dwelling)[entity] = position, cell

    def leave(self, entity: Entity) -> None:
        self.free.pop(entity, None)
        self.dwelling.pop(entity, None)


@plugin.system(Phase.COLLIDE, during=EVERY_STAGE, needs=_Places)
@plugin.system(Phase.ANIMATE, during=EVERY_STAGE, needs=_Places)
def derive_places(world: World) -> None:
    places, grid = world.index(_Places), world[Grid]
    # Grid's own methods would make an object for each thing.
    width, height = float(grid.cell_width), float(grid.cell_height)
    for position, cell in places.free.values():
        cell.col = floor(position.x / width)
        cell.row = floor(position.y / height)
    for position, cell in places.dwelling.values():
        position.x = (cell.col + 0.5) * width
        position.y = (cell.row + 0.5) * height


def cells_of(world: World, entity: Entity) -> list[Cell]:
    """The cells that an entity covers, or the one that it is centred in."""
    if (cell := world.maybe(entity, GridCell)) and not world.has(entity, Velocity):
        area = world.maybe(entity, Area)
        return area.cells(cell) if area else [cell.pair]
    position = world.maybe(entity, Position)
    return [world[Grid].cell_at(position).pair] if position else []


def found_at(world: World, cell: GridCell, trait: type[Any]) -> list[Entity]:
    """The entities with a trait in a cell, in spawn order. It costs nothing for Static ones elsewhere."""
    wanted = cell.col, cell.row
    found = list(world.index(_StaticCells, trait).occupants.get(wanted, ()))
    for entity, _ in world.query(trait, Position, without=(Static,)):
        if wanted in cells_of(world, entity):
            found.append(entity)
    found.sort()
    return found


def count_in_rows(world: World, trait: type[Any], rows: range) -> int:
    """The cells that things with a trait hold in these rows, at a cost that does not grow with the Static ones."""
    count = sum(map(world.index(_StaticCells, trait).by_row.__getitem__, rows))
    for entity, _ in world.query(trait, Position, without=(Static,)):
        count += sum(row in rows for _, row in cells_of(world, entity))
    return count


def occupants(world: World, trait: type[Any]) -> dict[Cell, list[Entity]]:
    """Every cell that holds something with a trait, for a system that will ask about many cells."""
    found: dict[Cell, list[Entity]] = {}
    width, height = float(world[Grid].cell_width), float(world[Grid].cell_height)
    for entity, (_, at) in world.query(trait, Position):
        if world.has(entity, Velocity):  # as cells_of would say, only sooner
            found.setdefault((floor(at.x / width), floor(at.y / height)), []).append(entity)
            continue
        for cell in cells_of(world, entity):
            found.setdefault(cell, []).append(entity)
    return found


class _StaticCells(Index):
    optional = (Area,)

    def __init__(self, trait: type) -> None:
        self.kinds = (GridCell, Position, Static, trait)
        self.occupants: dict[Cell, list[Entity]] = {}
        self.by_row: defaultdict[int, int] = defaultdict(int)
        self._cells: dict[Entity, list[Cell]] = {}

    def enter(self, entity: Entity, components: tuple[Any, ...]) -> None:
        self.leave(entity)
        corner, *_, area = components
        self._cells[entity] = area.cells(corner) if area else [corner.pair]
        for cell in self._cells[entity]:
            self.occupants.setdefault(cell, []).append(entity)
            self.by_row[cell[1]] += 1

    def leave(self, entity: Entity) -> None:
        for cell in self._cells.pop(entity, ()):
            self.occupants[cell].remove(entity)
            self.by_row[cell[1]] -= 1
