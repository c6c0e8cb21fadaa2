"""How far two colliders overlap, worked out apart from the engine."""

from itertools import pairwise
from math import cos, hypot, radians, sin

from engine import Collider


def core(at, size):
    """The corners of a collider without its rounding, and the radius of that."""
    radius = min(size.width, size.height) / 2 if size.round else 0
    across, down = size.width / 2 - radius, size.height / 2 - radius
    points = size.points or [(-across, -down), (across, -down), (across, down), (-across, down)]
    c, s = cos(radians(size.angle)), sin(radians(size.angle))
    return [(at.x + size.x + x * c - y * s, at.y + size.y + x * s + y * c) for x, y in points], radius


def sides(points):
    return list(pairwise([*points, points[0]]))


def to_side(point, side):
    (x, y), ((ax, ay), (bx, by)) = point, side
    length = (bx - ax) ** 2 + (by - ay) ** 2
    part = max(0, min(1, ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / length)) if length else 0
    return hypot(x - ax - part * (bx - ax), y - ay - part * (by - ay))


def depth(at, size, other_at, other_size):
    """Above 0 if they overlap."""
    (ones, radius), (others, other_radius) = core(at, size), core(other_at, other_size)
    overlaps = []
    for (ax, ay), (bx, by) in [((0, 0), (1, 0)), ((0, 0), (0, 1)), *sides(ones), *sides(others)]:
        if (length := hypot(bx - ax, by - ay)) > 1e-9:
            for nx, ny in [(by - ay, ax - bx), (bx - ax, by - ay)]:
                mine, theirs = ([(x * nx + y * ny) / length for x, y in points] for points in (ones, others))
                overlaps.append(min(max(mine) - min(theirs), max(theirs) - min(mine)))
    if min(overlaps) >= 0:
        return min(overlaps) + radius + other_radius
    gaps = [to_side(point, side) for a, b in ((ones, others), (others, ones)) for point in a for side in sides(b)]
    return radius + other_radius - min(gaps)


def any_collider(dice, least=2, most=16):
    width, height, angle = (
        dice.uniform(least, most),
        dice.uniform(least, most),
        dice.choice([0, 90, dice.uniform(0, 360)]),
    )
    x, y = dice.choice([(0, 0), (dice.uniform(-5, 5), dice.uniform(-5, 5))])
    points = [(width * cos(turn), height * sin(turn)) for turn in (0, dice.uniform(1, 2.5), 3, dice.uniform(4, 5.5))]
    return dice.choice(
        [
            Collider(width, height, x, y, angle),
            Collider(width, height, x, y, angle, round=True),
            Collider.circle(width / 2, x, y),
            Collider.polygon([(px / 2, py / 2) for px, py in points[: dice.between(3, 4)]], x, y, angle),
        ]
    )
