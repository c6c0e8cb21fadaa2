"""Writes a game's texts and menus in the terminal's own letters, and notes what a click on each one means."""

from collections.abc import Sequence
from dataclasses import replace
from math import floor

from engine.frame.figures import Figure
from engine.frame.frame import Frame
from engine.media.colours import Colour
from engine.render.projection import Rect
from engine.terminal.canvas import Canvas, Character, printable
from engine.terminal.covers import OPAQUE, Covers, bounds_of, hides, hides_all_of, overlap
from engine.terminal.sampler import blended, is_shape
from engine.terminal.text_layout import Line, TextLayout

LEAST_CONTRAST = 30  # in brightness, out of 255


def write_texts(canvas: Canvas, area: Rect, frame: Frame, figures: Sequence[Figure], covers: Covers) -> None:
    """Call it once all else is painted."""
    texts = [each for each in figures if each.look.lettering and not _is_hidden(each, area, frame, covers)]
    if not texts:
        return
    plates = {each.entity: each.look.colour for each in figures if is_shape(each.look) and _is_a_plate(each)}
    lines = TextLayout(canvas, area, frame).lines(_without_shadows(texts, frame))
    for line, below in zip(lines, [*lines[1:], lines[-1]], strict=True):
        if line.figure.look.menu_part and below.figure.entity == line.figure.entity:
            for row in range(line.row + 1, below.row):  # a click between two options picks the upper one
                gap = replace(line, text=" " * line.width, row=row)
                _write(canvas, area, frame, gap, covers, None)
        _write(canvas, area, frame, line, covers, plates.get(line.figure.entity))


def _is_a_plate(shape: Figure) -> bool:
    """True for the Box or Disc behind a button's Text. It is stretched to lie behind every letter."""
    return not shape.look.lettering and shape.look.tint[3] >= OPAQUE and not shape.look.angle and shape.look.size[1] > 3


def _is_hidden(text: Figure, area: Rect, frame: Frame, covers: Covers) -> bool:
    left, top, right, bottom = bounds_of(text, frame)
    middle = (
        floor((left + right) / 2 * area.width / frame.size[0]),
        floor((top + bottom) / 2 * area.height / frame.size[1]),
    )
    return hides_all_of(covers.get(middle), text, frame)


def _without_shadows(texts: Sequence[Figure], frame: Frame) -> list[Figure]:
    """Leaves out a text that has the same words over it, as a shadow or an outline has."""
    kept: list[Figure] = []
    fronts: dict[object, Figure] = {}
    for text in reversed(texts):
        front = fronts.get(text.look.lettering)
        if not (front and overlap(bounds_of(front, frame), bounds_of(text, frame))):
            kept.append(text)
            fronts[text.look.lettering] = text
    return kept[::-1]


def _write(canvas: Canvas, area: Rect, frame: Frame, line: Line, covers: Covers, plate: Colour | None) -> None:
    figure, col, bounds = line.figure, line.col, line.bounds
    look, y = figure.look, area.y + line.row
    is_marked = look.menu_part == "selected" and bool(line.text.strip())
    for character, width in printable(line.text, canvas.style.unicode) if 0 <= line.row < area.height else ():
        if 0 <= col <= area.width - width and not hides(covers.get((col, line.row)), figure, bounds, frame):
            paper = plate or _paper_for(look.colour, canvas.cells[y][area.x + col])
            canvas.write(character, area.x + col, y, blended(look.colour, paper, look.tint[3]), paper, marked=is_marked)
            canvas.targets |= {(area.x + each, y): bounds for each in range(col, col + width)}
        col += width


def _paper_for(ink: Colour, cell: Character) -> Colour:
    """Of the cell's one or two colours, that on which the ink shows best. Black or white, if it shows on neither."""

    def contrast(paper: Colour) -> float:
        return abs(0.3 * (ink[0] - paper[0]) + 0.6 * (ink[1] - paper[1]) + 0.1 * (ink[2] - paper[2]))

    best = max([cell.paper, cell.ink] if cell.text == "▀" else [cell.paper], key=contrast)
    return best if contrast(best) >= LEAST_CONTRAST else max([(0, 0, 0), (255, 255, 255)], key=contrast)
