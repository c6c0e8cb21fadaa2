"""The white pictures that text and shapes are drawn with. A tint gives them their colour."""

from math import sqrt

from engine.cache import cached
from engine.media import font
from engine.media.art import LONGEST_SIDE, Art, Bitmap

WIDEST_DISC = 256  # in pixels. A wider disc is scaled up from this size
TEXT_MARGIN = 2  # rows above a capital and below it, for accents and tails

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


@cached(lambda bitmap, *_: len(bitmap.rgba))
def lettered(text: str, align: float) -> Bitmap:
    """The text as one bitmap. `align` is the fraction of each line that lies left of the bitmap's centre."""
    lines = text.split("\n")
    half = min(max(round(max(map(font.measure, lines)) * max(align, 1 - align) + 0.5), 1), LONGEST_SIDE // 2)
    width, height = 2 * half, len(lines) * font.LINE + 1
    rgba = bytearray(4 * width * height)
    for number, line in enumerate(lines):
        x = max(half - int(font.measure(line) * align), 0)
        for bitmap, rise in font.spell(line):
            top, wide = number * font.LINE + TEXT_MARGIN - rise, 4 * bitmap.width
            for row in range(min(bitmap.height, height - top)) if x + bitmap.width <= width else ():
                start = 4 * ((top + row) * width + x)
                rgba[start : start + wide] = bitmap.rgba[row * wide : (row + 1) * wide]
            x += bitmap.width + 1
    return Bitmap(width, height, bytes(rgba))
