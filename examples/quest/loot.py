"""What can be cut, picked up, opened or unlocked."""

from dataclasses import dataclass
from enum import Enum

import engine as pf

from .hero import Hero
from .pack import Pack
from .places import BLOCK
from .sword import Struck
from .talk import Addressed, Heard, Talker


class Pickup(Enum):
    COIN = "coin"
    HEART = "heart"


@dataclass
class Drops:
    chance: float


@dataclass
class Brittle:
    """One blow breaks it."""


@dataclass
class Chest:
    pass


@dataclass
class Door:
    pass


plugin = pf.Plugin("loot")
plugin.prefab("bush", Brittle(), Drops(0.4), *BLOCK, pf.Sprite("bush", pf.Layer.SCENERY))
plugin.prefab("pot", Brittle(), Drops(1), *BLOCK, pf.Sprite("pot", pf.Layer.SCENERY))
plugin.prefab("chest", Chest(), Talker(), *BLOCK, pf.Sprite("chest", pf.Layer.SCENERY), pf.Lasts.LEVEL)
plugin.prefab("door", Door(), Talker("door"), *BLOCK, pf.Sprite("door", pf.Layer.SCENERY), pf.Lasts.LEVEL)
plugin.prefab("coin", Pickup.COIN, pf.Sprite("coin", pf.Layer.SCENERY), pf.Animated(7), pf.Collider.circle(7))
plugin.prefab("heart", Pickup.HEART, pf.Sprite("heart", pf.Layer.SCENERY), pf.Collider.circle(7))


@plugin.on(Struck, Brittle)
def smash(world: pf.World, struck: Struck) -> None:
    pf.damage(world, struck.entity)


@plugin.on(pf.Destroyed, Drops)
def drop(world: pf.World, gone: pf.Destroyed) -> None:
    at, pack = world.get(gone.entity, pf.Position), world[Pack]
    pf.show_effect(world, "puff", at, seconds=0.25)
    pf.show_sparks(world, world.get(gone.entity, pf.Sprite).name, at)
    pf.play_sound(world, "puff")
    if world.random.chance(world.get(gone.entity, Drops).chance):
        heals = pack.hearts < pack.most_hearts and world.random.chance(0.4)
        prize = world.spawn("heart" if heals else "coin", pf.Position(at.x, at.y - 8))
        pf.tween(world, prize, pf.Position, y=at.y, ticks=24, ease="bounce")


@plugin.on(pf.Collided, Hero, Pickup)
def pick_up(world: pf.World, touch: pf.Collided) -> None:
    pickup = world.get(touch.second, Pickup)
    if pickup is Pickup.HEART:
        world[Pack].heal(1)
    else:
        world[Pack].add("coin")
    pf.play_sound(world, pickup.value)
    world.despawn(touch.second)


@plugin.on(Addressed, Chest)
def open_chest(world: pf.World, addressed: Addressed) -> None:
    """Its speech gives what is in it."""
    world.get(addressed.entity, pf.Sprite).frame = 1
    world.remove(addressed.entity, Talker)


@plugin.on(Heard)
def unlock(world: pf.World, heard: Heard) -> None:
    for door, (_, at) in world.query(Door, pf.Position) if heard.speech == "door" else ():
        pf.show_burst(world, "puff", at, sparks="door", sound="solved")
        world.despawn(door)
