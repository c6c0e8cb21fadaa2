"""Gives plugins their turns: a system when it is due, and handlers when their event is sent."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, Any, Protocol

from engine.ecs.index import Entity
from engine.ecs.plugin import Handler, HandlerFunction
from engine.ecs.schedule import Clock, System
from engine.ecs.store import Shape, Store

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
                self.tidy()

    def despawn(self, entity: Entity) -> None:
        self._store.kill(entity)
        self.unfinished = True
        if self.running is None:
            self.tidy()

    def deliver(self, world: World) -> None:
        while self._pending:
            world.events.append(event := self._pending.popleft())
            self._tell(self._audience(event), world, event)

    def announce(self, world: World, events: Iterator[Meeting], alike: bool) -> None:
        stage, living, shapes = self.clock.stage, self._store.living, self._store.shapes
        if alike:
            self._announce_until_a_change(world, events)
        audiences: dict[tuple[Shape, Shape], Audience] = {}  # a flood has only a few
        for event in events:
            if self.clock.stage is stage and event.first in living and event.second in living:
                if (between := (shapes[event.first], shapes[event.second])) not in audiences:
                    audiences[between] = self._audience(event)
                self._tell(audiences[between], world, event)
                if self._pending:
                    self.deliver(world)

    def _announce_until_a_change(self, world: World, events: Iterator[Meeting]) -> None:
        """Gives each the audience of the first. Looking up its entities would cost as much as a small handler."""
        caller, store, clock, pending = self.running, self._store, self.clock, self._pending
        changes, stage, audience = store.changes, clock.stage, self._audience(first := next(events))
        if len(audience) == 1:
            self.running, tell = audience[0]
        else:
            tell = partial(self._tell, audience)
        for event in chain([first], events):
            tell(world, event)
            if pending:
                self.deliver(world)
            if store.changes != changes or clock.stage is not stage:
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
        """Does what a system has left to do."""
        self.deliver(world)
        self._store.bury()
        self.unfinished = False

    def tidy(self) -> None:
        """Takes control back from the plugins, even if one has raised."""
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
