"""Indexes: caches beside the store, which are brought up to date one change at a time."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Set
from typing import Any, Generic, NamedTuple, NewType, TypeVarTuple

from engine.ecs.rules import Components

Entity = NewType("Entity", int)
Kinds = tuple[type, ...]
Parts = TypeVarTuple("Parts")


class Index(ABC):
    """Follows the entities that have all of `kinds` and none of `without`.

    It is never state. A restore tells it of entities in any order, so no result may depend on the order of its calls.
    An index does not hear when a field is assigned, so it keeps components, and only those fields that cannot change.
    """

    kinds: Kinds
    without: Kinds = ()
    optional: Kinds = ()  # given after `kinds`, as None where the entity has none

    @abstractmethod
    def enter(self, entity: Entity, components: tuple[Any, ...]) -> None:
        """Called when an entity joins the index, and again when one of its indexed components is replaced."""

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
        self.order: list[Entity] = []  # emptied by a change, and sorted again when next needed
        self._newest, self._in_order = 0, True  # rows mostly come in spawn order, and then need no sorting

    def enter(self, entity: Entity, components: tuple[Any, ...]) -> None:
        if entity not in self.rows:
            self.order = []
            if entity > self._newest:
                self._newest = entity
            else:
                self._in_order = False
        self.rows[entity] = entity, components

    def leave(self, entity: Entity) -> None:
        del self.rows[entity]
        self.order = []

    def sort(self) -> list[Entity]:
        self.order = list(self.sorted_rows())
        return self.order

    def sorted_rows(self) -> dict[Entity, tuple[Entity, tuple[Any, ...]]]:
        """The rows themselves, for a loop that only reads."""
        for entity in () if self._in_order else sorted(self.rows):
            self.rows[entity] = self.rows.pop(entity)
        self._in_order = True
        return self.rows


class _Archetype(NamedTuple):
    """What all entities with the same kinds of component share."""

    kinds: frozenset[type]
    holders: dict[Index, Kinds]  # the indexes that hold such entities, oldest first, each with its kinds
    watchers: dict[type, list[tuple[Index, Kinds]]]  # for each kind, the indexes that read it; filled on first use


class Indexes:
    """Tells each index of the changes that concern it."""

    def __init__(self) -> None:
        self._all: dict[Index, Kinds] = {}
        self._archetypes: dict[frozenset[type], _Archetype] = {}
        self.living: dict[Entity, _Archetype] = {}

    def archetype(self, entity: Entity) -> frozenset[type]:
        return self.living[entity].kinds

    def attach(self, index: Index, components_of: Callable[[Entity], Components]) -> None:
        self._all[index] = watched = index.kinds + index.optional
        fitting = [archetype for archetype in self._archetypes.values() if _fits(archetype.kinds, index)]
        for archetype in fitting:
            archetype.holders[index] = watched
            archetype.watchers.clear()
        for entity, archetype in self.living.items() if fitting else ():
            if index in archetype.holders:
                index.enter(entity, tuple(map(components_of(entity).get, watched)))

    def update(self, entity: Entity, kinds: frozenset[type], read: Callable[[type], Any], changed: Set[type]) -> None:
        """The entity is new, or has gained or lost a kind, and now has `kinds`."""
        if (now := self._archetypes.get(kinds)) is None:
            holders = {index: watched for index, watched in self._all.items() if _fits(kinds, index)}
            now = self._archetypes[kinds] = _Archetype(kinds, holders, {})
        before = self.living[entity].holders if entity in self.living else {}
        self.living[entity] = now
        for index in before:
            if index not in now.holders:
                index.leave(entity)
        for index, watched in now.holders.items():
            if index not in before or not changed.isdisjoint(watched):
                index.enter(entity, tuple(map(read, watched)))

    def refresh(self, entity: Entity, read: Callable[[type], Any], kind: type) -> None:
        """One of the entity's components has been replaced by another of its kind."""
        _, holders, watchers = self.living[entity]
        if kind not in watchers:
            watchers[kind] = [(index, watched) for index, watched in holders.items() if kind in watched]
        for index, watched in watchers[kind]:
            index.enter(entity, tuple(map(read, watched)))

    def drop(self, entity: Entity) -> None:
        for index in self.living.pop(entity).holders:
            index.leave(entity)


def _fits(kinds: frozenset[type], index: Index) -> bool:
    return kinds.issuperset(index.kinds) and kinds.isdisjoint(index.without)
