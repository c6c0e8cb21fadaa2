"""A creator's font at one size, as plain data. Lengths are whole pixels of a sprite."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

LARGEST_SIZE = 128
TALLEST_LINE = 4 * LARGEST_SIZE  # also the most that a glyph reaches in any direction


class Glyph(NamedTuple):
    """A character's picture. Its place counts from the pen, and from the top of the line."""

    left: int = 0
    top: int = 0
    width: int = 1
    ink: bytes = b""  # the alpha of each pixel, row by row


@dataclass(frozen=True, eq=False)
class Font:
    line: int  # the height of a line
    advances: Mapping[str, int]  # how far the pen moves on after each character that the font has
    draw: Callable[[str], Glyph | None]  # None if there is no picture of the character

    def advance(self, character: str) -> int:
        return self.advances.get(character, self.line // 2 + 2)

    def measure(self, text: str) -> int:
        return sum(map(self.advance, text))

    def glyph(self, character: str) -> Glyph:
        """A character with no picture shows as a box."""
        if character in self.advances and (glyph := self.draw(character)):
            return glyph
        width, height = max(self.advance(character) - 1, 3), max(self.line * 3 // 5, 3)
        edge, sides = b"\xff" * width, b"\xff" + bytes(width - 2) + b"\xff"
        return Glyph(0, self.line // 5, width, edge + sides * (height - 2) + edge)
