"""The white pictures that shapes are drawn with. A tint gives them their colour."""

from math import sqrt

from engine.cache import cached
from engine.media.art import Art, Bitmap

WIDEST_DISC = 256  # in pixels. A wider disc is scaled up from this size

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
