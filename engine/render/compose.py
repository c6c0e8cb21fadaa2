"""A whole View as one Picture."""

from engine.render import pages
from engine.render.board import canvas_size, paint_board
from engine.render.inspector import paint_inspector
from engine.render.picture import BACKDROP, Picture
from engine.render.projection import Rect
from engine.render.view import View


def natural_size(view: View) -> tuple[int, int]:
    """The smallest size that shows every pixel."""
    return canvas_size(view.frame) if view.frame and not view.page else (pages.WIDTH, pages.HEIGHT)


def compose(view: View, width: int, height: int, *, tilted: bool = False) -> Picture:
    picture, whole = Picture(width, height), Rect(0, 0, width, height)
    picture.pen(whole, width, height).fill(0, 0, width, height, BACKDROP)
    room = pages.paint_front_page(picture, whole, view.page) if view.page and view.preview else whole
    if view.inspection:
        room = whole._replace(width=width * 12 // 25)
    if frame := view.glided or view.frame:
        paint_board(picture, room, view, frame, tilted=tilted and not view.inspection)
    if view.inspection:
        paint_inspector(picture, whole._replace(x=room.width, width=width - room.width), view.inspection)
    if view.page and not view.preview:
        pages.paint_panel(picture, whole, view.page, view.page_height)
    if view.notice:
        pages.paint_notice(picture, whole, view.notice, view.progress)
    return picture
