"""A whole View as one Canvas."""

from dataclasses import replace
from textwrap import wrap

from engine.cache import trim_caches
from engine.frame.frame import Frame
from engine.render.picture import EDGE, TEXT
from engine.render.projection import Rect
from engine.render.view import Keycap, Page, View
from engine.terminal import pages
from engine.terminal.board import is_in_glyphs, paint_board, room_for_a_message, size_in_glyphs, smallest_size
from engine.terminal.canvas import Canvas, Style
from engine.terminal.rows import paint_keycaps


def needs(view: View, style: Style) -> tuple[int, int]:
    """The smallest terminal that can show a view. A game also needs room for its pause page."""
    cols, rows = smallest_size(view.frame, style) if view.frame and not (view.preview or view.overview) else (0, 0)
    return max(cols, pages.SMALLEST[0]), max(rows, pages.SMALLEST[1])


def fits(view: View, style: Style, cols: int, rows: int) -> bool:
    least_cols, least_rows = needs(view, style)
    return cols >= least_cols and rows >= least_rows


def compose(view: View, style: Style, cols: int, rows: int) -> Canvas:
    trim_caches()
    canvas, whole = Canvas(cols, rows, style), Rect(0, 0, cols, rows)
    if not fits(view, style, cols, rows):
        least = "{}x{}".format(*needs(view, style))
        _say(canvas, f"This needs a terminal of {least}, and yours is {cols}x{rows}. Enlarge it, or press Q to leave.")
        return canvas
    frame, page, notice = view.frame, view.page, view.notice
    is_brief = view.progress is None and 0 < canvas.measure(notice) <= room_for_a_message(canvas, view)
    if frame and frame.status_line and not page and is_brief:
        frame, notice = replace(frame, message=(notice,)), ""  # shown as a message, so that the board need not shrink
    lines = wrap(notice, cols - 2, break_on_hyphens=False)[: rows // 2]
    free = whole._replace(height=rows - len(lines))
    if page and view.preview:
        if (room := pages.paint_front_page(canvas, free, page)) and frame:
            paint_board(canvas, room, view, frame, alone=False)
    elif page and page.aside and frame:
        _paint_side_by_side(canvas, free, view, frame, page)
    else:
        room = whole if not frame or (view.is_bare and view.progress is None) else _room(canvas, frame, free)
        if frame and not paint_board(canvas, room, view, frame):
            _say(canvas, "In ASCII, this needs a terminal of {}x{}.".format(*size_in_glyphs(frame)))
        if page:
            pages.paint_panel(canvas, free, page)
    for y, line in enumerate(lines, free.height):
        canvas.write(f" {line}".ljust(cols), 0, y, TEXT, EDGE)
    if view.pause_button:
        paint_keycaps(canvas, [Keycap("Back" if view.toolbar else "Pause", "escape")], Rect(cols - 7, 0, 7, 1))
    return canvas


def _say(canvas: Canvas, text: str) -> None:
    lines = wrap(text, canvas.cols)
    for y, line in enumerate(lines, max(canvas.rows - len(lines), 0) // 2):
        canvas.centre(line, Rect(0, 0, canvas.cols, canvas.rows), y)


def _room(canvas: Canvas, frame: Frame, free: Rect) -> Rect:
    """The board's area, above the notice if the board fits there.

    A notice may cover the bottom border, if that lets the board stay in glyphs.
    """
    whole, bordered = free._replace(height=canvas.rows), free._replace(height=min(free.height + 1, canvas.rows))
    ends_in_a_border = frame.status_line and not frame.status_below
    if ends_in_a_border and size_in_glyphs(frame)[1] == bordered.height and is_in_glyphs(canvas, bordered, frame):
        return bordered
    return free if free.height >= smallest_size(frame, canvas.style)[1] else whole


def _paint_side_by_side(canvas: Canvas, free: Rect, view: View, frame: Frame, page: Page) -> None:
    """Puts the page beside the board. If both do not fit, the page covers the side away from the player."""
    room, panel = _room(canvas, frame, free), pages.ASIDE + 2
    least = size_in_glyphs(frame) if is_in_glyphs(canvas, room, frame) else smallest_size(frame, canvas.style)
    has_room = least[0] <= free.width - panel
    paint_board(canvas, room._replace(width=free.width - panel) if has_room else room, view, frame)
    is_on_the_right = has_room or frame.focus[0] - frame.corner[0] < frame.size[0] / 2
    pages.paint_panel(canvas, free._replace(x=(free.width - panel) * is_on_the_right, width=panel), page)
