"""Text and shapes, which need no art."""

from dataclasses import KW_ONLY, dataclass
from typing import Annotated

from engine.ecs import Need, Validated, is_number
from engine.graphics.sprites import Alpha, AnyLayer, ColourName, Layer, Scale
from engine.media.font import lines_of

MOST_LINES, LONGEST_LINE = 100, 200
ALIGNMENTS = {"left": 0, "centre": 0.5, "center": 0.5, "right": 1}  # the part of a line that is left of its place


def _is_text(text: object) -> bool:
    lines = lines_of(str(text))
    return isinstance(text, str | int | float) and len(lines) <= MOST_LINES and max(map(len, lines)) <= LONGEST_LINE


Extent = Annotated[float, Need("a number up to 100,000", lambda value: is_number(value) and abs(value) <= 100_000)]


@dataclass(slots=True)
class Text(Validated):
    """Lines of text, whose middle is level with the Position."""

    text: Annotated[str | float, Need(f"text of up to {MOST_LINES} lines of {LONGEST_LINE} characters", _is_text)]
    colour: ColourName = "white"
    size: Scale = 1
    align: Annotated[str, Need('"left", "centre" or "right"', lambda align: align in list(ALIGNMENTS))] = "centre"
    _: KW_ONLY
    layer: AnyLayer = Layer.TOP
    alpha: Alpha = 1


@dataclass(slots=True)
class Box(Validated):
    """A filled rectangle around the Position. With a side of 0 or less, like a bar that has run out, it is unseen."""

    width: Extent
    height: Extent
    colour: ColourName = "white"
    _: KW_ONLY
    layer: AnyLayer = Layer.CREATURE
    alpha: Alpha = 1
    angle: float = 0


@dataclass(slots=True)
class Disc(Validated):
    """A filled circle around the Position."""

    radius: Extent
    colour: ColourName = "white"
    _: KW_ONLY
    layer: AnyLayer = Layer.CREATURE
    alpha: Alpha = 1


@dataclass(slots=True)
class Line(Validated):
    """From the Position to a point (dx, dy) from it."""

    dx: Extent
    dy: Extent
    colour: ColourName = "white"
    _: KW_ONLY
    thickness: Extent = 1  # in the pixels of a sprite
    layer: AnyLayer = Layer.CREATURE
    alpha: Alpha = 1


Drawing = Text | Box | Disc | Line
DRAWINGS = (Box, Disc, Line, Text)  # from back to front, on one entity and in one layer
