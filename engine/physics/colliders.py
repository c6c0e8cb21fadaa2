"""The indexes that all collision works from: every collider that moves, and every one with a given trait."""

from itertools import product
from typing import Any

from engine.ecs import Entity, Index, World
from engine.ecs.stand_ins import Watch
from engine.ecs.store import require_kind
from engine.physics.placement import stretch_of
from engine.space.colliders import UNSTRETCHED, Bounds, Collider, Shape, shape_at, shifted
from engine.space.grid import Area, Grid, GridCell
from engine.space.mover import NO_OFFSETS, Mover
from engine.space.position import Point, Position, Static, Wraps
from engine.space.spatial_hash import SpatialHash

FEW = 8


class Movers(Index):
    """Each moving collider has one Mover, which the indexes by trait share."""

    kinds = (Position, Collider)
    without = (Static,)
    optional = (Area, GridCell)

    def __init__(self) -> None:
        self.all: dict[Entity, Mover] = {}
        self.stretched: set[Entity] = set()  # by an Area
        self.bent: set[Entity] = set()  # the movers whose path has a bend on this tick
        self.ticks = 0
        self.filed_in: dict[Entity, list[Colliders]] = {}  # the indexes that have each in a spatial hash
        self._watch = Watch(self._loosen)

    def watch(self, mover: Mover, index: "Colliders") -> None:
        """The index has filed the mover by its place, and must hear when a system assigns another."""
        if mover.entity not in self.filed_in:
            self._watch.start(mover.entity, (mover.at, mover.size))
        self.filed_in.setdefault(mover.entity, []).append(index)

    def _loosen(self, entity: Entity) -> None:
        self._watch.stop(entity)
        for index in self.filed_in.pop(entity, ()):
            index.loosen(entity)

    def note_starts(self) -> None:
        self.ticks += 1
        for mover in self.all.values():
            mover.start_x = mover.at.x
            mover.start_y = mover.at.y
        while self.bent:
            mover = self.all[self.bent.pop()]
            mover.bends, mover.offsets = (), NO_OFFSETS

    def bend(self, mover: Mover, time: float) -> None:
        """Adds the mover's present position to its path, at this fraction of the tick."""
        if mover.entity in self.all:
            mover.bends += ((time, mover.at.x, mover.at.y),)
            self.bent.add(mover.entity)

    def repeat_path(self, mover: Mover, offsets: tuple[Point, ...]) -> None:
        """Notes that on this tick the mover collides along its path at each of these offsets."""
        mover.offsets = offsets
        self.bend(mover, 1.0)  # so that the shortcuts for straight paths skip this mover

    def enter(self, entity: Entity, components: tuple[Any, ...]) -> None:
        at, size, area, cell = components
        mover = self.all.get(entity)
        if entity in self.filed_in:
            self._loosen(entity)
        if mover is None:
            mover = self.all[entity] = Mover(entity, at, size, UNSTRETCHED, at.x, at.y)
        elif mover.at is not at:  # a new Position means a jump
            mover.at, mover.start_x, mover.start_y, mover.bends, mover.offsets = at, at.x, at.y, (), NO_OFFSETS
        mover.size, mover.stretch = size, stretch_of(area, cell)
        (self.stretched.add if area else self.stretched.discard)(entity)

    def leave(self, entity: Entity) -> None:
        del self.all[entity]
        if entity in self.filed_in:
            self._loosen(entity)
        self.stretched.discard(entity)
        self.bent.discard(entity)


class Colliders(Index):
    """The colliders with a trait. Static ones are always in a spatial hash, and moving ones once they are a crowd.

    A mover that is assigned to comes loose from the hash. Each search looks through all the loose ones, until that
    has been done often enough in one tick for filing them again to pay.
    """

    optional = (Area, GridCell, Static, Wraps)

    def __init__(self, trait: type, movers: Movers) -> None:
        self.kinds = (Position, Collider, require_kind(trait))
        self.movers = movers  # an older index, which is therefore updated before this index
        self.members: set[Entity] = set()
        self.wrapping: set[Entity] = set()
        self.moving: dict[Entity, Mover] = {}
        self.static: SpatialHash[Entity] = SpatialHash()
        self._loose: dict[Entity, Mover] = {}
        self._filed: SpatialHash[Entity] = SpatialHash()
        self._searches = self._searched_on = 0  # of the loose ones, and on which tick

    def enter(self, entity: Entity, components: tuple[Any, ...]) -> None:
        at, size, _, area, cell, is_static, wraps = components
        if entity in self.members:
            self.leave(entity)
        self.members.add(entity)
        if wraps:
            self.wrapping.add(entity)
        if is_static:
            self.static.put(entity, shape_at(at.x, at.y, size, stretch_of(area, cell)))
        else:
            self.moving[entity] = self._loose[entity] = self.movers.all[entity]

    def leave(self, entity: Entity) -> None:
        self.members.remove(entity)
        self.wrapping.discard(entity)
        if not self.moving.pop(entity, None):
            self.static.remove(entity)
        elif not self._loose.pop(entity, None):
            self._filed.remove(entity)

    def loosen(self, entity: Entity) -> None:
        if entity in self._filed.shapes:
            self._filed.remove(entity)
            self._loose[entity] = self.moving[entity]

    def near(self, bounds: Bounds) -> dict[Entity, Shape]:
        """The colliders, Static or not, that now overlap or border the bounds, in no set order."""
        if len(self._loose) > FEW:
            self._file_the_loose_if_due()
        found, (left, top, right, bottom) = self.static.near(bounds), bounds
        if self._filed.shapes:
            found |= self._filed.near(bounds)
        for entity, mover in self._loose.items():
            at, size = mover.at, mover.size
            if not (size.angle or size.points or size.y):
                half = size.height * 0.5
                if at.y - half > bottom or at.y + half + mover.stretch[1] < top:
                    continue
            shape = shape_at(at.x, at.y, size, mover.stretch)
            if shape[0] <= right and shape[2] >= left and shape[1] <= bottom and shape[3] >= top:
                found[entity] = shape
        return found

    def _file_the_loose_if_due(self) -> None:
        """Counts a search. The loose movers are filed once they have been searched often on this tick."""
        self._searches = self._searches + 1 if self._searched_on == self.movers.ticks else 1
        self._searched_on = self.movers.ticks
        if self._searches > FEW:
            for entity, mover in self._loose.items():
                self._filed.put(entity, mover.now)
                self.movers.watch(mover, self)
            self._loose, self._searches = {}, 0


def colliders_near(
    world: World, index: Colliders, bounds: Bounds, *, wraps: bool = False
) -> list[tuple[Entity, Shape]]:
    """The colliders within the bounds, in no set order. What wraps is also met where it shows across an edge.

    If the searcher `wraps` too, it meets everything that lies across an edge from it.
    """
    found = list(index.near(bounds).items())
    if wraps or index.wrapping:
        (left, top, right, bottom), width, height = bounds, world[Grid].width, world[Grid].height
        # Only within the half of the playfield that is nearer an edge can anything reach across that edge.
        across = (0, *[-width] * (left < width / 2), *[width] * (right > width / 2))
        down = (0, *[-height] * (top < height / 2), *[height] * (bottom > height / 2))
        for dx, dy in list(product(across, down))[1:]:
            beyond = index.near((left - dx, top - dy, right - dx, bottom - dy))
            found += [(it, shifted(shape, dx, dy)) for it, shape in beyond.items() if wraps or it in index.wrapping]
    return found


def colliders_with(world: World, trait: type) -> Colliders:
    return world.index(Colliders, trait, world.index(Movers))


def shape_of(world: World, entity: Entity) -> Shape:
    """An entity's collider at its present place. With no collider, the shape is a point, or spans its Area."""
    at, size = world.get(entity, Position), world.maybe(entity, Collider) or POINT
    stretch = stretch_of(world.maybe(entity, Area), world.maybe(entity, GridCell))
    return shape_at(at.x, at.y, size, stretch)


POINT = Collider(0, 0)
