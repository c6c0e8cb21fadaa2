"""Finds rows and columns for a game's texts and menus. A terminal's letters are often larger than the game's."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import ceil, floor

from engine.frame.figures import Figure
from engine.frame.frame import Frame
from engine.media.lettering import wrapped
from engine.render.projection import Rect
from engine.space.colliders import Bounds
from engine.terminal.canvas import Canvas
from engine.terminal.covers import bounds_of, overlap, overlay_depth

LONGEST_WORD = 12  # columns. A narrow text is widened so that a word up to this long stays whole
MOST_ROWS_ASIDE = 4  # how far a text may move down to get clear of another


@dataclass(frozen=True, slots=True)
class Line:
    """One row of a text. Its place counts from the top left of the playfield's area."""

    figure: Figure
    text: str
    col: int
    row: int
    width: int  # in columns
    bounds: Bounds  # of the same part of the text in a window

    @property
    def cells(self) -> list[tuple[int, int]]:
        return [(col, self.row) for col in range(self.col, self.col + self.width)]


class TextLayout:
    def __init__(self, canvas: Canvas, area: Rect, frame: Frame) -> None:
        self._canvas, self._area, self._frame = canvas, area, frame
        self._across, self._down = area.width / frame.size[0], area.height / frame.size[1]
        self._taken: dict[tuple[int, int, int], Bounds] = {}  # each line's, by overlay, column and row

    def lines(self, texts: Sequence[Figure]) -> list[Line]:
        """From back to front. Texts that are apart in a window are kept apart here."""
        menus: dict[int, list[Figure]] = {}
        for figure in (each for each in texts if each.look.menu_part):
            menus.setdefault(figure.entity, []).append(figure)
        blocks = [*map(self._menu, menus.values()), *(self._text(each) for each in texts if not each.look.menu_part)]
        blocks = sorted(filter(None, blocks), key=lambda block: self._frame.in_view(block[0].figure)[::-1])
        lines = [line for block in blocks for line in self._cleared(block)]
        return sorted(lines, key=lambda line: (line.figure.look.layer, line.figure.entity))

    def _is_in_view(self, figure: Figure) -> bool:
        (left, top, right, bottom), (width, height) = bounds_of(figure, self._frame), self._frame.size
        return left >= 0 and top >= 0 and right <= width and bottom <= height

    def _wrapped(self, figure: Figure) -> list[str]:
        look, measure, columns = figure.look, self._canvas.measure, self._area.width
        assert look.lettering
        text, width = look.lettering.text, look.lettering.width
        if width is not None:
            longest_word = min(max(map(measure, text.split()), default=1), LONGEST_WORD)
            columns = min(max(round(width * look.scale[0] * self._frame.zoom * self._across), longest_word), columns)
        elif max(map(measure, text.split("\n"))) <= columns or not self._is_in_view(figure):
            return text.split("\n")
        return list(wrapped(text, columns, measure))

    def _lines(self, figure: Figure, texts: Sequence[str], first_row: int) -> Iterator[Line]:
        """A line that is whole in a window is moved in from the edge, so that it is whole here too."""
        assert figure.look.lettering
        left, top, right, bottom = bounds_of(figure, self._frame)
        half_line = (bottom - top) / (2 * len(texts) - 1)
        for number, text in enumerate(texts):
            width, y = self._canvas.measure(text), top + 2 * number * half_line
            col = round(self._frame.in_view(figure)[0] * self._across - width * figure.look.lettering.align)
            if figure.look.on_screen or self._is_in_view(figure):
                col = max(min(col, self._area.width - width), 0)
            yield Line(figure, text, col, first_row + number, width, (left, y, right, y + half_line))

    def _top(self, figures: Sequence[Figure], rows: int) -> int:
        """The first of so many rows, which are centred on the figures."""
        middle = (self._frame.in_view(figures[0])[1] + self._frame.in_view(figures[-1])[1]) / 2
        top = floor(middle * self._down - (rows - 1) / 2)
        return max(min(top, self._area.height - rows), 0) if all(map(self._is_in_view, figures)) else top

    def _text(self, figure: Figure) -> list[Line]:
        texts = self._wrapped(figure)
        return list(self._lines(figure, texts, self._top([figure], len(texts))))

    def _menu(self, options: Sequence[Figure]) -> list[Line]:
        """Options are evenly spaced, and padded to one width. A menu that is too tall shows a page at a time."""
        texts = {option: self._wrapped(option) for option in options}
        tallest = max(map(len, texts.values()))
        if len(options) > (fitting := max(self._area.height // tallest, 1)):
            selected = next((place for place, each in enumerate(options) if each.look.menu_part == "selected"), 0)
            options, top, step = options[selected // fitting * fitting :][:fitting], 0, tallest
        else:
            apart = abs(options[-1].y - options[0].y) * self._down / max(len(options) - 1, 1)
            step = max(floor(apart + 0.01), tallest)
            top = self._top(options, step * (len(options) - 1) + tallest)
        lines = [
            line
            for place, option in enumerate(options)
            for line in self._lines(option, texts[option], top + place * step)
        ]
        left, right = min(line.col for line in lines) - 1, max(line.col + line.width for line in lines) + 1
        return [_padded(line, left, right) for line in lines]

    def _cleared(self, block: list[Line]) -> list[Line]:
        """The block at the nearest place where it covers no text that it does not cover in a window."""
        depth = overlay_depth(block[0].figure.look)

        def is_clear(line: Line) -> bool:
            others = {self._taken.get((depth, *cell)) for cell in line.cells if line.text.strip()}
            return all(overlap(line.bounds, other) for other in others if other)

        block = next((each for each in self._places(block) if all(map(is_clear, each))), block)
        self._taken |= {(depth, *cell): line.bounds for line in block for cell in line.cells}
        return block

    def _places(self, block: list[Line]) -> Iterator[list[Line]]:
        """Where it is, then a little lower, and then to the right."""
        yield block
        rows_free = self._area.height - 1 - block[-1].row
        for rows in range(1, min(MOST_ROWS_ASIDE, rows_free) + 1):
            yield [replace(line, row=line.row + rows) for line in block]
        cols_free = self._area.width - max(line.col + line.width for line in block)
        for cols in range(1, min(cols_free, ceil(self._area.width / 3)) + 1):
            yield [replace(line, col=line.col + cols) for line in block]
        yield [replace(line, row=line.row - 1) for line in block] if block[0].row > 0 else block


def _padded(line: Line, left: int, right: int) -> Line:
    text = " " * (line.col - left) + line.text + " " * (right - line.col - line.width)
    return replace(line, text=text, col=left, width=right - left)
