"""Text and shapes, which need no art."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Annotated, Any

from engine.ecs import Need, Validated, is_number
from engine.errors import PlayfieldError, unknown
from engine.graphics.sprites import Alpha, AnyLayer, ColourName, Layer, Scale
from engine.media.font import lines_of
from engine.media.lettering import LONGEST_LINE, MOST_LINES, Lettering, composed
from engine.media.typeface import Font

ALIGNMENTS = {"left": 0, "centre": 0.5, "center": 0.5, "right": 1}  # the part of a line that is left of its place


def _is_text(text: object) -> bool:
    """How long a line is depends on the wrapping, so a Lettering checks that."""
    if not isinstance(text, str | int | float):
        return False
    lines = lines_of(str(text))
    return len(lines) <= MOST_LINES and sum(map(len, lines)) <= MOST_LINES * LONGEST_LINE


def _is_width(width: Any) -> bool:
    return width is None or (is_number(width) and 0 < width <= 100_000)


Alignment = Annotated[str, Need('"left", "centre" or "right"', lambda align: align in list(ALIGNMENTS))]
FontName = Annotated[str | None, Need("the name of a font", lambda name: isinstance(name, str | None))]
Extent = Annotated[float, Need("a number up to 100,000", lambda value: is_number(value) and abs(value) <= 100_000)]


@dataclass(slots=True)
class Text(Validated):
    """Lines of text, whose middle is level with the Position."""

    text: Annotated[str | float, Need(f"text of up to {MOST_LINES} lines of {LONGEST_LINE} characters", _is_text)]
    colour: ColourName = "white"
    size: Scale = 1
    align: Alignment = "centre"
    _: KW_ONLY
    layer: AnyLayer = Layer.TOP
    alpha: Alpha = 1
    width: Annotated[float | None, Need("a number above 0, up to 100,000", _is_width)] = None  # that it wraps at
    font: FontName = None


def font_named(name: str | None, fonts: Mapping[str, Font]) -> Font | None:
    if name and name not in fonts:
        raise PlayfieldError(f"{unknown('font', name, fonts)} A font is declared with plugin.font(name, ttf=, size=).")
    return fonts[name] if name else None


def lettering_of(text: Text, zoom: int, fonts: Mapping[str, Font]) -> Lettering:
    scale = max(text.size * zoom, 0.001)
    width = None if text.width is None else int(text.width / scale + 1e-6)  # so that its own `text_size` fits
    words = composed("\n".join(lines_of(str(text.text))))
    return Lettering(words, ALIGNMENTS[text.align], width, font_named(text.font, fonts)).checked()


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
