"""The objects of a Tiled map, for a game to look up."""

from dataclasses import dataclass, field
from typing import Any

from engine.ecs import World
from engine.errors import match
from engine.space.position import Point, Position


@dataclass(frozen=True, slots=True)
class Marker:
    """An object as the map has it, in playfield pixels. The entity that it spawns has this too."""

    name: str
    kind: str = ""  # its class
    x: float = 0  # its centre, or the first of its points
    y: float = 0
    width: float = 0
    height: float = 0
    angle: float = 0
    points: tuple[Point, ...] = ()  # of a polygon or a polyline
    properties: dict[str, Any] = field(default_factory=dict)

    @property
    def position(self) -> Position:
        return Position(self.x, self.y)


def markers(world: World, name: str | None = None) -> list[Marker]:
    """Those with this name or this class, in any letter case, or else all of them."""
    wanted = name and name.strip().lower()
    found = (each for _, (each,) in world.query(Marker))
    return [each for each in found if wanted in (None, each.name.lower(), each.kind.lower())]


def marker(world: World, name: str) -> Marker:
    """The first with this name."""
    named = {each.name: each for each in reversed(markers(world))}
    return named[match("marker", name, named)]
