"""What stops other things, and how a thing gets out of one."""

from collections.abc import Collection, Container
from dataclasses import dataclass
from heapq import heappop, heappush

from engine.ecs import Entity, Group, World
from engine.errors import PlayfieldError
from engine.physics.colliders import Colliders, colliders_near, colliders_with
from engine.plugin import Plugin
from engine.space.colliders import Bounds, Collider, Shape
from engine.space.grid import Grid, GridCell
from engine.space.hits import Nearby
from engine.space.mover import Mover
from engine.space.position import Point, Wraps
from engine.space.shapes import overlap, slanted_ways_out

plugin = Plugin("engine solids")

MOST_SLANTED_TRIES = 200  # between two round or slanted things, the ways out could go on halving for ever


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


def solids_near(world: World, entity: Entity, bounds: Bounds) -> list[tuple[Entity, Shape]]:
    """The other solids within the bounds, in no set order."""
    solids, wrapping = world.cached(_indexes)
    found = colliders_near(world, solids, bounds, wraps=entity in wrapping)
    return [each for each in found if each[0] != entity] if entity in solids.members else found


class _Wrapping(Group[Wraps]):
    kinds = (Wraps,)


def _indexes(world: World) -> tuple[Colliders, Container[Entity]]:
    return colliders_with(world, Solid), world.index(_Wrapping).members


def solids_over(world: World, mover: Mover, x: float, y: float) -> list[tuple[Entity, Shape]]:
    """The solids that the mover would be inside with its Position there. Nothing is inside a platform."""
    shape = mover.shape(x, y)
    return those_over(world, shape, solids_near(world, mover.entity, shape[:4]))


def those_over(world: World, shape: Shape, solids: Nearby) -> list[tuple[Entity, Shape]]:
    inside = []
    for entity, solid in solids:
        is_level = solid[1] < shape[3] and shape[1] < solid[3]  # a floor that it stands on is not
        if is_level and overlap(shape, solid) and not world.get(entity, Solid).platform:
            inside.append((entity, solid))
    return inside


def centres_touching(mover: Mover, solid: Shape) -> Bounds:
    """The x or y of the mover's Position when it rests against each of the four sides of the solid's bounds."""
    left, top, right, bottom, _, _ = mover.shape(0, 0)
    return solid[0] - right, solid[1] - bottom, solid[2] - left, solid[3] - top


def nearest_opening(world: World, mover: Mover, room: Bounds) -> Point:
    """Finds the nearest place where the shape overlaps no solid. The shape's centre stays within `room`."""
    start = mover.at.x, mover.at.y
    ways, tried = [(0.0, *start)], {start}
    while ways:
        _, x, y = heappop(ways)
        if not (solids := solids_over(world, mover, x, y)):
            return x, y
        for _, solid in solids:
            left, top, right, bottom = centres_touching(mover, solid)
            exits = {(left, y), (right, y), (x, top), (x, bottom)}
            if len(tried) < MOST_SLANTED_TRIES:
                exits.update((x + dx, y + dy) for dx, dy in slanted_ways_out(mover.shape(x, y), solid))
            for way in exits - tried:
                tried.add(way)
                if room[0] <= way[0] <= room[2] and room[1] <= way[1] <= room[3]:
                    heappush(ways, (abs(way[0] - start[0]) + abs(way[1] - start[1]), *way))
    return start
