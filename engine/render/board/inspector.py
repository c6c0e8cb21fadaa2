"""The inspector in pixels: outlines over the board, and a panel beside it."""

from itertools import pairwise
from math import hypot

from engine.media import font
from engine.media.colours import Tint
from engine.render.picture import ACCENT, DOT, MUTED, PANEL, TEXT, Batch, Pen, Picture, Stamp
from engine.render.projection import Rect
from engine.render.view import Inspection
from engine.space.angles import bearing, direction
from engine.space.colliders import Shape
from engine.space.hulls import box_hull, convex_outline
from engine.space.position import Point

WIDTH, HEIGHT = 260, 400
LINE = 9
OUTLINE: Tint = (0, 255, 200, 255)
ENTITY_LINES = 18


def paint_inspector(picture: Picture, area: Rect, inspection: Inspection) -> None:
    """Call this after painting the board, since the outlines need the board's projection."""
    if picture.projection:
        left, top, scale = picture.projection.to_screen(0, 0)
        picture.batches.append(batch := Batch(picture.projection.field, []))
        over = Pen(batch.stamps, left, top, scale)
        field = picture.projection.field
        for shape in inspection.colliders:
            is_across = left + shape[0] * scale <= field.x + field.width and left + shape[2] * scale >= field.x
            if is_across and top + shape[1] * scale <= field.y + field.height and top + shape[3] * scale >= field.y:
                _outline(over, shape, 1 / scale, OUTLINE)
        if inspection.chosen:
            _outline(over, inspection.chosen, 2 / scale, ACCENT)

    picture.pen(area, area.width, area.height).fill(0, 0, area.width, area.height, PANEL)
    top, entries = 20 + ENTITY_LINES * LINE, _entries(inspection)
    rows = (len(entries) + 1) // 2
    pen = picture.pen(area, WIDTH, max(HEIGHT, top + (rows + 2) * LINE))
    pen.write("F1 close   F2 pause   F3 back   F4 forward", 4, 2, MUTED)
    name, *components = inspection.entity
    texts = [(inspection.whereabouts, OUTLINE), (name, ACCENT), *((each, TEXT) for each in components)]
    lines = [(line, tint) for text, tint in texts for line in font.wrap(text, WIDTH - 8)]
    for number, (line, tint) in enumerate(lines[:ENTITY_LINES]):
        pen.write(line, 4, 16 + number * LINE, tint)
    pen.write("Systems in order, in microseconds", 4, top, ACCENT)
    for number, (name, time, tint) in enumerate(entries):
        x, y = 4 + number // rows * WIDTH // 2, top + (number % rows + 1) * LINE + 2
        pen.write(name[:20], x, y, tint)
        pen.write(time, x + WIDTH // 2 - 8, y, MUTED, align=1)


def _entries(inspection: Inspection) -> list[tuple[str, str, Tint]]:
    entries, phase = [], None
    for its_phase, name, seconds in inspection.systems:
        if its_phase != phase:
            entries.append((phase := its_phase, "", MUTED))
        entries.append(
            (
                f" {name if len(name) < 20 else name.partition('.')[2]}",
                "-" if seconds is None else f"{seconds * 1e6:.0f}",
                TEXT,
            )
        )
    return entries


def _outline(pen: Pen, shape: Shape, thickness: float, tint: Tint) -> None:
    left, top, right, bottom, radius, hull = shape
    if radius or hull:
        corners = _corners(shape, 15 if radius * pen.scale > 8 else 45)
        for (x, y), (next_x, next_y) in pairwise([*corners, corners[0]]):
            length, angle = hypot(next_x - x, next_y - y) + thickness, bearing(next_x - x, next_y - y)
            rect = pen.rect((x + next_x - length) / 2, (y + next_y - thickness) / 2, length, thickness)
            pen.stamps.append(Stamp(DOT, rect, tint, angle % 180))
        return
    width, height = right - left, bottom - top
    for y in (top, bottom - thickness):
        pen.fill(left, y, width, thickness, tint)
    for x in (left, right - thickness):
        pen.fill(x, top, thickness, height, tint)


def _corners(shape: Shape, step: int) -> list[Point]:
    """A curve gets a corner after every `step` degrees."""
    left, top, right, bottom, radius, hull = shape
    ways = [direction(angle) for angle in range(0, 360, step)] if radius else [(0, 0)]
    inner = (hull or box_hull(right - left, bottom - top, radius)).corners
    return convex_outline((left + x + radius * dx, top + y + radius * dy) for x, y in inner for dx, dy in ways)
