"""Asks what a collider would meet, without moving anything. Static and moving things count alike."""

from math import isfinite
from typing import NamedTuple

from engine.ecs import Entity, World
from engine.errors import PlayfieldError
from engine.physics.colliders import colliders_near, colliders_with
from engine.space.colliders import Collider, Shape, shape_at
from engine.space.hits import Nearby, first_hits, without_seams
from engine.space.position import Point, Position
from engine.space.shapes import overlap, swept_bounds


class Hit(NamedTuple):
    entity: Entity
    fraction: float  # of the move, from 0 to 1
    normal: Point  # the unit direction out of what was struck


def overlapping(world: World, position: Position, collider: Collider, trait: type) -> list[Entity]:
    """The entities with a trait that a collider would overlap there, in spawn order."""
    shape = _shape(position, collider)
    nearby = colliders_near(world, colliders_with(world, trait), shape[:4])
    return sorted({entity for entity, other in nearby if overlap(shape, other)})


def cast(world: World, position: Position, collider: Collider, dx: float, dy: float, trait: type) -> Hit | None:
    """The first thing with a trait in the way of the move (dx, dy).

    What it overlaps already is not in its way. So it can always walk out, and never meets itself.
    """
    shape = _shape(position, collider, dx, dy)
    return _first_hit(shape, dx, dy, colliders_near(world, colliders_with(world, trait), swept_bounds(shape, dx, dy)))


def clearance(world: World, position: Position, collider: Collider, dx: float, dy: float, trait: type) -> float:
    """The fraction of the move (dx, dy) that the collider can make before something with the trait stops it."""
    hit = cast(world, position, collider, dx, dy, trait)
    return hit.fraction if hit else 1.0


def slide(world: World, position: Position, collider: Collider, dx: float, dy: float, trait: type) -> Point:
    """As much of the move (dx, dy) as things with a trait allow: across and then down, so as not to stick."""
    shape = _shape(position, collider, dx, dy)
    if nearby := colliders_near(world, colliders_with(world, trait), swept_bounds(shape, dx, dy)):
        if hit := _first_hit(shape, dx, 0.0, nearby):
            dx *= hit.fraction
        if hit := _first_hit(shape_at(position.x + dx, position.y, collider), 0.0, dy, nearby):
            dy *= hit.fraction
    return dx, dy


def _shape(position: Position, collider: Collider, dx: float = 0, dy: float = 0) -> Shape:
    try:
        if isfinite(position.x + position.y + dx + dy):
            return shape_at(position.x, position.y, collider)
    except (AttributeError, TypeError):
        pass
    raise PlayfieldError(
        f"Give a Position, a Collider and a finite move here, and not {position!r}, {collider!r} and {(dx, dy)}."
    )


def _first_hit(shape: Shape, dx: float, dy: float, others: Nearby) -> Hit | None:
    hits = without_seams(shape, first_hits(shape, dx, dy, others))
    return Hit(hits[0].entity, hits[0].fraction, hits[0].normal) if hits else None
