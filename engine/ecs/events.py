"""Delivers events to their handlers, and knows which plugin's code is running."""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

from engine.ecs.index import Entity
from engine.ecs.rules import Handler, Hook
from engine.ecs.schedule import Clock, System
from engine.ecs.store import Store
from engine.ecs.validation import not_an_instance
from engine.errors import PlayfieldError

# A handler that causes its own event would run for ever. These bound one delivery.
LONGEST_CHAIN = 2_000  # events, each sent by a handler of the one before
MOST_EVENTS = 200_000  # sent by handlers
DEEPEST_CALLS = 100  # nested hooks, or nested handlers that call `deliver`. Python's recursion limit is not far off

CLOSED = " "  # in place of an overlay's name, for the rest of the tick on which it closed
IN_SYSTEM = "In the system "  # begins the note that an error gets on its way out of a tick


class Dispatcher:
    """Each method is given the world. If the dispatcher kept it, the two would form a cycle and be freed late."""

    def __init__(self, handlers: Iterable[Handler], systems: Iterable[System]) -> None:
        self._system_names = [system.name for system in systems]
        self.handlers: dict[type, list[Handler]] = {}
        for handler in handlers:
            self.handlers.setdefault(handler.event, []).append(handler)
        self.clock = Clock()  # replaced by the world's Clock resource when that is set
        self.plugin: str | None = None  # whose code is running; None between ticks
        self.place = -1  # the running system's index in the schedule, or -1
        self.pending: deque[tuple[object, int, int]] = deque()  # each event, its place in a chain, and its `depth`
        self.delivered: list[object] = []  # since the latest tick began
        self.overlay = ""  # the overlay whose systems run on this tick, if any
        self.awake_depth = 0  # the depth of that overlay, or 0
        self.depth = 0  # of the overlay that the running function spawns into
        self.handler: Handler | None = None  # the handler that is running
        self._link = self._sent_by_handlers = self._hook_depth = 0

    def run_tick(self, world: Store, run_systems: Callable[[Store], None]) -> None:
        if self.plugin is not None:
            raise PlayfieldError("A system or a handler cannot start a tick of its own world.")
        clock, self.delivered = self.clock, []
        clock.tick += 1
        if clock.overlays:
            clock.count_overlay_tick()
            self.overlay, self.awake_depth, self.depth = clock.overlays[-1], len(clock.overlays), len(clock.overlays)
        else:
            clock.ticks_in_stage += 1
        try:
            run_systems(world)
        except Exception as error:
            error.add_note(f"{IN_SYSTEM}{self._system_names[self.place]}")
            raise
        finally:
            self._hand_back(world)

    @contextmanager
    def one_step(self, world: Store) -> Iterator[None]:
        if self.plugin is not None:
            yield
            return
        self.plugin, self.depth = "", len(self.clock.overlays)
        try:
            yield
            self.deliver(world)
        finally:
            self._hand_back(world)

    def settle(self, world: Store) -> None:
        """Between ticks no system is running, so pending events and despawns take effect at once."""
        if self.plugin is None:
            with self.one_step(world):
                pass

    def _hand_back(self, world: Store) -> None:
        """Leaves the world ready for the next call, even if a plugin has raised."""
        self.plugin, self.place, self.overlay, self.awake_depth, self.depth = None, -1, "", 0, 0
        if self.pending or world.has_dead:
            self.pending.clear()
            world.clear_dead()

    @property
    def spawn_depth(self) -> int:
        open_now = len(self.clock.overlays)
        return open_now if self.plugin is None else min(self.depth, open_now)

    def leave_overlay(self, depth: int) -> None:
        """If the overlay was running, its systems stop at once, and nothing moves for the rest of the tick."""
        self.depth = min(self.depth, depth - 1)
        if depth <= self.awake_depth:
            self.overlay, self.awake_depth = CLOSED, -1

    def finish_system(self, world: Store) -> None:
        """Delivers what a system has sent. An overlay that the system opened gets nothing from the next one."""
        self.deliver(world)
        world.clear_dead()
        self.depth = max(self.awake_depth, 0)

    def send(self, world: Store, event: object) -> None:
        if not hasattr(type(event), "__dataclass_fields__"):
            raise PlayfieldError(not_an_instance(event, "An event"))
        if self.handler:
            self._sent_by_handlers += 1
            if self._link >= LONGEST_CHAIN or self._sent_by_handlers > MOST_EVENTS:
                raise _endless(self.handler)
        self.pending.append((event, self._link + 1, self.depth))
        if self.plugin is None:
            self.settle(world)

    def deliver(self, world: Store) -> None:
        """Runs the handlers of the pending events, and of the events that those send."""
        plugin, caller, link, depth = self.plugin, self.handler, self._link, self.depth
        if caller is None:
            self._sent_by_handlers = 0
        try:
            while self.pending:
                event, self._link, sent_from = self.pending.popleft()
                self.delivered.append(event)
                for handler in self._audience(world, event):
                    self.plugin, self.handler, self.depth = handler.plugin, handler, sent_from
                    handler.run(world, event)
        except RecursionError:
            if caller and link > DEEPEST_CALLS:  # the handler calls `deliver`, so its chain is a recursion
                raise _endless(caller) from None
            raise
        finally:
            self.plugin, self.handler, self._link, self.depth = plugin, caller, link, depth

    def _audience(self, world: Store, event: object) -> list[Handler]:
        """The event's handlers. All are chosen before any runs, so that none can make a later one miss the event."""
        audience = []
        for handler in self.handlers.get(type(event), ()):
            for name, trait in handler.subjects:
                if not world.has(getattr(event, name), trait):
                    break
            else:
                audience.append(handler)
        return audience

    def notify(
        self, world: Store, handlers: Sequence[Handler], events: Iterable[Any], still_holds: Callable[[Any], bool]
    ) -> None:
        caller, clock, pending, removals = self.plugin, self.clock, self.pending, world.removals
        stage, self.plugin = clock.stage, handlers[0].plugin
        run = handlers[0].run if len(handlers) == 1 else partial(self._run_all, handlers)
        for event in events:
            if world.removals == removals or still_holds(event):
                run(world, event)
                if pending:
                    self.deliver(world)
                    self.depth = 0
                if clock.stage is not stage:
                    break
        self.plugin = caller

    def _run_all(self, handlers: Iterable[Handler], world: Store, event: object) -> None:
        for handler in handlers:
            self.plugin, self.depth = handler.plugin, 0
            handler.run(world, event)

    def run_hooks(self, world: Store, hooks: Iterable[Hook], entity: Entity, given: Collection[type]) -> None:
        if (caller := self.plugin) is None:
            with self.one_step(world):
                return self.run_hooks(world, hooks, entity, given)
        self._hook_depth += 1
        try:
            for hook in hooks:
                if self._hook_depth > DEEPEST_CALLS:
                    raise PlayfieldError(f"The hook {hook.name} sets itself off without end.")
                self.plugin = hook.plugin
                hook.run(world, entity, given)
        finally:
            self.plugin = caller
            self._hook_depth -= 1


def _endless(handler: Handler) -> PlayfieldError:
    return PlayfieldError(
        f"The handler {handler.name} of {handler.event.__name__} sends events without end. "
        "It must not always cause the event that it handles."
    )
