"""The world: all the state of a game, and the only way to reach it."""

from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import AbstractContextManager
from typing import TypeVar

from engine.ecs.assembly import Assembly
from engine.ecs.checksum import checksum
from engine.ecs.copies import Clones
from engine.ecs.events import Dispatcher
from engine.ecs.index import Entity
from engine.ecs.processor import Processors, Stopwatch, SystemProcessor
from engine.ecs.queries import IndexedStore
from engine.ecs.random_stream import RandomStream
from engine.ecs.resources import Resources
from engine.ecs.rules import Components, Handler, Rules, label_of
from engine.ecs.schedule import Clock
from engine.ecs.set_fields import may_hold_sets, sort_sets
from engine.ecs.snapshot import Snapshot, check_origin
from engine.ecs.state import clone, cloner, is_untouched
from engine.ecs.store import require_entity
from engine.ecs.validation import SYMPTOMS, admit, validate_all, was_raised_in_the_engine
from engine.errors import PlayfieldError, unknown

A = TypeVar("A")


class World(IndexedStore):
    """Entities, resources, events and randomness, run by a list of plugins.

    It keeps copies of the components that it is given, so no two entities ever share one.
    """

    def __init__(self, plugins: Iterable[Rules] = (), *, seed: int = 0, name: str = "a bare world") -> None:
        super().__init__()
        self.plugins = tuple(plugins)
        assembly = Assembly(self.plugins)
        self.name, self.prefabs, self.systems = name, assembly.prefabs, assembly.systems
        self._hooks, self._adapters = assembly.hooks, assembly.adapters
        self._copiers: dict[str | None, list[tuple[type, Callable[[], object]]]] = {None: []}  # by prefab
        self._adapted = {kind for adapter in assembly.adapters for kind in adapter.kinds}
        self._hooked = {kind for hook in assembly.hooks for kind in hook.kinds}
        self._next_entity = 1
        self._kinds: set[type] = set()  # every kind of component or resource so far
        self._set_holders: list[type] = []  # those of them whose fields may hold a set
        self._resources = Resources()
        self._dispatcher = Dispatcher(assembly.handlers, self.systems)
        processors = [
            SystemProcessor(system, turn, self._members(system.needs) if system.needs else None, self._dispatcher)
            for turn, system in enumerate(self.systems)
        ]
        self._processors = Processors(processors, self._esper.add_processor, self._dispatcher)
        for resource in (Clock(), *assembly.resources):
            self.set(resource)
        self._register(assembly.kinds)
        self.reseed(seed)

    # Entities

    def spawn(self, *parts: object) -> Entity:
        """A new entity from components. A prefab's name may come first: the rest then replace its own."""
        prefab, parts = (parts[0], parts[1:]) if parts and isinstance(parts[0], str) else (None, parts)
        given = {part.__class__: admit(part) for part in parts}
        components = {kind: given.get(kind) or copy() for kind, copy in self._prefab_copiers(prefab)} | given
        entity = Entity(self._next_entity)
        self._adapt(components, components, given)
        self._next_entity += 1
        self._create(entity, components)
        self._run_hooks(entity, components, given)
        return entity

    @property
    def spawned(self) -> int:
        """How many entities there have ever been."""
        return self._next_entity - 1

    def _prefab_copiers(self, name: str | None) -> list[tuple[type, Callable[[], object]]]:
        if name not in self._copiers:
            if name not in self.prefabs:
                raise unknown("prefab", name, self.prefabs)
            self._copiers[name] = [(kind, cloner(part)) for kind, part in self.prefabs[name].items()]
        return self._copiers[name]

    def despawn(self, entity: Entity) -> None:
        """Safe at any time, and twice. The running system and its handlers can still read what it had."""
        if self.alive(require_entity(entity)):
            self._kill(entity)
            self._dispatcher.settle(self)

    def add(self, entity: Entity, *components: object) -> None:
        """Gives an entity components, in place of any of the same kinds. A despawned one is left alone."""
        if not self.alive(require_entity(entity)):
            return
        given = {component.__class__: admit(component) for component in components}
        changed: Collection[type] = given
        if self._adapted.isdisjoint(given) and self._indexes.archetype(entity).issuperset(given):
            for kind, component in given.items():
                self._replace(entity, kind, component)
        else:
            changed = self._change(entity, self._components_of(entity) | given, given, given)
        self._run_hooks(entity, changed, given)

    def remove(self, entity: Entity, kind: type) -> None:
        if self.alive(require_entity(entity)) and self.has(entity, kind):
            del (components := self._components_of(entity))[kind]
            self._run_hooks(entity, self._change(entity, components, [kind], [kind]), ())

    def _change(
        self, entity: Entity, components: Components, changed: Collection[type], named: Collection[type]
    ) -> set[type]:
        """Adapts and stores what the entity now has, and returns all the kinds that this changes."""
        changed = self._adapt(components, changed, named).union(changed)
        self._write(entity, components, changed)
        return changed

    def _adapt(self, components: Components, changed: Collection[type], named: Collection[type]) -> set[type]:
        """Returns the kinds that the adapters have replaced."""
        replaced: set[type] = set()
        for adapter in self._adapters:
            if not adapter.kinds.isdisjoint(changed) and (derived := adapter.run(self, components, named)):
                components.update(derived)
                replaced.update(derived)
        self._register(components)
        return replaced

    def _register(self, kinds: Collection[type]) -> None:
        if not self._kinds.issuperset(kinds):
            self._kinds |= (new := set(kinds) - self._kinds)
            self._set_holders += filter(may_hold_sets, new)
            self._processors.admit(self._kinds)

    def _run_hooks(self, entity: Entity, changed: Collection[type], given: Collection[type]) -> None:
        if not self._hooked.isdisjoint(changed):
            hooks = [hook for hook in self._hooks if not hook.kinds.isdisjoint(changed)]
            self._dispatcher.run_hooks(self, hooks, entity, list(given))

    # Resources and randomness

    def cached(self, work_out: Callable[["World"], A]) -> A:
        """`work_out(world)`, worked out once. It may hold indexes, and must not depend on state."""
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

    def reseed(self, seed: int) -> None:
        """Starts every stream afresh."""
        self._seed = seed
        self._dice: dict[str, RandomStream] = {}

    # Events and ticks

    @property
    def events(self) -> list[object]:
        """Those delivered since the latest tick began."""
        return self._dispatcher.delivered

    def send(self, event: object) -> None:
        """Queues an event for when the running system returns. Between ticks it is delivered at once."""
        self._dispatcher.send(self, event)

    def deliver(self) -> None:
        """Runs the handlers of the queued events now, and of the events that those send."""
        self._dispatcher.deliver(self)

    def as_one_step(self) -> AbstractContextManager[None]:
        """Even between ticks, what is sent or despawned inside waits for the end, as it does in a system."""
        return self._dispatcher.one_step(self)

    def handlers(self, event: type) -> Sequence[Handler]:
        return self._dispatcher.handlers.get(event, ())

    def notify(self, handlers: Sequence[Handler], events: Iterable[A], still_holds: Callable[[A], bool]) -> None:
        """From a system: gives each event to just these handlers, at once, and keeps it out of `events`.

        It stops if one of them ends the stage. Once one has despawned or removed anything, it asks `still_holds`.
        """
        self._dispatcher.notify(self, handlers, events, still_holds)

    def tick(self) -> None:
        """Runs each system that is due, by phase and then in the order of declaration."""
        if self._processors.overdue:
            self._processors.admit(self._kinds)
        for kind in self._set_holders:
            if kind in self._resources.own:
                sort_sets(self[kind])
            for _, (owner,) in self._query((kind,)).rows.values():
                sort_sets(owner)
        try:
            self._dispatcher.run_tick(self, self._esper.process)
        except SYMPTOMS as error:
            self.explain(error)
            raise

    def time_systems(self, stopwatch: Stopwatch) -> None:
        """From now on each system runs inside the stopwatch, with its handlers: for an inspector."""
        for processor in self._processors.every:
            processor.time_with(stopwatch)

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
            entities = {entity: self._copy_of(entity).parts for entity in self.entities()}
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
        )

    def restore(self, snapshot: Snapshot) -> None:
        """Replaces only what differs, so the indexes stay."""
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
        for entity in self.entities():
            if afresh or entity not in snapshot.entities:
                self._kill(entity)
        self.clear_dead()
        for entity, saved in snapshot.entities.items():
            if not (entity in self._copies and self._copies[entity].put_back(saved)):
                self._restore_entity(entity, saved)
        self._next_entity, self._seed = snapshot.next_entity, snapshot.seed
        self._dice = {name: RandomStream(snapshot.seed, name, rolls) for name, rolls in snapshot.rolls.items()}
        self._dispatcher.clock, self._dispatcher.delivered = self[Clock], []

    def _restore_entity(self, entity: Entity, saved: Clones) -> None:
        live = self.components(entity)
        if [each.__class__ for each in live] != list(map(type, saved)) or not self.alive(entity):
            if self.alive(entity):
                self._kill(entity)
                self.clear_dead()
            self._adapt(components := {type(each): clone(each) for each in saved}, components, ())
            self._create(entity, components)
        elif differing := {
            type(each): clone(each) for now, each in zip(live, saved, strict=True) if not is_untouched(now, each)
        }:
            self._change(entity, self._components_of(entity) | differing, differing, ())

    def checksum(self) -> str:
        """A fingerprint of all state, equal in any process and on any Python."""
        rolls = sorted((name, dice.rolls) for name, dice in self._dice.items() if dice.rolls)
        try:
            entities: dict[int, bytes] = {entity: self._copy_of(entity).encoded for entity in self.entities()}
            return checksum(entities, self.resources(), self._next_entity, self._seed, rolls)
        except (*SYMPTOMS, PlayfieldError, RecursionError):
            self.snapshot()  # which names the field
            raise
