"""A whole View as one Picture."""

from collections.abc import Callable
from math import ceil

from engine.cache import trim_caches
from engine.frame.frame import Frame
from engine.render.board.inspector import paint_inspector
from engine.render.board.layout import canvas_size, fit_board, paint_board, scale_to_fit
from engine.render.pages import footer, front_page, keycaps
from engine.render.pages.metrics import HEIGHT, WIDTH, is_small, text_scale
from engine.render.pages.panel import Panel
from engine.render.pages.sheet import Sheet
from engine.render.picture import BACKDROP, Picture
from engine.render.projection import Rect
from engine.render.view import Page, View

UNDER_A_PANEL, UNDER_A_SHEET = 150, 232  # the opacity of the shade over a game
NARROW_SHEET, LEAST_BOARD = 210, 80  # in font pixels
BARS = (0, 0, 0, 255)  # beside a playfield that has no status line, if the picture has another shape


def natural_size(view: View) -> tuple[int, int]:
    """The smallest size that shows every pixel."""
    return canvas_size(view.frame) if view.frame and not view.page else (WIDTH, HEIGHT)


def compose(
    view: View, width: int, height: int, *, tilted: bool = False, fit: bool = False, pixel_ratio: float = 0
) -> Picture:
    """Lays out a view.

    With `fit`, as for a player, the board fills its room and messages go beneath it. Without `fit`, as for a
    screenshot, the board has a whole scale and messages lie over it. A browser gives its `pixel_ratio`, and text then
    stays readable on a small screen.
    """
    trim_caches()
    picture, whole = Picture(width, height, pixel_ratio=pixel_ratio), Rect(0, 0, width, height)
    picture.pen(whole, width, height).fill(0, 0, width, height, BARS if view.is_bare else BACKDROP)
    frame, page, notice = view.glided or view.frame, view.page, footer.notice_lines(picture, view.notice)
    tools = keycaps.toolbar_height(picture, view.toolbar)
    free = whole._replace(height=max(height - tools - footer.height_of(picture, len(notice)), 1))

    def paint_game(area: Rect) -> None:
        if frame:
            (fit_board if fit else paint_board)(picture, area, view, frame, tilted=tilted)

    if page and (view.touch or is_small(picture) or not (view.preview or _fits_a_panel(picture, free, page))):
        _paint_sheet(picture, free, view, page, paint_game)
    elif page and view.preview:
        if room := front_page.paint_front_page(picture, free, page):
            paint_game(room)
    elif page and page.aside and frame:
        panel, room, beside = _share(picture, free, page, frame)
        paint_game(room)
        panel.paint(picture, beside)
    else:
        _paint_play(picture, free, view, fit=fit, tilted=tilted)
        if page:
            _paint_panel(picture, free, page)
    if notice:
        footer.paint_notice(picture, notice, view.progress, free.height)
    if view.toolbar:
        keycaps.paint_toolbar(picture, view.toolbar, Rect(0, height - tools, width, tools))
    elif view.pause_button:
        keycaps.paint_pause_button(picture)
    return picture


def _paint_play(picture: Picture, free: Rect, view: View, *, fit: bool, tilted: bool) -> None:
    frame = view.glided or view.frame
    if view.inspection and frame:
        room = free._replace(width=free.width * 12 // 25)
        (fit_board if fit else paint_board)(picture, room, view, frame, tilted=False)
        paint_inspector(picture, free._replace(x=room.width, width=free.width - room.width), view.inspection)
    elif frame and view.is_bare:
        room = free if view.progress is not None else free._replace(height=picture.height)
        (fit_board if fit else paint_board)(picture, room, view, frame, tilted=tilted)
    elif frame and fit:
        _paint_with_caption(picture, free, view, frame, tilted=tilted)
    elif frame:
        paint_board(picture, free, view, frame, tilted=tilted)


def _shade(picture: Picture, alpha: int) -> None:
    whole = Rect(0, 0, picture.width, picture.height)
    picture.pen(whole, whole.width, whole.height).fill(*whole, (*BACKDROP[:3], alpha))


def _paint_sheet(picture: Picture, area: Rect, view: View, page: Page, paint_game: Callable[[Rect], None]) -> None:
    """A preview or a game that has ended gets the room that the page can spare. Any other game lies behind the page."""
    scale, shows_game = text_scale(picture), view.frame and (view.preview or page.aside)
    width, least = int(area.width / scale), ceil(LEAST_BOARD * scale)
    is_beside = shows_game and not page.keypad and area.width > area.height and width >= NARROW_SHEET + LEAST_BOARD
    width = max(width // 2, NARROW_SHEET) if is_beside else width
    sheet = Sheet(picture, page, width, is_front=view.preview)
    spare = area.height - ceil((sheet.height if view.preview else sheet.least_height) * scale)
    if is_beside:
        left = area._replace(width=ceil(width * scale))
        paint_game(area._replace(x=left.width, width=area.width - left.width))
        area = left
    elif shows_game and spare >= least and view.preview:
        paint_game(area._replace(y=area.height - spare, height=spare))
    elif shows_game and spare >= least:
        paint_game(top := area._replace(height=min(spare, area.height * 2 // 5)))
        area = area._replace(y=top.height, height=area.height - top.height)
    elif not view.preview:
        paint_game(area)
        _shade(picture, UNDER_A_SHEET)
    sheet.paint(area, from_the_top=view.preview or any(row.value for row in page.rows), is_touched=view.touch)


def _paint_panel(picture: Picture, free: Rect, page: Page) -> None:
    """The panel keeps its place as a notice comes and goes, unless the notice would cover it."""
    _shade(picture, UNDER_A_PANEL)
    panel = _panel_in(picture, free, page)
    is_clear = (picture.height + (panel.height + 2) * text_scale(picture)) / 2 <= free.height
    panel.paint(picture, free._replace(height=picture.height) if is_clear else free)


def _panel_in(picture: Picture, area: Rect, page: Page) -> Panel:
    scale = text_scale(picture)
    return Panel(page, int(area.width / scale), int(area.height / scale))


def _fits_a_panel(picture: Picture, area: Rect, page: Page) -> bool:
    return _panel_in(picture, area, page).height * text_scale(picture) <= area.height


def _share(picture: Picture, area: Rect, page: Page, frame: Frame) -> tuple[Panel, Rect, Rect]:
    """Puts a page beside the board or below it, whichever leaves the board larger.

    Returns the panel, the board's area and the panel's area.
    """
    scale, (canvas_width, _) = text_scale(picture), canvas_size(frame)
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
