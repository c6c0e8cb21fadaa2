"""A game's Frame in pixels: the playfield, its effects, the status line and any banner."""

from dataclasses import replace

from engine.media import font
from engine.render.effects import jolt, paint_effects
from engine.render.frame import Frame
from engine.render.picture import ACCENT, MUTED, TEXT, Batch, Pen, Picture
from engine.render.projection import Flat, Rect, Tilted
from engine.render.stamping import paint_flat, paint_tilted
from engine.render.status import ROOM_FOR_EACH, paint_status
from engine.render.view import View
from engine.space.arithmetic import clamp

STATUS_HEIGHT = 11


def canvas_size(frame: Frame) -> tuple[int, int]:
    """In the pixels of a sprite, with the border and the status line."""
    width, height = _field_size(frame)
    return max(width, ROOM_FOR_EACH * len(frame.status)) + 2, height + STATUS_HEIGHT + 2


def _field_size(frame: Frame) -> tuple[int, int]:
    return frame.size[0] // frame.zoom, frame.size[1] // frame.zoom


def paint_board(picture: Picture, area: Rect, view: View, frame: Frame, *, tilted: bool) -> None:
    canvas_width, canvas_height = canvas_size(frame)
    width, height = _field_size(frame)
    surround = picture.pen(area, canvas_width, canvas_height)
    left, top = (canvas_width - width) // 2, 1 if frame.status_below else STATUS_HEIGHT + 1
    paint_status(surround, frame.status, canvas_width, height + 4 if frame.status_below else 2)
    _paint_caption(surround, area, frame, canvas_width, canvas_height + 3)

    kind = Tilted if tilted else Flat
    # Tilting makes the board lower, so it can be wider.
    growth = clamp(0.96 * area.width / (width * surround.scale), 1, 1.3) if tilted else 1
    wider, higher = width * (growth - 1), height * (growth - 1)
    place = surround.rect(left - wider / 2, top - higher / 2, width + wider, height + higher)
    picture.projection = kind(place, frame.corner, frame.size)  # the pointer's, which does not shake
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
        surround.box(left + across, top + down, width, height, (*frame.background, 255))
        paint_flat(batch.stamps, projection, frame)
    paint_effects(batch.stamps, projection, frame, view.effects, calm=view.calm)
    pen = Pen(batch.stamps, *surround.rect(left + across, top + down, 0, 0)[:2], surround.scale)
    if flash and not tilted:
        pen.fill(0, 0, width, height, (255, 255, 255, round(60 * flash)))
    _paint_banner(pen, frame.message, width, height)


def _paint_caption(pen: Pen, area: Rect, frame: Frame, width: int, y: int) -> None:
    """The level's name and hint, as far as the margin under the board has room for them."""
    lines = [(line, TEXT) for line in font.wrap(frame.title, width)]
    for line, tint in lines + [(line, MUTED) for line in font.wrap(frame.hint, width)]:
        if pen.rect(0, y + font.LINE - 2, 0, 0).y <= area.y + area.height:
            pen.write(line, width // 2, y, tint, align=0.5)
        y += font.LINE


def _paint_banner(pen: Pen, message: tuple[str, ...], width: int, height: int) -> None:
    lines = [line for text in message for line in font.wrap(text, width - 8)]
    if lines:
        top = (height - len(lines) * font.LINE) * 2 // 5
        pen.fill(0, top - 6, width, len(lines) * font.LINE + 8, (13, 14, 26, 200))
        for number, line in enumerate(lines):
            pen.write(line, width // 2, top + number * font.LINE, TEXT if number else ACCENT, align=0.5)
