"""One esper world behind stable ids. This is the only module that calls esper."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import count
from typing import Any, TypeVar
from weakref import WeakValueDictionary, finalize

import esper

from engine.ecs.index import Entity, Index

C = TypeVar("C")

_serials = count(1)
_stores: WeakValueDictionary[str, "Store"] = WeakValueDictionary()


class _Processor(esper.Processor):
    """Is handed its world on each tick. If it held the world, esper would keep that alive for ever."""

    def __init__(self, run: Callable[[Any], None]) -> None:
        self._run = run

    def process(self, world: object) -> None:
        self._run(world)


class Store:
    """Components by entity, and the indexes over them.

    esper keeps its current world in a module global, so each call first makes this one current.
    It cannot create an entity with a chosen id either, so ours are mapped to its own.
    """

    def __init__(self, systems: Iterable[Callable[[Any], None]]) -> None:
        self._name = f"playfield-{next(_serials)}"
        _stores[self._name] = self
        finalize(self, _delete_world, self._name).atexit = False  # or it would be gone before a user's exit hook
        self.living: dict[Entity, None] = {}  # a set that keeps spawn order
        self._handles: dict[Entity, int] = {}
        self._dead: list[Entity] = []
        self._indexes: defaultdict[type, list[Index]] = defaultdict(list)
        self._switch()
        for system in systems:
            esper.add_processor(_Processor(system))

    def _switch(self) -> None:
        if esper.current_world != self._name:
            outgoing = _stores.get(esper.current_world)  # held, or its finalizer could run in mid-switch
            esper.switch_world(self._name)
            del outgoing

    def process(self, world: object) -> None:
        self._switch()
        esper.process(world)

    def create(self, entity: Entity, components: Iterable[object]) -> None:
        self._switch()
        self._handles[entity] = esper.create_entity(*components)
        self.living[entity] = None

    def put(self, entity: Entity, component: object) -> None:
        self._switch()
        esper.add_component(self._handles[entity], component)

    def take(self, entity: Entity, kind: type) -> None:
        self._switch()
        esper.try_remove_component(self._handles[entity], kind)

    def get(self, entity: Entity, kind: type[C]) -> C | None:
        self._switch()
        return esper.try_component(self._handles.get(entity, 0), kind)  # esper's ids start at 1

    def components(self, entity: Entity) -> tuple[object, ...]:
        self._switch()
        return esper.components_for_entity(self._handles[entity]) if entity in self._handles else ()

    def kill(self, entity: Entity) -> None:
        """Takes an entity out of every index. Its components can be read until `bury`."""
        del self.living[entity]
        self._dead.append(entity)
        for index in self._watching(component.__class__ for component in self.components(entity)):
            index.leave(entity)

    def bury(self) -> None:
        while self._dead:
            self._switch()
            esper.delete_entity(self._handles.pop(self._dead.pop()), immediate=True)

    def clear(self) -> None:
        """Forgets every entity and index."""
        self._switch()
        esper.clear_database()
        for collection in (self.living, self._handles, self._dead, self._indexes):
            collection.clear()

    def attach(self, index: Index) -> None:
        for kind in {*index.kinds, *index.without}:
            self._indexes[kind].append(index)
        for entity in self.living:
            self._sort(entity, [index])

    def reindex(self, entity: Entity, changed: Iterable[type]) -> None:
        """Tells the indexes that watch the changed kinds, and so costs nothing for the others."""
        self._sort(entity, self._watching(changed))

    def _watching(self, kinds: Iterable[type]) -> set[Index]:
        return {index for kind in kinds for index in self._indexes[kind]}

    def _sort(self, entity: Entity, indexes: Iterable[Index]) -> None:
        has = {component.__class__: component for component in self.components(entity)}
        for index in indexes:
            if all(map(has.__contains__, index.kinds)) and has.keys().isdisjoint(index.without):
                index.enter(entity, tuple(map(has.__getitem__, index.kinds)))
            else:
                index.leave(entity)


def _delete_world(name: str) -> None:
    if esper.current_world == name:
        esper.switch_world("default")  # esper refuses to delete its current world
    esper.delete_world(name)
