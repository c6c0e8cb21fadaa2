"""Finds what touched what during a tick, for the pairs of traits that something listens for."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from engine.ecs import Clock, Entity, Index, Phase, Plugin, World
from engine.systems.boxes import HAIR, Box, SpatialHash, entry_times
from engine.systems.space import Collider, Position, Static

plugin = Plugin("collision")


@dataclass(frozen=True, slots=True)
class Collided:
    """Two things overlapped at some moment of this tick. Listen with `plugin.on(Collided, Trait, OtherTrait)`."""

    first: Entity
    second: Entity


class _Path(NamedTuple):
    """Where a collider was when the tick began, and how far it has gone since."""

    entity: Entity
    start: Box
    dx: float
    dy: float


class _Starts(Index):
    """Where each moving collider began this tick, or appeared during it."""

    kinds = (Position, Collider)
    without = (Static,)

    def __init__(self) -> None:
        self.places: dict[Entity, tuple[float, float]] = {}

    def enter(self, entity: Entity, components: tuple[Any, ...]) -> None:
        self.places[entity] = (components[0].x, components[0].y)

    def leave(self, entity: Entity) -> None:
        self.places.pop(entity, None)


class _StaticBoxes(Index):
    def __init__(self, trait: type) -> None:
        self.kinds = (Position, Collider, Static, trait)
        self.boxes: SpatialHash[Entity] = SpatialHash()

    def enter(self, entity: Entity, components: tuple[Any, ...]) -> None:
        self.boxes.put(entity, Box.around(*components[:2]))

    def leave(self, entity: Entity) -> None:
        self.boxes.discard(entity)


@plugin.system(Phase.INPUT)
def note_starts(world: World) -> None:
    places = world.index(_Starts).places
    for entity, (position, _) in world.query(Position, Collider, without=(Static,)):
        places[entity] = (position.x, position.y)


@plugin.system(Phase.COLLIDE)
def detect_collisions(world: World) -> None:
    """Announces contacts in the order in which they happened; at one instant, moving things before scenery."""
    contacts = {contact for traits in world.listeners(Collided) if traits for contact in _contacts(world, *traits)}
    clock = world[Clock]
    stage = clock.stage
    for _, _, first, second in sorted(contacts):
        # An earlier contact may have used one of them up, or ended the life.
        if world.alive(first) and world.alive(second) and clock.stage is stage:
            world.send(Collided(first, second))
            world.deliver()


def _contacts(world: World, first: type, second: type = Collider) -> Iterator[tuple[float, bool, Entity, Entity]]:
    """Each contact as its time, whether scenery is part of it, and the two entities."""
    if not (world.count(first) and world.count(second)):
        return
    firsts, seconds = _paths(world, first), _paths(world, second)
    for path in firsts:
        for other in seconds:
            if other.entity == path.entity or (first is second and other.entity < path.entity):
                continue  # two things of one trait meet once, not once each way round
            if times := entry_times(path.start, path.dx - other.dx, path.dy - other.dy, other.start):
                yield max(*times, 0), False, path.entity, other.entity
        for time, scenery in _scenery_along(world, path.start, path.dx, path.dy, second):
            yield max(time, 0), True, path.entity, scenery
    if first is not second and world.count(first, Static):
        for path in seconds:
            for time, scenery in _scenery_along(world, path.start, path.dx, path.dy, first):
                yield max(time, 0), True, scenery, path.entity


def _paths(world: World, trait: type) -> list[_Path]:
    places = world.index(_Starts).places
    paths = []
    for entity, (position, collider, _) in world.query(Position, Collider, trait, without=(Static,)):
        start = Position(*places[entity])
        paths.append(_Path(entity, Box.around(start, collider), position.x - start.x, position.y - start.y))
    return paths


def _scenery_along(world: World, box: Box, dx: float, dy: float, trait: type) -> Iterator[tuple[float, Entity]]:
    for entity, other in world.index(_StaticBoxes, trait).boxes.near(box.stretched(dx, dy)):
        if times := entry_times(box, dx, dy, other):
            yield max(times), entity


def clearance(world: World, position: Position, collider: Collider, dx: float, dy: float, trait: type) -> float:
    """The part of the move (dx, dy), from 0 to 1, that a box can make before Static things with a trait stop it.

    What it overlaps already does not stop it, so it can always walk out.
    """
    times = _scenery_along(world, Box.around(position, collider), dx, dy, trait)
    return min((max(time, 0) for time, _ in times if time > -HAIR), default=1)


def boxes_near(world: World, box: Box, trait: type[Any]) -> list[tuple[Entity, Box]]:
    """Every collider with a trait that overlaps the box, and maybe others, in spawn order."""
    moving = world.query(Position, Collider, trait, without=(Static,))
    found = [(entity, Box.around(position, collider)) for entity, (position, collider, _) in moving]
    return sorted([*found, *world.index(_StaticBoxes, trait).boxes.near(box)])


def overlapping(world: World, position: Position, collider: Collider, trait: type) -> list[Entity]:
    """The entities with a trait that a box would overlap there, in spawn order."""
    box = Box.around(position, collider)
    return [entity for entity, other in boxes_near(world, box, trait) if box.overlaps(other)]
