"""The narrow phase: whether two shapes overlap, and when one that moves first meets another.

Contacts, bouncing, bodies and every query ask here, so they agree on what touches.
"""

from collections.abc import Iterable
from math import inf, sqrt
from typing import NamedTuple

from engine.space.arithmetic import clamp, sign
from engine.space.colliders import Bounds, Shape
from engine.space.hulls import Face, Hull, box_hull, difference
from engine.space.position import Point

EPSILON = 1e-9  # an overlap this thin is a rounding error, and counts as a shared edge
SLACK = 1e-6  # added to the bounds of a search, so that rounding cannot hide a contact

_DIAGONAL = sqrt(0.5)
_LONGEST = 1e7  # an endless box counts as this long beside a polygon


class Impact(NamedTuple):
    fraction: float  # of the move, from 0 to 1
    normal: Point  # the unit direction out of what was struck; (0, 0) if the two overlapped from the start


_OVERLAPPING = Impact(0.0, (0.0, 0.0))


def swept_bounds(shape: Shape, dx: float, dy: float, margin: float = SLACK) -> Bounds:
    """A little more than all that a shape passes over."""
    left, top, right, bottom, _, _ = shape
    if dx < 0:
        left += dx
    else:
        right += dx
    if dy < 0:
        top += dy
    else:
        bottom += dy
    return left - margin, top - margin, right + margin, bottom + margin


def contains(shape: Shape, x: float, y: float) -> bool:
    """Of two boxes that share an edge, a point on it belongs to the right or the lower one."""
    return overlap((x, y, x + SLACK, y + SLACK, 0, None), shape)


def overlap(one: Shape, other: Shape) -> bool:
    are_near = one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]
    return are_near and sweep(one, 0.0, 0.0, other) is not None


def sweep(shape: Shape, dx: float, dy: float, other: Shape) -> Impact | None:
    """Where `shape` first meets `other` on the move (dx, dy). It is None unless they overlap at some time."""
    # The two overlap while the move so far lies within these bounds, less their rounded corners.
    left, top, right, bottom = other[0] - shape[2], other[1] - shape[3], other[2] - shape[0], other[3] - shape[1]
    enter_x, leave_x = _time_between(left + EPSILON, right - EPSILON, dx)
    enter_y, leave_y = _time_between(top + EPSILON, bottom - EPSILON, dy)
    enter = enter_x if enter_x > enter_y else enter_y
    if not (enter < leave_x and enter < leave_y and enter < 1 and leave_x > 0 and leave_y > 0):
        return None
    if shape[5] or other[5]:
        return _sweep_hulls(shape, dx, dy, other)
    if radius := shape[4] + other[4]:
        x, y = dx * max(enter, 0), dy * max(enter, 0)
        corner = clamp(x, left + radius, right - radius), clamp(y, top + radius, bottom - radius)
        if corner[0] != x and corner[1] != y:
            return _sweep_point(dx, dy, corner, radius)
    if enter < 0:
        return _OVERLAPPING
    at_x = (left if dx > 0 else right) / dx if dx else -inf
    at_y = (top if dy > 0 else bottom) / dy if dy else -inf
    if at_x - at_y > EPSILON:
        return Impact(at_x if at_x > 0 else 0.0, (-1, 0) if dx > 0 else (1, 0))
    if at_y - at_x > EPSILON:
        return Impact(at_y if at_y > 0 else 0.0, (0, -1) if dy > 0 else (0, 1))
    return Impact(max(at_x, at_y, 0.0), (-sign(dx) * _DIAGONAL, -sign(dy) * _DIAGONAL))


def _meeting(shape: Shape, other: Shape) -> tuple[float, float, tuple[Face, ...], tuple[Point, ...]]:
    """The two shapes as a point (x, y), and the faces and corners of where that point would make their hulls meet."""
    (x, y, moving), (other_x, other_y, still) = _anchored(shape), _anchored(other)
    return x - other_x, y - other_y, *difference(moving, still)


def _anchored(shape: Shape) -> tuple[float, float, Hull]:
    """A hull, and the place that its corners count from. A box's size is rounded, so that it is one hull anywhere."""
    if shape[5]:
        return shape[0], shape[1], shape[5]
    left, top, right, bottom = (clamp(edge, -_LONGEST, _LONGEST) for edge in shape[:4])
    return left, top, box_hull(round(right - left, 10), round(bottom - top, 10), shape[4])


def _sweep_hulls(shape: Shape, dx: float, dy: float, other: Shape) -> Impact | None:
    x, y, faces, corners = _meeting(shape, other)
    if radius := shape[4] + other[4]:
        return _sweep_rounded(x, y, dx, dy, faces, corners, radius)
    # At a corner the face that the move grazes most is entered last, so a box runs onto a slope's toe without a bump.
    enter, leave, impact = -inf, inf, _OVERLAPPING
    for across, down, offset, _, _ in faces:
        gap, rate = across * x + down * y - offset, across * dx + down * dy
        if rate > 0:
            leave = min(leave, -(gap + EPSILON) / rate)
        elif rate < 0 and (time := -(gap + EPSILON) / rate) > enter:
            enter, impact = time, Impact(max(-gap / rate, 0.0), (across, down))
        elif rate == 0 and gap + EPSILON >= 0:
            return None
    if not (enter < leave and enter < 1 and leave > 0):
        return None
    return _OVERLAPPING if enter < 0 else impact


def _sweep_rounded(
    x: float, y: float, dx: float, dy: float, faces: Iterable[Face], corners: Iterable[Point], radius: float
) -> Impact | None:
    """The first of the faces, each moved out by the radius, and of the circles round the corners."""
    is_within = True
    for across, down, offset, low, high in faces:
        gap, rate = across * x + down * y - offset, across * dx + down * dy
        is_within &= gap <= 0
        if gap > 0 and gap + min(rate, 0) < radius - EPSILON:
            fraction = 0.0 if gap <= radius else (radius - gap) / rate
            if low - EPSILON <= across * (y + dy * fraction) - down * (x + dx * fraction) <= high + EPSILON:
                return _OVERLAPPING if gap < radius - EPSILON else Impact(fraction, (across, down))
    if is_within:
        return _OVERLAPPING
    impacts = filter(None, (_sweep_point(dx, dy, (at[0] - x, at[1] - y), radius) for at in corners))
    return min(impacts, key=lambda impact: (impact.fraction, any(impact.normal)), default=None)


def gap_along(shape: Shape, other: Shape, normal: Point) -> float:
    """How far apart the two are in a unit direction out of `other`. It is below 0 if they overlap that way."""
    (across, down), (x, y, _, corners) = normal, _meeting(shape, other)
    return min(across * (x - at[0]) + down * (y - at[1]) for at in corners) - shape[4] - other[4]


def slanted_ways_out(shape: Shape, other: Shape) -> list[Point]:
    """Moves that part two overlapping shapes, other than straight across or down. The shortest such is among them."""
    if not (shape[4] or shape[5] or other[4] or other[5]):
        return []
    x, y, faces, corners = _meeting(shape, other)
    normals = [(face.x, face.y) for face in faces]
    if shape[4] or other[4]:
        dx, dy = min(((x - at[0], y - at[1]) for at in corners), key=lambda way: way[0] * way[0] + way[1] * way[1])
        normals += [(dx / length, dy / length)] if (length := sqrt(dx * dx + dy * dy)) else []
    depths = {normal: -gap_along(shape, other, normal) for normal in normals if all(normal)}
    return [(across * depth, down * depth) for (across, down), depth in depths.items()]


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
        return _OVERLAPPING
    nearest = (x * dx + y * dy) / length if length else 0
    gap_x, gap_y = x - dx * clamp(nearest, 0, 1), y - dy * clamp(nearest, 0, 1)
    if gap_x * gap_x + gap_y * gap_y >= inner * inner:
        return None
    aside = (x * dy - y * dx) * (x * dy - y * dx) / length
    fraction = max(nearest - sqrt(max(radius * radius - aside, 0) / length), 0.0)
    out_x, out_y = dx * fraction - x, dy * fraction - y
    distance = sqrt(out_x * out_x + out_y * out_y)
    return Impact(fraction, (out_x / distance, out_y / distance))
