"""Each system as one of esper's processors."""

from collections.abc import Callable
from contextlib import AbstractContextManager

import esper

from engine.ecs.events import Dispatcher
from engine.ecs.index import Query
from engine.ecs.schedule import System
from engine.ecs.store import Store

Stopwatch = Callable[[System], AbstractContextManager[None]]


class SystemProcessor(esper.Processor):
    def __init__(self, system: System, needed: Query | None, dispatcher: Dispatcher) -> None:
        self._system, self._run = system, system.run
        self._needed, self._dispatcher = needed, dispatcher

    def process(self) -> None:
        if self._needed and not self._needed.rows:
            return
        system, dispatcher = self._system, self._dispatcher
        clock, world = dispatcher.clock, dispatcher.world
        if clock.stage not in system.stages:
            return
        if system.every > 1 and (clock.ticks_in_stage % system.every or not clock.ticks_in_stage):
            return
        dispatcher.plugin = system.plugin
        self._run(world)
        if dispatcher.pending:
            dispatcher.deliver()
        if world.dead:
            world.bury()

    def time_with(self, stopwatch: Stopwatch) -> None:
        def run_timed(world: Store) -> None:
            with stopwatch(self._system):
                self._system.run(world)
                self._dispatcher.deliver()

        self._run = run_timed
