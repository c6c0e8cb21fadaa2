"""Text and shapes, which need no art."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Annotated, Any

from engine.ecs import Need, Validated, is_number
from engine.errors import PlayfieldError, unknown
from engine.graphics.sprites import Alpha, AnyLayer, ColourName, Layer, Scale
from engine.media.font import lines_of
from engine.media.lettering import LONGEST_LINE, MOST_LINES, Lettering, composed
from engine.media.typeface import Font
from engine.space.angles import direction
from engine.space.position import Point

MOST_CORNERS = 1000
ALIGNMENTS = {"left": 0, "centre": 0.5, "center": 0.5, "right": 1}  # the part of a line that is left of its place


def _is_text(text: object) -> bool:
    """How long a line is depends on the wrapping, so a Lettering checks that."""
    if not isinstance(text, str | int | float):
        return False
    lines = lines_of(str(text))
    return len(lines) <= MOST_LINES and sum(map(len, lines)) <= MOST_LINES * LONGEST_LINE


def _is_width(width: Any) -> bool:
    return width is None or (is_number(width) and 0 < width <= 100_000)


def _are_corners(points: Any) -> bool:
    return (
        isinstance(points, list | tuple)
        and 3 <= len(points) <= MOST_CORNERS
        and all(isinstance(each, list | tuple) and len(each) == 2 and all(map(_is_extent, each)) for each in points)
    )


def _is_extent(value: Any) -> bool:
    return is_number(value) and abs(value) <= 100_000


Alignment = Annotated[str, Need('"left", "centre" or "right"', lambda align: align in list(ALIGNMENTS))]
FontName = Annotated[str | None, Need("the name of a font", lambda name: isinstance(name, str | None))]
Extent = Annotated[float, Need("a number up to 100,000", _is_extent)]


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

    @property
    def middle(self) -> Point:
        return self.dx / 2, self.dy / 2


@dataclass(slots=True)
class Polygon(Validated):
    """A filled polygon, which may be concave. Its points count from the Position, and it turns about that."""

    points: Annotated[Sequence[Point], Need(f"a list of 3 to {MOST_CORNERS:,} points (x, y)", _are_corners)]
    colour: ColourName = "white"
    _: KW_ONLY
    layer: AnyLayer = Layer.CREATURE
    alpha: Alpha = 1
    angle: float = 0

    @property
    def size(self) -> Point:
        """The width and height of the bounds, before the turn."""
        xs, ys = zip(*self.points, strict=True)
        return max(xs) - min(xs), max(ys) - min(ys)

    @property
    def middle(self) -> Point:
        """The centre of the bounds, after the turn."""
        (xs, ys), (cosine, sine) = zip(*self.points, strict=True), direction(self.angle)
        x, y = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
        return x * cosine - y * sine, x * sine + y * cosine

    @property
    def unit_points(self) -> tuple[Point, ...]:
        """The points as shares of the bounds, from 0 to 1. The polygon must have a width and a height."""
        (xs, ys), (width, height) = zip(*self.points, strict=True), self.size
        left, top = min(xs), min(ys)
        return tuple(((x - left) / width, (y - top) / height) for x, y in self.points)


Drawing = Text | Box | Polygon | Disc | Line
DRAWINGS = (Box, Polygon, Disc, Line, Text)  # from back to front, on one entity and in one layer
