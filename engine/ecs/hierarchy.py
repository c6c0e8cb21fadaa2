"""Parents and children. The store despawns a child with its parent, and `systems/parents.py` moves it."""

from dataclasses import dataclass
from typing import Annotated, Any

from engine.ecs.index import Entity, Index
from engine.ecs.queries import IndexedStore
from engine.ecs.validation import Need, Validated


@dataclass(frozen=True, slots=True)
class ChildOf(Validated):
    """Keeps an entity at an offset from its parent. The offset turns and mirrors with the parent."""

    parent: Annotated[Entity, Need("an entity", lambda parent: type(parent) is int)]
    x: float = 0
    y: float = 0


class Children(Index):
    kinds = (ChildOf,)

    def __init__(self) -> None:
        self.of: dict[Entity, set[Entity]] = {}
        self.parents: dict[Entity, Entity] = {}

    def enter(self, entity: Entity, components: tuple[Any, ...]) -> None:
        if entity in self.parents:
            self.leave(entity)
        self.parents[entity] = components[0].parent
        self.of.setdefault(components[0].parent, set()).add(entity)

    def leave(self, entity: Entity) -> None:
        self.of[parent := self.parents.pop(entity)].remove(entity)
        if not self.of[parent]:
            del self.of[parent]


def ancestors(world: IndexedStore, entity: Entity) -> list[Entity]:
    """From its parent upward."""
    parents, found = world.index(Children).parents, list[Entity]()
    while (entity := parents.get(entity, Entity(0))) and entity not in found:
        found.append(entity)
    return found


def root_of(world: IndexedStore, entity: Entity) -> Entity:
    return [entity, *ancestors(world, entity)][-1]


def descendants(world: IndexedStore, entity: Entity) -> list[Entity]:
    """Each parent comes before its children."""
    children, family = world.index(Children).of, [entity]
    for each in family:
        family += sorted(children.get(each, ()))
    return family[1:]
