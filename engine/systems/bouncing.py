"""Things that bounce, swept so that no speed lets them skip anything or end a tick inside it."""

from collections.abc import Iterator
from dataclasses import dataclass
from heapq import heappop, heappush
from math import inf
from typing import NamedTuple

from engine.ecs import Entity, Phase, Plugin, World
from engine.systems.boxes import HAIR, Box, box_around, entry_times, grown, overlap, path
from engine.systems.probing import boxes_near
from engine.systems.space import Collider, Grid, Heading, Held, Position, Static, Velocity, clamp, sign

plugin = Plugin("bouncing")

MOST_BOUNCES = 200  # in one tick; only a ball wedged in a gap of its own size gets there


@dataclass(slots=True)
class Bouncy:
    """Bounces off what is Solid, and off the edges of the playfield that are not `open`."""

    open: tuple[Heading, ...] = ()


@dataclass(slots=True)
class Solid:
    """A `platform` sends up whatever touches it on the way down, and lets the rest through."""

    platform: bool = False


@dataclass(frozen=True, slots=True)
class Bounced:
    """Delivered in mid-move, with the new Velocity: a handler may steer the rest of the move, or break `off`."""

    entity: Entity
    off: Entity | None  # None for an edge


class _Impact(NamedTuple):
    time: float
    off: Entity | None
    x: float | None  # the centre at which it touches, on each axis that it strikes
    y: float | None


@plugin.system(Phase.MOVE, needs=Bouncy)
def bounce(world: World) -> None:
    for entity, (_, at, velocity, size) in world.query(Bouncy, Position, Velocity, Collider, without=(Held, Static)):
        grid, x, y = world[Grid], at.x + velocity.x, at.y + velocity.y
        left, top, right, bottom = way = path(at.x, at.y, x, y, size)
        if left > 0 and top > 0 and right < grid.width and bottom < grid.height and not boxes_near(world, way, Solid):
            at.x, at.y = x, y  # in the open, as on most ticks
            continue
        _free(world, entity)
        rest = 1.0  # of the tick
        for _bounce in range(MOST_BOUNCES):
            if not rest or not world.alive(entity):
                break
            rest *= 1 - _fly(world, entity, rest)


def _fly(world: World, entity: Entity, ticks: float) -> float:
    """Moves as far as the first bounce, and returns the part of the move that this took."""
    at, velocity = world.get(entity, Position), world.get(entity, Velocity)
    dx, dy = velocity.x * ticks, velocity.y * ticks
    impacts = [*_edge_impacts(world, entity, dx, dy), *_solid_impacts(world, entity, dx, dy)]
    time = min((impact.time for impact in impacts), default=1)
    at.x, at.y = at.x + dx * time, at.y + dy * time
    impacts = [impact for impact in impacts if impact.time <= time + HAIR]
    # A corner turns both axes, unless it is only the seam beside a face.
    turning = [impact for impact in impacts if impact.x is None or impact.y is None] or impacts
    for impact in turning:
        if impact.x is not None:
            at.x, velocity.x = impact.x, -sign(dx) * abs(velocity.x)
        if impact.y is not None:
            at.y, velocity.y = impact.y, -sign(dy) * abs(velocity.y)
    for off in dict.fromkeys(impact.off for impact in impacts):
        world.send(Bounced(entity, off))
        world.deliver()  # one at a time, so that what the first leaves behind allows for the second
    return time


def _edge_impacts(world: World, entity: Entity, dx: float, dy: float) -> Iterator[_Impact]:
    at, room = world.get(entity, Position), _room(world, entity)
    if not room[0] <= at.x + dx <= room[2]:
        x = clamp(at.x + dx, room[0], room[2])
        yield _Impact(max((x - at.x) / dx, 0) if dx else 0, None, x, None)
    if not room[1] <= at.y + dy <= room[3]:
        y = clamp(at.y + dy, room[1], room[3])
        yield _Impact(max((y - at.y) / dy, 0) if dy else 0, None, None, y)


def _solid_impacts(world: World, entity: Entity, dx: float, dy: float) -> Iterator[_Impact]:
    at, size = world.get(entity, Position), world.get(entity, Collider)
    box = box_around(at, size)
    for other, solid in boxes_near(world, path(at.x, at.y, at.x + dx, at.y + dy, size), Solid):
        if other == entity or (times := entry_times(box, dx, dy, solid)) is None:
            continue
        time = max(*times, 0)
        if world.get(other, Solid).platform:
            if dy > 0:
                yield _Impact(time, other, None, at.y + dy * time)
        elif max(times) > -HAIR:
            left, top, right, bottom = grown(solid, size)
            x = (left if dx > 0 else right) if times[0] >= times[1] - HAIR else None
            y = (top if dy > 0 else bottom) if times[1] >= times[0] - HAIR else None
            yield _Impact(time, other, x, y)


def _free(world: World, entity: Entity) -> None:
    """Deals with what has moved into it: that counts as a bounce, and pushes it out."""
    at, velocity, room = world.get(entity, Position), world.get(entity, Velocity), _room(world, entity)
    at.x, at.y = clamp(at.x, room[0], room[2]), clamp(at.y, room[1], room[3])
    if intruders := _solids_over(world, entity, at):
        out = _nearest_opening(world, entity, at, room)
        velocity.x = sign(out.x - at.x) * abs(velocity.x) or velocity.x
        velocity.y = sign(out.y - at.y) * abs(velocity.y) or velocity.y
        at.x, at.y = out.x, out.y
        for other, _ in intruders:
            world.send(Bounced(entity, other))
            world.deliver()


def _nearest_opening(world: World, entity: Entity, start: Position, room: Box) -> Position:
    """Tries the four ways out of whatever is in the way, nearest first."""
    size = world.get(entity, Collider)
    ways, tried = [(0.0, start.x, start.y)], {(start.x, start.y)}
    while ways:
        _, x, y = heappop(ways)
        if not (solids := _solids_over(world, entity, Position(x, y))):
            return Position(x, y)
        for left, top, right, bottom in (grown(solid, size) for _, solid in solids):
            for way in {(left, y), (right, y), (x, top), (x, bottom)} - tried:
                tried.add(way)
                if room[0] <= way[0] <= room[2] and room[1] <= way[1] <= room[3]:
                    heappush(ways, (abs(way[0] - start.x) + abs(way[1] - start.y), *way))
    return start


def _solids_over(world: World, entity: Entity, at: Position) -> list[tuple[Entity, Box]]:
    box = box_around(at, world.get(entity, Collider))
    return [
        (other, solid)
        for other, solid in boxes_near(world, box, Solid)
        if other != entity and overlap(box, solid) and not world.get(other, Solid).platform
    ]


def _room(world: World, entity: Entity) -> Box:
    """Where its centre may be."""
    grid, size, gaps = world[Grid], world.get(entity, Collider), world.get(entity, Bouncy).open
    return (
        -inf if Heading.LEFT in gaps else size.width / 2,
        -inf if Heading.UP in gaps else size.height / 2,
        inf if Heading.RIGHT in gaps else grid.width - size.width / 2,
        inf if Heading.DOWN in gaps else grid.height - size.height / 2,
    )
