"""Wren: walking, getting hurt, and fainting."""

from dataclasses import dataclass

import engine as pf

from .pack import Pack
from .places import towards

SPEED, KNOCKBACK = 1.3, 2.5  # pixels in a tick
SAFE, REELING = 70, 8  # the ticks after a hit in which nothing hurts; those in which the hero cannot steer


@dataclass
class Hero:
    facing: pf.Heading = pf.Heading.DOWN
    safe: int = 0  # ticks


@dataclass
class Harmful:
    """Its touch costs a heart."""


plugin = pf.Plugin("hero")
plugin.prefab("hero", pf.Player(), Hero(), pf.Sprite("hero_down", pf.Layer.CREATURE), pf.Body(), pf.Collider(9, 10))


@plugin.system(pf.Phase.INPUT)
def walk(world: pf.World) -> None:
    controls = world[pf.Controls]
    for _, (hero, velocity) in world.query(Hero, pf.Velocity):
        hero.safe = max(hero.safe - 1, 0)
        if hero.safe <= SAFE - REELING:
            x, y = controls.stick("walk")
            velocity.x, velocity.y = x * SPEED, y * SPEED
            hero.facing = controls.heading or hero.facing


@plugin.system(pf.Phase.ANIMATE)
def pose(world: pf.World) -> None:
    for _, (hero, sprite, velocity) in world.query(Hero, pf.Sprite, pf.Velocity):
        sprite.name = f"hero_{hero.facing.action}"
        sprite.frame = world[pf.Clock].tick // 7 if velocity.x or velocity.y else 0
        sprite.alpha = 0.4 if hero.safe // 4 % 2 else 1


@plugin.on(pf.Collided, Hero, Harmful)
def get_hurt(world: pf.World, touch: pf.Collided) -> None:
    hero, pack = world.get(touch.first, Hero), world[Pack]
    if hero.safe:
        return
    hero.safe = SAFE
    pack.hearts -= 1
    at, danger = world.get(touch.first, pf.Position), world.get(touch.second, pf.Position)
    world.add(touch.first, towards(danger, at, KNOCKBACK))
    pf.shake(world, 2)
    pf.play_sound(world, "hurt" if pack.hearts else "faint")
    if not pack.hearts:
        world.get(touch.first, pf.Sprite).turns = 1
        pf.show_text(world, "Wren faints...", at, seconds=1.3)
        pf.new_round(world)


@plugin.on(pf.LifeStarted)
def wake_up(world: pf.World, _: pf.LifeStarted) -> None:
    """After a faint the engine puts the hero back at the room's entrance, and the room's foes on their posts."""
    world[Pack].heal(world[Pack].most_hearts)
