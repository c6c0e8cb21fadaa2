"""A power-up for Bricks, made of events and a timer, with no system: catch a capsule, and the paddle grows.

playfield play bricks --mod examples/wide_paddle.py
"""

from dataclasses import dataclass

from engine import (
    Animated,
    Collided,
    Collider,
    Destroyed,
    Fleeting,
    LifeStarted,
    Plugin,
    Position,
    Sprite,
    Timer,
    Velocity,
    World,
    play_sound,
    show_text,
)
from games.bricks import Brick, Paddle

CHANCE = 0.25
LASTS = 600  # ticks
USUAL, WIDE = 48, 80

CAPSULE = """
    .++++++++++. .++++++++++.
    ###w####w### ##w######w##
    ##wwwwwwww## #wwwwwwwwww#
    ###w####w### ##w######w##
    .----------. .----------.
"""
WIDE_PADDLE = """
    .###+wwwwwwwwwwwwwwwwwwwwwwwwwwwwww+###.
    #+##-ssssssssssss######ssssssssssss-##+#
    ####-ssssssssssss######ssssssssssss-####
    .--------------------------------------.
"""


@dataclass(slots=True)
class Capsule:
    """The power-up, which falls from a broken brick."""


@dataclass(slots=True)
class Widening:
    """Marks the timer that ends the power-up, so that catching another capsule can cancel that timer."""


@dataclass(frozen=True, slots=True)
class WoreOff:
    """The event that the timer sends when the power-up runs out."""


plugin = Plugin("wide paddle", modes=["arcade", "classic"])  # the pickups mode sizes its paddle by itself
plugin.sprite("capsule", glyph="W", colour="limegreen", pixels=CAPSULE)
plugin.sprite("wide_paddle", glyph="=", colour="limegreen", pixels=WIDE_PADDLE, inks={"s": "#c9d6ea"})
plugin.sound("widen", "triangle D4>D5 180ms 55%, A5 160ms 40%")
plugin.sound("narrow", "triangle D5>D4 220ms 45%")
plugin.prefab("capsule", Capsule(), Sprite("capsule"), Animated(12), Velocity(0, 1.5), Collider(24, 10), Fleeting())
plugin.symbol("W", "capsule")
plugin.describe("capsule", "Widens the paddle for ten seconds.", group="Pickups")


@plugin.on(Destroyed, Brick)
def drop_capsule(world: World, destroyed: Destroyed) -> None:
    if world.random.chance(CHANCE):
        world.spawn("capsule", world.get(destroyed.entity, Position))


@plugin.on(Collided, Paddle, Capsule)
def widen(world: World, touch: Collided) -> None:
    world.despawn(touch.second)
    for timer, _ in world.query(Widening):
        world.despawn(timer)
    world.spawn(Widening(), Timer(LASTS, WoreOff()))
    resize(world, "wide_paddle", WIDE)
    show_text(world, "Wide!", world.get(touch.second, Position))
    play_sound(world, "widen")


@plugin.on(WoreOff)
def wear_off(world: World, _: WoreOff) -> None:
    play_sound(world, "narrow")
    resize(world, "paddle", USUAL)


@plugin.on(LifeStarted)
def start_narrow(world: World, _: LifeStarted) -> None:
    """Losing a life despawns the timer but not the paddle, which would otherwise stay wide."""
    resize(world, "paddle", USUAL)


def resize(world: World, sprite: str, width: int) -> None:
    world.single(Paddle, Sprite).name = sprite
    world.single(Paddle, Collider).width = width
