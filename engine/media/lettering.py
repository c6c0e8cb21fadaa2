"""Text as it is laid out: its lines, its size, and its white picture, which a tint gives a colour."""

import re
from collections.abc import Callable, Iterator
from sys import getsizeof
from typing import NamedTuple

from engine.cache import cached
from engine.errors import PlayfieldError
from engine.media import font
from engine.media.art import LONGEST_SIDE, Bitmap

MOST_LINES, LONGEST_LINE = 100, 200
TEXT_MARGIN = 2  # rows above a capital and below it, for accents and tails


class Lettering(NamedTuple):
    text: str  # as it was given, with "\n" for each line end
    align: float  # the fraction of each line that lies left of the figure's position
    width: int | None = None  # the room for a line, in the font's pixels

    @property
    def lines(self) -> tuple[str, ...]:
        """The lines that are drawn. Raises if there are too many, or one is too long."""
        return _lines(self)

    @property
    def size(self) -> tuple[int, int]:
        """The width and the height of the lines, in the font's pixels."""
        return max(map(font.measure, self.lines)), len(self.lines) * font.LINE

    @property
    def bitmap(self) -> Bitmap:
        """A picture whose centre goes on the figure's position."""
        return _bitmap(self)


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
    text, _, width = lettering
    lines = tuple(text.split("\n") if width is None else wrapped(text, width, font.measure))
    if len(lines) > MOST_LINES or max(map(len, lines)) > LONGEST_LINE:
        advice = "Give it a `width` to wrap it." if width is None else "Shorten it, or change its `width`."
        raise PlayfieldError(
            f"The Text {text[:30]!r}... must fit in {MOST_LINES} lines of {LONGEST_LINE} characters. {advice}"
        )
    return lines


@cached(lambda bitmap, lettering: len(bitmap.rgba) + getsizeof(lettering.text))
def _bitmap(lettering: Lettering) -> Bitmap:
    align, (widest, height) = lettering.align, lettering.size
    half = min(max(round(widest * max(align, 1 - align) + 0.5), 1), LONGEST_SIDE // 2)
    width, height = 2 * half, height + 1
    rgba = bytearray(4 * width * height)
    for number, line in enumerate(lettering.lines):
        x = max(half - int(font.measure(line) * align), 0)
        for bitmap, rise in font.spell(line):
            top, wide = number * font.LINE + TEXT_MARGIN - rise, 4 * bitmap.width
            for row in range(min(bitmap.height, height - top)) if x + bitmap.width <= width else ():
                start = 4 * ((top + row) * width + x)
                rgba[start : start + wide] = bitmap.rgba[row * wide : (row + 1) * wide]
            x += bitmap.width + 1
    return Bitmap(width, height, bytes(rgba))
