"""The world: all the state of a game, and the only way to reach it."""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, TypeVar, cast, overload

from engine.ecs.assembly import Assembly
from engine.ecs.dice import Dice
from engine.ecs.dispatch import Dispatcher, Meeting, Stopwatch, runner
from engine.ecs.index import Entity, Index, Query
from engine.ecs.plugin import Plugin
from engine.ecs.resources import Resources
from engine.ecs.schedule import Clock
from engine.ecs.snapshot import Snapshot, clone
from engine.ecs.store import Store
from engine.errors import PlayfieldError, unknown

A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")
D = TypeVar("D")
E = TypeVar("E")
AnIndex = TypeVar("AnIndex", bound=Index)
Kinds = tuple[type, ...]
Rows = Iterator[tuple[Entity, A]]

_NO_ROWS: Iterator[Any] = iter(())


class World:
    """Entities, resources, events and randomness, run by a list of plugins.

    It keeps copies of the components that it is given, so no two entities ever share one. A component's kind is
    its `__class__` and not its `type()`, which lets a subclass stand in for it, as a Static thing's read-only ones do.
    """

    # Systems ask for resources more than for anything else. As a slot, `world[Kind]` runs no Python at all.
    __slots__ = ("__dict__", "__getitem__", "__weakref__")

    def __init__(self, plugins: Iterable[Plugin] = (), *, seed: int = 0) -> None:
        assembly = Assembly(plugins)
        self.prefabs = assembly.prefabs
        self.systems = [system for _, system in assembly.systems]
        self.events: list[object] = []  # those delivered since the latest tick began
        self._schedule = assembly.systems
        self._store = Store((runner(plugin, system), system.needs) for plugin, system in assembly.systems)
        self._dispatcher = Dispatcher(assembly.handlers, self._store)
        self._columns, self._living = self._store.columns, self._store.living
        self._next_entity = 1
        self._indexes: dict[Hashable, Any] = {}
        self._queries: dict[Hashable, Query] = {}  # the same again, one lookup away
        self._hooks = assembly.hooks
        self._changing: dict[Entity, set[type]] = {}  # those whose hooks are running, and what has changed
        self._take_resources(clone({Clock: Clock(), **assembly.resources}))
        self.reseed(seed)

    # Entities

    def spawn(self, *parts: object) -> Entity:
        """A new entity from components. A prefab's name may come first: the rest then replace its own."""
        inherited: tuple[object, ...] = ()
        if parts and isinstance(name := parts[0], str):
            if name not in self.prefabs:
                raise unknown("prefab", name, self.prefabs)
            inherited, parts = self.prefabs[name], parts[1:]
        components = [clone(each) for each in {each.__class__: each for each in inherited + parts}.values()]
        entity = Entity(self._next_entity)
        self._next_entity += 1
        self._store.create(entity, components)
        self._changed(entity, self._store.shapes[entity], given=[each.__class__ for each in parts])
        return entity

    def despawn(self, entity: Entity) -> None:
        """Safe at any time, and twice. The running system and its handlers can still read what it had."""
        if entity in self._living:
            self._dispatcher.despawn(entity)

    def alive(self, entity: Entity | None) -> bool:
        return entity in self._living

    def entities(self) -> list[Entity]:
        return list(self._living)

    def components(self, entity: Entity) -> tuple[object, ...]:
        return self._store.components(entity)

    def add(self, entity: Entity, *components: object) -> None:
        """Gives an entity components, in place of any of the same kinds. A despawned one is left alone."""
        if entity in self._living:
            for component in components:
                self._store.put(entity, clone(component))
            kinds = [component.__class__ for component in components]
            self._changed(entity, kinds, given=kinds)

    def remove(self, entity: Entity, kind: type) -> None:
        if self.alive(entity) and self.has(entity, kind):
            self._store.take(entity, kind)
            self._changed(entity, [kind], given=())

    def has(self, entity: Entity, kind: type) -> bool:
        return entity in self._columns[kind]

    def maybe(self, entity: Entity, kind: type[A]) -> A | None:
        return self._columns[kind].get(entity)

    def get(self, entity: Entity, kind: type[A]) -> A:
        try:
            return self._columns[kind][entity]  # type: ignore[no-any-return]
        except KeyError:
            cause = f"has no {kind.__name__}" if self.alive(entity) else "does not exist"
            raise PlayfieldError(f"Entity {entity} {cause}.") from None

    def _changed(self, entity: Entity, kinds: Collection[type], given: Collection[type]) -> None:
        """Runs the hooks, and then tells the indexes once, however many more changes the hooks have made."""
        outermost = entity not in self._changing
        self._changing.setdefault(entity, set()).update(kinds)
        try:
            for hook in self._hooks:
                if not hook.kinds.isdisjoint(kinds):
                    hook.run(self, entity, given)
        finally:
            if outermost and (changed := self._changing.pop(entity)) and entity in self._living:
                self._store.reindex(entity, changed)

    # Queries

    @overload
    def query(self, a: type[A], /, *, without: Kinds = ()) -> Rows[tuple[A]]: ...
    @overload
    def query(self, a: type[A], b: type[B], /, *, without: Kinds = ()) -> Rows[tuple[A, B]]: ...
    @overload
    def query(self, a: type[A], b: type[B], c: type[C], /, *, without: Kinds = ()) -> Rows[tuple[A, B, C]]: ...
    @overload
    def query(
        self, a: type[A], b: type[B], c: type[C], d: type[D], /, *, without: Kinds = ()
    ) -> Rows[tuple[A, B, C, D]]: ...
    @overload
    def query(
        self, a: type[A], b: type[B], c: type[C], d: type[D], e: type[E], /, *, without: Kinds = ()
    ) -> Rows[tuple[A, B, C, D, E]]: ...
    def query(self, *kinds: type, without: Kinds = ()) -> Rows[tuple[Any, ...]]:
        """Each entity with all of `kinds`, in spawn order. A loop does not meet what it spawns or despawns."""
        query = self._queries.get((kinds, without) if without else kinds) or self._query(kinds, without)
        # Each row is looked up when its turn comes, so a loop never meets what it has despawned.
        return filter(None, map(query.row_of, query.order or query.fix_order())) if query.rows else _NO_ROWS

    def count(self, *kinds: type) -> int:
        return len((self._queries.get(kinds) or self._query(kinds)).rows)

    def first(self, *kinds: type) -> Entity | None:
        """The oldest entity with all of `kinds`, if there is one."""
        return next(iter(self._query(kinds).sorted()), None)

    def single(self, trait: type, kind: type[A]) -> A:
        """The `kind` of the one entity with `trait`, or of the oldest if there are several."""
        for _, (_, component) in self._query((trait, kind)).sorted().values():
            return cast(A, component)
        raise PlayfieldError(f"No entity has both {trait.__name__} and {kind.__name__}.")

    def _query(self, kinds: Kinds, without: Kinds = ()) -> Query:
        query = self._queries[(kinds, without) if without else kinds] = self.index(Query, kinds, without)
        return query

    def index(self, build: Callable[..., AnIndex], *arguments: object) -> AnIndex:
        """This world's `build(*arguments)`, filled on first use and kept up to date from then on."""
        key = (build, arguments) if arguments else build
        index: AnIndex | None = self._indexes.get(key)
        if index is None:
            index = self._indexes[key] = build(*arguments)
            self._store.attach(index)
        return index

    def derived(self, work_out: Callable[["World"], A]) -> A:
        """`work_out(world)`, kept for as long as the indexes are, so it may hold those. It must not depend on state."""
        try:
            kept: A = self._indexes[work_out]
        except KeyError:
            kept = self._indexes[work_out] = work_out(self)
        return kept

    # Resources and randomness

    if TYPE_CHECKING:  # at run time it is the slot

        def __getitem__(self, kind: type[A]) -> A:
            """The resource of this type, or else of a subclass."""

    def set(self, resource: object) -> None:
        self._take_resources(self._resources.own | {type(resource): clone(resource)})

    def _take_resources(self, own: dict[type, Any]) -> None:
        self._resources = Resources(own)
        self.__getitem__ = self._resources.__getitem__  # type: ignore[method-assign]
        self._dispatcher.clock = self[Clock]

    @property
    def random(self) -> Dice:
        """The running plugin's own stream, so that one creature's rolls never change another's."""
        name = self._dispatcher.running or ""
        if name not in self._dice:
            self._dice[name] = Dice(self._seed, name)
        return self._dice[name]

    def reseed(self, seed: int) -> None:
        """Starts every stream afresh."""
        self._seed = seed
        self._dice: dict[str, Dice] = {}

    # Events and ticks

    def send(self, event: object) -> None:
        """Queues an event for when the running system returns. Between ticks it is delivered at once."""
        self._dispatcher.send(self, event)

    def deliver(self) -> None:
        """Runs the handlers of the queued events now, and of the events that those send."""
        self._dispatcher.deliver(self)

    def announce(self, events: Iterable[Meeting], *, alike: bool = False) -> None:
        """From a system: delivers a flood of events at once, and keeps them out of `events`.

        It leaves out what an earlier one has overtaken, by despawning one of the two or by ending the stage.
        `alike` promises that there are some, and that as things stand all concern the same handlers.
        """
        self._dispatcher.announce(self, iter(events), alike)

    def listeners(self, event: type) -> Collection[Kinds]:
        """The traits that this event's handlers ask for."""
        handlers = self._dispatcher.handlers.get(event, ())
        return {tuple(trait for _, trait in handler.subjects) for _, handler in handlers}

    def tick(self) -> None:
        """Runs each system that is due, by phase and then in the order of declaration."""
        dispatcher = self._dispatcher
        dispatcher.clock.tick += 1
        dispatcher.clock.ticks_in_stage += 1
        self.events = []
        try:
            self._store.process(self, dispatcher)
        finally:
            dispatcher.tidy()

    def time_systems(self, stopwatch: Stopwatch) -> None:
        """From now on each system runs inside the stopwatch, with its handlers: for an inspector."""
        self._store.replace_systems(runner(plugin, system, stopwatch) for plugin, system in self._schedule)

    # State

    def snapshot(self) -> Snapshot:
        return Snapshot(
            entities={entity: list(map(clone, self._store.components(entity))) for entity in self._living},
            next_entity=self._next_entity,
            resources=clone(self._resources.own),
            seed=self._seed,
            rolls={name: dice.rolls for name, dice in self._dice.items() if dice.rolls},
        )

    def restore(self, snapshot: Snapshot) -> None:
        if not isinstance(snapshot, Snapshot):
            raise PlayfieldError(f"Only what snapshot() returned can be restored, not a {type(snapshot).__name__}.")
        self._store.clear()
        self._indexes.clear()
        self._queries.clear()
        hooks = [hook for hook in self._hooks if hook.on_restore]
        for entity, components in snapshot.entities.items():
            self._store.create(entity, clone(components))
            self._store.reindex(entity)
            for hook in hooks:
                if not hook.kinds.isdisjoint(map(type, components)):
                    hook.run(self, entity, ())
        self._next_entity = snapshot.next_entity
        self._take_resources(clone(snapshot.resources))
        self._seed = snapshot.seed
        self._dice = {name: Dice(snapshot.seed, name, rolls) for name, rolls in snapshot.rolls.items()}
        self.events = []

    def checksum(self) -> str:
        """A fingerprint of all state, equal in any process and on any Python."""
        return self.snapshot().checksum()
