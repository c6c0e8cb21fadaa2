"""What stops other things, and how a thing gets out of one."""

from collections.abc import Collection
from dataclasses import dataclass
from heapq import heappop, heappush

from engine.ecs import Entity, World
from engine.errors import PlayfieldError
from engine.plugin import Plugin
from engine.space.grid import Grid, GridCell
from engine.space.mover import Mover
from engine.space.position import Point
from engine.space.shapes import Bounds, Collider, Shape, overlap
from engine.systems.colliders import colliders_with

plugin = Plugin("engine solids")


@dataclass(slots=True)
class Solid:
    """A `platform` stops only what is on its way down, and lets the rest through."""

    platform: bool = False


@plugin.on_change(Solid)
def fill_its_cell(world: World, entity: Entity, _given: Collection[type]) -> None:
    """A Solid with no Collider would stop nothing."""
    if world.has(entity, Solid) and not world.has(entity, Collider):
        if not world.has(entity, GridCell):
            raise PlayfieldError("A Solid needs a Collider, or a GridCell to fill.")
        world.add(entity, Collider(world[Grid].cell_width, world[Grid].cell_height))


def solids_over(world: World, mover: Mover, x: float, y: float) -> dict[Entity, Shape]:
    """Those that it would be inside with its centre there, in spawn order. Nothing is inside a platform."""
    shape = mover.shape(x, y)
    return {
        other: solid
        for other, solid in sorted(colliders_with(world, Solid).near(shape[:4]).items())
        if other != mover.entity and overlap(shape, solid) and not world.get(other, Solid).platform
    }


def centres_touching(mover: Mover, solid: Shape) -> Bounds:
    """The x or y of its centre when it rests against each of the solid's four sides."""
    left, top, right, bottom, _ = mover.shape(0, 0)
    return solid[0] - right, solid[1] - bottom, solid[2] - left, solid[3] - top


def nearest_opening(world: World, mover: Mover, room: Bounds) -> Point:
    """Tries the four ways out of whatever is in the way, nearest first. Its centre stays within `room`."""
    start = mover.at.x, mover.at.y
    ways, tried = [(0.0, *start)], {start}
    while ways:
        _, x, y = heappop(ways)
        if not (solids := solids_over(world, mover, x, y)):
            return x, y
        for left, top, right, bottom in (centres_touching(mover, solid) for solid in solids.values()):
            for way in {(left, y), (right, y), (x, top), (x, bottom)} - tried:
                tried.add(way)
                if room[0] <= way[0] <= room[2] and room[1] <= way[1] <= room[3]:
                    heappush(ways, (abs(way[0] - start[0]) + abs(way[1] - start[1]), *way))
    return start
