"""Looks that expand into many tiles: a repeated look, and a layer of a map."""

from array import array
from bisect import bisect_right
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from math import ceil, floor, lcm
from typing import Generic, NamedTuple, TypeVar

from engine.space.colliders import Bounds
from engine.space.position import Point

L = TypeVar("L")  # always Look, which cannot be imported here because it refers to these classes


class Repeat(NamedTuple):
    """Repeats a look rightward and downward from its figure's position."""

    cols: int
    rows: int
    step: tuple[int, int]  # in playfield pixels


class TileImage(NamedTuple, Generic[L]):
    """One picture in a TileLayer. Its centre is (x, y) from the top left of its cell."""

    x: float
    y: float
    reach: Point  # half the width and half the height
    looks: tuple[L, ...]
    ends: tuple[int, ...] = ()  # for an animation, the millisecond at which each look ends

    def look_at(self, milliseconds: int) -> L:
        return self.looks[bisect_right(self.ends, milliseconds % self.ends[-1]) if self.ends else 0]


@dataclass(frozen=True, eq=False)
class TileLayer(Generic[L]):
    """A grid of cells, each with any number of images. Lengths are in playfield pixels."""

    cols: int
    cells: "array[int]"  # in reading order. A cell that is not a key of `images` is empty
    images: Mapping[int, tuple[TileImage[L], ...]]
    step: Point
    backward: tuple[bool, bool] = (False, False)  # whether drawing starts from the right, and from the bottom
    repeats: tuple[bool, bool] = (False, False)  # whether the layer repeats endlessly across, and down
    drift: Point = (0, 0)  # for parallax: the fraction of the view's movement that the layer follows

    @cached_property
    def _reach(self) -> Bounds:
        """How far the images extend from the top left of their cells."""
        images = [each for held in self.images.values() for each in held]
        xs = [each.x + side * each.reach[0] for each in images for side in (-1, 1)] or [0]
        ys = [each.y + side * each.reach[1] for each in images for side in (-1, 1)] or [0]
        return min(xs), min(ys), max(xs), max(ys)

    @cached_property
    def _animations(self) -> set[tuple[int, ...]]:
        return {each.ends for held in self.images.values() for each in held if each.ends}

    def moment(self, milliseconds: int) -> int:
        """The earliest time at which the layer looks as it does now. This keeps distinct looks few."""
        now = milliseconds % lcm(*(ends[-1] for ends in self._animations))
        ages = (now % ends[-1] - (0, *ends)[bisect_right(ends, now % ends[-1])] for ends in self._animations)
        return now - min(ages, default=0)

    def within(self, x: float, y: float, bounds: Bounds) -> Iterator[tuple[float, float, TileImage[L]]]:
        """The images that show within the bounds, from back to front, each with its centre."""
        (left, top, right, bottom), (width, height), reach = bounds, self.step, self._reach
        x, y = x + self.drift[0] * (left + right) / 2, y + self.drift[1] * (top + bottom) / 2
        cols, rows = self.cols, len(self.cells) // self.cols
        across = self._span(0, (left - x - reach[2]) / width, (right - x - reach[0]) / width, cols)
        for row in self._span(1, (top - y - reach[3]) / height, (bottom - y - reach[1]) / height, rows):
            start = row % rows * cols
            for col in across:
                for image in self.images.get(self.cells[start + col % cols], ()):
                    its_x, its_y, (wide, high) = x + col * width + image.x, y + row * height + image.y, image.reach
                    if left - wide < its_x < right + wide and top - high < its_y < bottom + high:
                        yield its_x, its_y, image

    def _span(self, axis: int, low: float, high: float, count: int) -> range:
        first, last = floor(low), ceil(high)
        span = range(first, last) if self.repeats[axis] else range(max(first, 0), min(last, count))
        return span[::-1] if self.backward[axis] else span
