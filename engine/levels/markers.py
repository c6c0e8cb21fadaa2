"""The objects of a Tiled map, for a game to look up."""

from dataclasses import dataclass, field
from typing import Any

from engine.ecs import World
from engine.errors import match
from engine.space.position import Point, Position


@dataclass(frozen=True, slots=True)
class Marker:
    """An object of a Tiled map, in playfield pixels. It is also a component of the entity that the object spawns."""

    name: str
    kind: str = ""  # the class in Tiled
    x: float = 0  # the centre, or the first of the points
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
    """The markers with this name or class, in any letter case. With no name, all markers."""
    wanted = name and name.strip().lower()
    found = (each for _, (each,) in world.query(Marker))
    return [each for each in found if wanted in (None, each.name.lower(), each.kind.lower())]


def marker(world: World, name: str) -> Marker:
    """The first marker with this name."""
    named = {each.name: each for each in reversed(markers(world))}
    return named[match("marker", name, named)]
