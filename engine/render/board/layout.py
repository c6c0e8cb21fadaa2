"""A game's Frame in pixels: the playfield, its effects, the status line and any banner."""

from dataclasses import replace
from math import ceil

from engine.frame.frame import Frame
from engine.media import font
from engine.render.board.effects import jolt, paint_effects
from engine.render.board.stamps import paint_flat, paint_tilted
from engine.render.board.status import ROOM_FOR_EACH, paint_status
from engine.render.picture import ACCENT, BACKDROP, EDGE, TEXT, Batch, Inset, Pen, Picture
from engine.render.projection import Flat, Rect, Tilted
from engine.render.view import View
from engine.space.arithmetic import clamp

STATUS_HEIGHT = 11
# A tilted board's greatest width, as a multiple of a flat board's and as a share of its area.
MOST_GROWTH, TILTED_SHARE = 1.3, 0.96


def canvas_size(frame: Frame) -> tuple[int, int]:
    """The board's size in sprite pixels, with any border and status line."""
    width, height = _field_size(frame)
    if not frame.status_line:
        return width, height
    return max(width, ROOM_FOR_EACH * len(frame.status)) + 2, height + STATUS_HEIGHT + 2


def _field_size(frame: Frame) -> tuple[int, int]:
    return frame.size[0] // frame.zoom, frame.size[1] // frame.zoom


def scale_to_fit(frame: Frame, area: Rect) -> float:
    width, height = canvas_size(frame)
    return min(area.width / width, area.height / height)


def fit_board(picture: Picture, area: Rect, view: View, frame: Frame, *, tilted: bool) -> int:
    """Paints the board as large as the area allows, and returns the y below it.

    A board with a status line has a caption for its message, and so gets no banner.
    The board is drawn at the next whole scale and shrunk smoothly, so that pixels are even and tiles meet.
    """
    (width, height), scale = canvas_size(frame), scale_to_fit(frame, area)
    frame = replace(frame, message=()) if frame.status_line else frame
    wide = min(area.width / scale, width * MOST_GROWTH / TILTED_SHARE) if tilted else width
    across, down = max(round(wide * scale), 1), max(round(height * scale), 1)
    place = Rect(area.x + (area.width - across) // 2, area.y + (area.height - down) // 2, across, down)
    if scale.is_integer():
        paint_board(picture, place, view, frame, tilted=tilted)
        return place.y + place.height
    drawn_at = min(ceil(scale), 2 * scale)  # shrinking by more than half would skip pixels
    large = Picture(ceil(wide * drawn_at), ceil(height * drawn_at))
    whole = Rect(0, 0, large.width, large.height)
    large.pen(whole, large.width, large.height).fill(*whole, BACKDROP)
    paint_board(large, whole, view, frame, tilted=tilted)
    picture.batches.append(Inset(place, large, scale))
    if large.projection:
        x, y, field_width, field_height = (round(each * scale / drawn_at) for each in large.projection.field)
        field = Rect(place.x + x, place.y + y, max(field_width, 1), max(field_height, 1))
        picture.projection = replace(large.projection, field=field)
    return place.y + place.height


def paint_board(picture: Picture, area: Rect, view: View, frame: Frame, *, tilted: bool) -> None:
    canvas_width, canvas_height = canvas_size(frame)
    width, height = _field_size(frame)
    surround = picture.pen(area, canvas_width, canvas_height)
    left, top = 0, 0
    if frame.status_line:
        left, top = (canvas_width - width) // 2, 1 if frame.status_below else STATUS_HEIGHT + 1
        paint_status(surround, frame.status, canvas_width, height + 4 if frame.status_below else 2)

    kind = Tilted if tilted else Flat
    # Tilting makes the board shorter, which leaves room to enlarge it.
    growth = clamp(TILTED_SHARE * area.width / (width * surround.scale), 1, MOST_GROWTH) if tilted else 1
    wider, higher = width * (growth - 1), height * (growth - 1)
    place = surround.rect(left - wider / 2, top - higher / 2, width + wider, height + higher)
    picture.projection = kind(place, frame.corner, frame.size)  # for the pointer, so without the shake
    across, down, flash = (0, 0, 0) if view.calm else jolt(view.effects)
    projection = replace(
        picture.projection,
        field=surround.rect(left - wider / 2 + across, top - higher / 2 + down, width + wider, height + higher),
    )
    batch = Batch(area if tilted else projection.field, [])
    picture.batches.append(batch)
    if isinstance(projection, Tilted):
        paint_tilted(batch.stamps, projection, frame)
    else:
        if frame.status_line:
            _paint_border(surround, left + across, top + down, width, height)
        surround.fill(left + across, top + down, width, height, (*frame.background, 255))
        paint_flat(batch.stamps, projection, frame)
    paint_effects(batch.stamps, projection, frame, view.effects, calm=view.calm)
    pen = Pen(batch.stamps, *surround.rect(left + across, top + down, 0, 0)[:2], surround.scale)
    if flash and not tilted:
        pen.fill(0, 0, width, height, (255, 255, 255, round(60 * flash)))
    _paint_banner(pen, frame.message, width, height)


def _paint_border(pen: Pen, x: float, y: float, width: int, height: int) -> None:
    """The border is four strips, so that the field is filled only once. Strips 2 pixels thick leave no gap."""
    for side in (-1, width - 1):
        pen.fill(x + side, y - 1, 2, height + 2, EDGE)
    for side in (-1, height - 1):
        pen.fill(x - 1, y + side, width + 2, 2, EDGE)


def _paint_banner(pen: Pen, message: tuple[str, ...], width: int, height: int) -> None:
    lines = [line for text in message for line in font.wrap(text, width - 8)]
    if lines:
        top = (height - len(lines) * font.LINE) * 2 // 5
        pen.fill(0, top - 6, width, len(lines) * font.LINE + 8, (13, 14, 26, 200))
        for number, line in enumerate(lines):
            pen.write(line, width // 2, top + number * font.LINE, TEXT if number else ACCENT, align=0.5)
