"""A whole View as one Picture."""

from math import ceil

from engine.cache import trim_caches
from engine.frame.frame import Frame
from engine.render.board.inspector import paint_inspector
from engine.render.board.layout import canvas_size, fit_board, paint_board, scale_to_fit
from engine.render.pages import footer, front_page
from engine.render.pages.panel import Panel
from engine.render.pages.rows import most_padding
from engine.render.picture import BACKDROP, Picture
from engine.render.projection import Rect
from engine.render.view import Page, View

SHADE = (*BACKDROP[:3], 150)  # dims a game under a page
BARS = (0, 0, 0, 255)  # beside a playfield that has no status line, if the picture has another shape


def natural_size(view: View) -> tuple[int, int]:
    """The smallest size that shows every pixel."""
    return canvas_size(view.frame) if view.frame and not view.page else (front_page.WIDTH, front_page.HEIGHT)


def compose(view: View, width: int, height: int, *, tilted: bool = False, fit: bool = False) -> Picture:
    """Lays out a view.

    With `fit`, as for a player, the board fills its room and messages go beneath it. Without `fit`, as for a
    screenshot, the board has a whole scale and messages lie over it.
    """
    trim_caches()
    picture, whole = Picture(width, height), Rect(0, 0, width, height)
    picture.pen(whole, width, height).fill(0, 0, width, height, BARS if view.is_bare else BACKDROP)
    frame, page, notice = view.glided or view.frame, view.page, footer.notice_lines(picture, view.notice)
    free = whole._replace(height=max(height - footer.height_of(picture, len(notice)), 1))
    paint = fit_board if fit else paint_board
    if page and view.preview:
        if (room := front_page.paint_front_page(picture, free, page)) and frame:
            paint(picture, room, view, frame, tilted=tilted)
    elif page and page.aside and frame:
        panel, room, beside = _share(picture, free, page, frame)
        paint(picture, room, view, frame, tilted=tilted)
        panel.paint(picture, beside)
    elif view.inspection and frame:
        paint(picture, room := free._replace(width=width * 12 // 25), view, frame, tilted=False)
        paint_inspector(picture, free._replace(x=room.width, width=width - room.width), view.inspection)
    elif frame and view.is_bare:
        paint(picture, whole if view.progress is None else free, view, frame, tilted=tilted)
    elif frame and fit:
        _paint_with_caption(picture, free, view, frame, tilted=tilted)
    elif frame:
        paint_board(picture, free, view, frame, tilted=tilted)
    if page and not view.preview and not (page.aside and frame):
        picture.pen(whole, width, height).fill(0, 0, width, height, SHADE)
        _panel_in(picture, free, page).paint(picture, free)
    if notice:
        footer.paint_notice(picture, notice, view.progress)
    return picture


def _panel_in(picture: Picture, area: Rect, page: Page) -> Panel:
    scale = front_page.text_scale(picture)
    return Panel(page, int(area.width / scale), int(area.height / scale), most_padding(picture))


def _share(picture: Picture, area: Rect, page: Page, frame: Frame) -> tuple[Panel, Rect, Rect]:
    """Puts a page beside the board or below it, whichever leaves the board larger.

    Returns the panel, the board's area and the panel's area.
    """
    scale, (canvas_width, _) = front_page.text_scale(picture), canvas_size(frame)
    side = _panel_in(picture, area, page)
    low = _panel_in(picture, area._replace(height=area.height // 2), page)
    left = area._replace(width=max(area.width - ceil((side.width + 8) * scale), 1))
    top = area._replace(height=max(area.height - ceil((low.height + 8) * scale), 1))
    if scale_to_fit(frame, top) > scale_to_fit(frame, left):
        return low, top, area._replace(y=top.height, height=area.height - top.height)
    width = ceil(canvas_width * scale_to_fit(frame, left))
    x = max(min((area.width - width) // 2, left.width - width), 0)  # keeps the board as near to the centre as it can be
    return side, left._replace(x=x, width=width), area._replace(x=x + width, width=area.width - x - width)


def _paint_with_caption(picture: Picture, free: Rect, view: View, frame: Frame, *, tilted: bool) -> None:
    """A brief notice covers the caption. A notice with a progress bar gets room of its own."""
    lines = footer.caption_lines(picture, view, frame)
    high = footer.height_of(picture, len(lines))
    end = min(picture.height - high, free.height) if view.progress is None else free.height - high
    bottom = fit_board(picture, free._replace(height=max(end, 1)), view, frame, tilted=tilted)
    if bottom + high <= free.height and not view.page:
        footer.paint_caption(picture, bottom, lines, frame.message)
