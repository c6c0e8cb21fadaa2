"""What stops other things, and how a thing gets out of one."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import product

from engine.ecs import Entity, Group, World
from engine.errors import PlayfieldError
from engine.physics.colliders import Movers, colliders_with
from engine.plugin import Plugin
from engine.space.grid import Grid, GridCell
from engine.space.mover import Mover
from engine.space.position import Point, Position, Static, Velocity, Wraps
from engine.space.shapes import Bounds, Collider, Shape, overlap, push_from_corner, sweep

plugin = Plugin("engine solids")

_UNSHIFTED: Point = (0, 0)

MOST_CURVED_TRIES = 200  # between two round things, the ways out could go on halving for ever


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


class _WrappingSolids(Group[Wraps, Solid, Collider, Position]):
    kinds = (Wraps, Solid, Collider, Position)


def solids_near(world: World, entity: Entity, bounds: Bounds) -> dict[tuple[Entity, Point], Shape]:
    """The other solids within the bounds, each with its offset. That is 0, unless it is met across an edge."""
    solids, (left, top, right, bottom) = colliders_with(world, Solid), bounds
    near = {(other, _UNSHIFTED): shape for other, shape in solids.near(bounds).items() if other != entity}
    wraps, wrapping = world.has(entity, Wraps), world.index(_WrappingSolids).members
    width, height = world[Grid].width, world[Grid].height
    # Only within the half of the playfield that is nearer an edge can anything reach across that edge.
    across = (0, *[-width] * (left < width / 2), *[width] * (right > width / 2))
    down = (0, *[-height] * (top < height / 2), *[height] * (bottom > height / 2))
    for dx, dy in list(product(across, down))[1:] if wraps or wrapping else ():
        for other, shape in solids.near((left - dx, top - dy, right - dx, bottom - dy)).items():
            if other != entity and (wraps or other in wrapping):
                near[other, (dx, dy)] = shape[0] + dx, shape[1] + dy, shape[2] + dx, shape[3] + dy, shape[4]
    return near


def solids_over(world: World, mover: Mover, x: float, y: float) -> dict[Entity, Shape]:
    """Those that it would be inside with its centre there, in spawn order. Nothing is inside a platform."""
    shape = mover.shape(x, y)
    return {
        other: solid
        for (other, _), solid in sorted(solids_near(world, mover.entity, shape[:4]).items())
        if overlap(shape, solid) and not world.get(other, Solid).platform
    }


def centres_touching(mover: Mover, solid: Shape) -> Bounds:
    """The x or y of its centre when it rests against each of the solid's four sides."""
    left, top, right, bottom, _ = mover.shape(0, 0)
    return solid[0] - right, solid[1] - bottom, solid[2] - left, solid[3] - top


def nearest_opening(world: World, mover: Mover, room: Bounds) -> Point:
    """Tries the ways out of whatever is in the way, nearest first. Its centre stays within `room`."""
    start = mover.at.x, mover.at.y
    ways, tried = [(0.0, *start)], {start}
    while ways:
        _, x, y = heappop(ways)
        if not (solids := solids_over(world, mover, x, y)):
            return x, y
        for solid in solids.values():
            left, top, right, bottom = centres_touching(mover, solid)
            exits = {(left, y), (right, y), (x, top), (x, bottom)}
            if len(tried) < MOST_CURVED_TRIES and (push := push_from_corner(mover.shape(x, y), solid)):
                exits.add((x + push[0], y + push[1]))
            for way in exits - tried:
                tried.add(way)
                if room[0] <= way[0] <= room[2] and room[1] <= way[1] <= room[3]:
                    heappush(ways, (abs(way[0] - start[0]) + abs(way[1] - start[1]), *way))
    return start


class Driven(Group[Solid, Velocity, Collider]):
    kinds = (Solid, Velocity, Collider)
    without = (Static,)


def overrun(world: World, mover: Mover) -> Iterator[tuple[Entity, Point]]:
    """Each solid whose Velocity has carried it more than halfway through the mover, and the push that undoes that."""
    movers, shape = world.index(Movers).all, mover.shape(mover.at.x, mover.at.y)
    for entity, (solid, _, _) in sorted(world.index(Driven).members.items()):
        if (other := movers.get(entity)) and other is not mover and not other.bends:
            dx, dy = other.move
            start = other.shape(other.start_x, other.start_y)
            if (impact := sweep(start, dx, dy, shape)) and (impact.normal == (0, 1) or not solid.platform):
                across, down = impact.normal  # out of the mover, and so back toward the solid
                ahead_x = (shape[0] + shape[2] - start[0] - start[2]) / 2 - dx
                ahead_y = (shape[1] + shape[3] - start[1] - start[3]) / 2 - dy
                if (across or down) and ahead_x * across + ahead_y * down >= 0:
                    depth = (dx * across + dy * down) * (1 - impact.fraction)
                    yield entity, (across * depth, down * depth)
