"""Where the playfield lies on the screen: flat, or tilted away in perspective."""

from dataclasses import dataclass
from math import floor
from typing import NamedTuple

from engine.space.position import Point

DEPTH = 0.55  # how much farther off the far edge is than the near one


class Rect(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    def contains(self, x: float, y: float) -> bool:
        return self.x <= x < self.x + self.width and self.y <= y < self.y + self.height

    def within(self, other: "Rect") -> "Rect":
        """The part of this rectangle that lies in the other. It may be empty."""
        x, y = max(self.x, other.x), max(self.y, other.y)
        right, bottom = (
            min(self.x + self.width, other.x + other.width),
            min(self.y + self.height, other.y + other.height),
        )
        return Rect(x, y, max(right - x, 0), max(bottom - y, 0))


@dataclass(frozen=True, slots=True)
class Flat:
    """Maps the playfield to the screen, and back."""

    field: Rect
    corner: Point
    size: tuple[int, int]

    def to_screen(self, x: float, y: float) -> tuple[float, float, float]:
        """The screen's x and y for a point, and the size of a playfield pixel at that point."""
        scale = self.field.width / self.size[0]
        across, down = floor(self.corner[0] * scale + 0.5), floor(self.corner[1] * scale + 0.5)
        return self.field.x - across + x * scale, self.field.y - down + y * scale, scale

    def to_playfield(self, x: float, y: float) -> Point:
        left, top, scale = self.to_screen(0, 0)
        return (x - left) / scale, (y - top) / scale


@dataclass(frozen=True, slots=True)
class Tilted(Flat):
    """A board in perspective, centred in the field. Its near edge has the same scale as a flat board."""

    @property
    def _lens(self) -> tuple[float, float]:
        """The horizon's y, and the distance from the horizon down to the near edge."""
        drop = self.field.height / DEPTH
        return self.field.y + (self.field.height + drop * DEPTH / (1 + DEPTH)) / 2 - drop + self.field.height / 24, drop

    def to_screen(self, x: float, y: float) -> tuple[float, float, float]:
        horizon, drop = self._lens
        distance = max(1 + DEPTH * (1 - (y - self.corner[1]) / self.size[1]), 0.5)
        scale = self.field.width / self.size[0] / distance
        middle = self.field.x + self.field.width / 2
        return middle + (x - self.corner[0] - self.size[0] / 2) * scale, horizon + drop / distance, scale

    def to_playfield(self, x: float, y: float) -> Point:
        horizon, drop = self._lens
        distance = drop / max(y - horizon, 1)
        across = (x - self.field.x - self.field.width / 2) * distance * self.size[0] / self.field.width
        return self.corner[0] + self.size[0] / 2 + across, self.corner[1] + (1 - (distance - 1) / DEPTH) * self.size[1]
