"""What each kind of power-up does. A mod's is written the same way."""

from dataclasses import dataclass, field
from functools import partial

from engine import (
    Box,
    Clock,
    Collided,
    Collider,
    Deadly,
    Destroyed,
    Entity,
    Grid,
    Held,
    Layer,
    Phase,
    Position,
    Sprite,
    TimedEffect,
    Velocity,
    World,
    active_effect,
    overlapping,
    play_sound,
    shake,
    show_effect,
)
from games.centipede.combo import raise_multiplier
from games.centipede.crew import Fired, FiredBy, Shielded
from games.centipede.missile import Missile, Shootable, Shot, strike
from games.centipede.power_up import SECOND, power

shipped = partial(power, comes_first=False)

rapid = shipped("rapid", seconds=15, colour="#ff5c5c", sound="got_rapid", about="The gun fires ten times a second.")


@rapid.system(Phase.THINK, every=6)
def reload_early(world: World) -> None:
    for missile, _ in world.query(FiredBy) if active_effect(world, "rapid") else ():
        world.remove(missile, FiredBy)


triple = shipped("triple", seconds=15, colour="#6dff6d", sound="got_triple", about="Each shot is a spread of three.")


@triple.on(Fired)
def fan_out(world: World, fired: Fired) -> None:
    at, velocity = world.get(fired.missile, Position), world.get(fired.missile, Velocity)
    for dx in (-1.75, 1.75) if active_effect(world, "triple") else ():
        world.spawn("missile", at, Velocity(dx, velocity.y))


pierce = shipped("pierce", seconds=15, colour="#ff7af0", sound="got_pierce", about="A missile goes through everything.")


@dataclass(slots=True)
class Piercing:
    passed: set[Entity] = field(default_factory=set)


@pierce.on_change(Missile)
def sharpen(world: World, missile: Entity, _given: object) -> None:
    if active_effect(world, "pierce"):
        world.add(missile, Piercing(), Sprite("lance", Layer.SCENERY))


@pierce.replace("missile.strike")
def strike_through(world: World, touch: Collided) -> None:
    if not (piercing := world.maybe(touch.first, Piercing)):
        strike(world, touch)
    elif touch.second not in piercing.passed:
        piercing.passed.add(touch.second)
        world.remove(touch.first, FiredBy)  # the gun reloads as soon as it would have with a plain missile
        world.send(Shot(touch.second))


blast = shipped("blast", seconds=15, colour="#ff9a3c", sound="got_blast", about="A hit also hits all that is near.")


@blast.on_change(Missile)
def prime(world: World, missile: Entity, _given: object) -> None:
    if active_effect(world, "blast"):
        world.add(missile, Sprite("bomb", Layer.SCENERY))


@blast.on(Shot)
def explode(world: World, shot: Shot) -> None:
    if active_effect(world, "blast") and shot.direct:
        at = world.get(shot.target, Position)
        show_effect(world, "shockwave", at)
        play_sound(world, "boom")
        for other in overlapping(world, at, Collider.circle(14), Shootable):
            if other != shot.target:
                world.send(Shot(other, direct=False))


shield = shipped(
    "shield", seconds=30, colour="#6ea2ff", sound="got_shield", about="The first bug to touch the gun is hit instead."
)


@shield.on(Collided, Shielded, Deadly)
def ram(world: World, touch: Collided) -> None:
    """The bug is hit, and the shield has one second left."""
    if world.has(touch.second, Shootable):
        world.send(Shot(touch.second, direct=False))
    if (charge := active_effect(world, "shield")) and world.get(charge, TimedEffect).ticks > SECOND:
        world.get(charge, TimedEffect).ticks = SECOND
        shake(world, 2)
        play_sound(world, "shield_hit")


frost = shipped("frost", seconds=10, colour="#b8f4ff", sound="got_frost", about="Bugs move at half speed.")


@dataclass(slots=True)
class Chilled:
    """It is Held by the frost, and not by another rule."""


@frost.system(Phase.INPUT)
def slow_time(world: World) -> None:
    """Bugs move on every second tick, under a blue haze."""
    for bug, _ in world.query(Chilled):
        world.remove(bug, Chilled)
        world.remove(bug, Held)
    if (chill := active_effect(world, "frost")) and world[Clock].tick % 2:
        if not world.has(chill, Box):
            grid = world[Grid]
            haze = Box(grid.width, grid.height, "#081448", layer=Layer.GROUND, alpha=0.8)
            world.add(chill, Position(grid.width / 2, grid.height / 2), haze)
        for bug, _ in world.query(Deadly, Velocity, without=(Held,)):
            world.add(bug, Chilled(), Held())


gold = shipped("gold", seconds=10, colour="#ffe135", sound="got_gold", about="Every kill raises the multiplier.")


@gold.on(Destroyed, Deadly)
def step_up_with_each_kill(world: World, killed: Destroyed) -> None:
    if active_effect(world, "gold"):
        raise_multiplier(world, world.get(killed.entity, Position))


POWERS = [rapid, triple, pierce, blast, shield, frost, gold]
