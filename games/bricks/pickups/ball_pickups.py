"""The pickups that change the balls."""

from collections.abc import Collection
from dataclasses import dataclass

from engine import (
    Bounced,
    Collided,
    Collider,
    Entity,
    Grid,
    Layer,
    Phase,
    Plugin,
    Position,
    Solid,
    Sprite,
    TimedEffect,
    Velocity,
    World,
    end_effect,
    overlapping,
    play_sound,
    show_effect,
)
from games.bricks.ball import Ball, scale
from games.bricks.brick import Breakable, Brick
from games.bricks.pickups.badges import BAD, GOOD
from games.bricks.pickups.effects import Began, Ended
from games.bricks.pickups.launching import launch_ball
from games.bricks.pickups.pickup import declare
from games.bricks.pickups.wall import Exploded, Scatters, Striking, Struck, Unyielding, scatter, smash

plugin = Plugin("ball pickups")

MOST_BALLS = 12
DUD_CHANCE = 0.4


@dataclass(slots=True)
class Glow:
    """An effect that gives every ball this sprite. The newest shows."""

    sprite: str


@dataclass(slots=True)
class Gear:
    """An effect that multiplies every ball's speed. The newest replaces any other."""

    ratio: float


@dataclass(slots=True)
class Geared:
    """How much a ball's speed has been multiplied, so that it can be undone."""

    ratio: float = 1


plugin.amend("ball", Geared(), Sprite("ball", Layer.TOP))


@plugin.system(Phase.JUDGE)
def dress_and_gear_balls(world: World) -> None:
    name = ["ball", *(glow.sprite for _, (glow,) in world.query(Glow))][-1]
    ratio = next((gear.ratio for _, (gear,) in world.query(Gear)), 1)
    for _, (geared, velocity, sprite) in world.query(Geared, Velocity, Sprite):
        scale(velocity, ratio / geared.ratio)
        geared.ratio, sprite.name = ratio, name


_SLOW_ICON = "..#..#. .#..#.. #..#... .#..#.. ..#..#."
declare(plugin, "<", "slow", GOOD, Gear(0.65), seconds=20, letter="<", icon=_SLOW_ICON, about="Balls go slower.")
_FAST_ICON = ".#..#.. ..#..#. ...#..# ..#..#. .#..#.."
declare(plugin, ">", "fast", BAD, Gear(1.35), seconds=20, letter=">", icon=_FAST_ICON, about="Balls go faster.")


@plugin.on(Began, Gear)
def change_gear(world: World, began: Began) -> None:
    for other, (_gear, effect) in world.query(Gear, TimedEffect):
        if other != began.effect:
            end_effect(world, effect.name)


@dataclass(slots=True)
class ExtraBall:
    pass


_EXTRA_BALL_ICON = "..##... ..##... ....... ##..##. ##..##."
declare(
    plugin, "b", "extra_ball", GOOD, ExtraBall(), letter="B", icon=_EXTRA_BALL_ICON, about="Puts another ball in play."
)


@plugin.on(Began, ExtraBall)
def add_ball(world: World, _: Began) -> None:
    if world.count(Ball) < MOST_BALLS:
        launch_ball(world)
        play_sound(world, "extra_ball")


@dataclass(slots=True)
class Energy:
    pass


@dataclass(slots=True)
class Yielding:
    """A brick that is not Solid just now, so that energy balls go through it."""


_BOLT = "....##. ..###.. .#####. ..###.. .##...."
declare(
    plugin,
    "m",
    "energy",
    GOOD,
    Energy(),
    Glow("energy_ball"),
    seconds=5,
    icon=_BOLT,
    about="Balls plough through all but steel.",
)


@plugin.on(Began, Energy)
def soften_the_wall(world: World, _: Began) -> None:
    for brick, _parts in world.query(Brick):
        soften(world, brick, ())


@plugin.on_change(Brick)
def soften(world: World, brick: Entity, _given: Collection[type]) -> None:
    if world.count(Energy) and world.has(brick, Solid) and not world.has(brick, Unyielding):
        world.remove(brick, Solid)
        world.add(brick, Yielding())


@plugin.on(Collided, Ball, Yielding)
def plough(world: World, touch: Collided) -> None:
    smash(world, touch.second)
    world.send(Struck(touch.second))
    if not world.has(touch.second, Breakable):  # which has shards of its own
        show_effect(world, "shards", world.get(touch.second, Position), seconds=0.35)
        play_sound(world, "crack")


@plugin.on(Ended, Energy)
def harden_the_wall(world: World, _: Ended) -> None:
    for _ball, (_kind, at, size) in world.query(Ball, Position, Collider):
        for brick in overlapping(world, at, size, Yielding):  # it has entered this one on this very tick
            smash(world, brick)
    for brick, _parts in world.query(Yielding):
        world.remove(brick, Yielding)
        world.add(brick, Solid())


@dataclass(slots=True)
class Explosive:
    pass


_BOMB = "....#.# ..##... .####.. .####.. ..##..."
declare(
    plugin,
    "*",
    "blast",
    GOOD,
    Explosive(),
    Glow("blast_ball"),
    seconds=10,
    letter="X",
    icon=_BOMB,
    about="A hit also destroys the neighbours.",
)


@plugin.on(Struck)
def explode(world: World, struck: Struck) -> None:
    if world.count(Explosive):
        world.send(Exploded(*world[Grid].cell_at(world.get(struck.brick, Position)).pair))


@dataclass(slots=True)
class Chaos:
    pass


_ZIGZAG = "#...#.. #..#.#. .#.#.#. .#.#..# ..#...#"
declare(
    plugin, "c", "chaos", BAD, Chaos(), Glow("chaos_ball"), seconds=10, icon=_ZIGZAG, about="Balls bounce at random."
)


@plugin.on(Bounced, Ball)
def bounce_at_random(world: World, bounced: Bounced) -> None:
    """The paddle still aims, and a floor still sends a ball back as it came."""
    off = bounced.off
    if world.count(Chaos) and (off is None or (world.has(off, Brick) and not world.has(off, Scatters))):
        scatter(world, bounced)


@dataclass(slots=True)
class Weak:
    pass


_RING = "..#.#.. .#...#. ....... .#...#. ..#.#.."
declare(
    plugin, "W", "weak", BAD, Weak(), Glow("weak_ball"), seconds=10, icon=_RING, about="Four hits in ten do no harm."
)


@plugin.on(Striking)
def fizzle(world: World, striking: Striking) -> None:
    if world.count(Weak) and world.random.chance(DUD_CHANCE):
        striking.harms = False
        play_sound(world, "dud")
