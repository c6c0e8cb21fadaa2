"""The playfield as an array, for one frame after another. It keeps the scenery, and paints only the rest afresh."""

from collections.abc import Container
from itertools import takewhile
from math import floor
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from engine.cache import cached
from engine.frame.figures import Figures
from engine.frame.frame import Frame
from engine.media.art import Bitmap
from engine.media.colours import Tint
from engine.render.picture import Stamp
from engine.render.projection import Flat, Rect
from engine.render.raster.image import patch_of
from engine.space.position import Point

Pixels = NDArray[np.uint8]

LARGEST_KEPT = 128  # pixels to a side. A larger look is cut to the field each time, as a turned one is


class _Patch(NamedTuple):
    colours: Pixels
    mask: NDArray[np.bool_] | NDArray[np.uint16]  # where it is opaque; or its alpha, if any of it is see-through

    @staticmethod
    def of(image: Image.Image) -> "_Patch":
        rgba = np.asarray(image)
        alpha = rgba[..., 3:].repeat(3, axis=2)
        return _Patch(rgba[..., :3].copy(), alpha.astype(np.uint16) if (alpha % 255).any() else alpha > 0)


class ArrayRenderer:
    """Gives the same pixels as `render` does for the playfield, at a pixel for each of a sprite's."""

    def __init__(self, width: int, height: int) -> None:
        self._scenery: Pixels = np.zeros((height, width, 3), np.uint8)
        self._painted: object = None  # all that the scenery's pixels depend on

    def paint(self, frame: Frame, still: Container[int]) -> Pixels:
        """The scenery is the figures of the entities in `still` that lie behind all others."""
        figures = frame.figures.unturned()
        count = len([*takewhile(still.__contains__, figures.entities)])
        looks = [*map(figures.looks.__getitem__, figures.numbers[:count])]
        wanted = frame.size, frame.corner, frame.background, figures.xs[:count], figures.ys[:count], looks
        if wanted != self._painted:
            self._painted, self._scenery[:] = wanted, 0
            field = _field(self._scenery, frame)
            field[:] = np.full(field.shape[1:], frame.background, np.uint8)
            _paint(field, frame, figures, slice(count))
        pixels = self._scenery.copy()
        _paint(_field(pixels, frame), frame, figures, slice(count, None))
        return pixels


def _field(pixels: Pixels, frame: Frame) -> Pixels:
    return pixels[: frame.size[1] // frame.zoom, : frame.size[0] // frame.zoom]


def _paint(field: Pixels, frame: Frame, figures: Figures, which: slice) -> None:
    zoom, (rows, cols, _) = frame.zoom, field.shape
    origin_x, origin_y, _ = Flat(Rect(0, 0, cols, rows), frame.corner, (cols * zoom, rows * zoom)).to_screen(0, 0)
    stamps: dict[int, tuple[float, float, bool, Stamp, _Patch | None]] = {}  # by the number of the look
    for x, y, number in zip(figures.xs[which], figures.ys[which], figures.numbers[which], strict=True):
        if number not in stamps:
            look = figures.looks[number]
            stamps[number] = _stamp_of(look.bitmap, look.scale, look.tint, look.angle, look.on_screen)
        width, height, scrolls, stamp, patch = stamps[number]
        left, top = (
            floor(origin_x * scrolls + (x / zoom - width / 2) + 0.5),
            floor(origin_y * scrolls + (y / zoom - height / 2) + 0.5),
        )
        _, _, wide, high = stamp.rect
        if not (patch and 0 <= left <= cols - wide and 0 <= top <= rows - high):
            image, (left, top, wide, high) = patch_of(
                stamp._replace(rect=Rect(left, top, wide, high)), Rect(0, 0, cols, rows)
            )
            patch = _Patch.of(image) if image else None
        if patch:
            _lay(field[top : top + high, left : left + wide], patch)


@cached(lambda made, bitmap, *_: 2 * len(bitmap.rgba) + sum(each.nbytes for each in made[-1] or ()))
def _stamp_of(
    bitmap: Bitmap, scale: Point, tint: Tint, angle: float, on_screen: bool
) -> tuple[float, float, bool, Stamp, _Patch | None]:
    """Its exact size, whether it scrolls, its stamp, and the pixels that it has wherever it lies whole in the field."""
    width, height = bitmap.width * scale[0], bitmap.height * scale[1]
    stamp = Stamp(bitmap, Rect(0, 0, max(round(width), 1), max(round(height), 1)), tint, angle)
    image = None if angle or max(width, height) > LARGEST_KEPT else patch_of(stamp, stamp.rect)[0]
    return width, height, not on_screen, stamp, _Patch.of(image) if image else None


def _lay(under: Pixels, patch: _Patch) -> None:
    if patch.mask.itemsize == 1:
        np.copyto(under, patch.colours, where=patch.mask)
    else:
        mixed = under * (255 - patch.mask) + patch.colours * patch.mask + 128
        under[:] = (mixed + (mixed >> 8)) >> 8  # over 255, and rounded as Pillow does
