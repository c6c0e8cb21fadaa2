"""A tick of bodies: first what the other solids do to them, and then each body's own move.

The order comes from where things are and how they move, so spawn order and direction only break exact ties.
"""

from math import inf

from engine.ecs import EVERY_STAGE, Entity, Phase, World
from engine.physics.bodies import MovingBodies
from engine.physics.colliders import POINT, Movers, colliders_with, shape_of
from engine.physics.shoves import Force, Job, Shoves, finish
from engine.physics.slides import Slide
from engine.physics.solids import Solid, nearest_opening, solids_over, those_over
from engine.plugin import Plugin
from engine.space.arithmetic import sign
from engine.space.colliders import Shape, shifted
from engine.space.mover import Mover
from engine.space.position import Point
from engine.space.shapes import SLACK, overlap, sweep

plugin = Plugin("engine bodies")

FAR = 1e4  # pixels to search for walls, so that a crushed body is not freed on the far side of one


@plugin.system(Phase.MOVE, needs=MovingBodies)
def move_bodies(world: World) -> None:
    moves, solids = _Moves(world), colliders_with(world, Solid).moving
    driven = [
        mover for entity, mover in solids.items() if entity not in moves.bodies and (any(mover.move) or mover.bends)
    ]
    if driven:
        moves.follow(sorted(driven, key=lambda it: (round(it.at.y, 6), round(abs(it.move[0]), 6), it.entity)))
    for _, velocity, body in moves.bodies.values():
        velocity.y += body.gravity
    if not moves.has_solid_bodies:  # then no body can be in another's way
        for entity in sorted(moves.bodies):
            moves.move(entity)
    else:
        for entity in sorted(moves.bodies, key=moves.precedence):
            finish(moves.take_turn(entity))
    moves.send_events()


@plugin.system(Phase.ANIMATE, during=EVERY_STAGE, needs=MovingBodies)
def free_bodies(world: World) -> None:
    """A system may have put a body and a solid in one place. Solid bodies get out first, from the top down."""
    bodies, colliders = world.index(MovingBodies).members, world.index(Movers).all
    movers = (colliders.get(entity) or Mover(entity, at, POINT) for entity, (at, _, _) in bodies.items())
    caught = [mover for mover in movers if solids_over(world, mover, mover.at.x, mover.at.y)]
    for mover in sorted(caught, key=lambda it: (not world.has(it.entity, Solid), round(it.at.y, 6), it.entity)):
        _get_free(world, mover)


class _Moves(Shoves):
    def __init__(self, world: World) -> None:
        super().__init__(world)
        self._have_moved: set[Entity] = set()

    def follow(self, solids: list[Mover]) -> None:
        """These solids have moved already, whatever was in their way. All riders go along before any body is pushed."""
        self.begin_wave({solid.entity: solid.move for solid in solids})
        for solid in solids:
            finish(self.carry_riders(solid.entity))
        for solid in solids:
            for (_, x, y), (_, next_x, next_y) in solid.legs():
                finish(self.push_aside(solid, solid.shape(x, y), next_x - x, next_y - y, Force.PRESS))

    def precedence(self, entity: Entity) -> tuple[object, ...]:
        """Solid bodies go first, and of those the lowest, since another may be riding on it."""
        at, velocity, _ = self.bodies[entity]
        depth, speed = round(at.y * (self.down_of(entity) or 1), 6), round(abs(velocity.x), 6)
        return not self.world.has(entity, Solid), -depth, -speed, entity

    def take_turn(self, entity: Entity) -> Job:
        """A body's own move among solid bodies. One that is moving out of its way goes first."""
        if entity in self._have_moved:
            return
        self._have_moved.add(entity)
        mover, (at, velocity, _), down = self.movers[entity], self.bodies[entity], self.down_of(entity)
        ahead = [
            each for each in Slide(self.world, mover, velocity.x, velocity.y, down).solids if each[0] in self.bodies
        ]
        for other, shape in sorted(ahead, key=lambda each: self.precedence(each[0])):
            impact, theirs = sweep(mover.now, velocity.x, velocity.y, shape), self.bodies[other][1]
            if impact and theirs.x * impact.normal[0] + theirs.y * impact.normal[1] < 0:
                yield self.take_turn(other)
        self.begin_wave({})
        if ahead:
            yield self.clear_the_way(entity, velocity.x, 0 if down else velocity.y, Force.SHOVE)
        start = self.move(entity, is_among_bodies=True)
        if start != (at.x, at.y):
            yield self.pass_on(entity, start, Force.SHOVE)

    def move(self, entity: Entity, *, is_among_bodies: bool = False) -> Point:
        """Makes a body's own move, and notes what it then stands on. Returns where it started."""
        world, mover, (at, velocity, body) = self.world, self.movers[entity], self.bodies[entity]
        slide = Slide(world, mover, velocity.x, velocity.y, down := sign(body.gravity))
        feet, body.feet = body.feet, slide.shape[3] - at.y
        if body.ground and body.feet > feet + SLACK and _stands_in_a_platform(world, slide.shape, body.ground):
            at.y -= body.feet - feet  # its collider has grown
            slide = Slide(world, mover, velocity.x, velocity.y, down)
        if those_over(world, slide.shape, slide.solids):
            self.bumps |= {(entity, solid): normal for solid, normal in _get_free(world, mover).items()}
            slide = Slide(world, mover, velocity.x, velocity.y, down)
        if is_among_bodies and world.has(entity, Solid):
            slide.solids = [*slide.solids, *self._oncoming(entity)]
        start, is_falling = (at.x, at.y), velocity.y * (down or 1) > 0
        slide.go(velocity.x, velocity.y, on_ground=body.ground is not None, is_own=True)
        ground = slide.ground() if is_falling and slide.solids else None
        body.ground = ground and ground.entity
        for each in [*slide.struck, ground] if ground and ground not in slide.struck else slide.struck:
            velocity.x, velocity.y = slide.deflected(velocity.x, velocity.y, each)
            self.bumps[entity, each.entity] = each.normal
        return start

    def _oncoming(self, entity: Entity) -> list[tuple[Entity, Shape]]:
        """Each solid body that is yet to move toward this one, where the two will meet, so that they share the gap."""
        mover, velocity, found = self.movers[entity], self.bodies[entity][1], []
        shape, down = mover.now, self.down_of(entity)
        for other, theirs in Slide(self.world, mover, velocity.x, velocity.y, down).solids:
            if other in self.bodies and other not in self._have_moved:
                speed = self.bodies[other][1]
                if impact := sweep(shape, velocity.x - speed.x, 0 if down else velocity.y - speed.y, theirs):
                    across, up = impact.normal
                    if (coming := (speed.x * across + (0 if down else speed.y * up)) * impact.fraction) > 0:
                        found.append((other, shifted(theirs, across * coming, up * coming)))
        return found


def _stands_in_a_platform(world: World, shape: Shape, ground: Entity) -> bool:
    solid = world.maybe(ground, Solid) if world.alive(ground) else None
    return bool(solid and solid.platform) and overlap(shape, shape_of(world, ground))


def _get_free(world: World, mover: Mover) -> dict[Entity, Point]:
    """Moves a body out of any solids that it is inside, and returns those, each with the way out."""
    at = mover.at
    if not (around := solids_over(world, mover, at.x, at.y)):
        return {}

    def room(dx: float, dy: float) -> float:
        walls = Slide(world, mover, dx * FAR, dy * FAR, 0).obstacles(dx * FAR, dy * FAR)
        return walls[0].fraction * FAR + SLACK if walls else inf

    x, y = nearest_opening(world, mover, (at.x - room(-1, 0), at.y - room(0, -1), at.x + room(1, 0), at.y + room(0, 1)))
    if (x, y) == (at.x, at.y):  # the body is walled in
        x, y = nearest_opening(world, mover, (-inf, -inf, inf, inf))
    normal = (sign(x - at.x), 0) if abs(x - at.x) > abs(y - at.y) else (0, sign(y - at.y))
    at.x, at.y = x, y
    return dict.fromkeys(sorted(solid for solid, _ in around), normal)
