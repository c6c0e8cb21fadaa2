"""The colliders of Tiled's shapes: an object's own, or those drawn on a tile in the collision editor."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, product
from math import sqrt
from typing import NamedTuple

from engine.errors import PlayfieldError
from engine.levels.tiled.layers import MapObject
from engine.levels.tiled.limits import MOST_CORNERS
from engine.levels.tiled.properties import Properties
from engine.levels.tiled.schema import ObjectPart
from engine.levels.tiled.tilesets import Tile, orientation_of
from engine.levels.tiled.transforms import Transform
from engine.space.angles import bearing, direction
from engine.space.colliders import Collider, shape_at
from engine.space.convex_parts import convex_parts
from engine.space.hulls import MOST_POINTS, convex_outline
from engine.space.position import Point

CURVE_STEP = 10  # degrees between the corners of the polygon that stands for an ellipse
DIGITS = 9  # a turn leaves rounding errors beyond this


class ConvexShape(NamedTuple):
    """A shape, or one part of a concave shape."""

    collider: Collider
    properties: Properties  # of the shape, if it is drawn on a tile


def shapes_in_cell(tile: Tile, gid: int, cell: tuple[int, int], scale: Point) -> list[ConvexShape]:
    """The shapes of a tile on a tile layer, in playfield pixels from its cell's centre."""
    (x, y), size = tile.in_cell(gid, cell)
    return _of_tile(tile, gid, size, Transform().moved(x - cell[0] / 2, y - cell[1] / 2).scaled(*scale))


def shapes_of_object(thing: MapObject, scale: Point) -> list[ConvexShape]:
    """In playfield pixels from the object's `centre`. A tile that has no shapes is a box."""
    pose, part = Transform().turned(thing.part.rotation).scaled(*scale), thing.part
    if thing.tile:
        size, offset = thing.tile.fitted(thing.size)
        pose = Transform().moved(*offset).then(pose)
        return _of_tile(thing.tile, part.gid, size, pose) or [ConvexShape(_box(*thing.size, pose), {})]
    points = part.polygon or part.polyline
    x, y = (points[0].x, points[0].y) if points else (part.width / 2, part.height / 2)
    return [ConvexShape(each, {}) for each in _colliders(part, Transform().moved(-x, -y).then(pose))]


def as_one(shapes: Sequence[ConvexShape]) -> Collider:
    """The only collider, or else a convex outline round all of them."""
    if len(shapes) == 1:
        return shapes[0].collider
    outline = convex_outline(corner for each in shapes for corner in _corners(each.collider))
    if len(outline) < 3:
        return _line(outline[0], outline[-1])
    return _polygon(outline[:: -(-len(outline) // MOST_POINTS)])


def _corners(collider: Collider) -> list[Point]:
    """A round collider gives the corners of its bounds."""
    left, top, right, bottom, radius, hull = shape_at(0, 0, collider)
    if hull and not radius:
        return [(left + x, top + y) for x, y in hull.corners]
    return list(product((left, right), (top, bottom)))


def _of_tile(tile: Tile, gid: int, size: Point, pose: Transform) -> list[ConvexShape]:
    """The shapes follow the picture: flipped as the gid says, stretched to `size`, and centred on the pose's origin."""
    (mirrored, turns), (width, height) = orientation_of(gid), tile.size
    flipped = Transform().moved(-width / 2, -height / 2).scaled(-1 if mirrored else 1, 1).turned(90 * turns)
    width, height = (height, width) if turns % 2 else (width, height)
    pose = flipped.scaled(size[0] / width, size[1] / height).then(pose)
    return [
        ConvexShape(collider, properties)
        for part, properties in tile.shapes
        for collider in _colliders(part, Transform().turned(part.rotation).moved(part.x, part.y).then(pose))
    ]


def _colliders(part: ObjectPart, pose: Transform) -> Iterator[Collider]:
    """`pose` places the shape's own (0, 0). A point has no collider."""
    points = [pose.point(each.x, each.y) for each in part.polygon or part.polyline]
    if part.polygon:
        if len(points) > MOST_CORNERS:
            raise PlayfieldError(f"A polygon that collides can have {MOST_CORNERS:,} points at most.")
        yield from map(_polygon, convex_parts(points))
    elif part.polyline:
        yield from (_line(start, end) for start, end in pairwise(points) if start != end)
    elif part.width or part.height:
        centred = Transform().moved(part.width / 2, part.height / 2).then(pose)
        is_curved = (part.ellipse or part.capsule) and part.width and part.height
        yield _curved(part, centred) if is_curved else _box(part.width, part.height, centred)


def _box(width: float, height: float, pose: Transform) -> Collider:
    """About the pose's origin. A turned box that is stretched one way becomes a parallelogram."""
    across, down = pose.vector(width, 0), pose.vector(0, height)
    if not (all(across) or all(down)):
        return Collider(abs(across[0] + down[0]), abs(across[1] + down[1]), *pose.origin)
    if not (width and height):
        return _line(pose.point(-width / 2, -height / 2), pose.point(width / 2, height / 2))
    if not _keeps_right_angles(pose):
        return _polygon([pose.point(x * width / 2, y * height / 2) for x, y in product((-1, 1), repeat=2)])
    sides = round(_length(across), DIGITS), round(_length(down), DIGITS)
    return Collider(*sides, *pose.origin, round(bearing(*across), DIGITS))


def _curved(part: ObjectPart, pose: Transform) -> Collider:
    """A circle or a capsule is exact. An ellipse, or a capsule that is stretched one way, becomes a polygon."""
    width, height = part.width, part.height
    radii = (min(width, height) / 2,) * 2 if part.capsule else (width / 2, height / 2)
    stretch = _length(pose.vector(radii[0], 0)) - _length(pose.vector(0, radii[1]))
    if _keeps_right_angles(pose) and not round(stretch, DIGITS):
        return replace(_box(width, height, pose), round=True)
    straight = width / 2 - radii[0], height / 2 - radii[1]
    corners = []
    for quarter, (right, lower) in enumerate([(1, 1), (-1, 1), (-1, -1), (1, -1)]):
        for x, y in map(direction, range(90 * quarter, 90 * quarter + 91, CURVE_STEP)):
            corners.append(pose.point(x * radii[0] + right * straight[0], y * radii[1] + lower * straight[1]))
    return _polygon(corners)


def _polygon(points: Sequence[Point]) -> Collider:
    """Of the corners of a convex shape, in any order. An upright rectangle becomes a box, which is quicker."""
    xs, ys = zip(*points, strict=True)
    left, top, right, bottom = min(xs), min(ys), max(xs), max(ys)
    x, y = (left + right) / 2, (top + bottom) / 2
    corners = convex_outline((corner_x - x, corner_y - y) for corner_x, corner_y in points)
    if len(corners) < 3 or set(points) >= set(product((left, right), (top, bottom))):
        return Collider(right - left, bottom - top, x, y)
    return Collider.polygon(corners, x, y)


def _line(start: Point, end: Point) -> Collider:
    (dx, dy), (x, y) = (end[0] - start[0], end[1] - start[1]), ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2)
    return Collider(_length((dx, dy)), 0, x, y, bearing(dx, dy)) if dx and dy else Collider(abs(dx), abs(dy), x, y)


def _keeps_right_angles(pose: Transform) -> bool:
    return not round(pose.across[0] * pose.down[0] + pose.across[1] * pose.down[1], DIGITS)


def _length(vector: Point) -> float:
    return sqrt(vector[0] * vector[0] + vector[1] * vector[1])
