"""Things that fall, stop at what is solid, slide along it, and ride on it."""

from collections.abc import Collection
from dataclasses import dataclass, field
from math import inf

from engine.ecs import EVERY_STAGE, Entity, Group, Phase, Validated, World
from engine.physics.colliders import POINT, Movers, colliders_with
from engine.physics.slides import LEVEL_ENOUGH, along, first_obstacles, slide_along
from engine.physics.solids import Solid, nearest_opening, solids_over
from engine.plugin import Plugin
from engine.space.arithmetic import sign
from engine.space.mover import Mover
from engine.space.position import Held, Point, Position, Static, Velocity
from engine.space.shapes import SLACK, sweep

plugin = Plugin("engine bodies")

LONGEST_ROW = 100  # the most solid bodies that one push passes through
FAR = 1e4  # pixels to search for walls, so that a crushed body is not freed on the far side of one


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
    """A solid has pushed a body against another. Unless it is despawned, it is put in the nearest opening."""

    entity: Entity
    by: Entity


class _Moving(Group[Position, Velocity, Body]):
    kinds = (Position, Velocity, Body)
    without = (Held, Static)


@plugin.on_change(Body)
def give_it_a_velocity(world: World, entity: Entity, _given: Collection[type]) -> None:
    if world.has(entity, Body) and not world.has(entity, Velocity):
        world.add(entity, Velocity())


@plugin.system(Phase.MOVE, needs=_Moving)
def move_bodies(world: World) -> None:
    """Runs after the other solids have moved. The lowest body goes first, since another may be riding on it."""
    moves = _Moves(world)
    for entity, solid in sorted(colliders_with(world, Solid).moving.items()):
        if entity not in moves.bodies:
            moves.pass_on(solid, *solid.move)
    depths = {entity: at.y * (sign(body.gravity) or 1) for entity, (at, _, body) in moves.bodies.items()}
    for entity in sorted(depths, key=lambda each: (-depths[each], each)):
        moves.move(entity)
    for (entity, against), normal in moves.bumps.items():
        world.send(Bumped(entity, against, normal))


@plugin.system(Phase.ANIMATE, during=EVERY_STAGE, needs=_Moving)
def free_bodies(world: World) -> None:
    """A system may have put a body and a solid in one place since they moved. Bodies that are solid too go first."""
    bodies, movers = world.index(_Moving).members, world.index(Movers)
    for entity in sorted(bodies, key=lambda each: (not world.has(each, Solid), each)):
        _get_free(world, movers.all.get(entity) or Mover(entity, bodies[entity][0], POINT))


class _Moves:
    """One tick's moves. A solid that moves passes that on to the bodies on it and ahead of it, and those to others."""

    def __init__(self, world: World) -> None:
        self._world, self.bodies = world, world.index(_Moving).members
        movers = world.index(Movers).all
        self._movers = {
            each: movers.get(each) or Mover(each, self.bodies[each][0], POINT) for each in sorted(self.bodies)
        }
        self._riders: dict[Entity | None, list[Entity]] = {}
        for entity in self._movers:
            self._riders.setdefault(self.bodies[entity][2].ground, []).append(entity)
        self._moving: list[Entity] = []  # those that are passing a move on just now
        self.bumps: dict[tuple[Entity, Entity], Point] = {}

    def move(self, entity: Entity) -> None:
        """Makes a body's own move, and notes what it then stands on."""
        world, mover, (at, velocity, body) = self._world, self._movers[entity], self.bodies[entity]
        self.bumps |= {(entity, solid): normal for solid, normal in _get_free(world, mover).items()}
        velocity.y += body.gravity
        down, (x, y) = sign(body.gravity) or 1, (at.x, at.y)
        is_falling, struck = velocity.y * down > 0, slide_along(world, mover, velocity.x, velocity.y)
        beneath = first_obstacles(world, mover, 0, down * SLACK) if is_falling else []
        beneath = [each for each in beneath if -each.normal[1] * down >= LEVEL_ENOUGH]
        ground = min(beneath, key=lambda each: max(each.shape[0] - at.x, at.x - each.shape[2], 0), default=None)
        body.ground = ground.entity if ground else None
        for each in [*struck, *filter(None, [ground])]:
            velocity.x, velocity.y = along(velocity.x, velocity.y, each.normal)
            self.bumps[entity, each.entity] = each.normal
        self.pass_on(mover, at.x - x, at.y - y)

    def pass_on(self, solid: Mover, dx: float, dy: float) -> None:
        """Follows a move of (dx, dy). A Solid carries its riders, and pushes what it has run into."""
        world = self._world
        if not (dx or dy) or not (kind := world.maybe(solid.entity, Solid)):
            return
        start, riders = solid.shape(solid.at.x - dx, solid.at.y - dy), self._riders.get(solid.entity, [])
        self._moving.append(solid.entity)
        for entity in riders:
            is_lifted = dy * (sign(self.bodies[entity][2].gravity) or 1) < 0
            if entity not in self._moving:
                self._force(entity, dx, dy, solid.entity, pushes=is_lifted)
        for entity, body in self._movers.items():
            if entity in self._moving or entity in riders:
                continue
            impact = sweep(start, dx, dy, body.shape(body.at.x, body.at.y))
            if impact and any(impact.normal) and (impact.normal == (0, 1) or not kind.platform):
                across, down = impact.normal  # out of the body, and so back toward the solid
                depth = (dx * across + dy * down) * (1 - impact.fraction)
                self.bumps[entity, solid.entity] = 0 - across, 0 - down
                self._force(entity, across * depth, down * depth, solid.entity, pushes=True)
        self._moving.pop()

    def _force(self, entity: Entity, dx: float, dy: float, by: Entity, *, pushes: bool) -> None:
        """If it `pushes`, solid bodies give way before it."""
        world, mover = self._world, self._movers[entity]
        x, y = mover.at.x, mover.at.y
        yielding = self._movers.keys() - self._moving if pushes and len(self._moving) < LONGEST_ROW else set()
        if not world.has(entity, Solid):
            yielding = set()  # it could pass no move on
        for each in slide_along(world, mover, dx, dy, but={by, *yielding}):
            self.bumps[entity, each.entity] = each.normal
        if len(self._moving) < LONGEST_ROW:
            self.pass_on(mover, mover.at.x - x, mover.at.y - y)
        if by in solids_over(world, mover, mover.at.x, mover.at.y):
            world.send(Crushed(entity, by))


def _get_free(world: World, mover: Mover) -> dict[Entity, Point]:
    """Moves it out of any solids that it is inside, and returns those, each with the way out."""
    at = mover.at
    if not (around := solids_over(world, mover, at.x, at.y)):
        return {}
    left, top, right, bottom = (
        min((each.fraction * FAR for each in first_obstacles(world, mover, dx * FAR, dy * FAR)), default=inf) + SLACK
        for dx, dy in ((-1, 0), (0, -1), (1, 0), (0, 1))
    )
    x, y = nearest_opening(world, mover, (at.x - left, at.y - top, at.x + right, at.y + bottom))
    if (x, y) == (at.x, at.y):  # it is walled in
        x, y = nearest_opening(world, mover, (-inf, -inf, inf, inf))
    normal = (sign(x - at.x), 0) if abs(x - at.x) > abs(y - at.y) else (0, sign(y - at.y))
    at.x, at.y = x, y
    return dict.fromkeys(around, normal)
