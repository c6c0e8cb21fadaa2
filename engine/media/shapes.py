"""The white pictures that shapes are drawn with. A tint gives them their colour."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil, sqrt

from engine.cache import cached
from engine.media.art import Art, Bitmap

WIDEST_DISC = 256  # in pixels. A wider disc is scaled up from this size
WIDEST_POLYGON = 512  # likewise, along each side

Corners = Sequence[tuple[float, float]]

_INK, _CLEAR = bytes([255] * 4), bytes(4)


def _shape(bitmap: Bitmap, glyph: str) -> Art:
    """A shape's art has no name, which tells it apart from a sprite's."""
    return Art("", glyph, (), (255, 255, 255), (bitmap,))


SQUARE = _shape(Bitmap(1, 1, _INK), "#")


@cached(lambda art, _: art.nbytes)
def disc(diameter: int) -> Art:
    rows, radius = [], diameter / 2
    for y in range(diameter):
        gap = min(round(radius - sqrt(radius**2 - (y + 0.5 - radius) ** 2) + 0.1), (diameter - 1) // 2)
        rows.append(_CLEAR * gap + _INK * (diameter - 2 * gap) + _CLEAR * gap)
    return _shape(Bitmap(diameter, diameter, b"".join(rows)), "o")


@cached(lambda art, corners, *_: art.nbytes + 120 * len(corners))
def polygon(corners: Corners, width: int, height: int) -> Art:
    """Inks each pixel whose centre is inside. The corners are shares of the width and the height, from 0 to 1."""
    rows = []
    for y in range(height):
        row, edges = bytearray(4 * width), [ceil(x * width - 0.5) for x in crossings(corners, (y + 0.5) / height)]
        for start, stop in zip(edges[::2], edges[1::2], strict=True):
            row[4 * start : 4 * stop] = _INK * (stop - start)
        rows.append(row)
    return _shape(Bitmap(width, height, b"".join(rows)), "#")


def crossings(corners: Corners, y: float) -> list[float]:
    """Each x at which a polygon's outline crosses a level line, from left to right."""
    sides = (sorted(ends) for ends in pairwise([*corners, corners[0]]) if (ends[0][1] > y) != (ends[1][1] > y))
    return sorted(x + (y - start) / (end - start) * (right - x) for (x, start), (right, end) in sides)
