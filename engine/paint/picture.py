"""A picture as lists of stamps, and the pen that makes them. Screen pixels count from the top left."""

from __future__ import annotations

from dataclasses import dataclass, field
from math import floor
from typing import TYPE_CHECKING, NamedTuple

from engine.paint import font
from engine.paint.projection import Flat, Rect
from engine.play.art import Bitmap
from engine.systems.controls import Point

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Tint = tuple[int, int, int, int]

WHITE: Tint = (255, 255, 255, 255)
BACKDROP: Tint = (13, 14, 26, 255)
PANEL: Tint = (22, 24, 43, 255)
EDGE: Tint = (58, 63, 102, 255)
MUTED: Tint = (146, 153, 194, 255)
TEXT: Tint = (230, 233, 247, 255)
ACCENT: Tint = (255, 212, 64, 255)
RAINBOW = ((255, 92, 92), (255, 159, 46), (255, 212, 64), (95, 224, 60), (53, 214, 245), (169, 138, 255))

_DOT = Bitmap(1, 1, bytes(WHITE))


class Stamp(NamedTuple):
    """A bitmap, stretched over a rectangle and multiplied by a tint."""

    bitmap: Bitmap
    rect: Rect
    tint: Tint = WHITE


class Crowd(NamedTuple):
    """Many stamps at once, in arrays."""

    bitmaps: list[Bitmap]
    sizes: NDArray[np.float64]  # on the screen: a row for each bitmap
    numbers: NDArray[np.intp]  # of each one's bitmap
    corners: NDArray[np.float64]  # a row for x and a row for y

    def stamps(self) -> list[Stamp]:
        sizes, (xs, ys) = self.sizes.astype(int).tolist(), self.corners.astype(int).tolist()
        places = zip(self.numbers.tolist(), xs, ys, strict=True)
        return [Stamp(self.bitmaps[number], Rect(x, y, *sizes[number])) for number, x, y in places]

    def instances(self, sources: list[tuple[int, int, int, int]]) -> bytes:
        """For each, as 32-bit floats: its rectangle, its bitmap's source, and no tint."""
        import numpy as np

        rows = [(0, 0, *size, *source, *WHITE) for size, source in zip(self.sizes, sources, strict=True)]
        data = np.array(rows, np.float32).take(self.numbers, 0)
        data[:, 0], data[:, 1] = self.corners
        return data.tobytes()


class Layer(NamedTuple):
    """Stamps that are drawn as one batch, and cut off at `clip`."""

    clip: Rect
    stamps: list[Stamp | Crowd]


class Button(NamedTuple):
    rect: Rect
    row: int
    step: int


@dataclass(slots=True)
class Picture:
    width: int
    height: int
    layers: list[Layer] = field(default_factory=list)
    buttons: list[Button] = field(default_factory=list)
    stage: Flat | None = None

    def pen(self, area: Rect, width: int, height: int) -> Pen:
        """A pen on a new layer, for a canvas centred in `area`. Whole pixels keep it crisp, where they fit."""
        fit = min(area.width / width, area.height / height)
        scale = floor(fit) or fit
        x, y = area.x + int(area.width - width * scale) // 2, area.y + int(area.height - height * scale) // 2
        self.layers.append(Layer(area, []))
        return Pen(self.layers[-1].stamps, x, y, scale)

    def button_at(self, x: float, y: float) -> Button | None:
        return next((button for button in self.buttons if button.rect.contains(x, y)), None)

    def on_playfield(self, x: float, y: float) -> Point | None:
        return self.stage.to_playfield(x, y) if self.stage else None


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
        self.stamps.append(Stamp(_DOT, self.rect(x, y, width, height), tint))

    def box(self, x: float, y: float, width: float, height: float, tint: Tint = PANEL) -> None:
        self.fill(x - 1, y - 1, width + 2, height + 2, EDGE)
        self.fill(x, y, width, height, tint)

    def write(self, text: str, x: float, y: float, tint: Tint = TEXT, *, align: float = 0, size: int = 1) -> None:
        """`align` is the part of the text that lies left of x: 0.5 centres it."""
        x -= floor(font.measure(text) * size * align)
        for letter in font.spell(text):
            self.stamp(letter, x, y, tint, size)
            x += (letter.width + 1) * size
