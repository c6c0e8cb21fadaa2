"""One esper world behind stable ids. This is the only module that calls esper."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Set
from functools import cache, partial
from itertools import count
from operator import is_
from threading import RLock
from typing import Any, NoReturn, TypeVar
from weakref import WeakValueDictionary, finalize

import esper

from engine.ecs.index import Entity, Index
from engine.errors import PlayfieldError

C = TypeVar("C")
Shape = frozenset[type]  # the kinds of component that an entity has

_ASLEEP = is_  # a builtin that takes a system's two arguments and does nothing, sooner than a Python function can
_serials = count(1)
_esper = RLock()  # its current world is one global for all threads
_stores: WeakValueDictionary[str, "Store"] = WeakValueDictionary()


class _Processor(esper.Processor, Index):
    """Is handed its world on each tick. If it held the world, esper would keep that alive for ever.

    As an index it follows what its system needs, and sleeps while there is none.
    """

    process: Any  # the system itself, since a method in between would double the cost of a small one

    def __init__(self, run: Callable[..., None], needs: type | None) -> None:
        self.kinds = (needs,) if needs else ()
        if needs and issubclass(needs, Index):
            self.kinds, self.without = needs.kinds, needs.without
        self.present: set[Entity] = set()
        self.use(run)

    def use(self, run: Callable[..., None]) -> None:
        self._run = run
        self.process = run if self.present or not self.kinds else _ASLEEP

    def enter(self, entity: Entity, components: tuple[Any, ...]) -> None:
        self.present.add(entity)
        self.process = self._run

    def leave(self, entity: Entity) -> None:
        self.present.remove(entity)
        if not self.present:
            self.process = _ASLEEP


class Store:
    """Components by entity, and the indexes over them.

    esper keeps its current world in a module global, so each call first makes this one current.
    It cannot create an entity with a chosen id either, so ours are mapped to its own.
    Reads and indexes go to `columns`, since that switch and its lock would be most of their cost.
    """

    def __init__(self, systems: Iterable[tuple[Callable[..., None], type | None]]) -> None:
        self._name = f"playfield-{next(_serials)}"
        _stores[self._name] = self
        finalize(self, _delete_world, self._name).atexit = False  # or it would be gone before a user's exit hook
        self.living: dict[Entity, frozenset[Index]] = {}  # in spawn order, each with the indexes that hold it
        self.shapes: dict[Entity, Shape] = {}  # of the dead too, until they are buried
        self.columns: defaultdict[type, dict[Entity, Any]] = defaultdict(dict)  # the same objects as esper has
        self.dead: list[Entity] = []
        self.changes = 0  # goes up when an entity goes, or gains or loses a kind, which may alter who hears of it
        self._handles: dict[Entity, int] = {}
        self._indexes: dict[Index, tuple[type, ...]] = {}  # each with the kinds that it is given
        self._homes: dict[Shape, frozenset[Index]] = {}
        self._processors = [_Processor(*system) for system in systems]
        self.clear()
        for processor in self._processors:
            self._call(esper.add_processor, processor)

    def __reduce__(self) -> NoReturn:
        """A copy would have the same name, and so share its components with this one."""
        raise PlayfieldError(
            "A world cannot be pickled, or copied by itself. "
            "Use its snapshot() and restore(), or copy.deepcopy() its whole game or environment."
        )

    def _call(self, function: Callable[..., C], *arguments: object) -> C:
        with _esper:
            if esper.current_world != self._name:
                outgoing = _stores.get(esper.current_world)  # held, or its finalizer could run in mid-switch
                esper.switch_world(self._name)
                del outgoing
            return function(*arguments)

    def process(self, world: object, dispatcher: object) -> None:
        self._call(esper.process, world, dispatcher)

    def replace_systems(self, systems: Iterable[Callable[..., None]]) -> None:
        for processor, run in zip(self._processors, systems, strict=True):
            processor.use(run)

    def create(self, entity: Entity, components: Collection[object]) -> None:
        self._handles[entity] = self._call(esper.create_entity, *components)
        for component in components:
            self.columns[type(component)][entity] = component
        self.shapes[entity] = _shared(frozenset(map(type, components)))
        self.living[entity] = _NOWHERE

    def put(self, entity: Entity, component: object) -> None:
        self._call(esper.add_component, self._handles[entity], component)
        self.columns[type(component)][entity] = component
        if type(component) not in self.shapes[entity]:
            self.shapes[entity] = _shared(self.shapes[entity] | {type(component)})
            self.changes += 1

    def take(self, entity: Entity, kind: type) -> None:
        self._call(esper.try_remove_component, self._handles[entity], kind)
        del self.columns[kind][entity]
        self.shapes[entity] = _shared(self.shapes[entity] - {kind})
        self.changes += 1

    def components(self, entity: Entity) -> tuple[object, ...]:
        return self._call(esper.components_for_entity, self._handles[entity]) if entity in self._handles else ()

    def kill(self, entity: Entity) -> None:
        """Takes an entity out of every index. Its components can be read until `bury`."""
        self.dead.append(entity)
        self.changes += 1
        for index in self.living.pop(entity):
            index.leave(entity)

    def bury(self) -> None:
        while self.dead:
            for kind in self.shapes.pop(entity := self.dead.pop()):
                del self.columns[kind][entity]
            self._call(_delete_now, self._handles.pop(entity))

    def clear(self) -> None:
        """Forgets every entity and index."""
        self._call(esper.clear_database)
        for collection in (self.living, self.shapes, self.columns, self.dead, self._handles):
            collection.clear()
        self._indexes, self._homes = {}, {}
        self.changes += 1
        for processor in self._processors:
            for entity in list(processor.present):
                processor.leave(entity)
            if processor.kinds:
                self.attach(processor)

    def attach(self, index: Index) -> None:
        self._indexes[index] = index.kinds + index.optional
        fitting = {shape for shape in set(self.shapes.values()) if _fits(shape, index)}
        self._homes = {shape: homes | {index} if _fits(shape, index) else homes for shape, homes in self._homes.items()}
        for entity in [each for each in self.living if self.shapes[each] in fitting] if fitting else ():
            self.reindex(entity)

    def reindex(self, entity: Entity, changed: Set[type] = frozenset()) -> None:
        """Files an entity where it now belongs. An index that it neither enters, leaves nor changes pays nothing."""
        shape, old = self.shapes[entity], self.living[entity]
        if (homes := self._homes.get(shape)) is None:
            homes = self._homes[shape] = frozenset(index for index in self._indexes if _fits(shape, index))
        self.living[entity] = homes
        for index in old - homes if homes is not old else ():
            index.leave(entity)
        columns = self.columns
        for index in homes if changed else homes - old:
            kinds = self._indexes[index]
            if index not in old or not changed.isdisjoint(kinds):
                index.enter(entity, tuple([columns[kind].get(entity) for kind in kinds]))


_NOWHERE: frozenset[Index] = frozenset()
_delete_now = partial(esper.delete_entity, immediate=True)


@cache
def _shared(shape: Shape) -> Shape:
    """One object for all entities of a shape, which saves memory and makes it quick to look up."""
    return shape


def _fits(shape: Shape, index: Index) -> bool:
    return shape.issuperset(index.kinds) and shape.isdisjoint(index.without)


def _delete_world(name: str) -> None:
    with _esper:
        if esper.current_world == name:
            esper.switch_world("default")  # esper refuses to delete its current world
        esper.delete_world(name)
