"""Moving a shape as far as solids allow, and then along them."""

from collections.abc import Container
from typing import NamedTuple

from engine.ecs import Entity, World
from engine.physics.colliders import Movers
from engine.physics.solids import Solid, centres_touching, solids_near
from engine.space.arithmetic import sign
from engine.space.mover import Mover
from engine.space.position import Point
from engine.space.shapes import EPSILON, SLACK, Shape, sweep, swept_bounds, with_seams_closed

MOST_SLIDES = 4  # in one move. Only something round that is wedged in a corner would go on
LEVEL_ENOUGH = 0.7  # the least y of a normal that bears a body, which is a slope of about 45 degrees


class Obstacle(NamedTuple):
    entity: Entity
    fraction: float  # of the move, before it is struck
    normal: Point
    shape: Shape


def slide_along(world: World, mover: Mover, dx: float, dy: float, *, but: Container[Entity] = ()) -> list[Obstacle]:
    """Moves it, and returns what it struck. In a move that is forced on it, the solids in `but` are not in its way."""
    at, struck, rest = mover.at, [], 1.0  # of the tick
    for _ in range(MOST_SLIDES):
        if not (obstacles := first_obstacles(world, mover, dx, dy, but)):
            at.x, at.y = at.x + dx, at.y + dy
            break
        fraction = obstacles[0].fraction
        at.x, at.y = at.x + dx * fraction, at.y + dy * fraction
        dx, dy, rest = dx * (1 - fraction), dy * (1 - fraction), rest * (1 - fraction)
        for each in obstacles:
            _rest_against(mover, each)
            dx, dy = along(dx, dy, each.normal)
        if not but:  # its own move, which takes the whole tick
            world.index(Movers).bend(mover, 1 - rest)
        struck += obstacles
    return struck


def first_obstacles(world: World, mover: Mover, dx: float, dy: float, but: Container[Entity] = ()) -> list[Obstacle]:
    """The solids that a move strikes first, all at once."""
    if not (dx or dy):
        return []
    shape, found = mover.shape(mover.at.x, mover.at.y), []
    nearby = solids_near(world, mover.entity, swept_bounds(shape, dx, dy))
    for (other, _), solid in sorted(with_seams_closed(shape, dx, dy, nearby)):
        if other in but or not (impact := sweep(shape, dx, dy, solid)) or not any(impact.normal):
            continue
        if impact.normal[1] <= -LEVEL_ENOUGH or not world.get(other, Solid).platform:
            found.append(Obstacle(other, *impact, solid))
    soonest = min((each.fraction for each in found), default=0) + EPSILON / (abs(dx) + abs(dy))
    found = [each for each in found if each.fraction <= soonest]
    # A box's corner that is struck together with a face is only a seam between tiles. One struck alone is a ledge.
    faces = [each for each in found if not all(each.normal) or _is_round(shape) or _is_round(each.shape)]
    return faces or [each._replace(normal=(0, sign(each.normal[1]))) for each in found]


def along(x: float, y: float, normal: Point) -> Point:
    """What is left of a vector without the part that leads into a surface."""
    inward = min(x * normal[0] + y * normal[1], 0)
    return x - inward * normal[0], y - inward * normal[1]


def _is_round(shape: Shape) -> bool:
    *_, radius = shape
    return radius > 0


def _rest_against(mover: Mover, obstacle: Obstacle) -> None:
    """Puts it exactly on a flat face, which rounding may have missed by a hair."""
    at, (across, down), (left, top, right, bottom) = mover.at, obstacle.normal, centres_touching(mover, obstacle.shape)
    x, y = left if across < 0 else right, top if down < 0 else bottom
    at.x = x if not down and abs(x - at.x) < SLACK else at.x
    at.y = y if not across and abs(y - at.y) < SLACK else at.y
