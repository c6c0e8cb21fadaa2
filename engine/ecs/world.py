"""The world: all the state of a game, and the only way to reach it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import TypeVar

from engine.ecs.assembly import Assembly
from engine.ecs.checksum import checksum
from engine.ecs.entity_store import EntityStore
from engine.ecs.index import Entity
from engine.ecs.random_stream import RandomStream
from engine.ecs.resources import Resources
from engine.ecs.rules import Handler, Rules, label_of
from engine.ecs.schedule import Clock, InOverlay
from engine.ecs.scheduler import Stopwatch
from engine.ecs.set_fields import sort_sets
from engine.ecs.snapshot import Snapshot, check_origin
from engine.ecs.state import clone, is_untouched
from engine.ecs.validation import SYMPTOMS, admit, validate_all, was_raised_in_the_engine
from engine.errors import PlayfieldError

A = TypeVar("A")


class World(EntityStore):
    """Entities, resources, events and randomness, run by a list of plugins."""

    def __init__(self, plugins: Iterable[Rules] = (), *, seed: int = 0, name: str = "a bare world") -> None:
        self.name, self.plugins = name, tuple(plugins)
        super().__init__(assembly := Assembly(self.plugins))
        self._resources = Resources()
        for resource in (Clock(), *assembly.resources):
            self.set(resource)
        self._register(assembly.kinds)
        self.reseed(seed)

    # Resources and randomness

    def cached(self, work_out: Callable[["World"], A]) -> A:
        """Calls `work_out(world)` once and keeps the result. That may hold indexes, and must not depend on state."""
        try:
            kept: A = self._caches[work_out]
        except KeyError:
            kept = self._caches[work_out] = work_out(self)
        return kept

    def __getitem__(self, kind: type[A]) -> A:
        """The resource of this type, or else the latest one of a subclass."""
        resource: A = self._resources[kind]
        return resource

    def set(self, resource: object) -> None:
        kind, old = resource.__class__, self._resources.own.get(resource.__class__)
        self._resources.put(admit(resource, "A resource"))
        self._dispatcher.clock = self[Clock]
        self._register([kind])
        if kind in self._adapted and old != resource:
            for entity in self.entities():
                self._write(entity, components := self._components_of(entity), self._adapt(components, [kind], [kind]))

    @property
    def random(self) -> RandomStream:
        """The running plugin's own stream, so that one creature's rolls never change another's."""
        name = self._dispatcher.plugin or ""
        if name not in self._dice:
            self._dice[name] = RandomStream(self._seed, name)
        return self._dice[name]

    def reseed(self, seed: int | None = None) -> None:
        """Starts every stream afresh, from a new seed if one is given."""
        if seed is not None:
            self._seed = seed
        self._dice: dict[str, RandomStream] = {}

    # Events and ticks

    @property
    def events(self) -> list[object]:
        """The events delivered since the latest tick began."""
        return self._dispatcher.delivered

    def send(self, event: object) -> None:
        """Queues an event for when the running system returns. Between ticks it is delivered at once."""
        self._dispatcher.send(self, event)

    def deliver(self) -> None:
        """Runs the handlers of the queued events now, and of the events that those send."""
        self._dispatcher.deliver(self)

    def as_one_step(self) -> AbstractContextManager[None]:
        """Holds back events until the block ends, and keeps despawned entities readable, as a system does."""
        return self._dispatcher.one_step(self)

    def handlers(self, event: type) -> Sequence[Handler]:
        return self._dispatcher.handlers.get(event, ())

    def notify(self, handlers: Sequence[Handler], events: Iterable[A], still_holds: Callable[[A], bool]) -> None:
        """From a system: gives each event to just these handlers, at once, and keeps it out of `events`.

        It stops if a handler ends the stage. After any despawn or removal, an event must pass `still_holds`.
        """
        self._dispatcher.notify(self, handlers, events, still_holds)

    def tick(self) -> None:
        """Runs each system that is due, by phase and then in the order of declaration."""
        if self._scheduler.overdue:
            self._scheduler.admit(self._kinds)
        for kind in self._set_holders:
            if kind in self._resources.own:
                sort_sets(self[kind])
            for _, (owner,) in self._query((kind,)).rows.values():
                sort_sets(owner)
        try:
            self._dispatcher.run_tick(self, self._scheduler.run)
        except SYMPTOMS as error:
            self.explain(error)
            raise

    def pass_tick(self, event: object) -> None:
        """A tick on which no system runs, and only this event happens."""
        self._dispatcher.delivered = []
        self[Clock].tick += 1
        self.send(event)

    def is_handling(self, kind: type) -> bool:
        """True inside a handler of that kind of event."""
        return self._dispatcher.handler is not None and self._dispatcher.handler.event is kind

    def time_systems(self, stopwatch: Stopwatch) -> None:
        """From now on each system runs inside the stopwatch, with its handlers: for an inspector."""
        self._scheduler.stopwatch = stopwatch

    # Overlays

    def push_overlay(self, name: str) -> None:
        """What the calling function spawns from here on lives in the overlay. The rest of the tick runs beneath it."""
        self[Clock].push_overlay(name)
        self._dispatcher.depth = len(self[Clock].overlays)

    def pop_overlay(self) -> None:
        """Despawns what lives in the top overlay. What is beneath it moves again from the next tick."""
        depth = len(self[Clock].overlays)
        with self.as_one_step():
            for entity, (within,) in self.query(InOverlay):
                if within.depth >= depth:
                    self.despawn(entity)
            self[Clock].pop_overlay()
            self._dispatcher.leave_overlay(depth)

    @contextmanager
    def beneath_overlays(self) -> Iterator[None]:
        """What is spawned inside belongs to no overlay, and nor does what its events' handlers spawn."""
        with self.as_one_step():
            depth, self._dispatcher.depth = self._dispatcher.depth, 0
            yield
            self.deliver()
            self._dispatcher.depth = depth

    def awake(self, rows: Iterable[tuple[Entity, A]]) -> Iterable[tuple[Entity, A]]:
        """Of a query's rows, those whose entities move on this tick: the top overlay's, if one is open."""
        dispatcher = self._dispatcher
        if not (dispatcher.overlay or dispatcher.clock.overlays):
            return rows
        return (row for row in rows if self.overlay_depth(row[0]) == dispatcher.awake_depth)

    def overlay_depth(self, entity: Entity) -> int:
        """0 for an entity beneath all overlays, 1 for one in the first overlay, and so on."""
        return within.depth if (within := self.maybe(entity, InOverlay)) else 0

    # State

    def resources(self) -> list[object]:
        return list(self._resources.own.values())

    def audit(self) -> None:
        """Raises for the first invalid field in any of the engine's own components and resources."""
        validate_all("A resource", self.resources())
        for entity in self.entities():
            validate_all(label_of(entity, self.components(entity)).capitalize(), self.components(entity))

    def explain(self, error: Exception) -> None:
        """If the engine has tripped over a bad value, raises the error that names that value."""
        if was_raised_in_the_engine(error):
            self.audit()

    def snapshot(self) -> Snapshot:
        try:
            entities = self._copies.table()
        except SYMPTOMS as error:
            self.explain(error)
            raise
        return Snapshot(
            world=self.name,
            kinds=frozenset(self._kinds),
            entities=entities,
            next_entity=self._next_entity,
            resources={kind: clone(resource) for kind, resource in self._resources.own.items()},
            seed=self._seed,
            rolls={name: dice.rolls for name, dice in self._dice.items() if dice.rolls},
            dormant=self.dormant,
        )

    def restore(self, snapshot: Snapshot) -> None:
        """Replaces only the components that differ, so the indexes need no rebuilding."""
        check_origin(snapshot, self.name, self._kinds)
        old = self._resources.own
        self._resources.reset(
            {
                kind: old[kind] if kind in old and is_untouched(old[kind], saved) else clone(saved)
                for kind, saved in snapshot.resources.items()
            }
        )
        self._register(snapshot.resources)
        afresh = any(kind in self._adapted and self[kind] is not old.get(kind) for kind in snapshot.resources)
        for entity in self.entities() if afresh else ():
            self._kill(entity)
        wanted = {entity: snapshot.entities.find(entity) for entity in self._copies.differing_from(snapshot.entities)}
        for entity, saved in wanted.items():
            if saved is None:
                (self._kill if self.alive(entity) else self._copies.note_death)(entity)
        self.clear_dead()
        for entity, saved in wanted.items():
            if saved is not None:
                if not self._copies.put_back(entity, saved):
                    self._restore_entity(entity, saved)
                self._copies.note_restored(entity, saved)
        self._next_entity, self._seed, self.dormant = snapshot.next_entity, snapshot.seed, snapshot.dormant
        self._dice = {name: RandomStream(snapshot.seed, name, rolls) for name, rolls in snapshot.rolls.items()}
        self._dispatcher.clock, self._dispatcher.delivered = self[Clock], []

    def checksum(self) -> str:
        """A fingerprint of all state, equal in any process and on any Python."""
        rolls = sorted((name, dice.rolls) for name, dice in self._dice.items() if dice.rolls)
        try:
            entities: dict[int, bytes] = {entity: self._copies.of(entity).encoded for entity in self.entities()}
            dormant = sorted((name, group.checksum) for name, group in self.dormant.items())
            return checksum(entities, self.resources(), self._next_entity, self._seed, rolls, *dormant)
        except (*SYMPTOMS, PlayfieldError, RecursionError):
            self.snapshot()  # which names the field
            raise
