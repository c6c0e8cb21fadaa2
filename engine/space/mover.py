"""The path that a collider takes through one tick, and when two such paths meet."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise, product
from typing import NamedTuple

from engine.ecs import Entity
from engine.space.colliders import UNSTRETCHED, Bounds, Collider, Shape, shape_at
from engine.space.position import Point, Position
from engine.space.shapes import SLACK, sweep, swept_bounds

Waypoint = tuple[float, float, float]  # a fraction of the tick, and x and y
Contact = tuple[float, bool, Entity, Entity]  # its time in the tick, whether one of the two is Static, and the two

NO_OFFSETS: tuple[Point, ...] = ((0, 0),)


class Contacts(NamedTuple):
    """In order, as columns."""

    times: Sequence[float]
    with_static: Sequence[bool]
    firsts: Sequence[Entity]
    seconds: Sequence[Entity]


@dataclass(slots=True)
class Mover:
    """A collider that is not Static. Its path is straight from its start to its Position, unless it has `bends`."""

    entity: Entity
    at: Position
    size: Collider
    stretch: Point = UNSTRETCHED  # the extra size that an Area gives
    start_x: float = 0
    start_y: float = 0
    bends: tuple[Waypoint, ...] = ()
    offsets: tuple[Point, ...] = NO_OFFSETS  # the path is repeated at each, for a thing that wraps

    @property
    def move(self) -> Point:
        return self.at.x - self.start_x, self.at.y - self.start_y

    def shift_path(self, dx: float, dy: float) -> None:
        """Moves the start and the bends, after the Position has been moved by as much."""
        self.start_x, self.start_y = self.start_x + dx, self.start_y + dy
        self.bends = tuple((time, x + dx, y + dy) for time, x, y in self.bends)

    def shape(self, x: float, y: float) -> Shape:
        return shape_at(x, y, self.size, self.stretch)

    @property
    def now(self) -> Shape:
        return shape_at(self.at.x, self.at.y, self.size, self.stretch)

    def legs(self) -> Iterable[tuple[Waypoint, Waypoint]]:
        path = (0.0, self.start_x, self.start_y), *self.bends, (1.0, self.at.x, self.at.y)
        if self.offsets is NO_OFFSETS:
            return pairwise(path)
        return [leg for dx, dy in self.offsets for leg in pairwise((time, x + dx, y + dy) for time, x, y in path)]

    def bounds(self) -> Bounds:
        """A box slightly larger than all that the mover sweeps on this tick."""
        left, top, right, bottom = self.start_x, self.start_y, self.at.x, self.at.y
        if right < left:
            left, right = right, left
        if bottom < top:
            top, bottom = bottom, top
        for _, x, y in self.bends:
            left, top, right, bottom = min(left, x), min(top, y), max(right, x), max(bottom, y)
        if self.offsets is not NO_OFFSETS:
            xs, ys = zip(*self.offsets, strict=True)
            left, top, right, bottom = left + min(xs), top + min(ys), right + max(xs), bottom + max(ys)
        size = self.size
        if size.angle or size.points or size.x or size.y:
            own = swept_bounds(self.shape(0, 0), 0, 0)
            return left + own[0], top + own[1], right + own[2], bottom + own[3]
        across, down = size.width * 0.5 + SLACK, size.height * 0.5 + SLACK
        return left - across, top - down, right + across + self.stretch[0], bottom + down + self.stretch[1]

    def meets_shape(self, other: Shape) -> float | None:
        """The fraction of the tick at which the mover first touches a still shape, or None."""
        times = []
        for (begin, x, y), (end, next_x, next_y) in self.legs():
            if impact := sweep(self.shape(x, y), next_x - x, next_y - y, other):
                times.append(begin + (end - begin) * impact.fraction)
        return min(times) if times else None

    def meets(self, other: "Mover") -> float | None:
        """The fraction of the tick at which two movers first touch, or None. Each pair of legs is a straight sweep."""
        times = []
        for leg, other_leg in product(self.legs(), other.legs()):
            begin, end = max(leg[0][0], other_leg[0][0]), min(leg[1][0], other_leg[1][0])
            if begin <= end:
                (x, y, dx, dy), (other_x, other_y, other_dx, other_dy) = (
                    _part(*leg, begin, end),
                    _part(*other_leg, begin, end),
                )
                if impact := sweep(self.shape(x, y), dx - other_dx, dy - other_dy, other.shape(other_x, other_y)):
                    times.append(begin + (end - begin) * impact.fraction)
        return min(times, default=None)


def _part(first: Waypoint, last: Waypoint, begin: float, end: float) -> tuple[float, float, float, float]:
    """Where a leg stands at one time, and its move until another. A leg that takes no time is crossed whole."""
    (since, x, y), (until, last_x, last_y) = first, last
    gone, to_go = ((begin - since) / (until - since), (end - begin) / (until - since)) if since < until else (0, 1)
    return x + (last_x - x) * gone, y + (last_y - y) * gone, (last_x - x) * to_go, (last_y - y) * to_go


def movers_near(bounds: Bounds, movers: Iterable[Mover]) -> list[Mover]:
    """The broad phase for a few movers: those whose paths may come within the bounds."""
    (left, top, right, bottom), near = bounds, []
    for mover in movers:
        at, size = mover.at, mover.size
        if not (mover.bends or size.angle or size.points or size.y):
            half = size.height * 0.5
            above = top - half - mover.stretch[1]
            if (at.y < above and mover.start_y < above) or (at.y - half > bottom and mover.start_y - half > bottom):
                continue
            half = size.width * 0.5
            before, beyond = left - size.x - half - mover.stretch[0], right - size.x + half
            if (at.x < before and mover.start_x < before) or (at.x > beyond and mover.start_x > beyond):
                continue
        near.append(mover)
    return near
