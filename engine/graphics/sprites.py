"""How an entity looks."""

from dataclasses import dataclass
from enum import IntEnum, auto
from typing import Annotated, Any

from engine.ecs import Need, Validated, is_number
from engine.media.colours import opaque, rgb


class Layer(IntEnum):
    """Higher layers are drawn over lower ones, and within a layer the newer over the older."""

    GROUND = auto()
    SCENERY = auto()
    PLAYER = auto()
    CREATURE = auto()
    TOP = auto()


ColourName = Annotated[str, Need("a colour", lambda name: bool(rgb(name)))]
AnyLayer = Annotated[int, Need("a Layer, such as Layer.TOP", lambda layer: isinstance(layer, int))]
# A shrinking thing may overshoot 0. It is then unseen, like a Box with a negative side.
Scale = Annotated[float, Need("a number up to 1000", lambda scale: is_number(scale) and scale <= 1000)]
# A fade may overshoot, so this only catches an alpha that was counted up to 255 or 100.
Alpha = Annotated[float, Need("a number from 0 to 1", lambda alpha: is_number(alpha) and alpha < 2)]


@dataclass(slots=True)
class Sprite(Validated):
    """Draws the sprite of this name at the Position. Past its last frame, `frame` starts over."""

    name: str
    layer: AnyLayer = Layer.CREATURE
    frame: int = 0
    mirrored: bool = False  # left to right, before any turning
    turns: int = 0  # quarter turns clockwise
    angle: float = 0  # further degrees clockwise, about its centre
    scale: Scale = 1
    tint: ColourName = "white"  # multiplies its colours
    alpha: Alpha = 1


def _are_swaps(swaps: Any) -> bool:
    pairs = isinstance(swaps, tuple) and all(isinstance(pair, tuple) and len(pair) == 2 for pair in swaps)
    return pairs and all(opaque(colour) for pair in swaps for colour in pair)


@dataclass(frozen=True, slots=True)
class Palette(Validated):
    """A resource that swaps colours in every sprite, with their lighter and darker shades."""

    swaps: Annotated[tuple[tuple[str, str], ...], Need('a tuple of pairs, like (("red", "blue"),)', _are_swaps)] = ()
