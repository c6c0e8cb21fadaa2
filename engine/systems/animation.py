"""How an entity looks."""

from dataclasses import dataclass
from enum import IntEnum, auto

from engine.ecs import Clock, Group, Phase, Plugin, World

plugin = Plugin("animation")


class Layer(IntEnum):
    """Higher layers are drawn over lower ones, and within a layer the newer over the older."""

    GROUND = auto()
    SCENERY = auto()
    PLAYER = auto()
    CREATURE = auto()
    TOP = auto()


@dataclass(slots=True)
class Sprite:
    """Draws the sprite of this name at the Position. Past its last frame, `frame` starts over."""

    name: str
    layer: Layer = Layer.CREATURE
    frame: int = 0
    mirrored: bool = False  # left to right, before any turning
    turns: int = 0  # quarter turns clockwise


@dataclass(slots=True)
class Animated:
    """Moves its Sprite on to the next frame every so many ticks."""

    every: int = 4


@dataclass(frozen=True, slots=True)
class Palette:
    """A resource that swaps colours in every sprite, with their lighter and darker shades: `(old, new)` pairs."""

    swaps: tuple[tuple[str, str], ...] = ()


plugin.resource(Palette())


class _Animations(Group[Animated, Sprite]):
    kinds = (Animated, Sprite)


@plugin.system(Phase.ANIMATE, needs=Animated)
def animate(world: World) -> None:
    tick = world[Clock].tick
    for animated, sprite in world.index(_Animations).members:
        if tick % animated.every == 0:
            sprite.frame += 1
