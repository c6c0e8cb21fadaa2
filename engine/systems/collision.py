"""Finds what touched what during a tick, for the pairs of traits that something listens for."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from engine.ecs import EVERY_STAGE, Clock, Entity, Handler, Phase, World
from engine.plugin import Plugin
from engine.space.mover import movers_near
from engine.space.shapes import Collider
from engine.systems.colliders import Colliders, Movers, colliders_with

plugin = Plugin("engine collision")

CROWD, FEW = 4000, 8  # numpy is quicker from so many pairs, unless one side is so few

Contact = tuple[float, bool, Entity, Entity]  # its time in the tick, whether one of the two is Static, and the two


@dataclass(slots=True)
class Collided:
    """Two things overlapped at some moment of this tick. Listen with `plugin.on(Collided, Trait, OtherTrait)`."""

    first: Entity
    second: Entity


class _Listeners(NamedTuple):
    """The handlers of one pair of traits, and the colliders that have each trait."""

    handlers: list[Handler]
    firsts: Colliders
    seconds: Colliders


@plugin.system(Phase.INPUT, during=EVERY_STAGE)
def note_starts(world: World) -> None:
    for mover in world.index(Movers).all.values():
        mover.start_x, mover.start_y, mover.bends = mover.at.x, mover.at.y, ()


@plugin.system(Phase.COLLIDE)
def detect_collisions(world: World) -> None:
    """Each pair of traits is searched by itself, so what a handler hears does not depend on the other handlers."""
    found = [(each, contacts) for each in world.cached(_listeners) if (contacts := _search(each.firsts, each.seconds))]
    if len(found) == 1:
        _announce_to_one(world, *found[0])
    elif found:
        _announce_to_several(world, found)


def _listeners(world: World) -> list[_Listeners]:
    by_traits: dict[tuple[type, ...], list[Handler]] = {}
    for handler in world.handlers(Collided):
        traits = (*(trait for _, trait in handler.subjects), Collider, Collider)[:2]  # any collider, if none is named
        by_traits.setdefault(traits, []).append(handler)
    return [
        _Listeners(handlers, colliders_with(world, first), colliders_with(world, second))
        for (first, second), handlers in by_traits.items()
    ]


def _announce_to_one(world: World, listeners: _Listeners, contacts: Iterable[Contact]) -> None:
    """Skips a contact if an earlier one has taken away either entity or its trait, and stops if play does."""
    handlers, firsts, seconds = listeners.handlers, listeners.firsts.members, listeners.seconds.members
    stage = (clock := world[Clock]).stage
    for _, _, first, second in contacts:
        if first in firsts and second in seconds:
            world.notify(handlers, Collided(first, second))
            if clock.stage is not stage:
                return


def _announce_to_several(world: World, found: Iterable[tuple[_Listeners, Iterable[Contact]]]) -> None:
    """The same, in one order for all. The handlers of one contact run in the order of their declaration."""
    concerned: dict[Contact, list[_Listeners]] = {}
    for listeners, contacts in found:
        for contact in contacts:
            concerned.setdefault(contact, []).append(listeners)
    stage = (clock := world[Clock]).stage
    for contact in sorted(concerned):
        _, _, first, second = contact
        present = [
            each for each in concerned[contact] if first in each.firsts.members and second in each.seconds.members
        ]
        handlers = [handler for each in present for handler in each.handlers]
        if len(present) > 1:
            handlers.sort(key=world.handlers(Collided).index)
        world.notify(handlers, Collided(first, second))
        if clock.stage is not stage:
            return


def _search(firsts: Colliders, seconds: Colliders) -> Iterable[Contact]:
    """In order of time. Two with the same one trait meet once: the older comes first, unless it is Static."""
    if not (firsts.members and seconds.members):
        return ()
    found: list[Contact] = []
    ones, others, same = firsts.moving, seconds.moving, firsts is seconds
    is_crowd = len(ones) > FEW and len(others) > FEW and len(ones) * len(others) >= CROWD
    for entity, mover in ones.items() if seconds.static.shapes or (others and not is_crowd) else ():
        bounds = mover.bounds()
        for other in () if is_crowd else movers_near(bounds, others.values()):
            if (other.entity > entity or (other.entity < entity and not same)) and (
                time := mover.meets(other)
            ) is not None:
                found.append((time, False, entity, other.entity))
        for scenery, shape in seconds.static.near(bounds).items() if seconds.static.shapes else ():
            if (time := mover.meets_shape(shape)) is not None:
                found.append((time, True, entity, scenery))
    for entity, mover in others.items() if firsts.static.shapes and not same else ():
        for scenery, shape in firsts.static.near(mover.bounds()).items():
            if (time := mover.meets_shape(shape)) is not None:
                found.append((time, True, scenery, entity))
    if is_crowd:
        from engine.space import crowds  # numpy, which a small game never loads

        found += crowds.contacts(ones, others)
    return sorted(found)
