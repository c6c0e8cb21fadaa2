"""Runs the systems that are due on a tick."""

from bisect import insort
from collections.abc import Callable, Iterable, Sized
from contextlib import AbstractContextManager
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

from engine.ecs.events import Dispatcher
from engine.ecs.index import Group
from engine.ecs.schedule import ANY_OVERLAY, System
from engine.ecs.store import Store

Stopwatch = Callable[[System], AbstractContextManager[None]]


@dataclass(frozen=True, slots=True, eq=False)
class _Turn:
    number: int  # the system's place in a tick
    system: System
    needed: Sized | None  # the entities that the system needs. It is skipped while there are none

    @property
    def kinds(self) -> Iterable[type]:
        needs: Any = self.system.needs
        return () if needs is None else needs.kinds if issubclass(needs, Group) else [needs]


class Scheduler:
    """A system joins the tick once the world has met the kinds that it needs. Till then it costs nothing."""

    def __init__(self, systems: Iterable[System], members: Callable[[type], Sized], dispatcher: Dispatcher) -> None:
        self._waiting = [_Turn(at, it, members(it.needs) if it.needs else None) for at, it in enumerate(systems)]
        self._turns: list[_Turn] = []
        self._dispatcher = dispatcher
        self.overdue = False  # a system is ready to join, but its turn in this tick has passed
        self.stopwatch: Stopwatch | None = None

    def admit(self, kinds: set[type]) -> None:
        """`run` may be looping over the turns, so nothing may go in before the system that is running."""
        ready = [turn for turn in self._waiting if kinds.issuperset(turn.kinds)]
        self.overdue = any(turn.number < self._dispatcher.turn for turn in ready)
        for turn in ready:
            if turn.number > self._dispatcher.turn:
                self._waiting.remove(turn)
                insort(self._turns, turn, key=attrgetter("number"))

    def run(self, world: Store) -> None:
        dispatcher, stopwatch = self._dispatcher, self.stopwatch
        for turn in self._turns:
            if turn.needed is not None and not turn.needed:
                continue
            system = turn.system
            if dispatcher.overlay:
                if ANY_OVERLAY not in system.during and dispatcher.overlay not in system.during:
                    continue
            elif dispatcher.clock.stage not in system.during:
                continue
            if system.every != 1 and not self._is_on_the_beat(system.every):
                continue
            dispatcher.plugin, dispatcher.turn = system.plugin, turn.number
            if stopwatch:
                with stopwatch(system):
                    system.run(world)
                    dispatcher.deliver(world)
            else:
                system.run(world)
            if dispatcher.pending or world.has_dead:
                dispatcher.finish_system(world)

    def _is_on_the_beat(self, every: int) -> bool:
        clock, depth = self._dispatcher.clock, self._dispatcher.awake_depth
        ticks = clock.ticks_in_overlays[depth - 1] if depth > 0 else clock.ticks_in_stage
        return ticks > 0 and ticks % every == 0
