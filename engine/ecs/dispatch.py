"""Gives plugins their turns: a system when it is due, and handlers when their event is sent."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Protocol

from engine.ecs.index import Entity
from engine.ecs.plugin import Handler, HandlerFunction
from engine.ecs.schedule import Clock, System
from engine.ecs.store import Store

if TYPE_CHECKING:
    from engine.ecs.world import World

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
        self._pending: deque[object] = deque()

    def send(self, world: World, event: object) -> None:
        self._pending.append(event)
        if self.running is None:
            try:
                self.running = ""
                self.deliver(world)
            finally:
                self.tidy()

    def deliver(self, world: World) -> None:
        caller = self.running
        while self._pending:
            world.events.append(event := self._pending.popleft())
            for plugin, run in self._audience(event):
                self.running = plugin
                run(world, event)
        self.running = caller

    def announce(self, world: World, events: Iterable[Meeting], alike: bool) -> None:
        caller, store, pending, clock = self.running, self._store, self._pending, world[Clock]
        stage, living, shapes = clock.stage, store.living, store.shapes
        audience: Audience = []
        one = other = None  # the shapes that it was chosen for
        promised_at = store.changes if alike else -1
        for event in events:
            if store.changes != promised_at or not audience:
                if event.first not in living or event.second not in living:
                    continue
                if shapes[event.first] is not one or shapes[event.second] is not other:
                    audience, one, other = self._audience(event), shapes[event.first], shapes[event.second]
            for plugin, run in audience:
                self.running = plugin
                run(world, event)
            if pending:
                self.deliver(world)
            if clock.stage is not stage:
                break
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

    def tidy(self) -> None:
        """Takes control back from the plugins."""
        self.running = None
        if self._pending or self._store.dead:
            self._pending.clear()  # only a fault leaves any
            self._store.bury()


def runner(plugin: str, system: System) -> Callable[[World], None]:
    """What esper calls for a system on every tick, so it does as little as it can."""
    run, stages, every, always = system.run, system.stages, system.every, system.every == 1

    def run_if_due(world: World) -> None:
        clock = world._clock
        if clock.stage in stages and (always or (clock.ticks_in_stage and clock.ticks_in_stage % every == 0)):
            dispatcher = world._dispatcher
            dispatcher.running = plugin
            if world.stopwatch:
                with world.stopwatch(system):
                    run(world)
                    dispatcher.deliver(world)
            else:
                run(world)
            if dispatcher._pending:
                dispatcher.deliver(world)
            if world._store.dead:
                world._store.bury()

    return run_if_due
