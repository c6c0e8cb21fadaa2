"""The sword is a child of the hero, so it goes where the hero goes. Only its offset changes as it swings."""

from dataclasses import dataclass, field

import engine as pf

from .hero import Hero
from .pack import Pack

SWING, ARC, REACH = 12, 150, 14  # in ticks, degrees and pixels


@dataclass
class Sword:
    angle: float
    struck: list[pf.Entity] = field(default_factory=list)  # a swing strikes each thing once


@dataclass(frozen=True)
class Struck:
    entity: pf.Entity


plugin = pf.Plugin("sword")
plugin.prefab("sword", pf.Sprite("sword", pf.Layer.PLAYER), pf.Collider.circle(7), pf.Lifetime(SWING))


def draw_sword(world: pf.World, hero: pf.Entity) -> None:
    if world[Pack].count("sword") and not world.count(Sword):
        angle = 90 * world.get(hero, Hero).facing.turns - ARC / 2
        world.spawn("sword", Sword(angle), _held(hero, angle))
        pf.play_sound(world, "swing")


def _held(hero: pf.Entity, angle: float) -> pf.ChildOf:
    dx, dy = pf.direction(angle)
    return pf.ChildOf(hero, REACH * dx, REACH * dy)


@plugin.system(pf.Phase.THINK)
def swing(world: pf.World) -> None:
    for entity, (sword, link, sprite) in world.query(Sword, pf.ChildOf, pf.Sprite):
        sword.angle += ARC / SWING
        sprite.angle = sword.angle
        world.add(entity, _held(link.parent, sword.angle))


@plugin.on(pf.Collided, Sword)
def strike(world: pf.World, touch: pf.Collided) -> None:
    sword = world.get(touch.first, Sword)
    if touch.second not in sword.struck:
        sword.struck.append(touch.second)
        world.send(Struck(touch.second))
