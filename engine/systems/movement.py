"""Free movement, turning on the grid, and leaving the playfield."""

from dataclasses import dataclass

from engine.ecs import Group, Phase, Plugin, World
from engine.systems.bouncing import Bouncy
from engine.systems.space import Collider, Grid, Held, Position, Static, Velocity

plugin = Plugin("movement")


@dataclass(slots=True)
class GridAligned:
    """Never overshoots the centre of a cell, so that it can turn exactly there.

    While it changes rows, only the centre of the next row counts. So a turn can swing out sideways.
    """


@dataclass(slots=True)
class Fleeting:
    """Is despawned once it is wholly off the playfield and not on its way in."""


class _Moving(Group[Position, Velocity]):
    kinds = (Position, Velocity)
    without = (Bouncy, Held, Static)


class _Aligned(Group[GridAligned, Position, Velocity]):
    kinds = (GridAligned, Position, Velocity)


@plugin.system(Phase.MOVE, needs=_Moving)
def move(world: World) -> None:
    for position, velocity in world.index(_Moving).members:
        position.x += velocity.x
        position.y += velocity.y


@plugin.system(Phase.MOVE, needs=GridAligned)
def stop_at_centres(world: World) -> None:
    grid = world[Grid]
    width, height = float(grid.cell_width), float(grid.cell_height)
    middle_x, middle_y = width / 2, height / 2
    for _, position, velocity in world.index(_Aligned).members:
        if speed := velocity.y:
            past = position.y % height - middle_y
        else:
            speed, past = velocity.x, position.x % width - middle_x
        if (past >= 0.0 and past < speed) or (past <= 0.0 and past > speed):
            position.x = (position.x // width + 0.5) * width
            position.y = (position.y // height + 0.5) * height


@plugin.system(Phase.JUDGE, needs=Fleeting)
def drop_the_departed(world: World) -> None:
    width, height = float(world[Grid].width), float(world[Grid].height)
    for entity, (_, position, velocity) in world.query(Fleeting, Position, Velocity):
        if 0.0 < position.x < width and 0.0 < position.y < height:
            continue
        size = world.maybe(entity, Collider) or Collider(0, 0)
        beside = _has_left(position.x, velocity.x, size.width, width)
        if beside or _has_left(position.y, velocity.y, size.height, height):
            world.despawn(entity)


def _has_left(centre: float, speed: float, size: float, extent: float) -> bool:
    return (centre + size / 2 <= 0 and speed <= 0) or (centre - size / 2 >= extent and speed >= 0)
