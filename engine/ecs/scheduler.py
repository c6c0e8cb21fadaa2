"""Runs the systems that are due on a tick."""

from bisect import insort
from collections.abc import Callable, Iterable, Sequence, Sized
from contextlib import AbstractContextManager
from typing import Any

from engine.ecs.events import Dispatcher
from engine.ecs.index import Group
from engine.ecs.schedule import ANY_OVERLAY, System
from engine.ecs.store import Store

Stopwatch = Callable[[System], AbstractContextManager[None]]

# A system's place in a tick, the system, its function, and the entities that it needs, if it needs any.
_Entry = tuple[int, System, Callable[[Store], None], Sized | None]


class Scheduler:
    """A system joins the tick once the world has met the kinds that it needs. Till then it costs nothing."""

    def __init__(self, systems: Sequence[System], members: Callable[[type], Sized], dispatcher: Dispatcher) -> None:
        self._waiting: dict[int, _Entry] = {
            place: (place, system, system.run, members(system.needs) if system.needs else None)
            for place, system in enumerate(systems)
        }
        self._entries: list[_Entry] = []
        self._dispatcher = dispatcher
        self.overdue = False  # a system is ready to join, but its place in this tick has passed
        self.stopwatch: Stopwatch | None = None

    def admit(self, kinds: set[type]) -> None:
        """`run` may be looping over the entries, so nothing may go in before the system that is running."""
        ready = [place for place, system, _, _ in self._waiting.values() if kinds.issuperset(_kinds_of(system.needs))]
        self.overdue = any(place < self._dispatcher.place for place in ready)
        for place in ready:
            if place > self._dispatcher.place:
                insort(self._entries, self._waiting.pop(place))

    def run(self, world: Store) -> None:
        dispatcher, stopwatch = self._dispatcher, self.stopwatch
        for place, system, run, needed in self._entries:
            if needed is not None and not needed:
                continue
            if dispatcher.overlay:
                if ANY_OVERLAY not in system.during and dispatcher.overlay not in system.during:
                    continue
            elif dispatcher.clock.stage not in system.during:
                continue
            if system.every != 1 and not self._is_on_the_beat(system.every):
                continue
            dispatcher.plugin, dispatcher.place = system.plugin, place
            if stopwatch is None:
                run(world)
            else:
                with stopwatch(system):
                    run(world)
                    dispatcher.deliver(world)
            if dispatcher.pending or world.has_dead:
                dispatcher.finish_system(world)

    def _is_on_the_beat(self, every: int) -> bool:
        clock, depth = self._dispatcher.clock, self._dispatcher.awake_depth
        ticks = clock.ticks_in_overlays[depth - 1] if depth > 0 else clock.ticks_in_stage
        return ticks > 0 and ticks % every == 0


def _kinds_of(needs: Any) -> Iterable[type]:
    return () if needs is None else needs.kinds if issubclass(needs, Group) else [needs]
