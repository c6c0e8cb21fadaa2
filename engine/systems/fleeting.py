"""Despawning what has left the playfield."""

from dataclasses import dataclass, field

from engine.ecs import ANY_OVERLAY, Phase, Stage, World
from engine.physics.colliders import shape_of
from engine.plugin import Plugin
from engine.space.grid import Grid
from engine.space.position import Position, Velocity

plugin = Plugin("engine leaving")


@dataclass(slots=True)
class Fleeting:
    """The entity is despawned once it is wholly off the playfield and not on its way in."""

    # The entity's distance outside the playfield on the last tick. It is negative inside.
    gap: float | None = field(default=None, compare=False, kw_only=True)


@plugin.system(Phase.JUDGE, during=(Stage.PLAYING, ANY_OVERLAY), needs=Fleeting)
def drop_the_departed(world: World) -> None:
    """A thing's direction comes from its Velocity, or from its last move if the Velocity is missing or 0."""
    grid = world[Grid]
    width, height = grid.width, grid.height
    for entity, (fleeting, at) in world.awake(world.query(Fleeting, Position)):
        if 0 < at.x < width and 0 < at.y < height:
            fleeting.gap = -1
            continue
        left, top, right, bottom, _, _ = shape_of(world, entity)
        before, gap = fleeting.gap, max(-right, left - width, -bottom, top - height)
        fleeting.gap, velocity = gap, world.maybe(entity, Velocity)
        if velocity and (velocity.x or velocity.y):
            gone = _has_left(left, right, velocity.x, width) or _has_left(top, bottom, velocity.y, height)
        else:
            gone = before is not None and gap >= 0 and gap > before
        if gone:
            world.despawn(entity)


def _has_left(low: float, high: float, speed: float, extent: float) -> bool:
    return (high <= 0 and speed <= 0) or (low >= extent and speed >= 0)
