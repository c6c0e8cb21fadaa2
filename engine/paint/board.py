"""A game's Frame in pixels: the playfield, its effects, the status line and any banner."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache

from PIL.Image import Transpose

from engine.paint import font
from engine.paint.picture import ACCENT, MUTED, TEXT, WHITE, Layer, Pen, Picture, Rect
from engine.play.art import Bitmap
from engine.play.frame import Effect, Frame, Readout
from engine.systems.space import clamp

STATUS_HEIGHT = 11
MOST_ICONS = 7


def canvas_size(frame: Frame) -> tuple[int, int]:
    """In the pixels of a sprite, with the border and the status line."""
    width, height = _field_size(frame)
    return max(width, 52 * len(frame.status)) + 2, height + STATUS_HEIGHT + 2


def _field_size(frame: Frame) -> tuple[int, int]:
    return frame.size[0] // frame.zoom, frame.size[1] // frame.zoom


def paint_board(picture: Picture, area: Rect, frame: Frame, effects: Iterable[tuple[Effect, float]]) -> None:
    canvas_width, canvas_height = canvas_size(frame)
    width, height = _field_size(frame)
    surround = picture.pen(area, canvas_width, canvas_height)
    left, top = (canvas_width - width) // 2, 1 if frame.status_below else STATUS_HEIGHT + 1
    surround.box(left, top, width, height, (*frame.background, 255))
    _paint_status(surround, frame.status, canvas_width, height + 4 if frame.status_below else 2)
    _paint_caption(surround, area, frame, canvas_width, canvas_height + 3)

    field = surround.rect(left, top, width, height)
    picture.layers.append(Layer(field, []))
    in_view = replace(surround, stamps=picture.layers[-1].stamps, x=field.x, y=field.y)
    origin = in_view.rect(-frame.corner[0] / frame.zoom, -frame.corner[1] / frame.zoom, 0, 0)
    pen = replace(in_view, x=origin.x, y=origin.y)
    picture.board = origin.x, origin.y, pen.scale / frame.zoom
    for figure in frame.figures:
        bitmap = oriented(figure.bitmap, figure.mirrored, figure.turns % 4)
        pen.stamp(bitmap, figure.x / frame.zoom - bitmap.width / 2, figure.y / frame.zoom - bitmap.height / 2)
    for effect, progress in effects:
        _paint_effect(in_view, effect, progress, frame, width)
    _paint_banner(in_view, frame.message, width, height)


@cache
def oriented(bitmap: Bitmap, mirrored: bool, turns: int) -> Bitmap:
    image = bitmap.image()
    if mirrored:
        image = image.transpose(Transpose.FLIP_LEFT_RIGHT)
    return Bitmap.of(image.rotate(-90 * turns, expand=True))


def _paint_effect(pen: Pen, effect: Effect, progress: float, frame: Frame, width: int) -> None:
    x, y = (effect.x - frame.corner[0]) / frame.zoom, (effect.y - frame.corner[1]) / frame.zoom
    if effect.art:
        bitmap = effect.art.frames[int(progress * len(effect.art.frames))]
        pen.stamp(bitmap, x - bitmap.width / 2, y - bitmap.height / 2)
    else:
        half = font.measure(effect.text) / 2 + 1
        x, y = clamp(x, half, width - half), max(y - 4 - 8 * progress, 1)
        pen.write(effect.text, x + 1, y + 1, (0, 0, 0, 255), align=0.5)
        pen.write(effect.text, x, y, WHITE, align=0.5)


def _paint_status(pen: Pen, status: tuple[Readout, ...], width: int, y: int) -> None:
    """Spreads the readouts from edge to edge."""
    for place, readout in enumerate(status):
        align = place / max(len(status) - 1, 1)
        anchor = 2 + round((width - 4) * align)
        if readout.icon and readout.value <= MOST_ICONS:
            icon = readout.icon.frames[0]
            x = anchor - round((icon.width + 2) * readout.value * align)
            for number in range(readout.value):
                pen.stamp(icon, x + number * (icon.width + 2) + 1, y + (font.CAP_HEIGHT - icon.height) // 2)
        else:
            label, value = f"{readout.label} ", f"{readout.value:,}"
            x = anchor - round(font.measure(label + value) * align)
            pen.write(label, x, y, MUTED)
            pen.write(value, x + font.measure(label) + 1, y, TEXT)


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
