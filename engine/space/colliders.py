"""A Collider, and the Shape that it has at a place."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Annotated

from engine.ecs import Need, Size, Validated, is_number, validate
from engine.errors import PlayfieldError
from engine.space.hulls import Hull, convex_points, hull_of
from engine.space.position import Point

Bounds = tuple[float, float, float, float]  # left, top, right, bottom
# Its bounds, the radius of its corners, and its hull. With no hull it is an upright box, and a circle is all corner.
Shape = tuple[float, float, float, float, float, Hull | None]

UNSTRETCHED = (0.0, 0.0)

_POINTS = Need("a tuple of (x, y)", lambda points: points == () or convex_points(points) == points)


@dataclass(slots=True)
class Collider(Validated):
    """A box, a circle or a convex polygon. Shapes that share only an edge do not touch.

    Its centre is set off from the Position by `x` and `y`, and it is turned about that centre.
    """

    width: Size
    height: Size
    x: float = 0
    y: float = 0
    angle: float = 0
    round: bool = field(default=False, kw_only=True)  # the shorter sides are half circles
    points: Annotated[tuple[Point, ...], _POINTS] = field(default=(), kw_only=True)  # stretched to the width and height

    @staticmethod
    def circle(radius: float, x: float = 0, y: float = 0) -> "Collider":
        if not is_number(radius) or radius < 0:
            raise PlayfieldError(f"A circle's radius must be a number from 0 up, not {radius!r}.")
        return Collider(2 * radius, 2 * radius, x, y, round=True)

    @staticmethod
    def polygon(points: Iterable[Point], x: float = 0, y: float = 0, angle: float = 0) -> "Collider":
        xs, ys = zip(*(corners := convex_points(points)), strict=True)
        return Collider(max(xs) - min(xs), max(ys) - min(ys), x, y, angle, points=corners)

    def __post_init__(self) -> None:
        validate(self)
        self.width, self.height = float(self.width), float(self.height)

    @property
    def is_plain(self) -> bool:
        """Its bounds are its width and height about the Position."""
        return not (self.angle or self.points or self.x or self.y)


def shape_at(x: float, y: float, collider: Collider, stretch: Point = UNSTRETCHED) -> Shape:
    """`stretch` is the extra size that an Area gives, rightward and downward."""
    x, y, across, down = x + collider.x, y + collider.y, collider.width * 0.5, collider.height * 0.5
    radius = min(across, down) if collider.round else 0.0
    if collider.angle or collider.points:
        if collider.points or (collider.angle % 90 and not across == down == radius):
            radius = 0.0 if collider.points else radius
            hull, (left, top, right, bottom) = hull_of(collider.points, across, down, radius, collider.angle, stretch)
            return x + left, y + top, x + right, y + bottom, radius, hull
        if collider.angle % 180:
            across, down = down, across
    return x - across, y - down, x + across + stretch[0], y + down + stretch[1], radius, None


def shifted(shape: Shape, dx: float, dy: float) -> Shape:
    return shape[0] + dx, shape[1] + dy, shape[2] + dx, shape[3] + dy, shape[4], shape[5]
