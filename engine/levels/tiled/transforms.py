"""The moves, turns and scales that take a shape from its tile or its object to the playfield."""

from typing import NamedTuple

from engine.space.angles import direction
from engine.space.position import Point


class Transform(NamedTuple):
    """Where the two unit vectors and the origin end up. Each method adds one more step at the end."""

    across: Point = (1, 0)
    down: Point = (0, 1)
    origin: Point = (0, 0)

    def vector(self, x: float, y: float) -> Point:
        return x * self.across[0] + y * self.down[0], x * self.across[1] + y * self.down[1]

    def point(self, x: float, y: float) -> Point:
        x, y = self.vector(x, y)
        return x + self.origin[0], y + self.origin[1]

    def then(self, other: "Transform") -> "Transform":
        return Transform(other.vector(*self.across), other.vector(*self.down), other.point(*self.origin))

    def moved(self, x: float, y: float) -> "Transform":
        return self.then(Transform(origin=(x, y)))

    def scaled(self, x: float, y: float) -> "Transform":
        return self.then(Transform((x, 0), (0, y)))

    def turned(self, degrees: float) -> "Transform":
        cosine, sine = direction(degrees)
        return self.then(Transform((cosine, sine), (-sine, cosine)))
