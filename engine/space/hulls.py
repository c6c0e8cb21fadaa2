"""Convex outlines, for polygons and turned boxes."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from math import fsum, sqrt
from typing import Any, NamedTuple

from engine.ecs import is_number
from engine.errors import PlayfieldError
from engine.space.angles import direction
from engine.space.position import Point

MOST_POINTS = 64
FLAT = 1e-9  # a turn smaller than this is a rounding error


class Hull(NamedTuple):
    """A shape without the radius of its corners. It may be a mere line or point."""

    corners: tuple[Point, ...]  # clockwise, from the top left of the shape's bounds
    normals: tuple[Point, ...]  # the unit direction out of each side


def convex_points(points: Any) -> tuple[Point, ...]:
    """A creator's points as a tuple, if they make a convex polygon. They may go either way round."""
    try:
        pairs = [(x, y) for x, y in points]
    except (TypeError, ValueError):
        pairs = None
    if pairs is None or len(pairs) > MOST_POINTS or not all(is_number(x) and is_number(y) for x, y in pairs):
        raise PlayfieldError(f"A polygon is a list of 3 to {MOST_POINTS} points (x, y), and not {points!r:.80}.")
    return _checked(tuple(pairs))


@lru_cache(maxsize=256)
def _checked(points: tuple[Point, ...]) -> tuple[Point, ...]:
    whole = abs(_area(convex_outline(points)))
    if whole <= FLAT:
        raise PlayfieldError(f"The polygon {list(points)} is degenerate: it needs three points that are not in a line.")
    if abs(abs(_area(points)) - whole) > FLAT * whole:
        raise PlayfieldError(f"The polygon {list(points)} is concave, or crosses itself. Split it into convex ones.")
    return points


def _area(points: Sequence[Point]) -> float:
    return fsum(x * next_y - next_x * y for (x, y), (next_x, next_y) in pairwise([*points, *points[:1]])) / 2


def convex_outline(points: Iterable[Point]) -> list[Point]:
    """The corners of the least convex outline round the points, clockwise on the screen."""
    ordered, outline = sorted(set(points)), list[Point]()
    for side in (ordered, ordered[::-1]):
        chain: list[Point] = []
        for x, y in side:
            while len(chain) > 1:
                (first_x, first_y), (last_x, last_y) = chain[-2:]
                if (last_x - first_x) * (y - first_y) - (last_y - first_y) * (x - first_x) > FLAT:
                    break
                chain.pop()
            chain.append((x, y))
        outline += chain[:-1]
    return outline or ordered


@lru_cache(maxsize=2048)
def hull_of(
    points: tuple[Point, ...], across: float, down: float, radius: float, angle: float, stretch: Point
) -> tuple[Hull, tuple[float, float, float, float]]:
    """A collider's hull, and its bounds about its centre. `across` and `down` are half its width and its height."""
    if points:
        xs, ys = zip(*convex_points(points), strict=True)
        wider, higher = 2 * across / (max(xs) - min(xs)), 2 * down / (max(ys) - min(ys))
        corners = [(x * wider, y * higher) for x, y in points]
    else:
        corners = [(x * (across - radius), y * (down - radius)) for x in (-1, 1) for y in (-1, 1)]
    cosine, sine = direction(angle)
    turned = [(x * cosine - y * sine, x * sine + y * cosine) for x, y in corners]
    corners = convex_outline((x + dx, y + dy) for x, y in turned for dx in {0, stretch[0]} for dy in {0, stretch[1]})
    xs, ys = zip(*corners, strict=True)
    left, top = min(xs) - radius, min(ys) - radius
    hull = Hull(tuple((x - left, y - top) for x, y in corners), _normals(corners))
    return hull, (left, top, max(xs) + radius, max(ys) + radius)


def box_hull(width: float, height: float, radius: float) -> Hull:
    corners = [(radius, radius), (width - radius, radius), (width - radius, height - radius), (radius, height - radius)]
    return Hull(tuple(dict.fromkeys(corners)), _UPRIGHT)


_UPRIGHT = ((0, -1), (1, 0), (0, 1), (-1, 0))


def _normals(corners: Sequence[Point]) -> tuple[Point, ...]:
    if len(corners) == 1:
        return _UPRIGHT
    normals = []
    for (x, y), (next_x, next_y) in pairwise([*corners, corners[0]]):
        dx, dy = next_x - x, next_y - y
        length = sqrt(dx * dx + dy * dy)
        normals.append((dy / length, 0 - dx / length))
    if len(corners) == 2:  # a line needs its two ends closed
        normals += [(0 - y, x) for x, y in normals]
    return tuple(normals)


class Face(NamedTuple):
    """A flat side: the points whose distance along the normal is `offset`, and along the side from `low` to `high`."""

    x: float
    y: float
    offset: float
    low: float
    high: float


@lru_cache(maxsize=2048)
def difference(moving: Hull, still: Hull) -> tuple[tuple[Face, ...], tuple[Point, ...]]:
    """The faces and corners of the Minkowski difference: all the offsets of `moving` at which the two hulls meet."""
    corners = convex_outline((x - own_x, y - own_y) for x, y in still.corners for own_x, own_y in moving.corners)
    faces = []
    for x, y in dict.fromkeys([*still.normals, *((0 - x, 0 - y) for x, y in moving.normals)]):
        offset = max(x * corner_x + y * corner_y for corner_x, corner_y in corners)
        ends = [x * end_y - y * end_x for end_x, end_y in corners if x * end_x + y * end_y > offset - 1e-7]
        faces.append(Face(x, y, offset, min(ends), max(ends)))
    return tuple(faces), tuple(corners)
