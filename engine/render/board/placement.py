"""Puts figures on the pixels of a flat board. Windows, browsers, screenshots and agents all place stamps here."""

from dataclasses import replace
from math import floor
from typing import Any

from engine.cache import cached
from engine.frame.figures import Figures, Look
from engine.frame.frame import Frame
from engine.graphics.sprites import Layer
from engine.render.picture import Stamp
from engine.render.projection import Flat, Rect

CROWD = 1000  # the number of figures from which numpy is worth loading
NOISE = 1e-6  # more than a float's rounding error, and far less than a pixel


def steady_figures(projection: Flat, frame: Frame) -> Figures:
    """The frame's figures, adjusted so that a sprite which the camera follows stands still on the screen.

    The camera is rounded to a whole pixel, so that the scenery scrolls as one piece. A followed sprite is moved by
    the same rounding error. It is the player, or a sprite above the scenery that is level with the view's middle.
    """
    (left, top, scale), field, figures = projection.to_screen(0, 0), projection.field, frame.figures
    errors = (field.x - left) / scale - frame.corner[0], (field.y - top) / scale - frame.corner[1]
    if max(map(abs, errors)) < NOISE:
        return figures
    may_move = [look.layer > Layer.SCENERY and not (look.on_screen or look.seamless) for look in figures.looks]
    middle_x, middle_y = (corner + side / 2 for corner, side in zip(frame.corner, frame.size, strict=True))
    xs, ys = list(figures.xs), list(figures.ys)
    for index, (x, y, number) in enumerate(zip(figures.xs, figures.ys, figures.numbers, strict=True)):
        if may_move[number]:
            is_player = (x, y) == frame.focus
            if is_player or abs(x - middle_x) < NOISE:
                xs[index] += errors[0]
            if is_player or abs(y - middle_y) < NOISE:
                ys[index] += errors[1]
    return replace(figures, xs=xs, ys=ys)


def place(projection: Flat, zoom: int, figures: Figures) -> tuple[list[Stamp], Any, Any]:
    """A stamp at (0, 0) for each look, then each figure's left edge and top edge on the screen.

    The edges are lists of whole numbers, or numpy arrays for a crowd.
    """
    (left, top, scale), field = projection.to_screen(0, 0), projection.field
    scale *= zoom
    stamps, across, down = [], [], []
    for look in figures.looks:
        stamp, width, height = _stamp_of(look, scale)
        stamps.append(stamp)
        across.append((field.x if look.on_screen else left, width))
        down.append((field.y if look.on_screen else top, height))

    def edge(centre: Any, origin: Any, size: Any) -> Any:
        return origin + (centre / zoom - size / 2) * scale + (0.5 + NOISE)

    def edges(centres: Any, by_look: list[tuple[float, float]]) -> Any:
        if len(centres) < CROWD:
            return [floor(edge(at, *by_look[number])) for at, number in zip(centres, figures.numbers, strict=True)]
        import numpy as np

        return np.floor(edge(np.asarray(centres), *np.transpose(by_look).take(figures.numbers, 1))).astype(int)

    return stamps, edges(figures.xs, across), edges(figures.ys, down)


@cached(lambda made, look, _: look.nbytes + len(made[0].bitmap.rgba))
def _stamp_of(look: Look, scale: float) -> tuple[Stamp, float, float]:
    """The look's stamp at (0, 0), and its exact width and height in sprite pixels."""
    width, height = look.size
    rect = Rect(0, 0, max(round(width * scale), 1), max(round(height * scale), 1))
    return Stamp(look.bitmap, rect, look.tint, look.angle), width, height
