"""Slimes, crabs, puffballs and moths. Each kind has a habit: a function that gives its next velocity."""

from dataclasses import dataclass
from enum import Enum

import engine as pf

from .hero import Harmful, Hero
from .loot import Brittle, Drops
from .pack import Pack
from .places import GRID, distance, open_gates, towards
from .sword import Struck

STUN, KNOCKBACK = 16, 2.2  # in ticks, and pixels in a tick
SIGHT = 90  # pixels


@dataclass
class Foe:
    ticks: int = 0  # its own clock, which sets the rhythm of its moves


@dataclass
class Stunned:
    ticks: int = STUN


@dataclass
class Spore:
    pass


class Kind(Enum):
    SLIME, CRAB, PUFFBALL, MOTH = range(4)


plugin = pf.Plugin("foes")
FOE = Foe(), Harmful(), Drops(0.9), pf.Body(), pf.Collider(10, 10)
plugin.prefab("slime", Kind.SLIME, *FOE, pf.Sprite("slime"), pf.Health(2))
plugin.prefab("crab", Kind.CRAB, *FOE, pf.Sprite("crab"), pf.Health(3), pf.Animated(8))
plugin.prefab("puffball", Kind.PUFFBALL, *FOE, pf.Sprite("puffball"), pf.Health(2))
plugin.prefab("moth", Kind.MOTH, *FOE, pf.Sprite("moth"), pf.Health(1), pf.Animated(6))
SPORE = pf.Sprite("spore"), pf.Animated(6), pf.Collider.circle(2), pf.Fleeting()
plugin.prefab("spore", Spore(), Harmful(), Brittle(), *SPORE)


@plugin.on(pf.MapPlaced)
def break_step(world: pf.World, _: pf.MapPlaced) -> None:
    for _entity, (foe, _kind) in world.query(Foe, Kind):
        foe.ticks = world.random.between(0, 60)


@plugin.system(pf.Phase.THINK)
def think(world: pf.World) -> None:
    hero = world.single(Hero, pf.Position)
    for entity, (foe, kind) in world.query(Foe, Kind, without=(Stunned,)):
        foe.ticks += 1
        world.add(entity, HABITS[kind](world, entity, foe.ticks, hero))


def hop(world: pf.World, slime: pf.Entity, ticks: int, hero: pf.Position) -> pf.Velocity:
    """Rests, and then leaps: at the hero, if the hero is near."""
    at, is_leaping = world.get(slime, pf.Position), ticks % 80 >= 55
    world.get(slime, pf.Sprite).frame = int(is_leaping)
    if ticks % 80 == 55:
        return towards(at, hero, 1.3, turn=0 if distance(at, hero) < SIGHT else world.random.between(0, 359))
    return world.get(slime, pf.Velocity) if is_leaping else pf.Velocity()


def scuttle(world: pf.World, crab: pf.Entity, ticks: int, hero: pf.Position) -> pf.Velocity:
    """Goes to and fro, and charges at a hero who is level with it."""
    at = world.get(crab, pf.Position)
    if abs(hero.y - at.y) < 10 and distance(at, hero) < SIGHT:
        return pf.Velocity(1.5 * pf.sign(hero.x - at.x), 0)
    return pf.Velocity(0.5 if ticks // 90 % 2 else -0.5, 0)


def spit(world: pf.World, puffball: pf.Entity, ticks: int, hero: pf.Position) -> pf.Velocity:
    """Swells as a warning, and then spits a spore, which the sword can knock away."""
    at = world.get(puffball, pf.Position)
    world.get(puffball, pf.Sprite).frame = int(ticks % 160 > 125)
    if ticks % 160 == 0 and distance(at, hero) < 1.5 * SIGHT:
        world.spawn("spore", at, towards(at, hero, 1.2))
        pf.play_sound(world, "spit")
    return pf.Velocity()


def flutter(world: pf.World, moth: pf.Entity, ticks: int, hero: pf.Position) -> pf.Velocity:
    """Weaves towards the hero."""
    _, sway = pf.direction(ticks * 4)
    return towards(world.get(moth, pf.Position), hero, 0.7, turn=85 * sway)


HABITS = {Kind.SLIME: hop, Kind.CRAB: scuttle, Kind.PUFFBALL: spit, Kind.MOTH: flutter}


@plugin.system(pf.Phase.JUDGE)
def keep_in_the_room(world: pf.World) -> None:
    for _, (_, at) in world.query(Foe, pf.Position):
        at.x, at.y = pf.clamp(at.x, 24, GRID.width - 24), pf.clamp(at.y, 24, GRID.height - 24)


def wound(world: pf.World, foe: pf.Entity) -> None:
    """Finn sharpens the sword in return for his pearls."""
    pf.play_sound(world, "hit")
    world.get(foe, pf.Sprite).tint = "#ff5050"
    pf.tween(world, foe, pf.Sprite, tint="white", ticks=STUN)
    for _ in range(2 if "pearls" in world[Pack].heard else 1):
        pf.damage(world, foe)


@plugin.on(Struck, Kind)
def take_blow(world: pf.World, struck: Struck) -> None:
    away = towards(world.single(Hero, pf.Position), world.get(struck.entity, pf.Position), KNOCKBACK)
    world.add(struck.entity, Stunned(), away)
    wound(world, struck.entity)


@plugin.system(pf.Phase.THINK)
def recover(world: pf.World) -> None:
    for entity, (stunned, velocity) in world.query(Stunned, pf.Velocity):
        stunned.ticks -= 1
        velocity.x, velocity.y = velocity.x * 0.88, velocity.y * 0.88
        if not stunned.ticks:
            world.remove(entity, Stunned)


@plugin.system(pf.Phase.JUDGE, every=10)
def reward_victory(world: pf.World) -> None:
    if world[pf.Rooms].name == "gallery" and not world.count(Foe):
        open_gates(world)
