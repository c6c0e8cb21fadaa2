"""Finds the boxes near a box, at a cost that does not grow with those elsewhere."""

from collections.abc import Iterator
from itertools import product
from math import floor
from typing import Generic, TypeVar

from engine.systems.boxes import HAIR, Box

K = TypeVar("K")

SQUARE = 16.0  # pixels across


class SpatialHash(Generic[K]):
    """Boxes by key. A square also lists those of its three neighbours right and below, so a small search reads one."""

    def __init__(self) -> None:
        self.boxes: dict[K, Box] = {}
        self._squares: dict[tuple[int, int], dict[K, Box]] = {}

    def put(self, key: K, box: Box) -> None:
        self.discard(key)
        self.boxes[key] = box
        for square in _reach(box, before=1):
            self._squares.setdefault(square, {})[key] = box

    def discard(self, key: K) -> None:
        if box := self.boxes.pop(key, None):
            for square in _reach(box, before=1):
                del self._squares[square][key]

    def near(self, box: Box) -> list[tuple[K, Box]]:
        """Every box that overlaps or borders this one, in no set order."""
        left, top, right, bottom = box
        if right - left < SQUARE and bottom - top < SQUARE:
            listed = self._squares.get((floor(left / SQUARE), floor(top / SQUARE)))
        elif (right - left + SQUARE) * (bottom - top + SQUARE) < len(self.boxes) * SQUARE * SQUARE:
            listed = {}
            for square in _reach(box, step=2):
                listed |= self._squares.get(square, {})
        else:
            listed = self.boxes  # fewer than the squares
        found: list[tuple[K, Box]] = []
        if listed:
            left, top, right, bottom = left - HAIR, top - HAIR, right + HAIR, bottom + HAIR
            for key, other in listed.items():
                if other[0] <= right and other[2] >= left and other[1] <= bottom and other[3] >= top:
                    found.append((key, other))
        return found


def _reach(box: Box, before: int = 0, step: int = 1) -> Iterator[tuple[int, int]]:
    """The squares that a box reaches into, and so many more to the left and above."""
    left, top, right, bottom = (
        floor(box[0] / SQUARE),
        floor(box[1] / SQUARE),
        floor(box[2] / SQUARE),
        floor(box[3] / SQUARE),
    )
    return product(range(left - before, right + 1, step), range(top - before, bottom + 1, step))
