"""Each system as one of esper's processors."""

from collections.abc import Callable, Sized
from contextlib import AbstractContextManager

import esper

from engine.ecs.events import Dispatcher
from engine.ecs.schedule import System
from engine.ecs.store import Store

Stopwatch = Callable[[System], AbstractContextManager[None]]


class SystemProcessor(esper.Processor):
    """`needed` holds the entities that the system needs, and the system is skipped while there are none."""

    process: Callable[..., None]

    def __init__(self, system: System, needed: Sized | None, dispatcher: Dispatcher) -> None:
        self._parts = system, needed, dispatcher
        self.process = _run_when_due(system.run, *self._parts)

    def time_with(self, stopwatch: Stopwatch) -> None:
        system, _, dispatcher = self._parts

        def run_timed(world: Store) -> None:
            with stopwatch(system):
                system.run(world)
                dispatcher.deliver(world)

        self.process = _run_when_due(run_timed, *self._parts)


def _run_when_due(
    run: Callable[..., None], system: System, needed: Sized | None, dispatcher: Dispatcher
) -> Callable[[Store], None]:
    def run_if_due(world: Store) -> None:
        if (needed is None or needed) and dispatcher.clock.stage in system.stages:
            dispatcher.plugin = system.plugin
            run(world)
            if dispatcher.pending or world.has_dead:
                dispatcher.deliver(world)
                world.clear_dead()

    def run_on_its_beat(world: Store) -> None:
        if (ticks := dispatcher.clock.ticks_in_stage) % system.every == 0 and ticks:
            run_if_due(world)

    return run_if_due if system.every == 1 else run_on_its_beat
