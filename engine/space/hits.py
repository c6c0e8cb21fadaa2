"""What a move strikes first. Queries, bodies and bouncing all ask here, and differ only in what they do next."""

from collections.abc import Callable, Sequence
from itertools import product
from typing import NamedTuple

from engine.ecs import Entity
from engine.space.colliders import Shape
from engine.space.position import Point
from engine.space.shapes import EPSILON, Impact, sweep, swept_bounds

Nearby = Sequence[tuple[Entity, Shape]]
Verdict = Callable[[Entity, Shape, Impact], Impact | None]  # how something that is met stops the move, if it does


class Obstacle(NamedTuple):
    fraction: float  # of the move that is made before the hit
    entity: Entity
    normal: Point  # the unit direction out of it
    shape: Shape


def first_hits(shape: Shape, dx: float, dy: float, others: Nearby, verdict: Verdict | None = None) -> list[Obstacle]:
    """All that the move strikes at its first moment of contact. With no `verdict`, what it starts in does not count."""
    (left, top, right, bottom), found = swept_bounds(shape, dx, dy, 0), []
    if shape[0] == shape[2] or shape[1] == shape[3]:
        others = [*others, *_plugs(shape, dx, dy, others)]
    for entity, other in others:
        if other[1] < bottom and other[3] > top and other[0] < right and other[2] > left:
            impact = sweep(shape, dx, dy, other)
            if impact and verdict:
                impact = verdict(entity, other, impact)
            if impact and impact.normal != (0, 0):
                found.append(Obstacle(impact.fraction, entity, impact.normal, other))
    return earliest(found, dx, dy) if len(found) > 1 else found


def earliest(obstacles: Sequence[Obstacle], dx: float, dy: float) -> list[Obstacle]:
    """Those that are struck within a rounding error of the first, in spawn order."""
    soonest = min([each.fraction for each in obstacles]) + EPSILON / (abs(dx) + abs(dy))
    return sorted([each for each in obstacles if each.fraction <= soonest], key=lambda each: each.entity)


def without_seams(shape: Shape, obstacles: list[Obstacle]) -> list[Obstacle]:
    """A corner that is struck together with a face is only a seam between two tiles."""
    if len(obstacles) < 2:
        return obstacles
    upright = [each for each in obstacles if not all(each.normal)]
    return upright or [each for each in obstacles if not is_corner_to_corner(shape, each)] or obstacles


def is_corner_to_corner(shape: Shape, obstacle: Obstacle) -> bool:
    """Two upright boxes have met exactly at their corners."""
    return all(obstacle.normal) and not (shape[4] or shape[5] or obstacle.shape[4] or obstacle.shape[5])


def _plugs(shape: Shape, dx: float, dy: float, others: Nearby) -> Nearby:
    """A box wherever a shape with no thickness would slip between two others."""
    plugs: list[tuple[Entity, Shape]] = []
    boxes = [(entity, box[:4]) for entity, box in others if not (box[4] or box[5])]
    for axis, move in enumerate((dx, dy)):
        if not move and (place := shape[:4][axis]) == shape[:4][axis + 2]:
            before = [(entity, box) for entity, box in boxes if abs(box[axis + 2] - place) <= EPSILON]
            after = [box for _, box in boxes if abs(box[axis] - place) <= EPSILON]
            for (entity, one), other in product(before, after):
                low, high = max(one[1 - axis], other[1 - axis]), min(one[3 - axis], other[3 - axis])
                if low < high:
                    bounds = (low, one[1], high, other[3]) if axis else (one[0], low, other[2], high)
                    plugs.append((entity, (*bounds, 0, None)))
    return plugs
