"""The figures of a Frame, lying on a flat board or standing on a tilted one."""

from dataclasses import replace
from math import ceil, floor

from engine.cache import cached
from engine.frame.figures import Figure, Figures, Look
from engine.frame.frame import Frame
from engine.graphics.sprites import Layer
from engine.media.art import Bitmap
from engine.media.colours import Colour, shades_of
from engine.render.board.placement import CROWD, place, steady_figures
from engine.render.picture import EDGE, STAMP_BYTES, Crowd, Pen, Stamp
from engine.render.projection import Flat, Rect, Tilted
from engine.space.arithmetic import clamp


def paint_flat(stamps: list[Stamp | Crowd], projection: Flat, frame: Frame) -> None:
    figures = steady_figures(projection, frame)
    if len(figures) < CROWD:
        figures = figures.unturned()
    kinds, lefts, tops = place(projection, frame.zoom, figures)
    stamps.append(Crowd(kinds, figures.numbers, lefts, tops, figures.angles))


def paint_tilted(stamps: list[Stamp | Crowd], projection: Tilted, frame: Frame) -> None:
    """Ground tiles become the board's colour, and a backdrop lies flat. Other figures stand, drawn from far to near."""
    grounds = [
        each
        for each in frame.figures
        if each.look.layer == Layer.GROUND and each.look.size[0] * frame.zoom == frame.cell[0]
    ]
    if len(grounds) * frame.cell[0] * frame.cell[1] < frame.size[0] * frame.size[1] / 2:
        grounds = []  # a few tiles, such as clouds, are no floor
    stamps += _slab(projection, frame.cell, grounds[0].art.colour if grounds else frame.background)
    (left, top), (width, height), flat = frame.corner, frame.size, {each.look for each in grounds}
    for backdrop in (each for each in frame.figures if _is_a_backdrop(each.look, frame)):
        stamps += _laid_flat(projection, backdrop, frame.zoom)
        flat.add(backdrop.look)
    for _, field_x, field_y, look in sorted(frame.figures, key=lambda each: each.y):
        overhang = max(look.reach * frame.zoom - max(frame.cell), 0)  # lets a large figure stand beside the board
        if (
            look not in flat
            and not look.on_screen
            and -overhang <= field_x - left <= width + overhang
            and -overhang <= field_y - top <= height + overhang
        ):
            x, y, scale = projection.to_screen(field_x, field_y)
            wide, high = (side * frame.zoom * scale for side in look.size)
            start = round(x - wide / 2)  # both edges are rounded, so that neighbours meet
            rect = Rect(start, round(y - high * 0.75), max(round(x + wide / 2) - start, 1), max(round(high), 1))
            light = round(255 - 70 * clamp(1 - (field_y - top) / height, 0, 1))
            red, green, blue = (each * light // 255 for each in look.tint[:3])
            stamps.append(Stamp(look.bitmap, rect, (red, green, blue, look.tint[3]), look.angle))
    fixed = Figures.of(each for each in frame.things if each.look.on_screen and each.look.layer > Layer.GROUND)
    paint_flat(stamps, Flat(projection.field, frame.corner, frame.size), replace(frame, things=fixed))


def _is_a_backdrop(look: Look, frame: Frame) -> bool:
    if look.layer > Layer.GROUND or look.lettering or look.on_screen or look.angle:
        return False
    return all(side * frame.zoom > view / 2 for side, view in zip(look.size, frame.size, strict=True))


@cached(lambda stamps, *_: sum(STAMP_BYTES + len(each.bitmap.rgba) for each in stamps))
def _laid_flat(projection: Tilted, figure: Figure, zoom: int) -> list[Stamp]:
    """The part of a figure that is on the board, as horizontal strips. Each strip shows one row of its pixels."""
    bitmap, (wide, high) = figure.bitmap, (side * zoom for side in figure.look.size)
    (x, y), (left, top), (width, height) = (
        (figure.x - wide / 2, figure.y - high / 2),
        projection.corner,
        projection.size,
    )
    sides, ends = (max(x, left), min(x + wide, left + width)), (max(y, top), min(y + high, top + height))
    first, last = (
        floor((sides[0] - x) / wide * bitmap.width),
        min(ceil((sides[1] - x) / wide * bitmap.width), bitmap.width),
    )
    far, near = (round(projection.to_screen(0, each)[1]) for each in ends)
    strips = []
    for screen_y in range(far, near - 1, 2) if first < last else ():
        depth = projection.to_playfield(0, screen_y + 1)[1]
        row = int(clamp((depth - y) / high * bitmap.height, 0, bitmap.height - 1)) * bitmap.width
        start, end = (round(projection.to_screen(each, depth)[0]) for each in sides)
        pixels = Bitmap(last - first, 1, bitmap.rgba[4 * (row + first) : 4 * (row + last)])
        strips.append(Stamp(pixels, Rect(start, screen_y, max(end - start, 1), 2), figure.look.tint))
    return strips


@cached(lambda stamps, *_: STAMP_BYTES * len(stamps))
def _slab(projection: Tilted, cell: tuple[int, int], colour: Colour) -> list[Stamp | Crowd]:
    """The tilted board as horizontal strips, with dots at the corners of cells."""
    pen, (left, top), (width, height), field = Pen([], 0, 0, 1), projection.corner, projection.size, projection.field
    far, near = (round(projection.to_screen(0, y)[1]) for y in (top, top + height))
    pen.fill(field.x, near, field.width, max(field.height // 40, 2), (*shades_of(EDGE[:3])[2], 255))
    for y in range(far, near, 2):
        depth = projection.to_playfield(0, y)[1]
        start, end = (round(projection.to_screen(x, depth)[0]) for x in (left, left + width))
        pen.fill(start - 2, y, end - start + 4, 2, EDGE)
        if y > far:
            pen.fill(start, y, end - start, 2, (*colour, 255))
    every = 1 + max(width // cell[0], height // cell[1]) // 24
    for row in range(-int(top % (cell[1] * every)) + cell[1] * every, height, cell[1] * every):
        for col in range(-int(left % (cell[0] * every)) + cell[0] * every, width, cell[0] * every):
            dot_x, dot_y, _ = projection.to_screen(left + col, top + row)
            pen.fill(dot_x - 1, dot_y - 1, 2, 2, EDGE)
    return pen.stamps
