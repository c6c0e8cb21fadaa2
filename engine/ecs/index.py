"""Views of a world that are kept up to date one change at a time."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any, Generic, NewType, TypeVarTuple

Entity = NewType("Entity", int)
Parts = TypeVarTuple("Parts")
Row = tuple[Entity, tuple[Any, ...]]


class Index(ABC):
    """Follows the entities that have all of `kinds` and none of `without`.

    An index is derived from the world and is never state: a restore drops it, and it is built again on demand.
    """

    kinds: tuple[type, ...]
    without: tuple[type, ...] = ()
    optional: tuple[type, ...] = ()  # given after `kinds`, as None where the entity has none

    @abstractmethod
    def enter(self, entity: Entity, components: tuple[Any, ...]) -> None:
        """The entity now belongs here, or belonged already and had one of these components replaced."""

    @abstractmethod
    def leave(self, entity: Entity) -> None:
        """The entity no longer belongs here."""


class Group(Index, Generic[*Parts]):
    """The components alone, in no set order: quicker than a query, for a loop that only reads and assigns.

    If a member comes or goes during the loop, it raises.
    """

    def __init__(self) -> None:
        self._members: dict[Entity, Any] = {}
        self.members: Iterable[tuple[*Parts]] = self._members.values()

    def enter(self, entity: Entity, components: tuple[Any, ...]) -> None:
        self._members[entity] = components

    def leave(self, entity: Entity) -> None:
        del self._members[entity]


class Query(Index):
    """The matching entities with their components, in spawn order."""

    def __init__(self, kinds: tuple[type, ...], without: tuple[type, ...]) -> None:
        self.kinds, self.without = kinds, without
        self.rows: dict[Entity, Row] = {}
        self.row_of = self.rows.get  # bound once, and not for each loop
        self.order: tuple[Entity, ...] = ()  # empty until it is next asked for
        self._newest = 0
        self._in_order = True

    def enter(self, entity: Entity, components: tuple[Any, ...]) -> None:
        if entity not in self.rows:
            if entity > self._newest:
                self._newest = entity
            else:
                self._in_order = False
            self.order = ()
        self.rows[entity] = (entity, components)

    def leave(self, entity: Entity) -> None:
        del self.rows[entity]
        self.order = ()

    def fix_order(self) -> tuple[Entity, ...]:
        self.order = tuple(self.sorted())
        return self.order

    def sorted(self) -> dict[Entity, Row]:
        if not self._in_order:
            for entity in sorted(self.rows):
                self.rows[entity] = self.rows.pop(entity)
            self._in_order = True
        return self.rows
