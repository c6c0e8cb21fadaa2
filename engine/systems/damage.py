"""Hurting and being hurt."""

from dataclasses import dataclass
from math import inf
from typing import Annotated

from engine.ecs import Entity, Need, Validated, World, is_number, whole_number
from engine.ecs.store import require_entity
from engine.errors import PlayfieldError
from engine.input.controls import Controls
from engine.input.players import Player
from engine.physics.bodies import Bumped
from engine.physics.bounces import Bounced
from engine.physics.collision import Collided
from engine.plugin import Plugin
from engine.systems.outcome import lose_life

plugin = Plugin("engine damage")


@dataclass(slots=True)
class Deadly(Validated):
    """Touching this entity costs the Player a life. The cause shows if that was the last life."""

    cause: str = ""


@dataclass(slots=True)
class Health(Validated):
    """The hits that an entity can still take. An entity with no Health is destroyed by one hit."""

    hits: Annotated[int, Need("a number", lambda hits: hits == inf or is_number(hits))]


@dataclass(frozen=True, slots=True)
class Damaged:
    """An entity took a hit and survived."""

    entity: Entity


@dataclass(frozen=True, slots=True)
class Destroyed:
    """An entity took its last hit. The entity is despawned, but handlers can still read its components."""

    entity: Entity
    player: int = 1  # who dealt the hit


def damage(world: World, entity: Entity, player: int = 1, *, hits: int = 1) -> None:
    """Deals so many hits in one blow. If no Health is left, any Bounty goes to that player."""
    hits = whole_number(hits, "The hits of a blow", least=1)
    if player != 1 and player not in range(1, world[Controls].players + 1):
        raise PlayfieldError(f"There is no player {player!r}. To deal several hits, give damage hits=.")
    if not world.alive(require_entity(entity)):
        return
    health = world.maybe(entity, Health)
    if health and health.hits > hits:
        health.hits -= hits
        world.send(Damaged(entity))
    else:
        with world.as_one_step():
            world.send(Destroyed(entity, player))
            world.despawn(entity)


@plugin.on(Collided, Player, Deadly)
def kill_player(world: World, touch: Collided) -> None:
    lose_life(world, world.get(touch.second, Deadly).cause)


@plugin.on(Bounced, Player, Deadly)
def kill_bouncing_player(world: World, bounce: Bounced) -> None:
    """A Solid is never overlapped, so a Deadly one kills by the bounce."""
    assert bounce.off is not None
    lose_life(world, world.get(bounce.off, Deadly).cause)


@plugin.on(Bounced, Deadly, Player)
def kill_struck_player(world: World, bounce: Bounced) -> None:
    lose_life(world, world.get(bounce.entity, Deadly).cause)


@plugin.on(Bumped, Player, Deadly)
def kill_bumping_player(world: World, bump: Bumped) -> None:
    lose_life(world, world.get(bump.against, Deadly).cause)


@plugin.on(Bumped, Deadly, Player)
def kill_bumped_player(world: World, bump: Bumped) -> None:
    lose_life(world, world.get(bump.entity, Deadly).cause)
