"""The broad phase: finds the shapes near a place, at a cost that ignores those elsewhere."""

from itertools import product
from math import floor
from typing import Generic, TypeVar

from engine.space.colliders import Bounds, Shape

K = TypeVar("K")

MOST_SQUARES = 256  # a shape that reaches into more is kept in a coarser hash
COARSER = 16  # times the size
FARTHEST = 1e9  # stands in for infinity


class SpatialHash(Generic[K]):
    """Shapes by key, filed in squares.

    Each is also filed one square further left and up. So a search that is smaller than a square needs to look only
    in the square that holds its top left corner.
    """

    def __init__(self, square: float = 16.0) -> None:
        self.shapes: dict[K, Shape] = {}
        self._square = square
        self._squares: dict[tuple[int, int], dict[K, Shape]] = {}
        self._listings: dict[K, list[tuple[int, int]]] = {}  # the squares that list each
        self._large: SpatialHash[K] | None = None

    def put(self, key: K, shape: Shape) -> None:
        """The key must be new."""
        self.shapes[key] = shape
        left, top, right, bottom, _, _ = shape
        cols, rows = self._span(left - self._square, right), self._span(top - self._square, bottom)
        if len(cols) * len(rows) > MOST_SQUARES:
            self._large = self._large or SpatialHash(self._square * COARSER)
            self._large.put(key, shape)
        else:
            self._listings[key] = list(product(cols, rows))
            for square in self._listings[key]:
                self._squares.setdefault(square, {})[key] = shape

    def remove(self, key: K) -> None:
        del self.shapes[key]
        if self._large and key in self._large.shapes:
            self._large.remove(key)
        for square in self._listings.pop(key, ()):
            listed = self._squares[square]
            del listed[key]
            if not listed:
                del self._squares[square]

    def near(self, bounds: Bounds) -> dict[K, Shape]:
        """Every shape whose bounds overlap or border these, in no set order."""
        left, top, right, bottom = bounds
        square, found = self._square, self._large.near(bounds) if self._large else {}
        if right - left < square and bottom - top < square:
            listed = self._squares.get((floor(left / square), floor(top / square)))
        elif (right - left + square) * (bottom - top + square) < len(self.shapes) * square * square:
            listed = {}  # a square also lists what is in the next ones, so the last column and row need no look
            cols, rows = self._span(left, max(right - square, left)), self._span(top, max(bottom - square, top))
            for each in product(cols, rows):
                listed |= self._squares.get(each, {})
        else:
            listed = self.shapes  # fewer than the squares
        for key, shape in listed.items() if listed else ():
            if shape[0] <= right and shape[2] >= left and shape[1] <= bottom and shape[3] >= top:
                found[key] = shape
        return found

    def _span(self, low: float, high: float) -> range:
        return range(floor(max(low, -FARTHEST) / self._square), floor(min(high, FARTHEST) / self._square) + 1)
