"""The geometry of collision: upright boxes, a sweep, and a spatial hash."""

from collections.abc import Iterable, Iterator
from itertools import product
from math import inf
from typing import Generic, NamedTuple, TypeVar

from engine.systems.space import Collider, Position

K = TypeVar("K")

HAIR = 1e-9  # less than this is rounding, not overlap


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @staticmethod
    def around(position: Position, collider: Collider) -> "Box":
        half_width, half_height = collider.width / 2, collider.height / 2
        x, y = position.x, position.y
        return Box(x - half_width, y - half_height, x + half_width, y + half_height)

    def grown(self, collider: Collider) -> "Box":
        """Where the centre of a collider would be if it overlapped this box."""
        x, y = collider.width / 2, collider.height / 2
        return Box(self.left - x, self.top - y, self.right + x, self.bottom + y)

    def overlaps(self, other: "Box") -> bool:
        across = min(self.right, other.right) - max(self.left, other.left)
        return across > HAIR and min(self.bottom, other.bottom) - max(self.top, other.top) > HAIR

    def stretched(self, dx: float, dy: float) -> "Box":
        """All that the box passes over as it moves by (dx, dy)."""
        return Box(self.left + min(dx, 0), self.top + min(dy, 0), self.right + max(dx, 0), self.bottom + max(dy, 0))


def entry_times(box: Box, dx: float, dy: float, other: Box) -> tuple[float, float] | None:
    """The parts of the move (dx, dy) after which `box` is level with `other` across and down, or None if they miss.

    They meet at the later of the two, which is negative if they overlap from the start.
    """
    enter_x, leave_x = _overlap_times(other.left - box.right, other.right - box.left, dx)
    enter_y, leave_y = _overlap_times(other.top - box.bottom, other.bottom - box.top, dy)
    enter, leave = max(enter_x, enter_y), min(leave_x, leave_y)
    return (enter_x, enter_y) if enter < leave and enter < 1 and leave > 0 else None


def _overlap_times(low: float, high: float, move: float) -> tuple[float, float]:
    """When, along one axis, the distance moved lies between `low` and `high`."""
    if move > 0:
        return low / move, high / move
    if move < 0:
        return high / move, low / move
    return (-inf, inf) if low < 0 < high else (inf, -inf)


class SpatialHash(Generic[K]):
    """Boxes by key, filed under the squares that they reach into."""

    SQUARE = 16

    def __init__(self) -> None:
        self._boxes: dict[K, Box] = {}
        self._squares: dict[tuple[int, int], dict[K, Box]] = {}

    def put(self, key: K, box: Box) -> None:
        self.discard(key)
        self._boxes[key] = box
        for square in self._reach(box):
            self._squares.setdefault(square, {})[key] = box

    def discard(self, key: K) -> None:
        if box := self._boxes.pop(key, None):
            for square in self._reach(box):
                del self._squares[square][key]

    def near(self, box: Box) -> Iterable[tuple[K, Box]]:
        """Every box that overlaps this one, and maybe some beside it, in no set order."""
        if not self._boxes:
            return ()
        found: dict[K, Box] = {}
        for square in self._reach(box):
            found.update(self._squares.get(square, ()))
        return found.items()

    def _reach(self, box: Box) -> Iterator[tuple[int, int]]:
        left, top, right, bottom = (int(edge // self.SQUARE) for edge in box)
        return product(range(left, right + 1), range(top, bottom + 1))
