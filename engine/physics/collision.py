"""Finds what touched what during a tick, for the pairs of traits that something listens for."""

from collections.abc import Iterable
from dataclasses import dataclass

from engine.ecs import EVERY_STAGE, Clock, Entity, Handler, Phase, World
from engine.physics.colliders import Colliders, Movers, colliders_with
from engine.plugin import Plugin
from engine.space.colliders import Collider
from engine.space.mover import Contact, Contacts, movers_near

plugin = Plugin("engine collision")

CROWD, FEW = 4000, 8  # numpy is quicker from so many pairs, unless one side is so few


@dataclass(slots=True)
class Collided:
    """Two things overlapped at some moment of this tick. Listen with `plugin.on(Collided, Trait, OtherTrait)`."""

    first: Entity
    second: Entity


@dataclass(slots=True)
class _Listeners:
    """The handlers of one pair of traits, and the colliders that have each trait."""

    handlers: list[Handler]
    firsts: Colliders
    seconds: Colliders

    def concerns(self, event: Collided) -> bool:
        """False once an earlier contact's handler has taken away either entity, or its trait."""
        return event.first in self.firsts.members and event.second in self.seconds.members


@plugin.system(Phase.INPUT, during=EVERY_STAGE)
def note_starts(world: World) -> None:
    world.index(Movers).note_starts()


@plugin.system(Phase.COLLIDE)
def detect_collisions(world: World) -> None:
    """Each pair of traits is searched by itself, so what a handler hears does not depend on the other handlers."""
    found = []
    for listeners in world.cached(_listeners):
        firsts, seconds = listeners.firsts, listeners.seconds
        if firsts.members and seconds.members and (contacts := _search(firsts, seconds)):
            found.append((listeners, contacts))
    if len(found) == 1:
        listeners, contacts = found[0]
        world.notify(listeners.handlers, map(Collided, contacts.firsts, contacts.seconds), listeners.concerns)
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


def _announce_to_several(world: World, found: Iterable[tuple[_Listeners, Contacts]]) -> None:
    """Merges the contacts of all pairs of traits by time. One contact's handlers run in the order of declaration."""
    concerned: dict[Contact, list[_Listeners]] = {}
    for listeners, contacts in found:
        for contact in zip(*contacts, strict=True):
            concerned.setdefault(contact, []).append(listeners)
    stage = (clock := world[Clock]).stage
    for contact in sorted(concerned):
        event = Collided(*contact[2:])
        handlers = [handler for each in concerned[contact] if each.concerns(event) for handler in each.handlers]
        if len(concerned[contact]) > 1:
            handlers.sort(key=world.handlers(Collided).index)
        if handlers:
            world.notify(handlers, [event], lambda _: True)
        if clock.stage is not stage:
            return


def _search(firsts: Colliders, seconds: Colliders) -> Contacts | None:
    """Where both traits are the same, a pair is found once, with the older first unless that is Static."""
    ones, others, same = firsts.moving, seconds.moving, firsts is seconds
    found: list[Contact] = []
    in_crowd = None
    if len(ones) > FEW and len(others) > FEW and len(ones) * len(others) >= CROWD:
        from engine.space import crowds  # numpy, which a small game never loads

        in_crowd, others = crowds.contacts(ones, others, firsts.movers.stretched | firsts.movers.bent), {}
    for entity, mover in ones.items() if others or seconds.static.shapes else ():
        bounds = mover.bounds()
        for other in movers_near(bounds, others.values()) if others else ():
            is_ours = other.entity > entity or (other.entity < entity and not same)
            if is_ours and (time := mover.meets(other)) is not None:
                found.append((time, False, entity, other.entity))
        for scenery, shape in seconds.static.near(bounds).items() if seconds.static.shapes else ():
            if (time := mover.meets_shape(shape)) is not None:
                found.append((time, True, entity, scenery))
    for entity, mover in seconds.moving.items() if firsts.static.shapes and not same else ():
        for scenery, shape in firsts.static.near(mover.bounds()).items():
            if (time := mover.meets_shape(shape)) is not None:
                found.append((time, True, scenery, entity))
    if not found:
        return in_crowd
    return Contacts(*zip(*sorted([*found, *zip(*in_crowd or (), strict=True)]), strict=True))
