"""Finds what touched what during a tick, for the pairs of traits that something listens for."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import repeat
from typing import Any

from engine.ecs import Entity, Index, Phase, Plugin, World
from engine.systems.boxes import (
    HAIR,
    SLACK,
    Box,
    Contact,
    Contacts,
    Mover,
    SpatialHash,
    box_around,
    entry_times,
    overlap,
    path,
)
from engine.systems.space import Collider, Position, Static

plugin = Plugin("collision")


CROWD, FEW = 4000, 8  # numpy is quicker from so many pairs, unless one side is so few


@dataclass(slots=True)
class Collided:
    """Two things overlapped at some moment of this tick. Listen with `plugin.on(Collided, Trait, OtherTrait)`."""

    first: Entity
    second: Entity


class _Movers(Index):
    """Each moving collider keeps one Mover, for the indexes by trait to share."""

    kinds = (Position, Collider)
    without = (Static,)

    def __init__(self) -> None:
        self.all: dict[Entity, Mover] = {}
        self.by_trait: dict[type, _Colliders] = {}

    def enter(self, entity: Entity, components: tuple[Any, ...]) -> None:
        at, size = components
        mover = self.of(entity, at, size)
        mover.at, mover.size, mover.start_x, mover.start_y = at, size, at.x, at.y

    def leave(self, entity: Entity) -> None:
        del self.all[entity]

    def of(self, entity: Entity, at: Position, size: Collider) -> Mover:
        if entity not in self.all:  # indexes are told in no set order
            self.all[entity] = Mover(entity, at, size)
        return self.all[entity]


class _Colliders(Index):
    """Those with a trait: the moving ones as they are, and the Static ones in a spatial hash."""

    optional = (Static,)

    def __init__(self, trait: type, movers: _Movers) -> None:
        self.kinds, self._movers = (Position, Collider, trait), movers
        self.moving: dict[Entity, Mover] = {}
        self.static: SpatialHash[Entity] = SpatialHash()

    def enter(self, entity: Entity, components: tuple[Any, ...]) -> None:
        at, size, _, is_static = components
        self.leave(entity)
        if is_static:
            self.static.put(entity, box_around(at, size))
        else:
            self.moving[entity] = self._movers.of(entity, at, size)

    def leave(self, entity: Entity) -> None:
        if not self.moving.pop(entity, None):
            self.static.discard(entity)


def _colliders(world: World, trait: type) -> _Colliders:
    movers = world.index(_Movers)
    if trait not in movers.by_trait:
        movers.by_trait[trait] = world.index(_Colliders, trait, movers)
    return movers.by_trait[trait]


@plugin.system(Phase.INPUT)
def note_starts(world: World) -> None:
    for mover in world.index(_Movers).all.values():
        mover.start_x = mover.at.x
        mover.start_y = mover.at.y


@plugin.system(Phase.COLLIDE)
def detect_collisions(world: World) -> None:
    """Announces contacts in the order in which they happened; at one instant, moving things before scenery."""
    found: list[Contact] = []
    floods: list[Contacts] = []
    for first, second in world.derived(_listened_pairs):
        if first.moving or (first.static.boxes and second.moving):
            _search(first, second, found, floods)
    if len(floods) == 1 and not found:  # any that concerned other handlers would have been found again for those
        world.announce(map(Collided, floods[0].firsts, floods[0].seconds), alike=True)
    elif found or floods:
        for times, firsts, seconds in floods:
            found += zip(times, repeat(False), firsts, seconds)
        world.announce(Collided(one, other) for _, _, one, other in sorted(set(found)))


def _listened_pairs(world: World) -> list[tuple[_Colliders, _Colliders]]:
    pairs = ((*traits, Collider) for traits in world.listeners(Collided) if traits)  # one trait meets any collider
    return [(_colliders(world, first), _colliders(world, second)) for first, second, *_ in pairs]


def _search(first: _Colliders, second: _Colliders, found: list[Contact], floods: list[Contacts]) -> None:
    others: Collection[Mover] = second.moving.values()
    if len(first.moving) > FEW and len(others) > FEW and len(first.moving) * len(others) >= CROWD:
        from engine.systems import crowds  # numpy, which a small game never loads

        if (flood := crowds.contacts(first.moving, second.moving)).times:
            floods.append(flood)
        others = ()
    for mover in first.moving.values() if others or second.static.boxes else ():
        _follow(mover, others, second.static, found, first is second)
    if first.static.boxes and first is not second:
        from_scenery: list[Contact] = []
        for mover in second.moving.values():
            _follow(mover, (), first.static, from_scenery)
        found += [(time, True, scenery, entity) for time, _, entity, scenery in from_scenery]


def _follow(
    mover: Mover, others: Collection[Mover], static: SpatialHash[Entity], found: list[Contact], once: bool = False
) -> None:
    """Adds what one thing met on its way. With `once`, only younger things, since the older will report it."""
    entity, way = mover.entity, path(mover.start_x, mover.start_y, mover.at.x, mover.at.y, mover.size)
    left, top, right, bottom = way
    for other in others:
        half = other.size.height * 0.5
        if other.at.y + half < top and other.start_y + half < top:
            continue
        if other.at.y - half > bottom and other.start_y - half > bottom:
            continue
        half = other.size.width * 0.5
        if other.at.x + half < left and other.start_x + half < left:
            continue
        if other.at.x - half > right and other.start_x - half > right:
            continue
        if other.entity > entity or (other.entity < entity and not once):
            (box, dx, dy), (other_box, other_dx, other_dy) = mover.sweep(), other.sweep()
            if times := entry_times(box, dx - other_dx, dy - other_dy, other_box):
                found.append((max(*times, 0), False, entity, other.entity))
    for scenery, other_box in static.near(way) if static.boxes else ():
        if times := entry_times(*mover.sweep(), other_box):
            found.append((max(*times, 0), True, entity, scenery))


def clearance(world: World, position: Position, collider: Collider, dx: float, dy: float, trait: type) -> float:
    """The part of the move (dx, dy), from 0 to 1, that a box can make before Static things with a trait stop it.

    What it overlaps already does not stop it, so it can always walk out.
    """
    part = 1.0
    if dx or dy:
        for _, other in _colliders(world, trait).static.near(
            path(position.x, position.y, position.x + dx, position.y + dy, collider)
        ):
            if (times := entry_times(box_around(position, collider), dx, dy, other)) and max(times) > -HAIR:
                part = min(part, max(*times, 0))
    return part


def slide(
    world: World, position: Position, collider: Collider, dx: float, dy: float, trait: type
) -> tuple[float, float]:
    """As much of the move (dx, dy) as Static things with a trait allow: across and then down, so as not to stick."""
    x, y = position.x, position.y
    if _colliders(world, trait).static.near(path(x, y, x + dx, y + dy, collider)):
        dx *= clearance(world, position, collider, dx, 0, trait)
        dy *= clearance(world, Position(x + dx, y), collider, 0, dy, trait)
    return dx, dy


def boxes_near(world: World, box: Box, trait: type) -> list[tuple[Entity, Box]]:
    """Every collider with a trait that overlaps or borders the box, in spawn order."""
    colliders, (left, top, right, bottom) = _colliders(world, trait), box
    found = colliders.static.near(box)
    for entity, mover in colliders.moving.items():
        at, across, down = mover.at, mover.size.width * 0.5 + SLACK, mover.size.height * 0.5 + SLACK
        if at.y - down <= bottom and at.y + down >= top and at.x - across <= right and at.x + across >= left:
            found.append((entity, box_around(at, mover.size)))
    found.sort()
    return found


def overlapping(world: World, position: Position, collider: Collider, trait: type) -> list[Entity]:
    """The entities with a trait that a box would overlap there, in spawn order."""
    box = box_around(position, collider)
    return [entity for entity, other in boxes_near(world, box, trait) if overlap(box, other)]
