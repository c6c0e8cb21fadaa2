"""Puts figures on the pixels of a flat board. Windows, browsers, screenshots and agents all place stamps here."""

from array import array
from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from math import floor

from engine.cache import cached
from engine.frame.figures import Figures, Look
from engine.frame.frame import Board
from engine.graphics.sprites import Layer
from engine.render.picture import Stamp
from engine.render.projection import Flat, Rect

CROWD = 1000  # the number of figures from which numpy is worth loading
NOISE = 1e-6  # more than a float's rounding error, and far less than a pixel


def steady_figures(projection: Flat, board: Board) -> Figures:
    """The board's figures, adjusted so that a sprite which the camera follows stands still on the screen.

    The camera is rounded to a whole pixel, so that the scenery scrolls as one piece. A followed sprite is moved by
    the same rounding error. It is the player, or a sprite above the scenery that is level with the view's middle.
    """
    (left, top, scale), field, figures = projection.to_screen(0, 0), projection.field, board.figures
    errors = (field.x - left) / scale - board.corner[0], (field.y - top) / scale - board.corner[1]
    if max(map(abs, errors)) < NOISE:
        return figures
    may_move = [look.layer > Layer.SCENERY and not (look.on_screen or look.seamless) for look in figures.looks]
    middle_x, middle_y = (corner + side / 2 for corner, side in zip(board.corner, board.size, strict=True))
    xs, ys, (focus_x, focus_y) = list(figures.xs), list(figures.ys), board.focus
    for index, x, y, number in zip(count(), figures.xs, figures.ys, figures.numbers):
        if may_move[number]:
            is_player = x == focus_x and y == focus_y
            if is_player or -NOISE < x - middle_x < NOISE:
                xs[index] += errors[0]
            if is_player or -NOISE < y - middle_y < NOISE:
                ys[index] += errors[1]
    return replace(figures, xs=xs, ys=ys)


def place(projection: Flat, zoom: int, figures: Figures) -> tuple[list[Stamp], Sequence[int], Sequence[int]]:
    """A stamp at (0, 0) for each look, then each figure's left edge and top edge on the screen."""
    (left, top, scale), field = projection.to_screen(0, 0), projection.field
    stamps, across, down = [], [], []  # the last two hold the edges of a figure at (0, 0)
    for look in figures.looks:
        stamp, dx, dy = _stamp_of(look, scale * zoom)
        stamps.append(stamp)
        across.append((field.x if look.on_screen else left) + dx)
        down.append((field.y if look.on_screen else top) + dy)

    def edges(centres: Sequence[float], by_look: list[float]) -> Sequence[int]:
        if len(centres) < CROWD:
            return [floor(by_look[number] + at * scale) for at, number in zip(centres, figures.numbers, strict=True)]
        import numpy as np

        whole = np.floor(np.take(by_look, figures.numbers) + np.asarray(centres) * scale).astype(np.int64)
        return array("q", whole.tobytes())

    return stamps, edges(figures.xs, across), edges(figures.ys, down)


@cached(lambda made, look, _: look.nbytes + len(made[0].bitmap.rgba))
def _stamp_of(look: Look, scale: float) -> tuple[Stamp, float, float]:
    """The look's stamp at (0, 0), and its top left from its centre, ready to be rounded down."""
    width, height = look.size
    rect = Rect(0, 0, max(round(width * scale), 1), max(round(height * scale), 1))
    return (
        Stamp(look.bitmap, rect, look.tint, look.angle),
        0.5 + NOISE - width * scale / 2,
        0.5 + NOISE - height * scale / 2,
    )
