"""Sprites whose frames run."""

from dataclasses import dataclass

from engine.ecs import Clock, Group, Phase, World
from engine.plugin import Plugin
from engine.systems.sprites import Sprite

plugin = Plugin("engine animation")


@dataclass(slots=True)
class Animated:
    """Moves its Sprite on to the next frame every so many ticks."""

    every: int = 4


class _Animations(Group[Animated, Sprite]):
    kinds = (Animated, Sprite)


@plugin.system(Phase.ANIMATE, needs=Animated)
def animate(world: World) -> None:
    tick = world[Clock].tick
    for animated, sprite in world.index(_Animations).members.values():
        if tick % animated.every == 0:
            sprite.frame += 1
