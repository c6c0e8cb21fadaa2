"""Finds entities by the prefab that they were spawned from."""

from collections import defaultdict
from typing import Any

from engine.ecs.index import Entity, Index
from engine.ecs.rules import Prefab


class ByPrefab(Index):
    kinds = (Prefab,)

    def __init__(self) -> None:
        self.entities: defaultdict[str, set[Entity]] = defaultdict(set)
        self._names: dict[Entity, str] = {}

    def enter(self, entity: Entity, components: tuple[Any, ...]) -> None:
        self.leave(entity)
        self._names[entity] = components[0].name
        self.entities[components[0].name].add(entity)

    def leave(self, entity: Entity) -> None:
        self.entities[self._names.pop(entity, "")].discard(entity)
