"""A screenful of character cells. All text is made printable here, so it cannot control the terminal."""

import unicodedata
from dataclasses import dataclass
from typing import NamedTuple

from wcwidth import iter_graphemes, wcswidth

from engine.cache import cached
from engine.media.colours import Colour, Tint
from engine.render.picture import BACKDROP, EDGE, TEXT, Button
from engine.render.projection import Rect
from engine.space.arithmetic import clamp
from engine.space.colliders import Bounds
from engine.space.position import Point

CHARACTER_BYTES = 150  # the memory for each character that `printable` returns

_JOINERS = {"\u200d", *map(chr, range(0xE0020, 0xE0080))}  # characters that join several emoji into one
_IN_ASCII = str.maketrans("┌┐└┘─│◀▶✓★", "++++-|<>+*")


@dataclass(frozen=True, slots=True)
class Style:
    """What the terminal can show, or its user wants to see."""

    unicode: bool = True
    colour: bool = True
    true_colour: bool = False


class Character(NamedTuple):
    text: str  # "" in the second column of a wide character
    ink: Colour
    paper: Colour
    marked: bool = False  # in reverse video, which needs no colour


class Board(NamedTuple):
    """Where a game's view lies on the canvas."""

    area: Rect
    corner: Point
    size: Point
    squeeze: float  # the share by which the view's upper half is stretched, and its lower half squeezed

    def unsqueezed(self, y: float) -> float:
        height, squeeze = self.size[1], self.squeeze
        return y / (1 + squeeze) if 2 * y < height * (1 + squeeze) else (y - height * squeeze) / (1 - squeeze)


class Canvas:
    def __init__(self, cols: int, rows: int, style: Style) -> None:
        self.cols, self.rows, self.style = cols, rows, style
        self.cells = [[Character(" ", TEXT[:3], BACKDROP[:3])] * cols for _ in range(rows)]
        self.buttons: list[Button] = []
        self.board: Board | None = None
        self.targets: dict[tuple[int, int], Bounds] = {}  # for each cell of a game's text, where in the view it is

    def write(
        self,
        text: str,
        x: int,
        y: int,
        ink: Colour | Tint = TEXT,
        paper: Colour | Tint | None = None,
        *,
        marked: bool = False,
        clip: Rect | None = None,
    ) -> None:
        """Without `paper`, cells keep their background colour. Text outside `clip` is dropped."""
        if not 0 <= y < self.rows or (clip and not clip.y <= y < clip.y + clip.height):
            return
        left, right = (max(clip.x, 0), min(clip.x + clip.width, self.cols)) if clip else (0, self.cols)
        row = self.cells[y]
        for character, width in printable(text, self.style.unicode):
            if left <= x and x + width <= right:
                # Half of a wide character would shift the rest of the row, so blank the half that is left over.
                if not row[x].text:
                    row[x - 1] = row[x - 1]._replace(text=" ")
                if x + width < self.cols and not row[x + width].text:
                    row[x + width] = row[x + width]._replace(text=" ")
                row[x] = Character(character, ink[:3], paper[:3] if paper else row[x].paper, marked)
                if width == 2:
                    row[x + 1] = row[x]._replace(text="")
            x += width

    def centre(self, text: str, area: Rect, y: int, ink: Colour | Tint = TEXT, paper: Tint | None = None) -> None:
        self.write(text, area.x + max(area.width - self.measure(text), 0) // 2, y, ink, paper, clip=area)

    def measure(self, text: str) -> int:
        return sum(width for _, width in printable(text, self.style.unicode))

    def fill(self, area: Rect, paper: Colour | Tint) -> None:
        for y in range(area.y, area.y + area.height):
            self.write(" " * area.width, area.x, y, TEXT, paper)

    def border(self, inside: Rect) -> None:
        x, y, width, height = inside
        self.write(f"┌{'─' * width}┐", x - 1, y - 1, EDGE, BACKDROP)
        self.write(f"└{'─' * width}┘", x - 1, y + height, EDGE, BACKDROP)
        self.sides(inside)

    def sides(self, inside: Rect) -> None:
        for y in range(inside.y, inside.y + inside.height):
            self.write("│", inside.x - 1, y, EDGE, BACKDROP)
            self.write("│", inside.x + inside.width, y, EDGE, BACKDROP)

    def on_playfield(self, x: int, y: int, *, snaps: bool = False) -> Point | None:
        """With `snaps`, a cell that shows a text gives a place on that text, however far the text was moved."""
        if self.board is None:
            return None
        area, (left, top), (width, height), _ = self.board
        across, down = (x + 0.5 - area.x) * width / area.width, (y + 0.5 - area.y) * height / area.height
        if snaps and (text := self.targets.get((x, y))):
            inset = min((text[2] - text[0]) / 2, 1)
            across, down = clamp(across, text[0] + inset, text[2] - inset), (text[1] + text[3]) / 2
        return left + across, top + self.board.unsqueezed(down)

    def text(self) -> str:
        return "\n".join("".join(cell.text for cell in row) for row in self.cells)


@cached(lambda _, text, unicode: CHARACTER_BYTES * len(text))
def printable(text: str, unicode: bool) -> tuple[tuple[str, int], ...]:
    """Splits text into graphemes, each with its width in columns. An unprintable character becomes "?"."""
    text = unicodedata.normalize("NFC", text) if unicode else unicodedata.normalize("NFKD", text.translate(_IN_ASCII))
    safe = "".join(each if each.isprintable() or each in _JOINERS else "?" for each in text)
    visible = (each for each in iter_graphemes(safe) if wcswidth(each) > 0)
    shown = (each if unicode else each[0] if each[0].isascii() else "?" for each in visible)
    return tuple((each, min(wcswidth(each), 2)) for each in shown)
