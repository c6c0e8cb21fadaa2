"""Things that bounce, swept so that no speed lets them skip anything or end a tick inside it."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import partial
from math import inf, sqrt
from typing import Annotated

from engine.ecs import Entity, Group, Need, Phase, Validated, World
from engine.physics.colliders import POINT, Colliders, Movers, colliders_with
from engine.physics.solids import Solid, centres_touching, nearest_opening, solids_near, solids_over
from engine.plugin import Plugin
from engine.space.arithmetic import clamp, sign
from engine.space.colliders import Bounds, Collider, Shape, shifted
from engine.space.grid import Grid, Heading
from engine.space.hits import Obstacle, earliest, first_hits, is_corner_to_corner, without_seams
from engine.space.mover import Mover
from engine.space.position import Held, Point, Position, Static, Velocity, Wraps
from engine.space.shapes import SLACK, Impact, sweep, swept_bounds

plugin, solids_plugin = Plugin("engine bouncing"), Plugin("engine bouncing solids")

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


EDGE = Entity(0)  # stands for the playfield's edge among obstacles


class _Flying(Group[Position, Velocity, Bouncy, Wraps | None]):
    kinds = (Position, Velocity, Bouncy)
    optional = (Wraps,)
    without = (Held, Static)


class _FlyingBalls(Group[Position, Velocity, Bouncy]):
    kinds = (Position, Velocity, Bouncy)
    without = (Held, Static, Solid)


class _FlyingSolids(Group[Position, Velocity, Bouncy, Solid]):
    kinds = (Position, Velocity, Bouncy, Solid)
    without = (Held, Static)


class _Driven(Group[Solid, Velocity, Collider]):
    kinds = (Solid, Velocity, Collider)
    without = (Static,)


@solids_plugin.system(Phase.MOVE, needs=_FlyingSolids)
def bounce_solids(world: World) -> None:
    """Runs before bodies move, since these carry and push them."""
    _bounce_each(world, world.index(_FlyingSolids).members)


@plugin.system(Phase.MOVE, needs=_FlyingBalls)
def bounce(world: World) -> None:
    _bounce_each(world, world.index(_FlyingBalls).members)


def _bounce_each(world: World, balls: Collection[Entity]) -> None:
    grid, (solids, flying, driven) = world[Grid], world.cached(_indexes)
    # No solid has moved further than this, so only those within it of a ball can have passed through the ball.
    reach = max(abs(velocity.x) + abs(velocity.y) for _, velocity, _ in driven.values()) + SLACK if driven else SLACK
    for entity in sorted(balls):
        if entity not in flying:  # an earlier ball's handler has stopped this ball
            continue
        at, velocity, bouncy, wraps = flying[entity]
        ball = solids.movers.all.get(entity) or Mover(entity, at, POINT)
        if at.x != ball.start_x or at.y != ball.start_y:  # a system has already moved the ball on this tick
            solids.movers.bend(ball, 0.0)
        left, top, right, bottom = way = swept_bounds(ball.now, velocity.x, velocity.y, reach)
        is_inside = left > 0 and top > 0 and right < grid.width and bottom < grid.height
        if is_inside and not (solids.wrapping or solids.near(way)) and not (wraps and bouncy.open):
            at.x += velocity.x  # in the open, as on most ticks
            at.y += velocity.y
        else:
            _fly(world, entity, reach)


def _indexes(
    world: World,
) -> tuple[
    Colliders,
    dict[Entity, tuple[Position, Velocity, Bouncy, Wraps | None]],
    dict[Entity, tuple[Solid, Velocity, Collider]],
]:
    return colliders_with(world, Solid), world.index(_Flying).members, world.index(_Driven).members


def _fly(world: World, entity: Entity, reach: float) -> None:
    """Spends the tick's move from bounce to bounce. Each handler may change anything, so all is read afresh."""
    flying, movers, rest = world.index(_Flying).members, world.index(Movers), 1.0  # of the tick
    for number in range(MOST_BOUNCES):
        if entity not in flying or not rest:
            return
        ball = movers.all.get(entity) or Mover(entity, flying[entity][0], POINT)
        if number == 0:
            struck = _get_free(world, ball, reach)
        else:
            fraction, struck = _fly_to_next_bounce(world, ball, rest)
            rest *= 1 - fraction
        if struck:
            movers.bend(ball, 1 - rest)
        for off in struck:
            world.send(Bounced(entity, off))
            world.deliver()  # one at a time, so that the second's handlers see what the first's did


def _fly_to_next_bounce(world: World, ball: Mover, ticks: float) -> tuple[float, list[Entity | None]]:
    """Returns the fraction of the move that was used, and what the ball struck."""
    at, velocity = ball.at, world.get(ball.entity, Velocity)
    dx, dy = velocity.x * ticks, velocity.y * ticks
    shape = ball.now
    solids = solids_near(world, ball.entity, swept_bounds(shape, dx, dy))
    struck = [*_edges(world, ball, dx, dy), *first_hits(shape, dx, dy, solids, partial(_verdict, world, dy))]
    struck = earliest(struck, dx, dy) if len(struck) > 1 else struck
    fraction = min((each.fraction for each in struck), default=1)
    at.x, at.y = at.x + dx * fraction, at.y + dy * fraction
    for each in without_seams(shape, struck):
        (across, down), (left, top, right, bottom) = each.normal, centres_touching(ball, each.shape)
        if across and down and not is_corner_to_corner(shape, each):
            _reflect(velocity, each.normal)
            continue
        if across:
            at.x, velocity.x = left if across < 0 else right, sign(across) * abs(velocity.x)
        if down:
            is_a_platform = each.entity != EDGE and world.get(each.entity, Solid).platform
            y = top if down < 0 else bottom
            at.y, velocity.y = at.y if is_a_platform else y, sign(down) * abs(velocity.y)
    return fraction, list(dict.fromkeys(each.entity or None for each in struck))


def _verdict(world: World, dy: float, solid: Entity, shape: Shape, impact: Impact) -> Impact | None:
    """An upright platform sends up any ball that meets it on the way down, even at its side, as a paddle should."""
    if not world.get(solid, Solid).platform:
        return impact
    if shape[5]:
        return impact if impact.normal[1] < 0 else None
    return Impact(impact.fraction, (0, -1)) if dy > 0 else None


def _reflect(velocity: Velocity, normal: Point) -> None:
    inward = min(velocity.x * normal[0] + velocity.y * normal[1], 0)
    velocity.x, velocity.y = velocity.x - 2 * inward * normal[0], velocity.y - 2 * inward * normal[1]


def _edges(world: World, ball: Mover, dx: float, dy: float) -> Iterator[Obstacle]:
    at, (left, top, right, bottom), grid = ball.at, _room(world, ball), world[Grid]
    if dx and not left <= at.x + dx <= right:
        fraction, x = max((clamp(at.x + dx, left, right) - at.x) / dx, 0), grid.width if dx > 0 else 0
        yield Obstacle(fraction, EDGE, (-sign(dx), 0), (x, -inf, x, inf, 0, None))
    if dy and not top <= at.y + dy <= bottom:
        fraction, y = max((clamp(at.y + dy, top, bottom) - at.y) / dy, 0), grid.height if dy > 0 else 0
        yield Obstacle(fraction, EDGE, (0, -sign(dy)), (-inf, y, inf, y, 0, None))


def _overrun(world: World, ball: Mover, reach: float) -> Iterator[tuple[Entity, Point]]:
    """Each solid whose Velocity has carried it more than halfway through the ball, and the push that undoes that."""
    (solids, _, driven), shape = world.cached(_indexes), ball.now
    nearby = solids_near(world, ball.entity, swept_bounds(shape, 0, 0, reach)) if driven else []
    for entity, end in sorted(nearby, key=lambda each: each[0]):
        if entity in driven and not (other := solids.moving[entity]).bends:
            dx, dy = other.move
            start, is_platform = shifted(end, -dx, -dy), driven[entity][0].platform
            if (impact := sweep(start, dx, dy, shape)) and (impact.normal == (0, 1) or not is_platform):
                across, down = impact.normal  # out of the ball, and so back toward the solid
                ahead_x, ahead_y = shape[0] + shape[2] - end[0] - end[2], shape[1] + shape[3] - end[1] - end[3]
                if (across or down) and ahead_x * across + ahead_y * down >= 0:
                    depth = (dx * across + dy * down) * (1 - impact.fraction)
                    yield entity, (across * depth, down * depth)


def _get_free(world: World, ball: Mover, reach: float) -> list[Entity | None]:
    """Pushes the ball out of whatever has moved into it, which counts as a bounce. Returns those."""
    at, velocity, room = ball.at, world.get(ball.entity, Velocity), _room(world, ball)
    pushers = dict(_overrun(world, ball, reach))
    for dx, dy in pushers.values():
        _push(at, velocity, at.x + dx, at.y + dy, is_curved=bool(dx and dy))
    at.x, at.y = clamp(at.x, room[0], room[2]), clamp(at.y, room[1], room[3])
    if intruders := solids_over(world, ball, at.x, at.y):
        is_curved = any(shape[4] or shape[5] for shape in (ball.now, *(shape for _, shape in intruders)))
        _push(at, velocity, *nearest_opening(world, ball, room), is_curved=is_curved)
    return list(dict.fromkeys([*pushers, *sorted(solid for solid, _ in intruders)]))


def _push(at: Position, velocity: Velocity, x: float, y: float, *, is_curved: bool) -> None:
    """Moves the ball to the place, and reflects its velocity if that points back."""
    dx, dy = x - at.x, y - at.y
    if is_curved and dx and dy:
        distance = sqrt(dx * dx + dy * dy)
        _reflect(velocity, (dx / distance, dy / distance))
    else:
        velocity.x, velocity.y = sign(dx) * abs(velocity.x) or velocity.x, sign(dy) * abs(velocity.y) or velocity.y
    at.x, at.y = x, y


def _room(world: World, ball: Mover) -> Bounds:
    """The bounds that the ball's centre must stay within."""
    grid, gaps, (left, top, right, bottom, _, _) = world[Grid], world.get(ball.entity, Bouncy).open, ball.shape(0, 0)
    return (
        -inf if Heading.LEFT in gaps else -left,
        -inf if Heading.UP in gaps else -top,
        inf if Heading.RIGHT in gaps else grid.width - right,
        inf if Heading.DOWN in gaps else grid.height - bottom,
    )
