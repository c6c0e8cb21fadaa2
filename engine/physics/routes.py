"""Finding ways, and lines of sight, between the things on the grid."""

from engine.ecs import Entity, World, is_number
from engine.ecs.sorted_set import SortedSet
from engine.errors import PlayfieldError
from engine.physics.cells import Occupants, covered_cells, overhangs, pair_of
from engine.physics.colliders import shape_of
from engine.physics.solids import Solid
from engine.space.colliders import Collider, Shape
from engine.space.grid import Cell, Grid, GridCell
from engine.space.paths import Step, flood, lane_into
from engine.space.position import Static
from engine.space.shapes import overlap
from engine.space.sight import cells_in_sight
from engine.space.spatial_hash import SpatialHash


def path(
    world: World,
    start: GridCell | Cell,
    goal: GridCell | Cell,
    *traits: type,
    wrap: bool = False,
    diagonal: bool = False,
) -> list[Cell] | None:
    """A way of the fewest steps round what has the traits, with the goal but not the start; or None."""
    first, last = pair_of(start), pair_of(goal)
    steps = flood(world[Grid], first, _Blocks(world, traits, first).can_enter, wrap=wrap, diagonal=diagonal)
    came_from = {first: first}
    while last not in came_from:
        if (step := next(steps, None)) is None:
            return None
        came_from[step[0]] = step[1]
    way = [last]
    while way[-1] != first:
        way.append(came_from[way[-1]])
    return way[-2::-1]


def distances(
    world: World, goal: GridCell | Cell, *traits: type, wrap: bool = False, diagonal: bool = False
) -> dict[Cell, int]:
    """The steps to the goal from each cell that can reach it, with the nearest first."""
    steps = {(last := pair_of(goal)): 0}
    for cell, nearer in flood(world[Grid], last, _Blocks(world, traits, last).can_enter, wrap=wrap, diagonal=diagonal):
        steps[cell] = steps[nearer] + 1
    return steps


def field_of_view(world: World, cell: GridCell | Cell, radius: float, *traits: type) -> set[Cell]:
    """The cells in sight within a radius, counted in cells. What has the traits blocks sight, and is itself seen."""
    if not is_number(radius) or radius < 0:
        raise PlayfieldError(f"The radius of a field of view is a number of cells from 0 up, not {radius!r}.")
    grid, blocks = world[Grid], _Blocks(world, traits, eye := pair_of(cell))

    def is_on_the_grid(cell: Cell) -> bool:
        return 0 <= cell[0] < grid.cols and 0 <= cell[1] < grid.rows

    seen = cells_in_sight(eye, radius, lambda cell: not (is_on_the_grid(cell) and blocks.can_enter(cell, (0, 0))))
    return SortedSet(filter(is_on_the_grid, seen))


class _Blocks:
    """What stands in the way: the cells that things are in, and the lanes that their colliders reach into.

    A collider over the middle of the `origin` is taken for the seeker's own.
    """

    def __init__(self, world: World, traits: tuple[type, ...], origin: Cell) -> None:
        self._grid, indexes = world[Grid], [world.index(Occupants, trait) for trait in traits]
        self._static = [index.static for index in indexes]
        loose = {entity: place for index in indexes for entity, place in index.loose.items()}
        self._taken = {cell for at, area in loose.values() for cell in covered_cells(self._grid, at, area)}
        moving, middle = SpatialHash[Entity](), lane_into(self._grid, origin, (0, 0))
        for entity, (at, _) in loose.items():
            if (size := world.maybe(entity, Collider)) and overhangs(self._grid, at, size):
                is_large = size.width > self._grid.cell_width or size.height > self._grid.cell_height
                is_a_wall = is_large or world.has(entity, Solid) or world.has(entity, Static)
                shape = shape_of(world, entity)
                if is_a_wall and (world.has(entity, Static) or not overlap(middle, shape)):
                    moving.put(entity, shape)
        self._walls = [each for each in (moving, *(index.overhanging for index in indexes)) if each.shapes]

    def can_enter(self, cell: Cell, step: Step) -> bool:
        if cell in self._taken:
            return False
        for static in self._static:
            if static.get(cell):
                return False
        return not (self._walls and self._is_walled(lane_into(self._grid, cell, step)))

    def _is_walled(self, lane: Shape) -> bool:
        return any(overlap(lane, wall) for walls in self._walls for wall in walls.near(lane[:4]).values())
