"""The brick that starts a rush, in which all balls go faster for a while."""

from dataclasses import dataclass

from engine import (
    Destroyed,
    EffectEnded,
    Entity,
    Phase,
    Plugin,
    Position,
    Sprite,
    Static,
    Velocity,
    World,
    play_sound,
    shake,
    show_effect,
    start_effect,
)
from games.bricks.ball import Ball, scale
from games.bricks.brick import breakable
from games.bricks.field import announce
from games.bricks.serving import Thrown

plugin = Plugin("fast brick")

RUSH_TICKS = 600
RUSH_RATIO = 1.3


@dataclass(slots=True)
class HoldsRush:
    pass


@dataclass(slots=True)
class Rush:
    """Marks the timed effect of the current rush."""


@dataclass(slots=True)
class Rushing:
    """Marks a ball that the rush sped up.

    Only marked balls are slowed when the rush ends, so a ball that a mod spawns in mid-rush keeps its own speed.
    """


@dataclass(frozen=True, slots=True)
class RushEnded:
    """A rush has run out. One that ends with a life or a wall sends nothing, since its balls go too."""


plugin.prefab("fast_brick", *breakable("fast_brick", "yellow_shards"), Static(), HoldsRush())
plugin.symbol("!", "fast_brick")
plugin.describe("fast_brick", "Speeds every ball up for ten seconds.", group="Bricks")


@plugin.on(Destroyed, HoldsRush)
def start_or_extend_rush(world: World, _: Destroyed) -> None:
    start_effect(world, "rush", RUSH_TICKS, Rush(), adds_up=True)
    for ball, _parts in world.query(Ball, without=(Rushing,)):
        _hurry(world, ball)
    announce(world, "Faster!")
    play_sound(world, "rush")
    shake(world, 2)


@plugin.on(Thrown)
def join_rush(world: World, thrown: Thrown) -> None:
    if world.count(Rush) and not world.has(thrown.ball, Rushing):
        _hurry(world, thrown.ball)


def _hurry(world: World, ball: Entity) -> None:
    scale(world.get(ball, Velocity), RUSH_RATIO)
    world.add(ball, Rushing(), Sprite("fireball"))


@plugin.on(EffectEnded, Rush)
def end_rush(world: World, ended: EffectEnded) -> None:
    if ended.ran_out:
        world.send(RushEnded())


@plugin.on(RushEnded)
def calm_down(world: World, _: RushEnded) -> None:
    for ball, (_rushing, velocity, sprite) in world.query(Rushing, Velocity, Sprite):
        scale(velocity, 1 / RUSH_RATIO)
        sprite.name = "ball"
        world.remove(ball, Rushing)
    play_sound(world, "calm")


@plugin.system(Phase.THINK, every=2, needs=Rushing)
def trail_embers(world: World) -> None:
    for _, (_, at) in world.query(Rushing, Position):
        show_effect(world, "ember", at, seconds=0.15)
