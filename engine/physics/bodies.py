"""Things that fall, stop at what is solid, slide along it, and ride on it. `body_moves.py` moves them."""

from collections.abc import Collection
from dataclasses import KW_ONLY, dataclass, field

from engine.ecs import Entity, Group, Validated, World
from engine.physics.solids import Solid
from engine.plugin import Plugin
from engine.space.position import Held, Point, Position, Static, Velocity

plugin = Plugin("engine body parts")


@dataclass(slots=True)
class Body(Validated):
    """`gravity` is added to its Velocity's y on each tick. With no Collider, it is a point."""

    gravity: float = 0
    _: KW_ONLY
    ground: Entity | None = None  # the Solid that the body stands on
    feet: float = field(default=0, compare=False)  # how far below its Position its collider ended on the last tick

    @property
    def grounded(self) -> bool:
        return self.ground is not None


@dataclass(slots=True)
class Pushable:
    """A solid Body that other bodies shove. If it falls, they shove it only sideways."""


@dataclass(frozen=True, slots=True)
class Bumped:
    """A solid has stopped or pushed a body on this tick. The two never overlap, so no Collided is sent."""

    entity: Entity
    against: Entity
    normal: Point  # the unit direction out of the solid


@dataclass(frozen=True, slots=True)
class Crushed:
    """A solid has pushed a body against another. A body that is not despawned moves to the nearest opening."""

    entity: Entity
    by: Entity


class MovingBodies(Group[Position, Velocity, Body]):
    kinds = (Position, Velocity, Body)
    without = (Held, Static)


@plugin.on_change(Body)
def give_it_a_velocity(world: World, entity: Entity, _given: Collection[type]) -> None:
    if world.has(entity, Body) and not world.has(entity, Velocity):
        world.add(entity, Velocity())


@plugin.on_change(Pushable)
def make_it_a_solid_body(world: World, entity: Entity, _given: Collection[type]) -> None:
    if world.has(entity, Pushable):
        world.add(entity, *(kind() for kind in (Body, Solid) if not world.has(entity, kind)))
