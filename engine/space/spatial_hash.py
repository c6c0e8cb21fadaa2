"""The broad phase for what stands still: finds the shapes near a place, at a cost that ignores those elsewhere."""

from itertools import product
from math import floor
from typing import Generic, TypeVar

from engine.space.shapes import Bounds, Shape

K = TypeVar("K")

MOST_SQUARES = 256  # a shape that reaches into more is kept in a coarser hash
COARSER = 16  # times the size
FARTHEST = 1e9  # stands in for infinity


class SpatialHash(Generic[K]):
    """Shapes by key. A square lists all that a small search could reach with its top left corner in that square."""

    def __init__(self, square: float = 16.0) -> None:
        self.shapes: dict[K, Shape] = {}
        self._square = square
        self._squares: dict[tuple[int, int], dict[K, Shape]] = {}
        self._large: SpatialHash[K] | None = None

    def put(self, key: K, shape: Shape) -> None:
        self.discard(key)
        self.shapes[key] = shape
        cols, rows = self._listing(shape)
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
            for square in product(*self._listing(shape)):
                del self._squares[square][key]

    def near(self, bounds: Bounds) -> dict[K, Shape]:
        """Every shape whose bounds overlap or border these, in no set order."""
        left, top, right, bottom = bounds
        square, found = self._square, self._large.near(bounds) if self._large else {}
        if right - left < square and bottom - top < square:
            listed = self._squares.get((floor(left / square), floor(top / square)))
        elif (right - left + square) * (bottom - top + square) < len(self.shapes) * square * square:
            listed = {}
            for each in product(self._span(left, right), self._span(top, bottom)):
                listed |= self._squares.get(each, {})
        else:
            listed = self.shapes  # fewer than the squares
        for key, shape in listed.items() if listed else ():
            if shape[0] <= right and shape[2] >= left and shape[1] <= bottom and shape[3] >= top:
                found[key] = shape
        return found

    def _listing(self, shape: Shape) -> tuple[range, range]:
        return self._span(shape[0] - self._square, shape[2]), self._span(shape[1] - self._square, shape[3])

    def _span(self, low: float, high: float) -> range:
        return range(floor(max(low, -FARTHEST) / self._square), floor(min(high, FARTHEST) / self._square) + 1)
