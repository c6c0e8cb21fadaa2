"""Sprites whose frames run."""

from dataclasses import dataclass, field
from typing import Annotated

from engine.ecs import ALWAYS, Clock, Entity, Group, Need, Phase, Stage, Validated, World, is_number
from engine.graphics.extents import art_of
from engine.graphics.sprites import Sprite
from engine.plugin import Plugin

plugin = Plugin("engine animation")


@dataclass(slots=True)
class Animated(Validated):
    """Moves its Sprite on to the next frame every so many ticks, counted from when it was given."""

    every: Annotated[float, Need("a number above 0", lambda every: is_number(every) and every > 0)] = 4
    loop: bool = True  # if false, the sprite stays on its last frame
    shown: float = field(default=0, compare=False, kw_only=True)  # ticks on the current frame
    ended: bool = field(default=False, compare=False, kw_only=True)


@dataclass(frozen=True, slots=True)
class AnimationEnded:
    """An animation that does not loop has shown its last frame for the full time."""

    entity: Entity
    sprite: str


class _Animations(Group[Animated, Sprite]):
    kinds = (Animated, Sprite)


def play_animation(
    world: World, entity: Entity, name: str, *, every: float = 4, loop: bool = True, restart: bool = False
) -> None:
    """Runs the frames of the sprite `name` from the first. If they are running already, it needs `restart`."""
    art_of(world, name)
    sprite, animated = world.get(entity, Sprite), world.maybe(entity, Animated)
    if animated and (sprite.name, animated.loop) == (name, loop) and not restart:
        if animated.every != every:
            world.add(entity, Animated(every, loop, shown=min(animated.shown, every), ended=animated.ended))
    else:
        sprite.name, sprite.frame = name, 0
        world.add(entity, Animated(every, loop))


@plugin.system(Phase.INPUT, during=ALWAYS, needs=Animated)
def animate(world: World) -> None:
    """Runs before anything can spawn, so that a new thing is seen on its first frame for the full time.

    In a pause, as after a death, loops stand still with everything else, and what plays once goes on.
    """
    ended, clock = [], world[Clock]
    is_paused = clock.stage is not Stage.PLAYING and not clock.overlays
    for entity, (animated, sprite) in world.awake(world.index(_Animations).members.items()):
        if is_paused and animated.loop:
            continue
        animated.shown += 1
        if animated.shown >= animated.every:
            frames, animated.shown = divmod(animated.shown, animated.every)
            sprite.frame += int(frames)
            if not animated.loop and sprite.frame > (last := len(art_of(world, sprite.name).frames) - 1):
                ended += [] if animated.ended else [(entity, sprite.name)]
                sprite.frame, animated.ended = last, True
    for each in ended and sorted(ended):
        world.send(AnimationEnded(*each))
