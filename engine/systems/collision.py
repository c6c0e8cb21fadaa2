"""Finds what touched what during a tick, for the pairs of traits that something listens for."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any

from engine.ecs import Clock, Entity, Index, Phase, Plugin, World
from engine.systems.boxes import (
    HAIR,
    SLACK,
    Box,
    Contact,
    Mover,
    SpatialHash,
    box_around,
    entry_times,
    overlap,
    stretched,
)
from engine.systems.space import Collider, Position, Static

plugin = Plugin("collision")


CROWD, FEW = 4000, 8  # numpy is quicker from so many pairs, unless one side is so few


@dataclass(slots=True)
class Collided:
    """Two things overlapped at some moment of this tick. Listen with `plugin.on(Collided, Trait, OtherTrait)`."""

    first: Entity
    second: Entity


class _Starts(Index):
    """Where each moving collider began this tick, or appeared during it. Each keeps one object, for _Movers to hold."""

    kinds = (Position, Collider)
    without = (Static,)

    def __init__(self) -> None:
        self.places: dict[Entity, tuple[Position, Position]] = {}  # now, and at the start

    def enter(self, entity: Entity, components: tuple[Any, ...]) -> None:
        position, start = components[0], self.start_of(entity)
        start.x, start.y = position.x, position.y
        self.places[entity] = position, start

    def leave(self, entity: Entity) -> None:
        del self.places[entity]

    def start_of(self, entity: Entity) -> Position:
        if entity not in self.places:  # indexes are told in no set order
            self.places[entity] = (start := Position()), start
        return self.places[entity][1]


class _Colliders(Index):
    """Those with a trait: the moving ones as they are, and the Static ones in a spatial hash."""

    optional = (Static,)

    def __init__(self, trait: type, starts: _Starts) -> None:
        self.kinds, self._starts = (Position, Collider, trait), starts
        self.moving: dict[Entity, Mover] = {}
        self.static: SpatialHash[Entity] = SpatialHash()

    def enter(self, entity: Entity, components: tuple[Any, ...]) -> None:
        position, collider, _, is_static = components
        self.leave(entity)
        if is_static:
            self.static.put(entity, box_around(position, collider))
        else:
            self.moving[entity] = entity, position, collider, self._starts.start_of(entity)

    def leave(self, entity: Entity) -> None:
        if not self.moving.pop(entity, None):
            self.static.discard(entity)


def _colliders(world: World, trait: type) -> _Colliders:
    return world.index(_Colliders, trait, world.index(_Starts))


@plugin.system(Phase.INPUT)
def note_starts(world: World) -> None:
    for position, start in world.index(_Starts).places.values():
        start.x = position.x
        start.y = position.y


@plugin.system(Phase.COLLIDE)
def detect_collisions(world: World) -> None:
    """Announces contacts in the order in which they happened; at one instant, moving things before scenery."""
    found: list[Iterable[Contact]] = []
    for first, second in world.derived(_listened_pairs):
        if first.moving or (second.moving and first.static.boxes):
            found += _contacts(first, second)
    if not found:
        return
    clock, alive = world[Clock], world.alive
    stage = clock.stage
    for _, _, one, other in found[0] if len(found) == 1 else sorted({each for some in found for each in some}):
        # An earlier contact may have used one of them up, or ended the life.
        if alive(one) and alive(other) and clock.stage is stage:
            world.announce(Collided(one, other))


def _listened_pairs(world: World) -> list[tuple[_Colliders, _Colliders]]:
    pairs = ((*traits, Collider) for traits in world.listeners(Collided) if traits)  # one trait meets any collider
    return [(_colliders(world, first), _colliders(world, second)) for first, second, *_ in pairs]


def _contacts(first: _Colliders, second: _Colliders) -> list[Iterable[Contact]]:
    """In runs, each of which is in order."""
    runs: list[Iterable[Contact]] = []
    found: list[Contact] = []
    others: Collection[Mover] = second.moving.values()
    if len(first.moving) > FEW and len(others) > FEW and len(first.moving) * len(others) >= CROWD:
        from engine.systems import crowds  # numpy, which a small game never loads

        movers = list(first.moving.values())
        runs.append(crowds.contacts(movers, movers if second is first else list(others)))
        others = ()
    for mover in first.moving.values() if others or second.static.boxes else ():
        _follow(mover, others, second.static, found, first is second)
    if first.static.boxes and first is not second:
        from_scenery: list[Contact] = []
        for mover in second.moving.values():
            _follow(mover, (), first.static, from_scenery)
        found += [(time, True, scenery, entity) for time, _, entity, scenery in from_scenery]
    return [*runs, sorted(found)] if found else runs


def _follow(
    mover: Mover, others: Collection[Mover], static: SpatialHash[Entity], found: list[Contact], once: bool = False
) -> None:
    """Adds what one thing met on its way. With `once`, only younger things, since the older will report it."""
    entity, position, collider, start = mover
    box, dx, dy = box_around(start, collider), position.x - start.x, position.y - start.y
    path = stretched(box, dx, dy)
    top, bottom = path[1] - SLACK, path[3] + SLACK
    for other, there, size, began in others:
        half = size.height / 2
        if (there.y + half < top and began.y + half < top) or (there.y - half > bottom and began.y - half > bottom):
            continue
        if other > entity or (other < entity and not once):
            relative = dx - (there.x - began.x), dy - (there.y - began.y)
            if times := entry_times(box, *relative, box_around(began, size)):
                found.append((max(*times, 0), False, entity, other))
    for scenery, other_box in static.near(path).items() if static.boxes else ():
        if times := entry_times(box, dx, dy, other_box):
            found.append((max(*times, 0), True, entity, scenery))


def clearance(world: World, position: Position, collider: Collider, dx: float, dy: float, trait: type) -> float:
    """The part of the move (dx, dy), from 0 to 1, that a box can make before Static things with a trait stop it.

    What it overlaps already does not stop it, so it can always walk out.
    """
    part = 1.0
    if dx or dy:
        box = box_around(position, collider)
        for other in _colliders(world, trait).static.near(stretched(box, dx, dy)).values():
            if (times := entry_times(box, dx, dy, other)) and max(times) > -HAIR:
                part = min(part, max(*times, 0))
    return part


def boxes_near(world: World, box: Box, trait: type) -> list[tuple[Entity, Box]]:
    """Every collider with a trait that overlaps or borders the box, in spawn order."""
    colliders, (left, top, right, bottom) = _colliders(world, trait), box
    found = colliders.static.near(box)
    for entity, position, collider, _ in colliders.moving.values():
        other = box_around(position, collider)
        if (
            other[1] <= bottom + SLACK
            and other[3] >= top - SLACK
            and other[0] <= right + SLACK
            and other[2] >= left - SLACK
        ):
            found[entity] = other
    return sorted(found.items()) if found else []


def overlapping(world: World, position: Position, collider: Collider, trait: type) -> list[Entity]:
    """The entities with a trait that a box would overlap there, in spawn order."""
    box = box_around(position, collider)
    return [entity for entity, other in boxes_near(world, box, trait) if overlap(box, other)]
