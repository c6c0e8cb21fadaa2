"""Despawning what has left the playfield."""

from dataclasses import dataclass

from engine.ecs import Phase, World
from engine.plugin import Plugin
from engine.space.grid import Grid
from engine.space.position import Position, Velocity
from engine.systems.colliders import shape_of

plugin = Plugin("engine leaving")


@dataclass(slots=True)
class Fleeting:
    """Is despawned once it is wholly off the playfield and not on its way in."""


@plugin.system(Phase.JUDGE, needs=Fleeting)
def drop_the_departed(world: World) -> None:
    width, height = world[Grid].width, world[Grid].height
    for entity, (_, at, velocity) in world.query(Fleeting, Position, Velocity):
        if 0 < at.x < width and 0 < at.y < height:
            continue
        left, top, right, bottom, _radius = shape_of(world, entity)
        if _has_left(left, right, velocity.x, width) or _has_left(top, bottom, velocity.y, height):
            world.despawn(entity)


def _has_left(low: float, high: float, speed: float, extent: float) -> bool:
    return (high <= 0 and speed <= 0) or (low >= extent and speed >= 0)
