"""Moves that are forced on bodies: by what they ride on, and by what runs into them.

A body first pushes whatever gives way ahead of it, then moves, and then carries its riders. Each body's share of a
wave of such moves is counted, so none is moved twice for one cause, whatever the order.
"""

from collections.abc import Iterator
from enum import Enum, auto

from engine.ecs import Entity, World
from engine.physics.bodies import Body, Bumped, Crushed, MovingBodies, Pushable
from engine.physics.colliders import POINT, Movers, colliders_near, colliders_with
from engine.physics.slides import LEVEL_ENOUGH, Slide
from engine.physics.solids import Solid, solids_over
from engine.space.arithmetic import sign
from engine.space.colliders import Shape, shifted
from engine.space.hits import first_hits
from engine.space.mover import Mover
from engine.space.position import Point, Wraps
from engine.space.shapes import SLACK, sweep, swept_bounds

Job = Iterator["Job"]  # yields each job that must be done before it goes on


def finish(job: Job) -> None:
    """Runs jobs within jobs without recursion, so that a tower of crates can be of any height."""
    jobs = [job]
    while jobs:
        if (inner := next(jobs[-1], None)) is None:
            jobs.pop()
        else:
            jobs.append(inner)


class Force(Enum):
    PRESS = auto()  # from a solid that nothing stops. Every solid body gives way
    SHOVE = auto()  # from a body's own move. Only what is Pushable gives way
    CARRY = auto()  # from the ground. Only what is being carried the same way gives way


class Shoves:
    """Serves one tick."""

    def __init__(self, world: World) -> None:
        self.world, self.bodies = world, world.index(MovingBodies).members
        colliders = world.index(Movers).all
        self.movers = {it: colliders.get(it) or Mover(it, at, POINT) for it, (at, _, _) in self.bodies.items()}
        self.bumps: dict[tuple[Entity, Entity], Point] = {}
        self.crushed: dict[tuple[Entity, Entity], None] = {}
        self.has_solid_bodies = not colliders_with(world, Solid).moving.keys().isdisjoint(self.bodies)
        self._points = [it for it in self.bodies if it not in colliders]
        self._riders: dict[Entity, list[Entity]] = {}
        for entity, (_, _, body) in self.bodies.items():
            if body.ground and body.gravity:
                self._riders.setdefault(body.ground, []).append(entity)
        self.begin_wave({})

    def begin_wave(self, moves: dict[Entity, Point]) -> None:
        """`moves` are those of the solids that set it off."""
        self._moved = moves
        self._stuck: set[tuple[Entity, int, int]] = set()  # each with a way in which it can go no further
        self._busy: set[Entity] = set()

    def down_of(self, entity: Entity) -> int:
        return sign(self.bodies[entity][2].gravity)

    def carry_riders(self, ground: Entity) -> Job:
        """Each rider makes up what it lacks of the ground's move. It is lifted before it goes sideways."""
        dx, dy = self._moved[ground]
        for rider in sorted(self._riders.get(ground, ()), key=lambda it: (-self.movers[it].at.x * sign(dx), it)):
            is_lifted = dy * self.down_of(rider) < 0
            for axis in (1, 0) if is_lifted else (0, 1):
                lack = (dx, dy)[axis] - self._moved.get(rider, (0, 0))[axis]
                if lack * sign((dx, dy)[axis]) > SLACK * SLACK and rider not in self._busy:
                    force = Force.PRESS if axis and is_lifted else Force.CARRY
                    yield self._force(rider, 0 if axis else lack, lack if axis else 0, ground, force)

    def push_aside(self, solid: Mover, start: Shape, dx: float, dy: float, force: Force) -> Job:
        """Follows a solid's move from `start`: pushes the bodies that it has run into, and that did not stop it."""
        world, is_platform = self.world, self.world.get(solid.entity, Solid).platform
        reach = swept_bounds(start, dx, dy, abs(dx) + abs(dy) + SLACK)  # a body may have been carried from its way
        near = colliders_near(world, colliders_with(world, Body), reach, wraps=world.has(solid.entity, Wraps))
        near += [(it, self.movers[it].now) for it in self._points]
        # Where each was when the wave began, since a push on one may move the next.
        before = [
            (it, shifted(shape, *_reversed(self._moved.get(it, (0, 0))))) for it, shape in near if it in self.bodies
        ]
        for entity, shape in sorted(before, key=lambda each: (-each[1][0] * dx - each[1][1] * dy, each[0])):
            moved_x, moved_y = self._moved.get(entity, (0, 0))
            impact = (
                entity not in self._busy and entity != solid.entity and sweep(start, dx - moved_x, dy - moved_y, shape)
            )
            if impact and any(impact.normal) and (impact.normal[1] >= LEVEL_ENOUGH or not is_platform):
                across, down = impact.normal  # out of the body, and so back toward the solid
                if dx * across + dy * down < 0:
                    depth = ((dx - moved_x) * across + (dy - moved_y) * down) * (1 - impact.fraction)
                    self.bumps[entity, solid.entity] = 0 - across, 0 - down
                    yield self._force(entity, across * depth, down * depth, solid.entity, force)

    def clear_the_way(self, entity: Entity, dx: float, dy: float, force: Force, by: Entity | None = None) -> Job:
        """Pushes the solid bodies that give way, by as far as the body is about to go into them."""
        asked = {by}
        self._busy.add(entity)
        while self.has_solid_bodies:
            slide = Slide(self.world, self.movers[entity], dx, dy, self.down_of(entity))
            solids = [each for each in slide.solids if each[0] not in asked]
            yielding = {other for other, _ in solids if self._gives_way(other, entity, force, dx)}
            shape, fixed = self.movers[entity].now, [each for each in solids if each[0] not in yielding]
            hits = first_hits(shape, dx, dy, [each for each in solids if each[0] in yielding], slide.verdict)
            if not hits:
                return
            walls = [it for it in first_hits(shape, dx, dy, fixed, slide.verdict) if not slide.is_walkable(it)]
            fraction, other, (across, down), _ = hits[0]
            depth = (dx * across + dy * down) * ((walls[0].fraction if walls else 1) - fraction)
            asked.add(other)
            if force is Force.SHOVE and self.down_of(other):
                across, down = (1 / across, 0) if abs(down) < LEVEL_ENOUGH else (0, 0)
            if depth < 0 and (across or down):
                if force is not Force.CARRY:
                    self.bumps[entity, other] = hits[0].normal
                yield self._force(other, across * depth, down * depth, entity, force)

    def _gives_way(self, other: Entity, pusher: Entity, force: Force, dx: float) -> bool:
        if other not in self.bodies or other in self._busy:
            return False
        if force is Force.CARRY:
            return self._lack_of(other) * dx > 0
        return self.world.has(other, Pushable) or (force is Force.PRESS and self.world.has(pusher, Solid))

    def _lack_of(self, rider: Entity) -> float:
        """How much further sideways its ground is yet to carry it."""
        ground: Entity | None = rider
        for _ in self.bodies:  # two bodies whose gravities are opposed may stand on each other
            ground = self.bodies[ground][2].ground if ground in self.bodies and self.down_of(ground) else None
            if ground is None:
                break
            if dx := self._moved.get(ground, (0, 0))[0]:
                return dx - self._moved.get(rider, (0, 0))[0]
        return 0

    def _force(self, entity: Entity, dx: float, dy: float, by: Entity, force: Force) -> Job:
        world, mover, way = self.world, self.movers[entity], (entity, sign(dx), sign(dy))
        if way not in self._stuck:
            yield self.clear_the_way(entity, dx, dy, force, by)
            slide, start = Slide(world, mover, dx, dy, self.down_of(entity)), (mover.at.x, mover.at.y)
            slide.solids = [each for each in slide.solids if each[0] != by]
            slide.go(dx, dy, on_ground=force is not Force.CARRY and self.bodies[entity][2].grounded, is_own=False)
            self.bumps |= {(entity, each.entity): each.normal for each in slide.struck}
            if any(not slide.is_walkable(each) for each in slide.struck):
                self._stuck.add(way)
            yield self.pass_on(entity, start, force)
            self._busy.remove(entity)
        if way in self._stuck and any(solid == by for solid, _ in solids_over(world, mover, mover.at.x, mover.at.y)):
            self.crushed[entity, by] = None

    def pass_on(self, entity: Entity, start: Point, force: Force) -> Job:
        """Follows a body's move from `start`. If it is solid, it carries its riders and pushes what it has run into."""
        mover, (moved_x, moved_y) = self.movers[entity], self._moved.get(entity, (0, 0))
        dx, dy = mover.at.x - start[0], mover.at.y - start[1]
        self._moved[entity] = moved_x + dx, moved_y + dy
        if (dx or dy) and self.world.has(entity, Solid):
            yield self.carry_riders(entity)
            yield self.push_aside(
                mover, mover.shape(start[0] - moved_x, start[1] - moved_y), *self._moved[entity], force
            )

    def send_events(self) -> None:
        for entity, by in sorted(self.crushed):
            self.world.send(Crushed(entity, by))
        for (entity, against), normal in self.bumps.items():
            self.world.send(Bumped(entity, against, normal))


def _reversed(move: Point) -> Point:
    return -move[0], -move[1]
