"""Hurting and being hurt."""

from dataclasses import dataclass

from engine.ecs import Entity, Validated, World
from engine.ecs.store import require_entity
from engine.plugin import Plugin
from engine.systems.collision import Collided
from engine.systems.outcome import lose_life

plugin = Plugin("engine damage")


@dataclass(slots=True)
class Player:
    """What a person steers."""


@dataclass(slots=True)
class Deadly(Validated):
    """Its touch costs the Player a life. The cause shows if that was the last."""

    cause: str = ""


@dataclass(slots=True)
class Health(Validated):
    """The hits that it can still take. Without this, one hit destroys."""

    hits: int


@dataclass(frozen=True, slots=True)
class Damaged:
    """It took a hit and survived."""

    entity: Entity


@dataclass(frozen=True, slots=True)
class Destroyed:
    """It took its last hit. It is despawned, but handlers can still read its components."""

    entity: Entity


def damage(world: World, entity: Entity) -> None:
    """Deals one hit."""
    if not world.alive(require_entity(entity)):
        return
    health = world.maybe(entity, Health)
    if health and health.hits > 1:
        health.hits -= 1
        world.send(Damaged(entity))
    else:
        with world.as_one_step():
            world.send(Destroyed(entity))
            world.despawn(entity)


@plugin.on(Collided, Player, Deadly)
def kill_player(world: World, touch: Collided) -> None:
    lose_life(world, world.get(touch.second, Deadly).cause)
