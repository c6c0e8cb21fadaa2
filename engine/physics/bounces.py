"""Things that bounce, swept so that no speed lets them skip anything or end a tick inside it."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from math import inf, sqrt
from typing import Annotated, NamedTuple

from engine.ecs import Entity, Group, Need, Phase, Validated, World
from engine.physics.colliders import POINT, Colliders, Movers, colliders_with
from engine.physics.solids import Driven, Solid, centres_touching, nearest_opening, overrun, solids_over
from engine.plugin import Plugin
from engine.space.arithmetic import clamp, sign
from engine.space.grid import Grid, Heading
from engine.space.mover import Mover
from engine.space.position import Held, Point, Position, Static, Velocity
from engine.space.shapes import EPSILON, Bounds, shape_at, sweep, swept_bounds, with_seams_closed

plugin = Plugin("engine bouncing")

MOST_BOUNCES = 200  # in one tick; only a ball wedged in a gap of its own size gets there

_EDGES = Need(
    "a tuple of headings, such as (Heading.DOWN,)",
    lambda edges: isinstance(edges, Collection) and all(isinstance(edge, Heading) for edge in edges),
)


@dataclass(slots=True)
class Bouncy(Validated):
    """Bounces off what is Solid, and off the edges that are not `open`. With no Collider, it is a point."""

    open: Annotated[tuple[Heading, ...], _EDGES] = ()


@dataclass(frozen=True, slots=True)
class Bounced:
    """Delivered in mid-move, with the new Velocity: a handler may steer the rest of the move, or break `off`."""

    entity: Entity
    off: Entity | None  # None for an edge


class _Bounce(NamedTuple):
    fraction: float
    off: Entity | None
    normal: Point
    x: float | None = None  # the centre at which it touches, on each axis whose flat face it strikes
    y: float | None = None


class _Flying(Group[Position, Velocity, Bouncy]):
    kinds = (Position, Velocity, Bouncy)
    without = (Held, Static)


@plugin.system(Phase.MOVE, needs=_Flying)
def bounce(world: World) -> None:
    grid, (solids, flying, driven) = world[Grid], world.cached(_indexes)
    for entity in sorted(flying):
        if entity not in flying:  # an earlier one's handler has stopped it
            continue
        at, velocity, _ = flying[entity]
        ball = solids.movers.all.get(entity) or Mover(entity, at, POINT)
        if at.x != ball.start_x or at.y != ball.start_y:  # a system has slid it here first
            solids.movers.bend(ball, 0.0)
        shape = shape_at(at.x, at.y, ball.size, ball.stretch)
        left, top, right, bottom = way = swept_bounds(shape, velocity.x, velocity.y)
        is_inside = left > 0 and top > 0 and right < grid.width and bottom < grid.height
        if is_inside and not solids.near(way) and not (driven and any(overrun(world, ball))):
            at.x += velocity.x  # in the open, as on most ticks
            at.y += velocity.y
        else:
            _fly(world, entity)


def _indexes(world: World) -> tuple[Colliders, dict[Entity, tuple[Position, Velocity, Bouncy]], Collection[Entity]]:
    return colliders_with(world, Solid), world.index(_Flying).members, world.index(Driven).members


def _fly(world: World, entity: Entity) -> None:
    """Spends the tick's move from bounce to bounce. Each handler may change anything, so all is read afresh."""
    flying, movers, rest = world.index(_Flying).members, world.index(Movers), 1.0  # of the tick
    for number in range(MOST_BOUNCES):
        if entity not in flying or not rest:
            return
        ball = movers.all.get(entity) or Mover(entity, flying[entity][0], POINT)
        if number == 0:
            struck = _get_free(world, ball)
        else:
            fraction, struck = _fly_to_next_bounce(world, ball, rest)
            rest *= 1 - fraction
        if struck:
            movers.bend(ball, 1 - rest)
        for off in struck:
            world.send(Bounced(entity, off))
            world.deliver()  # one at a time, so that the second's handlers see what the first's did


def _fly_to_next_bounce(world: World, ball: Mover, ticks: float) -> tuple[float, list[Entity | None]]:
    """Returns the part of the move that this took, and what it struck."""
    at, velocity = ball.at, world.get(ball.entity, Velocity)
    dx, dy = velocity.x * ticks, velocity.y * ticks
    bounces = [*_off_edges(world, ball, dx, dy), *_off_solids(world, ball, dx, dy)]
    fraction = min((each.fraction for each in bounces), default=1)
    at.x, at.y = at.x + dx * fraction, at.y + dy * fraction
    bounces = [each for each in bounces if each.fraction <= fraction + EPSILON]
    # A corner that is struck together with a face is only a seam between tiles, so the face alone turns it.
    for each in [each for each in bounces if not all(each.normal)] or bounces:
        if each.x is not None:
            at.x, velocity.x = each.x, sign(each.normal[0]) * abs(velocity.x)
        if each.y is not None:
            at.y, velocity.y = each.y, sign(each.normal[1]) * abs(velocity.y)
        if each.x is None and each.y is None:
            _reflect(velocity, each.normal)
    return fraction, list(dict.fromkeys(each.off for each in bounces))


def _reflect(velocity: Velocity, normal: Point) -> None:
    inward = min(velocity.x * normal[0] + velocity.y * normal[1], 0)
    velocity.x, velocity.y = velocity.x - 2 * inward * normal[0], velocity.y - 2 * inward * normal[1]


def _off_edges(world: World, ball: Mover, dx: float, dy: float) -> Iterator[_Bounce]:
    at, (left, top, right, bottom) = ball.at, _room(world, ball)
    if dx and not left <= at.x + dx <= right:
        x = clamp(at.x + dx, left, right)
        yield _Bounce(max((x - at.x) / dx, 0), None, (-sign(dx), 0), x=x)
    if dy and not top <= at.y + dy <= bottom:
        y = clamp(at.y + dy, top, bottom)
        yield _Bounce(max((y - at.y) / dy, 0), None, (0, -sign(dy)), y=y)


def _off_solids(world: World, ball: Mover, dx: float, dy: float) -> Iterator[_Bounce]:
    shape = ball.shape(ball.at.x, ball.at.y)
    nearby = colliders_with(world, Solid).near(swept_bounds(shape, dx, dy))
    for other, solid in sorted(with_seams_closed(shape, dx, dy, nearby)):
        if other == ball.entity or (impact := sweep(shape, dx, dy, solid)) is None:
            continue
        (fraction, (across, down)), is_curved = impact, (shape[4] or solid[4]) and all(impact.normal)
        if world.get(other, Solid).platform:
            if dy > 0:
                yield _Bounce(fraction, other, (0, -1), y=ball.at.y + dy * fraction)
        elif is_curved:
            yield _Bounce(fraction, other, impact.normal)
        elif across or down:
            left, top, right, bottom = centres_touching(ball, solid)
            x, y = (left if across < 0 else right) if across else None, (top if down < 0 else bottom) if down else None
            yield _Bounce(fraction, other, impact.normal, x, y)


def _get_free(world: World, ball: Mover) -> list[Entity | None]:
    """Pushes it out of whatever has moved into it, which counts as a bounce. Returns those."""
    at, velocity, room = ball.at, world.get(ball.entity, Velocity), _room(world, ball)
    pushers = dict(overrun(world, ball))
    for dx, dy in pushers.values():
        _push(at, velocity, at.x + dx, at.y + dy, is_curved=bool(dx and dy))
    at.x, at.y = clamp(at.x, room[0], room[2]), clamp(at.y, room[1], room[3])
    if intruders := solids_over(world, ball, at.x, at.y):
        is_curved = ball.size.round or any(shape[4] for shape in intruders.values())
        _push(at, velocity, *nearest_opening(world, ball, room), is_curved=is_curved)
    return list(dict.fromkeys([*pushers, *intruders]))


def _push(at: Position, velocity: Velocity, x: float, y: float, *, is_curved: bool) -> None:
    """Moves it there, and turns it so that it is not heading back."""
    dx, dy = x - at.x, y - at.y
    if is_curved and dx and dy:
        distance = sqrt(dx * dx + dy * dy)
        _reflect(velocity, (dx / distance, dy / distance))
    else:
        velocity.x, velocity.y = sign(dx) * abs(velocity.x) or velocity.x, sign(dy) * abs(velocity.y) or velocity.y
    at.x, at.y = x, y


def _room(world: World, ball: Mover) -> Bounds:
    """Where its centre may be."""
    grid, gaps, (left, top, right, bottom, _) = world[Grid], world.get(ball.entity, Bouncy).open, ball.shape(0, 0)
    return (
        -inf if Heading.LEFT in gaps else -left,
        -inf if Heading.UP in gaps else -top,
        inf if Heading.RIGHT in gaps else grid.width - right,
        inf if Heading.DOWN in gaps else grid.height - bottom,
    )
