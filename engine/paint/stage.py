"""The figures of a Frame, lying on a flat board or standing on a tilted one."""

from functools import cache, lru_cache

from PIL.Image import Transpose

from engine.paint.picture import EDGE, Crowd, Pen, Stamp
from engine.paint.projection import Flat, Rect, Tilted
from engine.play.art import Bitmap, Colour, shades_of
from engine.play.frame import Figure, Frame, Look
from engine.systems.animation import Layer

CROWD = 1000  # figures, from which numpy is worth loading


def paint_flat(stamps: list[Stamp | Crowd], stage: Flat, frame: Frame) -> None:
    left, top, scale = stage.to_screen(0, 0)
    pen, zoom = Pen(stamps, left, top, scale * frame.zoom), frame.zoom
    figures = frame.figures
    bitmaps = [_bitmap(look) for look in figures.looks]
    if len(figures) >= CROWD:
        stamps.append(_crowd(pen, bitmaps, frame))
        return
    for x, y, number in zip(figures.xs, figures.ys, figures.numbers, strict=True):
        bitmap = bitmaps[number]
        pen.stamp(bitmap, x / zoom - bitmap.width / 2, y / zoom - bitmap.height / 2)


def _crowd(pen: Pen, bitmaps: list[Bitmap], frame: Frame) -> Crowd:
    """The same rectangles as `Pen.stamp` gives."""
    import numpy as np

    figures = frame.figures
    numbers, sizes = np.asarray(figures.numbers), np.array([(each.width, each.height) for each in bitmaps])
    centres = np.array([figures.xs, figures.ys], float) / frame.zoom
    corners = np.floor([[pen.x], [pen.y]] + (centres - (sizes.T / 2).take(numbers, 1)) * pen.scale + 0.5)
    return Crowd(bitmaps, np.maximum(np.round(sizes * pen.scale), 1), numbers, corners)


def paint_tilted(stamps: list[Stamp | Crowd], stage: Tilted, frame: Frame) -> None:
    """The ground becomes the board's colour, and all else stands on its own place, from far to near."""
    grounds = [
        each for each in frame.figures if each.layer == Layer.GROUND and each.bitmap.width * frame.zoom == frame.cell[0]
    ]
    stamps += _slab(stage, frame.cell, grounds[0].art.colour if grounds else frame.background)
    (left, top), (width, height), flat = frame.corner, frame.size, {each.entity for each in grounds}
    for figure in sorted(frame.figures, key=lambda each: each.y):
        if figure.entity not in flat and 0 <= figure.x - left <= width and 0 <= figure.y - top <= height:
            bitmap = _bitmap(figure)
            x, y, scale = stage.to_screen(figure.x, figure.y)
            wide, high = bitmap.width * frame.zoom * scale, bitmap.height * frame.zoom * scale
            start = round(x - wide / 2)  # both edges are rounded, so that neighbours meet
            rect = Rect(start, round(y - high * 0.75), max(round(x + wide / 2) - start, 1), max(round(high), 1))
            light = round(255 - 70 * (1 - (figure.y - top) / height))
            stamps.append(Stamp(bitmap, rect, (light, light, light, 255)))


@lru_cache(maxsize=4)
def _slab(stage: Tilted, cell: tuple[int, int], colour: Colour) -> list[Stamp | Crowd]:
    """The board as a stack of lines, with a dot where cells meet."""
    pen, (left, top), (width, height) = Pen([], 0, 0, 1), stage.corner, stage.size
    far, near = (round(stage.to_screen(0, y)[1]) for y in (top, top + height))
    pen.fill(stage.field.x, near, stage.field.width, max(stage.field.height // 40, 2), (*shades_of(EDGE[:3])[2], 255))
    for y in range(far, near, 2):
        depth = stage.to_playfield(0, y)[1]
        start, end = (round(stage.to_screen(x, depth)[0]) for x in (left, left + width))
        pen.fill(start - 2, y, end - start + 4, 2, EDGE)
        if y > far:
            pen.fill(start, y, end - start, 2, (*colour, 255))
    every = 1 + max(width // cell[0], height // cell[1]) // 24
    for row in range(-int(top % (cell[1] * every)) + cell[1] * every, height, cell[1] * every):
        for col in range(-int(left % (cell[0] * every)) + cell[0] * every, width, cell[0] * every):
            dot_x, dot_y, _ = stage.to_screen(left + col, top + row)
            pen.fill(dot_x - 1, dot_y - 1, 2, 2, EDGE)
    return pen.stamps


def _bitmap(look: Look | Figure) -> Bitmap:
    return oriented(look.art.frames[look.frame % len(look.art.frames)], look.mirrored, look.turns % 4)


@cache
def oriented(bitmap: Bitmap, mirrored: bool, turns: int) -> Bitmap:
    image = bitmap.image()
    if mirrored:
        image = image.transpose(Transpose.FLIP_LEFT_RIGHT)
    return Bitmap.of(image.rotate(-90 * turns, expand=True))
