"""A whole View as one Canvas."""

from textwrap import wrap

from engine.render.picture import EDGE, TEXT
from engine.render.projection import Rect
from engine.render.view import View
from engine.terminal import pages
from engine.terminal.board import paint_board, size_in_glyphs, smallest_size
from engine.terminal.canvas import Canvas, Style


def needs(view: View, style: Style) -> tuple[int, int]:
    """The smallest terminal that can show a view. A game also needs room for its pause page."""
    cols, rows = smallest_size(view.frame, style) if view.frame and not view.preview else (0, 0)
    return max(cols, pages.SMALLEST[0]), max(rows, pages.SMALLEST[1])


def fits(view: View, style: Style, cols: int, rows: int) -> bool:
    least_cols, least_rows = needs(view, style)
    return cols >= least_cols and rows >= least_rows


def compose(view: View, style: Style, cols: int, rows: int) -> Canvas:
    canvas, whole = Canvas(cols, rows, style), Rect(0, 0, cols, rows)
    if not fits(view, style, cols, rows):
        least = "{}x{}".format(*needs(view, style))
        lines = wrap(
            f"This needs a terminal of {least}, and yours is {cols}x{rows}. Enlarge it, or press Q to leave.", cols
        )
        for y, line in enumerate(lines, max(rows - len(lines), 0) // 2):
            canvas.centre(line, whole, y)
        return canvas
    room = pages.paint_front_page(canvas, view.page) if view.page and view.preview else whole
    if view.progress is not None and view.frame and not view.preview:
        # A notice that stays should not cover the board, if that can give up a row and keep its glyphs.
        room = room._replace(height=rows - (rows != size_in_glyphs(view.frame)[1] and rows > needs(view, style)[1]))
    if view.frame:
        paint_board(canvas, room, view.frame, view.effects, alone=not view.preview)
    if view.page and not view.preview:
        pages.paint_panel(canvas, view.page, view.page_height)
    lines = wrap(view.notice, cols - 2, break_on_hyphens=False)[: rows // 2]
    for y, line in enumerate(lines, rows - len(lines)):
        canvas.write(f" {line}".ljust(cols), 0, y, TEXT, EDGE)
    return canvas
