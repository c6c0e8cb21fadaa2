"""The geometry of collision: upright boxes, a sweep, and a spatial hash."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from math import floor, inf
from typing import Generic, NamedTuple, TypeVar

from engine.ecs import Entity
from engine.systems.space import Collider, Position

K = TypeVar("K")
Box = tuple[float, float, float, float]  # left, top, right, bottom; a plain tuple is several times quicker to make
Contact = tuple[float, bool, Entity, Entity]  # its time, whether scenery is part of it, and the two

SLACK = 1e-6  # a quick rejection must not lose a contact to rounding
HAIR = 1e-9  # less than this is rounding, not overlap
SQUARE = 16.0  # the side of the spatial hash's squares


@dataclass(slots=True)
class Mover:
    """A collider that is not Static, and where it began this tick or appeared during it."""

    entity: Entity
    at: Position
    size: Collider
    start_x: float = 0
    start_y: float = 0

    def sweep(self) -> tuple[Box, float, float]:
        """Its box at the start, and how far it has moved since."""
        x, y, half_width, half_height = self.start_x, self.start_y, self.size.width / 2, self.size.height / 2
        return (x - half_width, y - half_height, x + half_width, y + half_height), self.at.x - x, self.at.y - y


class Contacts(NamedTuple):
    """Many between moving things, in columns: a list of so many tuples would set off the garbage collector."""

    times: list[float]
    firsts: list[Entity]
    seconds: list[Entity]


def box_around(position: Position, collider: Collider) -> Box:
    x, y, half_width, half_height = position.x, position.y, collider.width * 0.5, collider.height * 0.5
    return x - half_width, y - half_height, x + half_width, y + half_height


def grown(box: Box, collider: Collider) -> Box:
    """Where the centre of a collider would be if it overlapped the box."""
    (left, top, right, bottom), x, y = box, collider.width / 2, collider.height / 2
    return left - x, top - y, right + x, bottom + y


def path(x: float, y: float, end_x: float, end_y: float, collider: Collider) -> Box:
    """A little more than all that a collider passes over between two places."""
    if end_x < x:
        x, end_x = end_x, x
    if end_y < y:
        y, end_y = end_y, y
    across, down = collider.width * 0.5 + SLACK, collider.height * 0.5 + SLACK
    return x - across, y - down, end_x + across, end_y + down


def stretched(box: Box, dx: float, dy: float) -> Box:
    """All that the box passes over as it moves by (dx, dy)."""
    left, top, right, bottom = box
    return (
        left + dx if dx < 0 else left,
        top + dy if dy < 0 else top,
        right + dx if dx > 0 else right,
        bottom + dy if dy > 0 else bottom,
    )


def overlap(one: Box, other: Box) -> bool:
    across = min(one[2], other[2]) - max(one[0], other[0])
    return across > HAIR and min(one[3], other[3]) - max(one[1], other[1]) > HAIR


def entry_times(box: Box, dx: float, dy: float, other: Box) -> tuple[float, float] | None:
    """The parts of the move (dx, dy) after which `box` is level with `other` across and down, or None if they miss.

    They meet at the later of the two, which is negative if they overlap from the start.
    """
    enter_x, leave_x = _overlap_times(other[0] - box[2], other[2] - box[0], dx)
    enter_y, leave_y = _overlap_times(other[1] - box[3], other[3] - box[1], dy)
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
    """Boxes by key. A square lists those in the block of four that it is the top left of, so most searches read one."""

    def __init__(self) -> None:
        self.boxes: dict[K, Box] = {}
        self._squares: dict[tuple[int, int], dict[K, Box]] = {}

    def put(self, key: K, box: Box) -> None:
        self.discard(key)
        self.boxes[key] = box
        for square in _squares(box, before=1):
            self._squares.setdefault(square, {})[key] = box

    def discard(self, key: K) -> None:
        if box := self.boxes.pop(key, None):
            for square in _squares(box, before=1):
                del self._squares[square][key]

    def near(self, box: Box) -> list[tuple[K, Box]]:
        """Every box that overlaps or borders this one, in no set order."""
        left, top, right, bottom = box
        if right - left < SQUARE and bottom - top < SQUARE:
            listed = self._squares.get((floor(left / SQUARE), floor(top / SQUARE)))
        else:
            listed = {}
            for square in _squares(box, step=2):
                listed |= self._squares.get(square, {})
        found: list[tuple[K, Box]] = []
        if listed:
            left, top, right, bottom = left - HAIR, top - HAIR, right + HAIR, bottom + HAIR
            for key, other in listed.items():
                if other[0] <= right and other[2] >= left and other[1] <= bottom and other[3] >= top:
                    found.append((key, other))
        return found


def _squares(box: Box, before: int = 0, step: int = 1) -> Iterator[tuple[int, int]]:
    """Those that a box reaches into, and so many more to the left and above."""
    left, top, right, bottom = (
        floor(box[0] / SQUARE),
        floor(box[1] / SQUARE),
        floor(box[2] / SQUARE),
        floor(box[3] / SQUARE),
    )
    return product(range(left - before, right + 1, step), range(top - before, bottom + 1, step))
