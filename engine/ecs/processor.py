"""Each system as one of esper's processors."""

from collections.abc import Callable, Sized
from contextlib import AbstractContextManager
from typing import Any

import esper

from engine.ecs.events import Dispatcher
from engine.ecs.index import Group
from engine.ecs.schedule import ANY_OVERLAY, System
from engine.ecs.store import Store

Stopwatch = Callable[[System], AbstractContextManager[None]]


class SystemProcessor(esper.Processor):
    """`needed` holds the entities that the system needs, and the system is skipped while there are none."""

    process: Callable[..., None]

    def __init__(self, system: System, turn: int, needed: Sized | None, dispatcher: Dispatcher) -> None:
        self.turn, self._parts = turn, (system, turn, needed, dispatcher)
        needs: Any = system.needs
        self.kinds = set() if needs is None else set(needs.kinds if issubclass(needs, Group) else [needs])
        self.process = _run_when_due(system.run, *self._parts)

    def time_with(self, stopwatch: Stopwatch) -> None:
        system, *_, dispatcher = self._parts

        def run_timed(world: Store) -> None:
            with stopwatch(system):
                system.run(world)
                dispatcher.deliver(world)

        self.process = _run_when_due(run_timed, *self._parts)


class Processors:
    """A system joins esper's list once the world has met the kinds that it needs. Till then it costs nothing."""

    def __init__(self, every: list[SystemProcessor], add: Callable[..., None], dispatcher: Dispatcher) -> None:
        self.every, self._waiting, self._add, self._dispatcher = every, list(every), add, dispatcher
        self.overdue = False  # a system is ready to join, but its turn in this tick has passed

    def admit(self, kinds: set[type]) -> None:
        """esper is looping over its list during a tick, so nothing may then go in before the system that is running."""
        ready = [each for each in self._waiting if each.kinds <= kinds]
        self.overdue = any(each.turn < self._dispatcher.turn for each in ready)
        for each in (each for each in ready if each.turn > self._dispatcher.turn):
            self._waiting.remove(each)
            self._add(each, priority=-each.turn)


def _run_when_due(
    run: Callable[..., None], system: System, turn: int, needed: Sized | None, dispatcher: Dispatcher
) -> Callable[[Store], None]:
    during, plugin, in_any_overlay = system.during, system.plugin, ANY_OVERLAY in system.during

    def run_if_due(world: Store) -> None:
        if (needed is None or needed) and (
            (in_any_overlay or dispatcher.overlay in during) if dispatcher.overlay else dispatcher.clock.stage in during
        ):
            dispatcher.plugin, dispatcher.turn = plugin, turn
            run(world)
            if dispatcher.pending or world.has_dead:
                dispatcher.finish_system(world)

    def run_on_its_beat(world: Store) -> None:
        clock, depth = dispatcher.clock, dispatcher.awake_depth
        ticks = clock.ticks_in_overlays[depth - 1] if depth > 0 else clock.ticks_in_stage
        if ticks % system.every == 0 and ticks:
            run_if_due(world)

    return run_if_due if system.every == 1 else run_on_its_beat
