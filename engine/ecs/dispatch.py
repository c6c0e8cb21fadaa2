"""Gives plugins their turns: a system when it is due, and handlers when their event is sent."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from functools import partial
from typing import TYPE_CHECKING, Any, Protocol

from engine.ecs.index import Entity
from engine.ecs.plugin import Handler, HandlerFunction
from engine.ecs.schedule import Clock, System
from engine.ecs.store import Store

if TYPE_CHECKING:
    from engine.ecs.world import World

Stopwatch = Callable[[System], AbstractContextManager[None]]
Audience = list[tuple[str, HandlerFunction[Any]]]  # each with the name of its plugin


class Meeting(Protocol):
    """An event between two entities."""

    first: Entity
    second: Entity


class Dispatcher:
    """Is handed its world on each call, so that nothing it holds keeps a dropped world alive."""

    def __init__(self, handlers: Mapping[type, Sequence[tuple[str, Handler]]], store: Store) -> None:
        self.handlers, self._store = handlers, store
        self.running: str | None = None  # the plugin whose code has control
        self.clock = Clock()  # the world's own resource, once it has one
        self.unfinished = False  # events may wait to be delivered, or entities to be buried
        self._pending: deque[object] = deque()

    def send(self, world: World, event: object) -> None:
        self._pending.append(event)
        self.unfinished = True
        if self.running is None:
            try:
                self.running = ""
                self.deliver(world)
            finally:
                self.take_control()

    def despawn(self, entity: Entity) -> None:
        self._store.kill(entity)
        self.unfinished = True
        if self.running is None:
            self.take_control()

    def deliver(self, world: World) -> None:
        while self._pending:
            world.events.append(event := self._pending.popleft())
            self._tell(self._audience(event), world, event)

    def announce(self, world: World, events: Iterable[Meeting], alike: bool) -> None:
        caller, store, pending, clock = self.running, self._store, self._pending, self.clock
        stage, living, shapes, at_first = clock.stage, store.living, store.shapes, store.changes
        one = other = None  # the shapes that `tell` was chosen for
        trusted = -1  # while this is the count of changes, it serves for any event
        for event in events:
            if store.changes != trusted:
                if event.first not in living or event.second not in living:
                    continue
                if shapes[event.first] is not one or shapes[event.second] is not other:
                    one, other, audience = shapes[event.first], shapes[event.second], self._audience(event)
                    self.running, tell = audience[0] if len(audience) == 1 else (caller, partial(self._tell, audience))
                    trusted = at_first if alike else -1
            tell(world, event)
            if pending:
                self.deliver(world)
            if clock.stage is not stage:
                break
        self.running = caller

    def _tell(self, audience: Audience, world: World, event: object) -> None:
        caller = self.running
        for plugin, run in audience:
            self.running = plugin
            run(world, event)
        self.running = caller

    def _audience(self, event: object) -> Audience:
        """All are chosen before any runs, so that no handler can make a later one miss the event."""
        shapes, audience = self._store.shapes, []
        for plugin, handler in self.handlers.get(type(event), ()):
            for field, trait in handler.subjects:
                if trait not in shapes.get(getattr(event, field), ()):
                    break
            else:
                audience.append((plugin, handler.run))
        return audience

    def finish(self, world: World) -> None:
        self.deliver(world)
        self._store.bury()
        self.unfinished = False

    def take_control(self) -> None:
        """Back from the plugins, even if one has raised."""
        self.running = None
        if self.unfinished:
            self._pending.clear()  # only a fault leaves any
            self._store.bury()
            self.unfinished = False


def runner(plugin: str, system: System, stopwatch: Stopwatch | None = None) -> Callable[[World, Dispatcher], None]:
    """What esper calls for a system on every tick. The usual system pays for no check that it does not need."""
    run, stages = system.run if stopwatch is None else partial(_timed, stopwatch, system), system.stages

    def run_if_due(world: World, dispatcher: Dispatcher) -> None:
        if dispatcher.clock.stage in stages:
            dispatcher.running = plugin
            run(world)
            if dispatcher.unfinished:
                dispatcher.finish(world)

    def run_now_and_then(world: World, dispatcher: Dispatcher) -> None:
        if (ticks := dispatcher.clock.ticks_in_stage) % system.every == 0 and ticks:
            run_if_due(world, dispatcher)

    return run_if_due if system.every == 1 else run_now_and_then


def _timed(stopwatch: Stopwatch, system: System, world: World) -> None:
    with stopwatch(system):
        system.run(world)
        world.deliver()
