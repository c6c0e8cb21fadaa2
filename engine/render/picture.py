"""A picture as lists of stamps, and the pen that makes them. Screen pixels count from the top left."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import floor, inf
from typing import NamedTuple

from engine.cache import cached
from engine.media import font
from engine.media.art import Bitmap
from engine.media.colours import WHITE, Tint
from engine.render.projection import Flat, Rect
from engine.space.position import Point

BACKDROP: Tint = (13, 14, 26, 255)
PANEL: Tint = (22, 24, 43, 255)
CARD: Tint = (36, 39, 68, 255)
EDGE: Tint = (58, 63, 102, 255)
MUTED: Tint = (146, 153, 194, 255)
TEXT: Tint = (230, 233, 247, 255)
ACCENT: Tint = (255, 212, 64, 255)
RAINBOW = ((255, 92, 92), (255, 159, 46), (255, 212, 64), (95, 224, 60), (53, 214, 245), (169, 138, 255))

STAMP_BYTES = 300  # for a cache to count
DOT = Bitmap(1, 1, bytes(WHITE))


class Stamp(NamedTuple):
    """A bitmap, stretched over a rectangle, multiplied by a tint, and turned clockwise about its centre."""

    bitmap: Bitmap
    rect: Rect
    tint: Tint = WHITE
    angle: float = 0


class Crowd(NamedTuple):
    """Many stamps as columns, so that they can reach the screen without an object for each."""

    kinds: list[Stamp]  # a stamp at (0, 0) for each look
    numbers: Sequence[int]  # each stamp's index into `kinds`
    lefts: Sequence[int]
    tops: Sequence[int]
    angles: Sequence[float]  # added to the angle of each stamp's kind

    def stamps(self) -> Iterator[Stamp]:
        for number, left, top, turn in zip(self.numbers, self.lefts, self.tops, self.angles, strict=True):
            bitmap, rect, tint, angle = self.kinds[number]
            yield Stamp(bitmap, Rect(left, top, rect.width, rect.height), tint, (angle + turn) % 360 if turn else angle)


class Batch(NamedTuple):
    """Stamps that are drawn in order, and cut off at `clip`."""

    clip: Rect
    stamps: list[Stamp | Crowd]


class Inset(NamedTuple):
    """An opaque picture, shrunk into a rectangle with bilinear filtering. Its first batch is only a backdrop."""

    rect: Rect
    picture: Picture
    scale: float  # screen pixels to one pixel of a sprite, once the picture is shrunk


class Button(NamedTuple):
    """A part of a page's row, or else a button that presses a `key`."""

    rect: Rect
    row: int = 0
    step: int = 0
    key: str = ""


class Scroll(NamedTuple):
    """How far a page is scrolled, and how far it can be, in screen pixels."""

    offset: int = 0
    most: int = 0


@dataclass(slots=True)
class Picture:
    width: int
    height: int
    batches: list[Batch | Inset] = field(default_factory=list)
    buttons: list[Button] = field(default_factory=list)
    projection: Flat | None = None
    pixel_ratio: float = 0  # screen pixels per CSS pixel, in a browser
    scroll: Scroll = Scroll()  # noqa: RUF009 (a tuple is never changed)

    def pen(self, area: Rect, width: int, height: int, most: float = inf) -> Pen:
        """Starts a batch, and returns a pen for a canvas centred in `area`. The scale is whole if 1 or more fits."""
        fit = min(area.width / width, area.height / height)
        scale = min(floor(fit) or fit, most)
        x, y = area.x + int(area.width - width * scale) // 2, area.y + int(area.height - height * scale) // 2
        self.batches.append(batch := Batch(area, []))
        return Pen(batch.stamps, x, y, scale)

    def button_at(self, x: float, y: float) -> Button | None:
        return next((button for button in self.buttons if button.rect.contains(x, y)), None)

    def on_playfield(self, x: float, y: float) -> Point | None:
        return self.projection.to_playfield(x, y) if self.projection else None

    def in_view(self, x: float, y: float) -> Point | None:
        """A place on the screen, in playfield pixels from the top left of the view."""
        if not self.projection:
            return None
        (across, down), (left, top) = self.projection.to_playfield(x, y), self.projection.corner
        return across - left, down - top


@dataclass(frozen=True, slots=True)
class Pen:
    """Draws in the pixels of a canvas, each of which is `scale` screen pixels across."""

    stamps: list[Stamp | Crowd]
    x: float
    y: float
    scale: float

    def rect(self, x: float, y: float, width: float, height: float) -> Rect:
        scale = self.scale
        left, top = floor(self.x + x * scale + 0.5), floor(self.y + y * scale + 0.5)
        return Rect(left, top, max(round(width * scale), 1), max(round(height * scale), 1))

    def stamp(self, bitmap: Bitmap, x: float, y: float, tint: Tint = WHITE, size: int = 1) -> None:
        self.stamps.append(Stamp(bitmap, self.rect(x, y, bitmap.width * size, bitmap.height * size), tint))

    def fill(self, x: float, y: float, width: float, height: float, tint: Tint) -> None:
        self.stamps.append(Stamp(DOT, self.rect(x, y, width, height), tint))

    def box(self, x: float, y: float, width: float, height: float, tint: Tint = PANEL) -> None:
        self.fill(x - 1, y - 1, width + 2, height + 2, EDGE)
        self.fill(x, y, width, height, tint)

    def write(self, text: str, x: float, y: float, tint: Tint = TEXT, *, align: float = 0, size: int = 1) -> None:
        """`align` is the fraction of the text that lies left of x, so 0.5 centres the text."""
        self.stamps.extend(_written((self.x, self.y, self.scale), text, x, y, tint, align, size))


@cached(lambda stamps, *_: STAMP_BYTES * len(stamps))
def _written(
    canvas: tuple[float, float, float], text: str, x: float, y: float, tint: Tint, align: float, size: int
) -> list[Stamp | Crowd]:
    """A stamp for each letter. Most text stays as it is from one picture to the next."""
    pen = Pen([], *canvas)
    x -= floor(font.measure(text) * size * align)
    for bitmap, rise in font.spell(text):
        pen.stamp(bitmap, x, y - rise * size, tint, size)
        x += (bitmap.width + 1) * size
    return pen.stamps
