"""Asks what a box would meet, without moving anything."""

from engine.ecs import Entity, World
from engine.systems.boxes import HAIR, SLACK, Box, box_around, entry_times, overlap, path
from engine.systems.colliders import colliders_with
from engine.systems.space import Collider, Position


def clearance(world: World, position: Position, collider: Collider, dx: float, dy: float, trait: type) -> float:
    """The part of the move (dx, dy), from 0 to 1, that a box can make before Static things with a trait stop it.

    What it overlaps already does not stop it, so it can always walk out.
    """
    box, part = box_around(position, collider), 1.0
    for _, other in _in_the_way(world, position, collider, dx, dy, trait) if dx or dy else ():
        if (times := entry_times(box, dx, dy, other)) and max(times) > -HAIR:
            part = min(part, max(*times, 0))
    return part


def slide(
    world: World, position: Position, collider: Collider, dx: float, dy: float, trait: type
) -> tuple[float, float]:
    """As much of the move (dx, dy) as Static things with a trait allow: across and then down, so as not to stick."""
    if _in_the_way(world, position, collider, dx, dy, trait):
        dx *= clearance(world, position, collider, dx, 0, trait)
        dy *= clearance(world, Position(position.x + dx, position.y), collider, 0, dy, trait)
    return dx, dy


def _in_the_way(
    world: World, at: Position, size: Collider, dx: float, dy: float, trait: type
) -> list[tuple[Entity, Box]]:
    return colliders_with(world, trait).static.near(path(at.x, at.y, at.x + dx, at.y + dy, size))


def boxes_near(world: World, box: Box, trait: type) -> list[tuple[Entity, Box]]:
    """Every collider with a trait that overlaps or borders the box, in spawn order."""
    colliders, (left, top, right, bottom) = colliders_with(world, trait), box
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
