"""Where a thing is, and how it is moving."""

from dataclasses import dataclass

from engine.ecs import Validated
from engine.ecs.copies import RarelyChanged

Point = tuple[float, float]


@dataclass(slots=True)
class Position(Validated):
    """The centre of a thing. A system that assigns to it slides the thing there; `world.add` makes it jump."""

    x: float = 0
    y: float = 0


@dataclass(slots=True)
class Velocity(Validated):
    """Pixels per tick."""

    x: float = 0
    y: float = 0


@dataclass(slots=True)
class Static(RarelyChanged):
    """Costs nothing per tick. Its Position, GridCell and Collider change only through `world.add`."""


@dataclass(slots=True)
class Held:
    """The entity keeps its Velocity, but does not move yet."""


@dataclass(slots=True)
class Wraps:
    """When its centre leaves the playfield at one edge, it comes in at the opposite one."""


@dataclass(slots=True)
class OnScreen:
    """Its Position counts from the top left of the view, so it does not scroll. It is in no cell."""

    player: int | None = None  # only that player's own view shows it. 0 stands for the view that people share

    def shows_to(self, viewer: int | None) -> bool:
        """`viewer` is a player with a view of their own, or None for the shared view."""
        return self.player in (None, viewer or 0)


@dataclass(slots=True)
class Parallax(Validated):
    """It scrolls by this share of the camera's movement: 0 is as far as the sky, and 1 is on the playfield."""

    x: float
    y: float
