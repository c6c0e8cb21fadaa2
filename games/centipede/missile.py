"""The missile, and what happens to whatever it hits."""

from dataclasses import dataclass

from engine import (
    Collided,
    Collider,
    Damaged,
    Destroyed,
    Entity,
    Fleeting,
    GridCell,
    Layer,
    Plugin,
    Position,
    Sprite,
    Static,
    Velocity,
    World,
    damage,
    play_sound,
    show_effect,
    show_sparks,
)

plugin = Plugin("missile")
realtime = Plugin("real-time missile")


@dataclass(slots=True)
class Missile:
    pass


@dataclass(slots=True)
class Shootable:
    """Marks an entity that stops a missile, and takes a hit from it."""


@dataclass(frozen=True, slots=True)
class Shot:
    target: Entity
    direct: bool = True  # by a missile itself, as against a blast or a shield


plugin.prefab("missile", Missile(), Sprite("missile", Layer.SCENERY), GridCell())
realtime.amend("missile", Velocity(0, -7), Collider(1, 6), Fleeting())
plugin.symbol("|", "missile")


def launch(world: World, position: Position) -> Entity:
    play_sound(world, "shot")
    return world.spawn("missile", position)


@realtime.on(Collided, Missile, Shootable)
def strike(world: World, touch: Collided) -> None:
    world.despawn(touch.first)
    world.send(Shot(touch.second))


@plugin.on(Shot)
def wound(world: World, shot: Shot) -> None:
    damage(world, shot.target)


@plugin.on(Damaged, Shootable)
def chip(world: World, damaged: Damaged) -> None:
    show_effect(world, "chips", world.get(damaged.entity, Position), seconds=0.2)
    play_sound(world, "hit")


@plugin.on(Destroyed, Shootable)
def burst(world: World, destroyed: Destroyed) -> None:
    scenery, at = world.has(destroyed.entity, Static), world.get(destroyed.entity, Position)
    show_effect(world, "chips" if scenery else "burst", at)
    if sprite := world.maybe(destroyed.entity, Sprite):
        show_sparks(world, sprite.name, at, count=4 if scenery else 10, seconds=0.4)
    play_sound(world, "hit" if scenery else "kill")
