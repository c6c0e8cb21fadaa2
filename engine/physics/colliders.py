"""The indexes that all collision works from: every collider that moves, and every one with a given trait."""

from typing import Any

from engine.ecs import Entity, Index, World
from engine.ecs.store import require_kind
from engine.physics.placement import stretch_of
from engine.space.grid import Area, GridCell
from engine.space.mover import NO_OFFSETS, Mover
from engine.space.position import Point, Position, Static
from engine.space.shapes import UNSTRETCHED, Bounds, Collider, Shape, shape_at
from engine.space.spatial_hash import SpatialHash


class Movers(Index):
    """Each moving collider has one Mover, which the indexes by trait share."""

    kinds = (Position, Collider)
    without = (Static,)
    optional = (Area, GridCell)

    def __init__(self) -> None:
        self.all: dict[Entity, Mover] = {}
        self.stretched: set[Entity] = set()  # by an Area
        self.bent: set[Entity] = set()  # on this tick

    def note_starts(self) -> None:
        for mover in self.all.values():
            mover.start_x = mover.at.x
            mover.start_y = mover.at.y
        while self.bent:
            mover = self.all[self.bent.pop()]
            mover.bends, mover.offsets = (), NO_OFFSETS

    def bend(self, mover: Mover, time: float) -> None:
        """Notes that its path has led through where it now is, at this fraction of the tick."""
        if mover.entity in self.all:
            mover.bends += ((time, mover.at.x, mover.at.y),)
            self.bent.add(mover.entity)

    def repeat_path(self, mover: Mover, offsets: tuple[Point, ...]) -> None:
        """Notes that on this tick the mover collides along its path at each of these offsets."""
        mover.offsets = offsets
        self.bend(mover, 1.0)  # so that the shortcuts for straight paths leave it out

    def enter(self, entity: Entity, components: tuple[Any, ...]) -> None:
        at, size, area, cell = components
        mover = self.all.get(entity)
        if mover is None:
            mover = self.all[entity] = Mover(entity, at, size, UNSTRETCHED, at.x, at.y)
        elif mover.at is not at:  # it has jumped
            mover.at, mover.start_x, mover.start_y, mover.bends, mover.offsets = at, at.x, at.y, (), NO_OFFSETS
        mover.size, mover.stretch = size, stretch_of(area, cell)
        (self.stretched.add if area else self.stretched.discard)(entity)

    def leave(self, entity: Entity) -> None:
        del self.all[entity]
        self.stretched.discard(entity)
        self.bent.discard(entity)


class Colliders(Index):
    """Those with a trait: the moving ones as they are, and the Static ones in a spatial hash."""

    optional = (Area, GridCell, Static)

    def __init__(self, trait: type, movers: Movers) -> None:
        self.kinds = (Position, Collider, require_kind(trait))
        self.movers = movers  # an older index, so it hears of each change before this one
        self.members: set[Entity] = set()
        self.moving: dict[Entity, Mover] = {}
        self.static: SpatialHash[Entity] = SpatialHash()

    def enter(self, entity: Entity, components: tuple[Any, ...]) -> None:
        at, size, _, area, cell, is_static = components
        if entity in self.members:
            self.leave(entity)
        self.members.add(entity)
        if is_static:
            self.static.put(entity, shape_at(at.x, at.y, size, stretch_of(area, cell)))
        else:
            self.moving[entity] = self.movers.all[entity]

    def leave(self, entity: Entity) -> None:
        self.members.remove(entity)
        if not self.moving.pop(entity, None):
            self.static.remove(entity)

    def near(self, bounds: Bounds) -> dict[Entity, Shape]:
        """Those, Static or not, that now overlap or border the bounds, in no set order."""
        found, (left, top, right, bottom) = self.static.near(bounds), bounds
        for entity, mover in self.moving.items():
            at, half = mover.at, mover.size.height * 0.5
            if at.y - half <= bottom and at.y + half + mover.stretch[1] >= top:
                half = mover.size.width * 0.5
                if at.x - half <= right and at.x + half + mover.stretch[0] >= left:
                    found[entity] = mover.shape(at.x, at.y)
        return found


def colliders_with(world: World, trait: type) -> Colliders:
    return world.index(Colliders, trait, world.index(Movers))


def shape_of(world: World, entity: Entity) -> Shape:
    """Where an entity's collider is now. One that has none is a point, or its Area's row of points."""
    at, size = world.get(entity, Position), world.maybe(entity, Collider) or POINT
    stretch = stretch_of(world.maybe(entity, Area), world.maybe(entity, GridCell))
    return shape_at(at.x, at.y, size, stretch)


POINT = Collider(0, 0)
