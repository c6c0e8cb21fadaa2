"""Moves one collider as far as the solids allow: along those that it strikes, and up and down slopes."""

from math import ceil

from engine.ecs import Entity, World
from engine.physics.colliders import Movers
from engine.physics.solids import Solid, centres_touching, solids_near
from engine.space.arithmetic import sign
from engine.space.colliders import Shape, shifted
from engine.space.hits import Nearby, Obstacle, first_hits, is_corner_to_corner, without_seams
from engine.space.mover import Mover
from engine.space.position import Point
from engine.space.shapes import EPSILON, SLACK, Impact, gap_along, sweep, swept_bounds

MOST_SLIDES = 6  # in one move. Only something that is wedged in a corner would go on
LEVEL_ENOUGH = 0.6427  # the least y of a normal that bears a body: the cosine of 50 degrees
STEEPEST = 1.192  # the tangent of 50 degrees
STRIDE, MOST_STRIDES = 4, 64  # a walk over slopes looks for the ground after so many pixels


class Slide:
    """One move. `down` is the way that the mover falls, 1 or -1. With 0 it has no ground, and slopes are only walls."""

    __slots__ = ("_can_turn", "_down", "_mover", "_world", "has_slopes", "shape", "solids", "struck")

    def __init__(self, world: World, mover: Mover, dx: float, dy: float, down: int) -> None:
        self._world, self._mover, self._down = world, mover, down
        self.struck: list[Obstacle] = []
        self.shape = shape = mover.now  # where it starts
        self.solids: Nearby = solids_near(world, mover.entity, swept_bounds(shape, dx, dy, 2 * SLACK))
        self.has_slopes, is_curved = shape[5] is not None, shape[4]
        for _, solid in self.solids:
            self.has_slopes, is_curved = self.has_slopes or solid[5] is not None, is_curved or solid[4]
        self._can_turn = self.has_slopes or is_curved > 0  # the move, to any side
        if self.solids and self._can_turn:
            reach = (abs(dx) + abs(dy)) * 2 * STEEPEST + 2 * SLACK
            self.solids = solids_near(world, mover.entity, swept_bounds(shape, 0, 0, reach))

    def obstacles(self, dx: float, dy: float) -> list[Obstacle]:
        """The solids that a move from here strikes first, all at once. A corner that is struck alone is a ledge."""
        shape = self._mover.now
        hits = first_hits(shape, dx, dy, self.solids, self.verdict)
        if not hits:
            return hits
        if self.has_slopes and len(hits) > 1:
            hits = _faces_among(shifted(shape, dx * hits[0].fraction, dy * hits[0].fraction), hits) or hits
        hits = without_seams(shape, hits)
        if is_corner_to_corner(shape, hits[0]):
            return [each._replace(normal=(0, sign(each.normal[1]))) for each in hits]
        # The floor comes first, or a steep slope that it also touches would turn its fall into a slide.
        return sorted(hits, key=lambda each: each.normal[1] * self._down) if len(hits) > 1 else hits

    def verdict(self, solid: Entity, _shape: Shape, impact: Impact) -> Impact | None:
        """A platform stops only what comes from above."""
        return impact if impact.normal[1] <= -LEVEL_ENOUGH or not self._world.get(solid, Solid).platform else None

    def go(self, dx: float, dy: float, *, on_ground: bool, is_own: bool) -> None:
        """A move that `is_own` takes the whole tick, so its turns are noted for the collisions on the way."""
        if not (self.has_slopes and on_ground and dx and self._down and dy * self._down >= 0):
            self._slide(dx, dy, (0, 1) if is_own else None)
            return
        strides = min(ceil(abs(dx) / STRIDE), MOST_STRIDES)
        for stride in range(strides):
            y = self._mover.at.y
            self._slide(dx / strides, dy / strides, (stride / strides, (stride + 1) / strides) if is_own else None)
            climbed = max((y - self._mover.at.y) * self._down, 0)  # it may have overshot a crest by that much
            on_ground = on_ground and self._keep_to_the_ground(abs(dx / strides) * STEEPEST + climbed + SLACK)
            if is_own and stride < strides - 1:
                self._world.index(Movers).bend(self._mover, (stride + 1) / strides)

    def _slide(self, dx: float, dy: float, times: tuple[float, float] | None) -> None:
        at, rest, is_on_a_slope = self._mover.at, 1.0, False
        for _ in range(MOST_SLIDES):
            if not (dx or dy):
                return
            if not (obstacles := self.obstacles(dx, dy)):
                at.x, at.y = at.x + dx, at.y + dy
                return
            if fraction := obstacles[0].fraction:
                at.x, at.y = at.x + dx * fraction, at.y + dy * fraction
                dx, dy, rest = dx * (1 - fraction), dy * (1 - fraction), rest * (1 - fraction)
            for each in {each.normal: each for each in obstacles}.values():
                self._rest_against(each)
                if self.has_slopes and self.is_walkable(each):
                    dy, is_on_a_slope = -dx * each.normal[0] / each.normal[1], True
                else:  # a climb was only borrowed from the slope, and does not go on up a wall
                    dx, dy = self.deflected(dx, 0 if is_on_a_slope else dy, each)
            if times and fraction:
                self._world.index(Movers).bend(self._mover, times[1] - rest * (times[1] - times[0]))
            self.struck += obstacles

    def _keep_to_the_ground(self, reach: float) -> bool:
        beneath = [each for each in self.obstacles(0, self._down * reach) if self.bears(each)]
        if beneath and beneath[0].fraction:
            self._mover.at.y += self._down * reach * beneath[0].fraction
            self._rest_against(beneath[0])
        return bool(beneath)

    def ground(self) -> Obstacle | None:
        """What it rests on. Of several, the one that is nearest to being under its Position."""
        x = self._mover.at.x
        for each in () if self._can_turn else self.struck:  # as on most ticks, it has only slid along a floor
            if each.normal == (0, -(self._down or 1)) and each.shape[0] <= x <= each.shape[2]:
                return each
        beneath = [each for each in self.obstacles(0, (self._down or 1) * SLACK) if self.bears(each)]
        if len(beneath) < 2:
            return beneath[0] if beneath else None
        return min(beneath, key=lambda each: max(each.shape[0] - x, x - each.shape[2], 0))

    def bears(self, obstacle: Obstacle) -> bool:
        return -obstacle.normal[1] * (self._down or 1) >= LEVEL_ENOUGH

    def is_walkable(self, obstacle: Obstacle) -> bool:
        """A slope that it can stand on."""
        return self._is_a_slope(obstacle) and self.bears(obstacle)

    def _is_a_slope(self, obstacle: Obstacle) -> bool:
        """A round solid is none, so a body rolls off it. A box's corner is one only among slopes, as at a crest."""
        (across, down), (*_, radius, hull) = obstacle.normal, obstacle.shape
        return self.has_slopes and bool(across) and down * self._down < 0 and bool(hull or not radius)

    def deflected(self, x: float, y: float, obstacle: Obstacle) -> Point:
        """What is left of a move or a Velocity after it has struck. No slope lifts it, so it climbs no steep one."""
        slid, down = along(x, y, obstacle.normal), self._down
        if not (self.has_slopes and self._is_a_slope(obstacle)):
            return slid
        if self.bears(obstacle):
            return x, y if y * down < 0 else 0
        return slid if slid[1] * down >= min(y * down, 0) else along(0, y, obstacle.normal)

    def _rest_against(self, obstacle: Obstacle) -> None:
        """Puts it exactly on a face, which rounding may have missed by a hair."""
        mover, at, (across, down) = self._mover, self._mover.at, obstacle.normal
        if across and down:
            if (gap := gap_along(mover.now, obstacle.shape, obstacle.normal)) < -EPSILON / 4:
                at.x, at.y = at.x - across * gap, at.y - down * gap
            return
        left, top, right, bottom = centres_touching(mover, obstacle.shape)
        if across and 0 < abs((x := left if across < 0 else right) - at.x) < SLACK:
            at.x = x
        if down and 0 < abs((y := top if down < 0 else bottom) - at.y) < SLACK:
            at.y = y


def _faces_among(shape: Shape, obstacles: list[Obstacle]) -> list[Obstacle]:
    """Those that a shape which touches them all would meet head on. It touches the others only corner to corner."""
    faces = []
    for each in obstacles:
        if all(each.normal):
            faces.append(each)
        elif (impact := sweep(shape, -each.normal[0], -each.normal[1], each.shape)) and impact.fraction < SLACK:
            faces.append(each._replace(normal=impact.normal) if any(impact.normal) else each)
    return faces


def along(x: float, y: float, normal: Point) -> Point:
    """What is left of a vector without the part that leads into a surface."""
    inward = x * normal[0] + y * normal[1]
    return (x - inward * normal[0], y - inward * normal[1]) if inward < 0 else (x, y)
