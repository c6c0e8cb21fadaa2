"""Indexes: caches beside the store, which are brought up to date one change at a time."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator
from typing import Any, Generic, NewType, TypeVarTuple

from engine.ecs.rules import Components

Entity = NewType("Entity", int)
Kinds = tuple[type, ...]
Archetype = frozenset[type]  # the kinds of component that an entity has
Parts = TypeVarTuple("Parts")


class Index(ABC):
    """Follows the entities that have all of `kinds` and none of `without`.

    It is never state. A restore tells it of entities in any order, so no result may depend on the order of its calls.
    """

    kinds: Kinds
    without: Kinds = ()
    optional: Kinds = ()  # given after `kinds`, as None where the entity has none

    @abstractmethod
    def enter(self, entity: Entity, components: tuple[Any, ...]) -> None:
        """The entity now belongs here, or belonged already and had one of these components replaced."""

    @abstractmethod
    def leave(self, entity: Entity) -> None:
        """The entity no longer belongs here."""


class Group(Index, Generic[*Parts]):
    """The components alone, in no set order: for a loop that only reads and assigns, and spawns nothing."""

    def __init__(self) -> None:
        self.members: dict[Entity, tuple[*Parts]] = {}

    def enter(self, entity: Entity, components: Any) -> None:
        self.members[entity] = components

    def leave(self, entity: Entity) -> None:
        del self.members[entity]


class Query(Index):
    """The matching entities with their components, in spawn order."""

    def __init__(self, kinds: Kinds, without: Kinds) -> None:
        self.kinds, self.without = kinds, without
        self.rows: dict[Entity, tuple[Entity, tuple[Any, ...]]] = {}
        self._order: list[Entity] | None = None  # sorted when it is next needed

    def enter(self, entity: Entity, components: tuple[Any, ...]) -> None:
        if entity not in self.rows:
            self._order = None
        self.rows[entity] = entity, components

    def leave(self, entity: Entity) -> None:
        del self.rows[entity]
        self._order = None

    def in_order(self) -> Iterator[Any]:
        """Each row is looked up when its turn comes, so a loop never meets what it has despawned."""
        if self._order is None:
            self._order = sorted(self.rows)
        return filter(None, map(self.rows.get, self._order))


class Indexes:
    """Tells each index of the changes that concern it. Which ones hold an entity depends only on its archetype."""

    def __init__(self) -> None:
        self._watched: dict[Index, Kinds] = {}  # each with the kinds that it is given
        self._by_archetype: dict[Archetype, list[Index]] = {}
        self._holding: dict[
            Entity, list[Index]
        ] = {}  # the very lists above, so that a new index joins them all at once

    def attach(self, index: Index, components_of: Callable[[Entity], Components]) -> None:
        self._watched[index] = watched = index.kinds + index.optional
        fitting = [holders for archetype, holders in self._by_archetype.items() if _fits(archetype, index)]
        for holders in fitting:
            holders.append(index)
        for entity, holders in self._holding.items() if fitting else ():
            if index in holders:
                index.enter(entity, tuple(map(components_of(entity).get, watched)))

    def update(self, entity: Entity, components: Components, changed: Collection[type]) -> None:
        archetype, before = frozenset(components), self._holding.get(entity, [])
        if archetype not in self._by_archetype:
            self._by_archetype[archetype] = [index for index in self._watched if _fits(archetype, index)]
        now = self._holding[entity] = self._by_archetype[archetype]
        for index in before:
            if index not in now:
                index.leave(entity)
        for index in now:
            watched = self._watched[index]
            if index not in before or any(map(watched.__contains__, changed)):
                index.enter(entity, tuple(map(components.get, watched)))

    def drop(self, entity: Entity) -> None:
        for index in self._holding.pop(entity):
            index.leave(entity)


def _fits(archetype: Archetype, index: Index) -> bool:
    return archetype.issuperset(index.kinds) and archetype.isdisjoint(index.without)
