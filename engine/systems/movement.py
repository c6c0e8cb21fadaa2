"""Free movement, turning on the grid, and leaving the playfield."""

from dataclasses import dataclass

from engine.ecs import Phase, Plugin, World
from engine.systems.bouncing import Bouncy
from engine.systems.space import Collider, Grid, Held, Position, Static, Velocity, sign

plugin = Plugin("movement")


@dataclass(slots=True)
class GridAligned:
    """Never overshoots the centre of a cell, so that it can turn exactly there.

    While it changes rows, only the centre of the next row counts. So a turn can swing out sideways.
    """


@dataclass(slots=True)
class Fleeting:
    """Is despawned once it is wholly off the playfield and not on its way in."""


@plugin.system(Phase.MOVE)
def move(world: World) -> None:
    for _, (position, velocity) in world.query(Position, Velocity, without=(Bouncy, Held, Static)):
        position.x += velocity.x
        position.y += velocity.y


@plugin.system(Phase.MOVE)
def stop_at_centres(world: World) -> None:
    grid = world[Grid]
    for _, (_, position, velocity) in world.query(GridAligned, Position, Velocity):
        if velocity.y:
            past, speed = position.y % grid.cell_height - grid.cell_height / 2, velocity.y
        else:
            past, speed = position.x % grid.cell_width - grid.cell_width / 2, velocity.x
        if 0 <= past * sign(speed) < abs(speed):
            centre = grid.centre(grid.cell_at(position))
            position.x, position.y = centre.x, centre.y


@plugin.system(Phase.JUDGE)
def drop_the_departed(world: World) -> None:
    grid = world[Grid]
    for entity, (_, position, velocity) in world.query(Fleeting, Position, Velocity):
        size = world.maybe(entity, Collider) or Collider(0, 0)
        if _has_left(position.x, velocity.x, size.width, grid.width) or _has_left(
            position.y, velocity.y, size.height, grid.height
        ):
            world.despawn(entity)


def _has_left(centre: float, speed: float, size: float, extent: float) -> bool:
    return (centre + size / 2 <= 0 and speed <= 0) or (centre - size / 2 >= extent and speed >= 0)
