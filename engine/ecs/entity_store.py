"""Spawning, changing and despawning entities, with the adapters and hooks that plugins put on those."""

from collections.abc import Callable, Collection, Iterable, Mapping

from engine.ecs.assembly import Assembly
from engine.ecs.copies import Clones
from engine.ecs.events import Dispatcher
from engine.ecs.hierarchy import Children
from engine.ecs.index import Entity
from engine.ecs.queries import IndexedStore
from engine.ecs.rules import Components
from engine.ecs.schedule import InOverlay
from engine.ecs.scheduler import Scheduler
from engine.ecs.set_fields import may_hold_sets
from engine.ecs.snapshot import Dormant
from engine.ecs.state import clone, cloner, is_untouched
from engine.ecs.store import require_entity
from engine.ecs.validation import admit
from engine.errors import unknown


class EntityStore(IndexedStore):
    """Stores a copy of each component that is passed in, so no two entities ever share one."""

    def __init__(self, assembly: Assembly) -> None:
        super().__init__()
        self.prefabs, self.systems = assembly.prefabs, assembly.systems
        self.dormant: Mapping[str, Dormant] = {}  # replaced and never changed, so snapshots can share it
        self._hooks, self._adapters = assembly.hooks, assembly.adapters
        self._copiers: dict[str | None, list[tuple[type, Callable[[], object]]]] = {None: []}  # by prefab
        self._adapted = {kind for adapter in assembly.adapters for kind in adapter.kinds}
        self._hooked = {kind for hook in assembly.hooks for kind in hook.kinds}
        self._next_entity = 1
        self._kinds: set[type] = set()  # every kind of component or resource that the world has met
        self._set_holders: list[type] = []  # the kinds whose fields may hold a set
        self._children = self.index(Children).of
        self._dispatcher = Dispatcher(assembly.handlers, self.systems)
        self._scheduler = Scheduler(self.systems, self._members, self._dispatcher)

    def spawn(self, *parts: object) -> Entity:
        """A new entity from components. A prefab's name may come first: the rest then replace its own."""
        prefab, parts = (parts[0], parts[1:]) if parts and isinstance(parts[0], str) else (None, parts)
        given = {part.__class__: admit(part) for part in parts}
        components = {kind: given.get(kind) or copy() for kind, copy in self._prefab_copiers(prefab)} | given
        if self._dispatcher.clock.overlays and (depth := self._dispatcher.spawn_depth):
            components.setdefault(InOverlay, InOverlay(depth))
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
        """Safe at any time, and twice. The running system and its handlers can still read its components."""
        if self.alive(require_entity(entity)):
            family = [entity]
            for each in family:
                self._kill(each)
                family += self._children.get(each, ())
            self._dispatcher.settle(self)

    def add(self, entity: Entity, *components: object) -> None:
        """Gives an entity components, in place of any of the same kinds. A despawned entity is left alone."""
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
        """Adapts and stores the entity's new set of components. Returns every kind that changed."""
        changed = self._adapt(components, changed, named).union(changed)
        self._write(entity, components, changed)
        return changed

    def _adapt(self, components: Components, changed: Collection[type], named: Collection[type]) -> set[type]:
        """Runs the adapters, and returns the kinds of the components that they have replaced."""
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
            self._scheduler.admit(self._kinds)

    def _run_hooks(self, entity: Entity, changed: Collection[type], given: Collection[type]) -> None:
        if not self._hooked.isdisjoint(changed):
            hooks = [hook for hook in self._hooks if not hook.kinds.isdisjoint(changed)]
            self._dispatcher.run_hooks(self, hooks, entity, list(given))

    # Entities that wait outside the world

    def put_away(self, name: str, entities: Iterable[Entity]) -> None:
        """Takes entities out of the world, as they are, until `bring_back`. Meanwhile they cost a tick nothing."""
        group = Dormant({entity: self._copies.of(entity).parts for entity in entities})
        self.dormant = {**self.dormant, name: group}
        for entity in group.entities:
            self._kill(entity)
        self.clear_dead()

    def bring_back(self, name: str) -> None:
        """The entities return under their old numbers. As in a restore, no hook runs."""
        for entity, saved in self.dormant[name].entities.items():
            self._restore_entity(entity, saved)
        self.dormant = {other: group for other, group in self.dormant.items() if other != name}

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
