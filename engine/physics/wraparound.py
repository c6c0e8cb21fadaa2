"""Leaving at one edge of the playfield and coming in at the other."""

from itertools import product
from math import floor

from engine.ecs import Group, Phase, World
from engine.physics.colliders import Movers
from engine.plugin import Plugin
from engine.space.grid import Grid
from engine.space.position import Position, Static, Wraps

plugin = Plugin("engine wrapping")


class _Wrapping(Group[Position, Wraps]):
    kinds = (Position, Wraps)
    without = (Static,)


@plugin.system(Phase.MOVE, needs=_Wrapping)
def wrap_round(world: World) -> None:
    """Runs after all has moved. What lies across an edge also collides where its other part shows."""
    width, height, movers = world[Grid].width, world[Grid].height, world.index(Movers)
    for entity, (at, _) in world.index(_Wrapping).members.items():
        dx, dy = -width * floor(at.x / width), -height * floor(at.y / height)
        at.x, at.y = at.x + dx, at.y + dy
        if mover := movers.all.get(entity):
            mover.shift_path(dx, dy)
            left, top, right, bottom = mover.bounds()
            across = [0] + [width] * (left < 0) + [-width] * (right > width)
            down = [0] + [height] * (top < 0) + [-height] * (bottom > height)
            if len(across) + len(down) > 2:
                movers.repeat_path(mover, tuple(product(across, down)))
