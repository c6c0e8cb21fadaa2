"""The indexes that collision works from: what moves, and what has a trait."""

from dataclasses import dataclass
from typing import Any

from engine.ecs import Entity, Index, World
from engine.systems.boxes import Box, box_around
from engine.systems.space import Collider, Position, Static
from engine.systems.spatial_hash import SpatialHash


@dataclass(slots=True)
class Mover:
    """A collider that is not Static, and where it began this tick or appeared during it."""

    entity: Entity
    at: Position
    size: Collider
    start_x: float = 0
    start_y: float = 0

    def sweep(self) -> tuple[Box, float, float]:
        """Its box at the start, and how far it has moved since."""
        x, y, half_width, half_height = self.start_x, self.start_y, self.size.width * 0.5, self.size.height * 0.5
        return (x - half_width, y - half_height, x + half_width, y + half_height), self.at.x - x, self.at.y - y


class Movers(Index):
    """Each moving collider keeps one Mover, for the indexes by trait to share."""

    kinds = (Position, Collider)
    without = (Static,)

    def __init__(self) -> None:
        self.all: dict[Entity, Mover] = {}

    def enter(self, entity: Entity, components: tuple[Any, ...]) -> None:
        at, size = components
        mover = self.ensure(entity, at, size)
        mover.at, mover.size, mover.start_x, mover.start_y = at, size, at.x, at.y

    def leave(self, entity: Entity) -> None:
        del self.all[entity]

    def ensure(self, entity: Entity, at: Position, size: Collider) -> Mover:
        if entity not in self.all:  # indexes are told in no set order
            self.all[entity] = Mover(entity, at, size)
        return self.all[entity]


class Colliders(Index):
    """Those with a trait: the moving ones as they are, and the Static ones in a spatial hash."""

    optional = (Static,)

    def __init__(self, trait: type, movers: Movers) -> None:
        self.kinds, self._movers = (Position, Collider, trait), movers
        self.moving: dict[Entity, Mover] = {}
        self.static: SpatialHash[Entity] = SpatialHash()

    def enter(self, entity: Entity, components: tuple[Any, ...]) -> None:
        at, size, _, is_static = components
        self.leave(entity)
        if is_static:
            self.static.put(entity, box_around(at, size))
        else:
            self.moving[entity] = self._movers.ensure(entity, at, size)

    def leave(self, entity: Entity) -> None:
        if not self.moving.pop(entity, None):
            self.static.discard(entity)


def colliders_with(world: World, trait: type) -> Colliders:
    return world.index(Colliders, trait, world.index(Movers))
