"""The narrow phase: whether two shapes overlap, and when one that moves first meets another.

Contacts, bouncing and every query ask here, so they agree on what touches. Every shape is an upright box with rounded
corners: a plain box has a radius of 0, and a circle is all corner.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import product
from math import inf, sqrt
from typing import NamedTuple, TypeVar

from engine.ecs import Size, Validated, is_number, validate
from engine.errors import PlayfieldError
from engine.space.arithmetic import clamp, sign
from engine.space.position import Point

K = TypeVar("K")

Bounds = tuple[float, float, float, float]  # left, top, right, bottom
Shape = tuple[float, float, float, float, float]  # its bounds, and the radius of its corners

EPSILON = 1e-9  # an overlap this thin is a rounding error, and counts as a shared edge
SLACK = 1e-6  # added to the bounds of a search, so that rounding cannot hide a contact

UNSTRETCHED = (0.0, 0.0)

_DIAGONAL = sqrt(0.5)


@dataclass(slots=True)
class Collider(Validated):
    """A box around the Position, or a circle. Shapes that share only an edge do not touch."""

    width: Size
    height: Size
    round: bool = field(default=False, kw_only=True)  # its shorter sides are half circles

    @staticmethod
    def circle(radius: float) -> "Collider":
        if not is_number(radius) or radius < 0:
            raise PlayfieldError(f"A circle's radius must be a number from 0 up, not {radius!r}.")
        return Collider(2 * radius, 2 * radius, round=True)

    def __post_init__(self) -> None:
        validate(self)
        self.width, self.height = float(self.width), float(self.height)


class Impact(NamedTuple):
    fraction: float  # of the move, from 0 to 1
    normal: Point  # the unit direction out of what was struck; (0, 0) if the two overlapped from the start


def shape_at(x: float, y: float, collider: Collider, stretch: Point = UNSTRETCHED) -> Shape:
    """`stretch` is how much further an Area takes it, rightward and downward."""
    across, down = collider.width * 0.5, collider.height * 0.5
    return (
        x - across,
        y - down,
        x + across + stretch[0],
        y + down + stretch[1],
        min(across, down) if collider.round else 0.0,
    )


def swept_bounds(shape: Shape, dx: float, dy: float) -> Bounds:
    """A little more than all that a shape passes over."""
    left, top, right, bottom, _ = shape
    if dx < 0:
        left += dx
    else:
        right += dx
    if dy < 0:
        top += dy
    else:
        bottom += dy
    return left - SLACK, top - SLACK, right + SLACK, bottom + SLACK


def contains(shape: Shape, x: float, y: float) -> bool:
    """Of two boxes that share an edge, a point on it belongs to the right or the lower one."""
    return overlap((x, y, x + SLACK, y + SLACK, 0), shape)


def overlap(one: Shape, other: Shape) -> bool:
    return sweep(one, 0.0, 0.0, other) is not None


def sweep(shape: Shape, dx: float, dy: float, other: Shape) -> Impact | None:
    """Where `shape` first meets `other` on the move (dx, dy). It is None unless they overlap at some time."""
    # The two overlap while the move so far lies within these bounds, less their rounded corners.
    left, top, right, bottom = other[0] - shape[2], other[1] - shape[3], other[2] - shape[0], other[3] - shape[1]
    enter_x, leave_x = _time_between(left + EPSILON, right - EPSILON, dx)
    enter_y, leave_y = _time_between(top + EPSILON, bottom - EPSILON, dy)
    enter = max(enter_x, enter_y)
    if not (enter < leave_x and enter < leave_y and enter < 1 and leave_x > 0 and leave_y > 0):
        return None
    if radius := shape[4] + other[4]:
        x, y = dx * max(enter, 0), dy * max(enter, 0)
        corner = clamp(x, left + radius, right - radius), clamp(y, top + radius, bottom - radius)
        if corner[0] != x and corner[1] != y:
            return _sweep_point(dx, dy, corner, radius)
    if enter < 0:
        return Impact(0.0, (0.0, 0.0))
    at_x = (left if dx > 0 else right) / dx if dx else -inf
    at_y = (top if dy > 0 else bottom) / dy if dy else -inf
    if abs(at_x - at_y) <= EPSILON:
        return Impact(max(at_x, at_y, 0.0), (-sign(dx) * _DIAGONAL, -sign(dy) * _DIAGONAL))
    return Impact(max(at_x, at_y, 0.0), (-sign(dx), 0) if at_x > at_y else (0, -sign(dy)))


def push_from_corner(shape: Shape, other: Shape) -> Point | None:
    """The shortest move that parts two overlapping shapes, if they meet on a rounded corner."""
    left, top, right, bottom = other[0] - shape[2], other[1] - shape[3], other[2] - shape[0], other[3] - shape[1]
    radius = shape[4] + other[4]
    x, y = -clamp(0, left + radius, right - radius), -clamp(0, top + radius, bottom - radius)
    if not (radius and x and y):
        return None
    distance = sqrt(x * x + y * y)
    return x * (radius / distance - 1), y * (radius / distance - 1)


def with_seams_closed(shape: Shape, dx: float, dy: float, others: Mapping[K, Shape]) -> list[tuple[K, Shape]]:
    """The others, and a plug wherever a shape with no thickness would slip between two of them."""
    closed = list(others.items())
    for axis, move in enumerate((dx, dy)):
        if not move and shape[axis] == shape[axis + 2]:
            before = [(key, box) for key, box in others.items() if abs(box[axis + 2] - shape[axis]) <= EPSILON]
            after = [box for box in others.values() if abs(box[axis] - shape[axis]) <= EPSILON]
            for (key, one), other in product(before, after):
                low, high = max(one[1 - axis], other[1 - axis]), min(one[3 - axis], other[3 - axis])
                if low < high and not (one[4] or other[4]):
                    closed.append((key, (low, one[1], high, other[3], 0) if axis else (one[0], low, other[2], high, 0)))
    return closed


def _time_between(low: float, high: float, move: float) -> tuple[float, float]:
    """The fractions of a move along one axis between which the distance gone lies from `low` to `high`."""
    if not low < high:
        return inf, -inf
    if move > 0:
        return low / move, high / move
    if move < 0:
        return high / move, low / move
    return (-inf, inf) if low < 0 < high else (inf, -inf)


def _sweep_point(dx: float, dy: float, centre: Point, radius: float) -> Impact | None:
    """Where the move from (0, 0) enters a circle."""
    (x, y), inner, length = centre, max(radius - EPSILON, 0), dx * dx + dy * dy
    if x * x + y * y < inner * inner:
        return Impact(0.0, (0.0, 0.0))
    nearest = (x * dx + y * dy) / length if length else 0
    gap_x, gap_y = x - dx * clamp(nearest, 0, 1), y - dy * clamp(nearest, 0, 1)
    if gap_x * gap_x + gap_y * gap_y >= inner * inner:
        return None
    aside = (x * dy - y * dx) * (x * dy - y * dx) / length
    fraction = max(nearest - sqrt(max(radius * radius - aside, 0) / length), 0.0)
    out_x, out_y = dx * fraction - x, dy * fraction - y
    distance = sqrt(out_x * out_x + out_y * out_y)
    return Impact(fraction, (out_x / distance, out_y / distance))
