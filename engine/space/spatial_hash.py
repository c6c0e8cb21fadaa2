"""The broad phase for what stands still: finds the shapes near a place, at a cost that ignores those elsewhere."""

from collections.abc import Iterable
from itertools import product
from math import floor
from typing import Generic, TypeVar

from engine.space.arithmetic import clamp
from engine.space.shapes import Bounds, Shape

K = TypeVar("K")

MOST_SQUARES = 256  # a shape that reaches into more is kept in a coarser hash
COARSER = 16  # times the size
FARTHEST = 1e12  # stands in for infinity


class SpatialHash(Generic[K]):
    """Shapes by key, each listed in every square that it reaches into."""

    def __init__(self, square: float = 32.0) -> None:
        self.shapes: dict[K, Shape] = {}
        self._square = square
        self._squares: dict[tuple[int, int], dict[K, Shape]] = {}
        self._large: SpatialHash[K] | None = None

    def put(self, key: K, shape: Shape) -> None:
        self.discard(key)
        self.shapes[key] = shape
        cols, rows = self._reach(*shape[:4])
        if len(cols) * len(rows) > MOST_SQUARES:
            self._large = self._large or SpatialHash(self._square * COARSER)
            self._large.put(key, shape)
        else:
            for square in product(cols, rows):
                self._squares.setdefault(square, {})[key] = shape

    def discard(self, key: K) -> None:
        shape = self.shapes.pop(key, None)
        if self._large and key in self._large.shapes:
            self._large.discard(key)
        elif shape:
            for square in product(*self._reach(*shape[:4])):
                del self._squares[square][key]

    def near(self, bounds: Bounds) -> dict[K, Shape]:
        """Every shape whose bounds overlap or border these, in no set order."""
        left, top, right, bottom = bounds
        square, found = self._square, self._large.near(bounds) if self._large else {}
        piles: Iterable[dict[K, Shape] | None] = [self.shapes]
        # For bounds that are vast, or not numbers at all, there are fewer shapes to try than squares.
        if (right - left) * (bottom - top) <= len(self.shapes) * square * square and right - left + bottom - top < 1e6:
            cols, rows = (
                range(floor(left / square), floor(right / square) + 1),
                range(floor(top / square), floor(bottom / square) + 1),
            )
            piles = map(self._squares.get, product(cols, rows))
        for pile in piles:
            for key, shape in pile.items() if pile else ():
                if shape[0] <= right and shape[2] >= left and shape[1] <= bottom and shape[3] >= top:
                    found[key] = shape
        return found

    def _reach(self, *bounds: float) -> tuple[range, range]:
        left, top, right, bottom = (floor(clamp(each, -FARTHEST, FARTHEST) / self._square) for each in bounds)
        return range(left, right + 1), range(top, bottom + 1)
