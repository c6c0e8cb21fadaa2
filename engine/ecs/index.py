"""Views of a world that are kept up to date one change at a time."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any, NewType

Entity = NewType("Entity", int)
Row = tuple[Entity, tuple[Any, ...]]


class Index(ABC):
    """Follows the entities that have all of `kinds` and none of `without`.

    An index is derived from the world and is never state: a restore drops it, and it is built again on demand.
    """

    kinds: tuple[type, ...]
    without: tuple[type, ...] = ()

    @abstractmethod
    def enter(self, entity: Entity, components: tuple[Any, ...]) -> None:
        """The entity now belongs here, or belonged already and had one of these components replaced."""

    @abstractmethod
    def leave(self, entity: Entity) -> None:
        """The entity does not belong here, whether or not it did."""


class Query(Index):
    """The matching entities with their components, in spawn order."""

    def __init__(self, kinds: tuple[type, ...], without: tuple[type, ...]) -> None:
        self.kinds, self.without = kinds, without
        self._rows: dict[Entity, Row] = {}
        self._newest = 0
        self._in_order = True

    def enter(self, entity: Entity, components: tuple[Any, ...]) -> None:
        if entity > self._newest:
            self._newest = entity
        elif entity not in self._rows:
            self._in_order = False
        self._rows[entity] = (entity, components)

    def leave(self, entity: Entity) -> None:
        self._rows.pop(entity, None)

    def __len__(self) -> int:
        return len(self._rows)

    def __iter__(self) -> Iterator[Row]:
        rows = self._sorted()
        # Each row is looked up when its turn comes, so a loop never meets what it has despawned.
        return filter(None, map(rows.get, tuple(rows)))

    def first(self) -> Row | None:
        return next(iter(self._sorted().values()), None)

    def _sorted(self) -> dict[Entity, Row]:
        if not self._in_order:
            for entity in sorted(self._rows):
                self._rows[entity] = self._rows.pop(entity)
            self._in_order = True
        return self._rows
