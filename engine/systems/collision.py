"""Finds what touched what during a tick, for the pairs of traits that something listens for."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import repeat
from typing import TYPE_CHECKING

from engine.ecs import Entity, Phase, Plugin, World
from engine.systems.boxes import entry_times, path
from engine.systems.colliders import Colliders, Mover, Movers, colliders_with
from engine.systems.space import Collider
from engine.systems.spatial_hash import SpatialHash

if TYPE_CHECKING:
    from engine.systems.crowds import Flood

Contact = tuple[float, bool, Entity, Entity]  # its time, whether scenery is part of it, and the two

plugin = Plugin("collision")

CROWD, FEW = 4000, 8  # numpy is quicker from so many pairs, unless one side is so few


@dataclass(slots=True)
class Collided:
    """Two things overlapped at some moment of this tick. Listen with `plugin.on(Collided, Trait, OtherTrait)`."""

    first: Entity
    second: Entity


@plugin.system(Phase.INPUT)
def note_starts(world: World) -> None:
    for mover in world.index(Movers).all.values():
        mover.start_x = mover.at.x
        mover.start_y = mover.at.y


@plugin.system(Phase.COLLIDE)
def detect_collisions(world: World) -> None:
    """Announces contacts in the order in which they happened; at one instant, moving things before scenery."""
    found: list[Contact] = []
    floods: list[Flood] = []
    for first, second in world.derived(_listened_pairs):
        if (first.moving and second.static.boxes) or (second.moving and (first.moving or first.static.boxes)):
            _search(first, second, found, floods)
    if len(floods) == 1 and not found:
        # They are alike: one that concerned the handlers of another pair of traits would have been found twice.
        world.announce(map(Collided, floods[0].firsts, floods[0].seconds), alike=True)
    elif found or floods:
        for times, firsts, seconds in floods:
            found += zip(times, repeat(False), firsts, seconds)
        world.announce(Collided(one, other) for _, _, one, other in sorted(set(found)))


def _listened_pairs(world: World) -> list[tuple[Colliders, Colliders]]:
    pairs = ((*traits, Collider) for traits in world.listeners(Collided) if traits)  # one trait meets any collider
    return [(colliders_with(world, first), colliders_with(world, second)) for first, second, *_ in pairs]


def _search(first: Colliders, second: Colliders, found: list[Contact], floods: list["Flood"]) -> None:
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
