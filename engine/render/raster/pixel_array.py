"""Draws the playfield into a numpy array, for agents. The scenery is kept between frames."""

from collections.abc import Container
from itertools import takewhile
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from engine.cache import cached
from engine.frame.figures import Figures
from engine.frame.frame import Board
from engine.render.board.placement import place, steady_figures
from engine.render.picture import Stamp
from engine.render.projection import Flat, Rect
from engine.render.raster.image import patch_of

Pixels = NDArray[np.uint8]

LARGEST_KEPT = 128  # the longest side, in pixels, of a stamp whose pixels are cached


class _Patch(NamedTuple):
    colours: Pixels
    mask: NDArray[np.bool_] | NDArray[np.uint16]  # true where opaque, or the alpha if any pixel is translucent

    @staticmethod
    def of(image: Image.Image) -> "_Patch":
        rgba = np.asarray(image)
        alpha = rgba[..., 3:].repeat(3, axis=2)
        return _Patch(rgba[..., :3].copy(), alpha.astype(np.uint16) if (alpha % 255).any() else alpha > 0)


class ArrayRenderer:
    """Gives the same playfield as `render` does, with one pixel for each sprite pixel."""

    def __init__(self, width: int, height: int) -> None:
        self._scenery: Pixels = np.zeros((height, width, 3), np.uint8)
        self._painted: object = None  # everything that the scenery's pixels depend on

    def paint(self, board: Board, still: Container[int]) -> Pixels:
        """`still` holds the entities that never move. Their figures count as scenery if they lie behind all others."""
        width, height = board.size[0] // board.zoom, board.size[1] // board.zoom
        projection = Flat(Rect(0, 0, width, height), board.corner, (width * board.zoom, height * board.zoom))
        figures = steady_figures(projection, board).unturned()
        count = len([*takewhile(still.__contains__, figures.entities)])
        scenery, rest = figures.part(slice(count)), figures.part(slice(count, None))
        wanted = (
            projection,
            board.background,
            scenery.xs,
            scenery.ys,
            [*map(figures.looks.__getitem__, scenery.numbers)],
        )
        if wanted != self._painted:
            self._painted, self._scenery[:] = wanted, 0
            self._scenery[:height, :width] = np.full((width, 3), board.background, np.uint8)
            _paint(self._scenery, projection, board.zoom, scenery)
        pixels = self._scenery.copy()
        _paint(pixels, projection, board.zoom, rest)
        return pixels


def _paint(pixels: Pixels, projection: Flat, zoom: int, figures: Figures) -> None:
    (stamps, lefts, tops), field = place(projection, zoom, figures), projection.field
    patches = {number: _whole_patch(stamps[number]) for number in set(figures.numbers)}
    for number, left, top in zip(figures.numbers, lefts, tops, strict=True):
        stamp, patch = stamps[number], patches[number]
        x, y, (_, _, width, height) = left, top, stamp.rect
        if not (patch and 0 <= x <= field.width - width and 0 <= y <= field.height - height):
            image, (x, y, width, height) = patch_of(stamp._replace(rect=Rect(x, y, width, height)), field)
            patch = _Patch.of(image) if image else None
        if patch:
            _lay(pixels[y : y + height, x : x + width], patch)


@cached(lambda patch, stamp: len(stamp.bitmap.rgba) + sum(each.nbytes for each in patch or ()))
def _whole_patch(stamp: Stamp) -> _Patch | None:
    """The stamp's pixels when no edge cuts it. None for a large or turned stamp, which is not worth keeping."""
    image = None if stamp.angle or max(stamp.rect) > LARGEST_KEPT else patch_of(stamp, stamp.rect)[0]
    return _Patch.of(image) if image else None


def _lay(under: Pixels, patch: _Patch) -> None:
    if patch.mask.itemsize == 1:
        np.copyto(under, patch.colours, where=patch.mask)
    else:
        mixed = under * (255 - patch.mask) + patch.colours * patch.mask + 128
        under[:] = (mixed + (mixed >> 8)) >> 8  # divides by 255, rounding as Pillow does
