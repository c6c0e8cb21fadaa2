"""What chases the sub. `Crowded` is all that it takes to make them jostle."""

from dataclasses import dataclass
from math import sqrt

import engine as pf

from .sea import SECOND, way
from .sub import Harmful

AGILITY = 0.06  # the share of a change of course that one tick makes
CHILL = 0.2  # the share of its speed that a chilled creature keeps
LUNGE_RANGE, LUNGE_SPEED, WIND_UP, LUNGE, REST = 90, 3.2, 45, 50, 2 * SECOND
SPINE_RANGE, SPINE_SPEED = 150, 0.9


@dataclass
class Creature:
    speed: float
    pearl: str = "pearl"  # the prefab that it drops
    weight: float = 1  # a heavier one is knocked back less


@dataclass
class Lunger:
    """It stops, takes aim, and then shoots straight ahead."""

    resting: int = 0  # ticks


@dataclass
class Lunging:
    angle: float
    ticks: int = 0


@dataclass
class Spiny:
    """It throws a ring of spines every so many ticks."""

    spines: int
    every: int
    waited: int = 0


@dataclass
class Splits:
    pieces: tuple[str, ...]  # prefabs


@dataclass
class Boss:
    """The HUD shows its health, and the logbook counts it."""

    full: int  # its health at the start


plugin = pf.Plugin("creatures")


def species(name: str, creature: Creature, *traits: object, radius: int, hits: int, points: int, cause: str) -> None:
    shape = pf.Collider(2 * radius - 1, 2 * radius - 1), pf.Crowded(radius)
    look = pf.Sprite(name), pf.Animated(9)
    plugin.prefab(name, creature, *traits, *shape, *look, pf.Velocity(), pf.Health(hits), pf.Bounty(points))
    plugin.amend(name, Harmful(cause))


species("nipper", Creature(0.52), radius=4, hits=2, points=10, cause="The nippers got in.")
species("biter", Creature(0.7), radius=5, hits=6, points=30, cause="A biter tore the hull.")
species("jellet", Creature(0.8), radius=3, hits=1, points=5, cause="A jellet fouled the engine.")
species("jelly", Creature(0.32, weight=2), radius=6, hits=8, points=30, cause="A jelly stung you.")
species("marlin", Creature(0.6, "gem"), Lunger(), radius=4, hits=5, points=50, cause="A marlin ran you through.")
species("puffer", Creature(0.3, "gem", 2), Spiny(6, 200), radius=6, hits=14, points=80, cause="You hit a puffer.")
species("angler", Creature(0.6, "chest", 20), Boss(260), radius=13, hits=260, points=2000, cause="The angler fed.")
plugin.amend("jelly", Splits(("jellet",) * 3))
plugin.amend("angler", Spiny(14, 150))
plugin.prefab("spine", pf.Sprite("spine", pf.Layer.TOP), pf.Animated(6), pf.Collider(3, 3), pf.Lifetime(3 * SECOND))
plugin.amend("spine", Harmful("A spine holed the hull."))


def strike(world: pf.World, target: pf.Entity, *, hits: int, push: float) -> None:
    """Hurts a creature, and knocks it away from the sub."""
    x, y, _ = way(world.single(pf.Player, pf.Position), world.get(target, pf.Position))
    velocity, knock = world.get(target, pf.Velocity), push / world.get(target, Creature).weight
    velocity.x, velocity.y = velocity.x + x * knock, velocity.y + y * knock
    pf.damage(world, target, hits=hits)


@plugin.system(pf.Phase.THINK)
def chase(world: pf.World) -> None:
    """This runs for hundreds of creatures on every tick, so it does its own arithmetic and does not call `way`."""
    sub, pace = world.single(pf.Player, pf.Position), CHILL if pf.active_effect(world, "chill") else 1.0
    chasers = world.query(Creature, pf.Position, pf.Velocity, pf.Sprite, without=(Lunging,))
    for _, (creature, at, velocity, sprite) in chasers:
        x, y = sub.x - at.x, sub.y - at.y
        share = creature.speed * pace / (sqrt(x * x + y * y) or 1.0)
        velocity.x += (x * share - velocity.x) * AGILITY
        velocity.y += (y * share - velocity.y) * AGILITY
        sprite.mirrored = x < 0.0


@plugin.system(pf.Phase.THINK, needs=Lunger)
def take_aim(world: pf.World) -> None:
    sub = world.single(pf.Player, pf.Position)
    for entity, (lunger, at, sprite) in world.query(Lunger, pf.Position, pf.Sprite, without=(Lunging,)):
        lunger.resting -= 1
        x, y, distance = way(at, sub)
        if lunger.resting <= 0 and distance < LUNGE_RANGE:
            lunger.resting, angle = REST, pf.bearing(x, y)
            sprite.angle = angle - 180 if sprite.mirrored else angle
            warning = pf.Line(x * LUNGE_SPEED * LUNGE, y * LUNGE_SPEED * LUNGE, "#ff5d73", alpha=0.45)
            world.add(entity, Lunging(angle), pf.Velocity(), warning)


@plugin.system(pf.Phase.THINK, needs=Lunging)
def lunge(world: pf.World) -> None:
    for entity, (lunging, velocity, sprite) in world.query(Lunging, pf.Velocity, pf.Sprite):
        lunging.ticks += 1
        if lunging.ticks == WIND_UP:
            velocity.x, velocity.y = (LUNGE_SPEED * each for each in pf.direction(lunging.angle))
            world.remove(entity, pf.Line)
            pf.play_sound(world, "lunge")
        elif lunging.ticks == WIND_UP + LUNGE:
            sprite.angle = 0
            world.remove(entity, Lunging)


@plugin.system(pf.Phase.THINK, needs=Spiny)
def throw_spines(world: pf.World) -> None:
    sub = world.single(pf.Player, pf.Position)
    for _, (spiny, at) in world.query(Spiny, pf.Position):
        x, y, distance = way(at, sub)
        spiny.waited += distance < SPINE_RANGE
        if spiny.waited == spiny.every:
            spiny.waited = 0
            for spine in range(spiny.spines):
                across, down = pf.direction(pf.bearing(x, y) + 360 * spine / spiny.spines)
                world.spawn("spine", at, pf.Velocity(across * SPINE_SPEED, down * SPINE_SPEED))
            pf.play_sound(world, "spines")


@plugin.on(pf.Damaged, Creature)
def flinch(world: pf.World, hurt: pf.Damaged) -> None:
    world.get(hurt.entity, pf.Sprite).tint = "#ff4040"
    pf.tween(world, hurt.entity, pf.Sprite, tint="white", ticks=8, ease="in")


@plugin.on(pf.Destroyed, Creature)
def pop(world: pf.World, death: pf.Destroyed) -> None:
    pf.show_effect(world, "pop", world.get(death.entity, pf.Position))
    pf.play_sound(world, "pop")


@plugin.on(pf.Destroyed, Splits)
def split(world: pf.World, death: pf.Destroyed) -> None:
    for piece in world.get(death.entity, Splits).pieces:
        world.spawn(piece, world.get(death.entity, pf.Position))


@plugin.on(pf.Destroyed, Boss)
def explode(world: pf.World, death: pf.Destroyed) -> None:
    pf.show_burst(world, "blast", world.get(death.entity, pf.Position), sparks="angler", sound="blast")
