"""Figures that stand for many: a look that is repeated, and a layer of a map. Only what is in sight is laid out."""

from array import array
from bisect import bisect_right
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from math import ceil, floor, lcm
from typing import Generic, NamedTuple, TypeVar

from engine.space.position import Point
from engine.space.shapes import Bounds

L = TypeVar("L")  # a Look, which in turn holds these


class Repeat(NamedTuple):
    """A look repeated rightward and downward from its figure's place."""

    cols: int
    rows: int
    step: tuple[int, int]  # in playfield pixels


class TileImage(NamedTuple, Generic[L]):
    """One picture of a mosaic, centred so far from the top left of its cell."""

    x: float
    y: float
    reach: Point  # from its centre to its edges, across and down
    looks: tuple[L, ...]
    ends: tuple[int, ...] = ()  # if it is animated, the millisecond at which each look gives way

    def look_at(self, milliseconds: int) -> L:
        return self.looks[bisect_right(self.ends, milliseconds % self.ends[-1]) if self.ends else 0]


@dataclass(frozen=True, eq=False)
class TileLayer(Generic[L]):
    """A grid of cells, each with any number of patches. Lengths are in playfield pixels."""

    cols: int
    cells: "array[int]"  # in reading order: each is a key of `patches`, or else is empty
    patches: Mapping[int, tuple[TileImage[L], ...]]
    step: Point
    backward: tuple[bool, bool] = (False, False)  # drawn from the right; from the bottom
    repeats: tuple[bool, bool] = (False, False)  # without end, across and down
    drift: Point = (0, 0)  # the part of the view's movement that it shares, for parallax

    @cached_property
    def _reach(self) -> Bounds:
        """How far any patch extends from the top left of its cell."""
        patches = [each for held in self.patches.values() for each in held]
        xs = [each.x + side * each.reach[0] for each in patches for side in (-1, 1)] or [0]
        ys = [each.y + side * each.reach[1] for each in patches for side in (-1, 1)] or [0]
        return min(xs), min(ys), max(xs), max(ys)

    @cached_property
    def _animations(self) -> set[tuple[int, ...]]:
        return {each.ends for held in self.patches.values() for each in held if each.ends}

    def moment(self, milliseconds: int) -> int:
        """The earliest time at which it looks the same, so that it has few different looks."""
        now = milliseconds % lcm(*(ends[-1] for ends in self._animations))
        ages = (now % ends[-1] - (0, *ends)[bisect_right(ends, now % ends[-1])] for ends in self._animations)
        return now - min(ages, default=0)

    def within(self, x: float, y: float, bounds: Bounds) -> Iterator[tuple[float, float, TileImage[L]]]:
        """From back to front, the patches that show in the bounds, each with its centre."""
        (left, top, right, bottom), (width, height), reach = bounds, self.step, self._reach
        x, y = x + self.drift[0] * (left + right) / 2, y + self.drift[1] * (top + bottom) / 2
        cols, rows = self.cols, len(self.cells) // self.cols
        across = self._span(0, (left - x - reach[2]) / width, (right - x - reach[0]) / width, cols)
        for row in self._span(1, (top - y - reach[3]) / height, (bottom - y - reach[1]) / height, rows):
            start = row % rows * cols
            for col in across:
                for patch in self.patches.get(self.cells[start + col % cols], ()):
                    its_x, its_y, (wide, high) = x + col * width + patch.x, y + row * height + patch.y, patch.reach
                    if left - wide < its_x < right + wide and top - high < its_y < bottom + high:
                        yield its_x, its_y, patch

    def _span(self, axis: int, low: float, high: float, count: int) -> range:
        first, last = floor(low), ceil(high)
        span = range(first, last) if self.repeats[axis] else range(max(first, 0), min(last, count))
        return span[::-1] if self.backward[axis] else span
