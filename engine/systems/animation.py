"""Sprites whose frames run."""

from dataclasses import dataclass, field
from typing import Annotated

from engine.ecs import Group, Need, Phase, Validated, World, is_number
from engine.plugin import Plugin
from engine.systems.sprites import Sprite

plugin = Plugin("engine animation")


@dataclass(slots=True)
class Animated(Validated):
    """Moves its Sprite on to the next frame every so many ticks, counted from when it was given."""

    every: Annotated[float, Need("a number above 0", lambda every: is_number(every) and every > 0)] = 4
    shown: float = field(default=0, compare=False, kw_only=True)  # the ticks for which this frame has been


class _Animations(Group[Animated, Sprite]):
    kinds = (Animated, Sprite)


@plugin.system(Phase.INPUT, needs=Animated)
def animate(world: World) -> None:
    """Runs before anything can spawn, so that a new thing is seen on its first frame for the full time."""
    for animated, sprite in world.index(_Animations).members.values():
        animated.shown += 1
        if animated.shown >= animated.every:
            frames, animated.shown = divmod(animated.shown, animated.every)
            sprite.frame += int(frames)
