"""Keeps each GridCell and Position in step, and finds what is in a cell."""

from collections.abc import Collection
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
    parts = [part for part in (position, cell, world.maybe(entity, Collider)) if part]
    for part in parts:
        unpin(part)
    if cell and not position:
        world.add(entity, world[Grid].centre(cell))
    elif cell and position and Position in given:
        _follow_position(world[Grid], position, cell)
        if not world.has(entity, Velocity):
            _follow_cell(world[Grid], position, cell)
    elif cell and position and GridCell in given:
        world.add(entity, world[Grid].centre(cell))
    if world.has(entity, Static):
        for part in parts:
            pin(part)


@plugin.system(Phase.COLLIDE, during=EVERY_STAGE)
@plugin.system(Phase.ANIMATE, during=EVERY_STAGE)
def derive_places(world: World) -> None:
    grid = world[Grid]
    for _, (position, cell, _) in world.query(Position, GridCell, Velocity, without=(Static,)):
        _follow_position(grid, position, cell)
    for _, (position, cell) in world.query(Position, GridCell, without=(Static, Velocity)):
        _follow_cell(grid, position, cell)


def _follow_position(grid: Grid, position: Position, cell: GridCell) -> None:
    cell.col, cell.row = int(position.x // grid.cell_width), int(position.y // grid.cell_height)


def _follow_cell(grid: Grid, position: Position, cell: GridCell) -> None:
    position.x, position.y = (cell.col + 0.5) * grid.cell_width, (cell.row + 0.5) * grid.cell_height


def cells_of(world: World, entity: Entity) -> list[Cell]:
    """The cells that an entity covers, or the one that it is centred in."""
    if (cell := world.maybe(entity, GridCell)) and not world.has(entity, Velocity):
        area = world.maybe(entity, Area)
        return area.cells(cell) if area else [cell.pair]
    position = world.maybe(entity, Position)
    return [world[Grid].cell_at(position).pair] if position else []


def found_at(world: World, cell: GridCell, trait: type[Any]) -> list[Entity]:
    """The entities with a trait in a cell, in spawn order. It costs nothing for Static ones elsewhere."""
    wanted = cell.pair
    moving = world.query(trait, Position, without=(Static,))
    found = [entity for entity, _ in moving if wanted in cells_of(world, entity)]
    for spread in (False, True):
        found += world.index(_StaticCells, trait, spread).occupants.get(wanted, ())
    return sorted(found)


def occupants(world: World, trait: type) -> dict[Cell, list[Entity]]:
    """Every cell that holds something with a trait, for a system that will ask about many cells."""
    found: dict[Cell, list[Entity]] = {}
    for entity, _ in world.query(trait, Position):
        for cell in cells_of(world, entity):
            found.setdefault(cell, []).append(entity)
    return found


class _StaticCells(Index):
    """The Static things with a trait by cell: either those that are `spread` over an Area, or the rest."""

    def __init__(self, trait: type, spread: bool) -> None:
        self.kinds = (GridCell, Position, Static, trait, *[Area] * spread)
        self.without = () if spread else (Area,)
        self.occupants: dict[Cell, list[Entity]] = {}
        self._cells: dict[Entity, list[Cell]] = {}

    def enter(self, entity: Entity, components: tuple[Any, ...]) -> None:
        self.leave(entity)
        corner, *_, last = components
        self._cells[entity] = last.cells(corner) if isinstance(last, Area) else [corner.pair]
        for cell in self._cells[entity]:
            self.occupants.setdefault(cell, []).append(entity)

    def leave(self, entity: Entity) -> None:
        for cell in self._cells.pop(entity, ()):
            self.occupants[cell].remove(entity)
