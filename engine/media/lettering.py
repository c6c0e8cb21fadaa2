"""Text as it is laid out: its lines, its size, and its white picture, which a tint gives a colour."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from sys import getsizeof
from typing import NamedTuple

from engine.cache import cached
from engine.errors import PlayfieldError
from engine.media import font as pixel_font
from engine.media.art import LONGEST_SIDE, Bitmap
from engine.media.typeface import Font

MOST_LINES, LONGEST_LINE = 100, 200
TEXT_MARGIN = 2  # rows above a capital and below it, for accents and tails
LARGEST = LONGEST_SIDE // 2  # pixels along a side of a text in a creator's font. Its picture can be twice as wide


class Lettering(NamedTuple):
    text: str  # as it was given, with "\n" for each line end
    align: float  # the fraction of each line that lies left of the figure's position
    width: int | None = None  # the room for a line, in the font's pixels
    font: Font | None = None  # a creator's, or else the pixel font

    def measure(self, line: str) -> int:
        return (self.font or pixel_font).measure(line)

    def checked(self) -> "Lettering":
        """Raises if the text is too large to draw."""
        _lines(self)
        return self

    @property
    def lines(self) -> tuple[str, ...]:
        """The lines that are drawn."""
        return _lines(self)

    @property
    def size(self) -> tuple[int, int]:
        """The width and the height of the lines, in the font's pixels."""
        return max(map(self.measure, self.lines)), len(self.lines) * (self.font.line if self.font else pixel_font.LINE)

    @property
    def bitmap(self) -> Bitmap:
        """A picture whose centre goes on the figure's position."""
        return _in_own_font(self) if self.font else _in_pixel_font(self)


def composed(text: str) -> str:
    """Joins each letter and its accents into the one character that a font has a picture for."""
    return unicodedata.normalize("NFC", text)


def wrapped(text: str, width: float, measure: Callable[[str], int]) -> Iterator[str]:
    """Breaks lines at spaces. A word that is wider than a line is broken where the line is full."""
    for paragraph in text.split("\n"):
        line = ""
        for place, (gap, word) in enumerate(re.findall(r"([ \t]*)([^ \t]+)", paragraph)):
            if place and measure(line + gap + word) > width:
                yield line
                line, gap = "", ""
            if measure(line + gap + word) <= width:
                line += gap + word
                continue
            for character in gap + word:
                if line and measure(line + character) > max(width, measure(line)):  # an accent stays on its letter
                    yield line
                    line = ""
                line += character
        yield line


@cached(lambda lines, lettering: sum(map(getsizeof, (lettering.text, *lines))))
def _lines(lettering: Lettering) -> tuple[str, ...]:
    text, _, width, font = lettering
    lines = tuple(text.split("\n") if width is None else wrapped(text, width, lettering.measure))
    if len(lines) > MOST_LINES or max(map(len, lines)) > LONGEST_LINE:
        advice = "Give it a `width` to wrap it." if width is None else "Shorten it, or change its `width`."
        raise PlayfieldError(
            f"The Text {text[:30]!r}... must fit in {MOST_LINES} lines of {LONGEST_LINE} characters. {advice}"
        )
    if font and max(len(lines) * font.line, *map(font.measure, lines)) > LARGEST:
        raise PlayfieldError(f"The Text {text[:30]!r}... must fit in {LARGEST} of its font's pixels each way.")
    return lines


@cached(lambda bitmap, lettering: len(bitmap.rgba) + getsizeof(lettering.text))
def _in_pixel_font(lettering: Lettering) -> Bitmap:
    align, (widest, height) = lettering.align, lettering.size
    half = min(max(round(widest * max(align, 1 - align) + 0.5), 1), LONGEST_SIDE // 2)
    width, height = 2 * half, height + 1
    rgba = bytearray(4 * width * height)
    for number, line in enumerate(lettering.lines):
        x = max(half - int(lettering.measure(line) * align), 0)
        for bitmap, rise in pixel_font.spell(line):
            top, wide = number * pixel_font.LINE + TEXT_MARGIN - rise, 4 * bitmap.width
            for row in range(min(bitmap.height, height - top)) if x + bitmap.width <= width else ():
                start = 4 * ((top + row) * width + x)
                rgba[start : start + wide] = bitmap.rgba[row * wide : (row + 1) * wide]
            x += bitmap.width + 1
    return Bitmap(width, height, bytes(rgba))


@cached(lambda bitmap, lettering: len(bitmap.rgba) + getsizeof(lettering.text))
def _in_own_font(lettering: Lettering) -> Bitmap:
    """The picture has a margin, since glyphs may reach beyond their line and overlap their neighbours."""
    (_, align, _, font), (widest, high) = lettering, lettering.size
    assert font
    margin = font.line // 3 + 1
    half = min(int(widest * max(align, 1 - align)) + margin, LONGEST_SIDE // 2)
    width, height = 2 * half, high + 2 * margin
    alpha = bytearray(width * height)
    for number, line in enumerate(lettering.lines):
        pen = half - int(font.measure(line) * align)
        for character in line:
            left, top, wide, ink = font.glyph(character)
            x, y = pen + left, margin + number * font.line + top
            first, last = max(-x, 0), min(width - x, wide)  # of the glyph's columns
            for row in range(max(-y, 0), min(height - y, len(ink) // wide)) if first < last else ():
                span = slice((y + row) * width + x + first, (y + row) * width + x + last)
                alpha[span] = map(max, alpha[span], ink[row * wide + first : row * wide + last])
            pen += font.advance(character)
    rgba = bytearray(b"\xff" * 4 * len(alpha))
    rgba[3::4] = alpha
    return Bitmap(width, height, bytes(rgba))
