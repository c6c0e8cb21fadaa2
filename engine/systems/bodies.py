"""Things that fall, stop at what is solid, slide along it, and ride on it."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from math import inf

from engine.ecs import EVERY_STAGE, Entity, Group, Phase, Validated, World
from engine.plugin import Plugin
from engine.space.arithmetic import sign
from engine.space.mover import Mover
from engine.space.position import Held, Point, Position, Static, Velocity
from engine.space.shapes import HAIR, SLACK, Shape, sweep, swept_bounds, with_seams_closed
from engine.systems.colliders import POINT, Movers, colliders_with, shape_of
from engine.systems.probes import Hit
from engine.systems.solids import Solid, centres_touching, nearest_opening, solids_over

plugin = Plugin("engine bodies")

MOST_SLIDES = 4  # in one move. Only something round that is wedged in a corner would go on
LEVEL_ENOUGH = 0.7  # the least y of a normal that bears a body, which is a slope of about 45 degrees

_ANYWHERE = (-inf, -inf, inf, inf)


@dataclass(slots=True)
class Body(Validated):
    """`gravity` is added to its Velocity's y on each tick. With no Collider, it is a point."""

    gravity: float = 0
    ground: Entity | None = field(default=None, kw_only=True)  # the Solid that it stands on

    @property
    def grounded(self) -> bool:
        return self.ground is not None


@dataclass(frozen=True, slots=True)
class Bumped:
    """A solid has stopped or pushed a body on this tick. The two never overlap, so no Collided is sent."""

    entity: Entity
    against: Entity
    normal: Point  # the unit direction out of the solid


@dataclass(frozen=True, slots=True)
class Crushed:
    """A solid has pushed a body against another. If it is still there, it is put in the nearest opening."""

    entity: Entity
    by: Entity


class _Moving(Group[Position, Velocity, Body]):
    kinds = (Position, Velocity, Body)
    without = (Held, Static)


@plugin.on_change(Body)
def let_it_fall(world: World, entity: Entity, _given: Collection[type]) -> None:
    if world.has(entity, Body) and not world.has(entity, Velocity):
        world.add(entity, Velocity())


@plugin.system(Phase.MOVE, needs=_Moving)
def move_bodies(world: World) -> None:
    """Runs after the solids have moved. The lowest body goes first, since another may be riding on it."""
    bodies, movers = world.index(_Moving).members, world.index(Movers)
    for entity in sorted(bodies, key=lambda each: (-bodies[each][0].y * (sign(bodies[each][2].gravity) or 1), each)):
        at, velocity, body = bodies[entity]
        mover = movers.all.get(entity) or Mover(entity, at, POINT)
        hits = [*_go_with_solids(world, mover, body), *_get_free(world, mover), *_fall(world, mover, body, velocity)]
        for against, normal in {hit.entity: hit.normal for hit in hits}.items():
            world.send(Bumped(entity, against, normal))


@plugin.system(Phase.ANIMATE, during=EVERY_STAGE, needs=_Moving)
def free_bodies(world: World) -> None:
    """A system may have put a body and a solid in one place since they moved. Bodies that are solid too go first."""
    bodies, movers = world.index(_Moving).members, world.index(Movers)
    for entity in sorted(bodies, key=lambda each: (not world.has(each, Solid), each)):
        _get_free(world, movers.all.get(entity) or Mover(entity, bodies[entity][0], POINT))


def _go_with_solids(world: World, mover: Mover, body: Body) -> Iterator[Hit]:
    """Carries it as far as its ground has moved, and pushes it ahead of each solid that has run into it."""
    moving, at = colliders_with(world, Solid).moving, mover.at
    if body.ground and (ground := moving.get(body.ground)):
        yield from _slide(world, mover, *ground.move, but=ground.entity)
    for entity, solid in sorted(moving.items()):
        (dx, dy), start = solid.move, solid.shape(solid.start_x, solid.start_y)
        if entity in (mover.entity, body.ground) or not (dx or dy):
            continue
        impact = sweep(start, dx, dy, mover.shape(at.x, at.y))
        if impact and any(impact.normal) and (impact.normal == (0, 1) or not world.get(entity, Solid).platform):
            across, down = impact.normal  # out of the body, and so back toward the solid
            depth = (dx * across + dy * down) * (1 - impact.fraction)
            yield Hit(entity, impact.fraction, (0 - across, 0 - down))
            yield from _slide(world, mover, across * depth, down * depth, but=entity)
            if entity in solids_over(world, mover, at.x, at.y):
                world.send(Crushed(mover.entity, entity))
    if body.ground in moving and body.ground in solids_over(world, mover, at.x, at.y):
        world.send(Crushed(mover.entity, body.ground))


def _get_free(world: World, mover: Mover) -> list[Hit]:
    """Moves it out of any solids that it is inside, and returns those."""
    at = mover.at
    if not (around := solids_over(world, mover, at.x, at.y)):
        return []
    x, y = nearest_opening(world, mover, _ANYWHERE)
    normal = (sign(x - at.x), 0) if abs(x - at.x) > abs(y - at.y) else (0, sign(y - at.y))
    at.x, at.y = x, y
    return [Hit(entity, 0, normal) for entity in around]


def _fall(world: World, mover: Mover, body: Body, velocity: Velocity) -> list[Hit]:
    """Makes its own move, and notes what it then stands on."""
    down = sign(body.gravity) or 1
    velocity.y += body.gravity
    is_falling, hits = velocity.y * down > 0, _slide(world, mover, velocity.x, velocity.y, is_own=True)
    beneath = _first_hits(world, mover, 0, down * SLACK) if is_falling else []
    beneath = [hit for hit in beneath if -hit.normal[1] * down >= LEVEL_ENOUGH]
    ground = min(beneath, key=lambda hit: _gap_across(mover.at.x, shape_of(world, hit.entity)), default=None)
    body.ground = ground.entity if ground else None
    hits += [ground] if ground else []
    for hit in hits:
        velocity.x, velocity.y = _along(velocity.x, velocity.y, hit.normal)
    return hits


def _gap_across(x: float, shape: Shape) -> float:
    return max(shape[0] - x, x - shape[2], 0)


def _slide(
    world: World, mover: Mover, dx: float, dy: float, *, but: Entity | None = None, is_own: bool = False
) -> list[Hit]:
    """Moves it as far as solids allow, and then along them. Returns what it struck."""
    at, struck, rest = mover.at, [], 1.0  # of the tick
    for _ in range(MOST_SLIDES):
        if not (hits := _first_hits(world, mover, dx, dy, but)):
            at.x, at.y = at.x + dx, at.y + dy
            break
        fraction = hits[0].fraction
        at.x, at.y = at.x + dx * fraction, at.y + dy * fraction
        dx, dy, rest = dx * (1 - fraction), dy * (1 - fraction), rest * (1 - fraction)
        for hit in hits:
            _rest_against(mover, shape_of(world, hit.entity), hit.normal)
            dx, dy = _along(dx, dy, hit.normal)
        if is_own:
            world.index(Movers).bend(mover, 1 - rest)
        struck += hits
    return struck


def _first_hits(world: World, mover: Mover, dx: float, dy: float, but: Entity | None = None) -> list[Hit]:
    """The solids that a move strikes first, all at once."""
    shape, hits = mover.shape(mover.at.x, mover.at.y), []
    nearby = colliders_with(world, Solid).near(swept_bounds(shape, dx, dy))
    for other, solid in sorted(with_seams_closed(shape, dx, dy, nearby)):
        if other in (mover.entity, but) or not (impact := sweep(shape, dx, dy, solid)) or not any(impact.normal):
            continue
        if impact.normal[1] <= -LEVEL_ENOUGH or not world.get(other, Solid).platform:
            hits.append((Hit(other, *impact), bool(shape[4] or solid[4])))
    soonest = min((hit.fraction for hit, _ in hits), default=0) + HAIR / (abs(dx) + abs(dy) or 1)
    hits = [(hit, is_round) for hit, is_round in hits if hit.fraction <= soonest]
    # A box's corner that is struck together with a face is only a seam between tiles. One struck alone is a ledge.
    faces = [hit for hit, is_round in hits if is_round or not all(hit.normal)]
    return faces or [hit._replace(normal=(0, sign(hit.normal[1]))) for hit, _ in hits]


def _rest_against(mover: Mover, solid: Shape, normal: Point) -> None:
    """Puts it exactly on a flat face, which rounding may have missed by a hair."""
    at, (left, top, right, bottom) = mover.at, centres_touching(mover, solid)
    x, y = left if normal[0] < 0 else right, top if normal[1] < 0 else bottom
    at.x = x if not normal[1] and abs(x - at.x) < SLACK else at.x
    at.y = y if not normal[0] and abs(y - at.y) < SLACK else at.y


def _along(x: float, y: float, normal: Point) -> Point:
    """What is left of a vector without the part that leads into a surface."""
    inward = min(x * normal[0] + y * normal[1], 0)
    return x - inward * normal[0], y - inward * normal[1]
