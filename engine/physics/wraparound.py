"""Leaving at one edge of the playfield and coming in at the other."""

from itertools import product
from math import floor

from engine.ecs import Group, Phase, World
from engine.physics.colliders import Movers
from engine.plugin import Plugin
from engine.space.grid import Grid
from engine.space.mover import Mover
from engine.space.position import Position, Static, Wraps

plugin = Plugin("engine wrapping")


class _Wrapping(Group[Position, Wraps]):
    kinds = (Position, Wraps)
    without = (Static,)


def wrap_position(grid: Grid, at: Position, mover: Mover | None) -> None:
    """Brings a Position onto the playfield, with the path that has led to it."""
    dx, dy = -grid.width * floor(at.x / grid.width), -grid.height * floor(at.y / grid.height)
    if dx or dy:
        at.x, at.y = at.x + dx, at.y + dy
        if mover:
            mover.shift_path(dx, dy)


@plugin.system(Phase.MOVE, needs=_Wrapping)
def wrap_round(world: World) -> None:
    """Runs after all has moved. What lies across an edge also collides where its other part shows."""
    width, height, movers = world[Grid].width, world[Grid].height, world.index(Movers)
    for entity, (at, _) in world.index(_Wrapping).members.items():
        wrap_position(world[Grid], at, mover := movers.all.get(entity))
        if mover:
            left, top, right, bottom = mover.bounds()
            across = [0] + [width] * (left < 0) + [-width] * (right > width)
            down = [0] + [height] * (top < 0) + [-height] * (bottom > height)
            if len(across) + len(down) > 2:
                movers.repeat_path(mover, tuple(product(across, down)))
